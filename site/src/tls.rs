//! Which certificates a server that Perennial calls may have.

use std::sync::LazyLock;

use ureq::tls::{Certificate, RootCerts, TlsConfig};

/// The system's authorities, or those in `SSL_CERT_FILE` and `SSL_CERT_DIR`, for a company's proxy or a private store.
/// Mozilla's come too: a small container has none, and Windows lists only those that it has met.
pub fn config() -> TlsConfig {
    static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
        let own = rustls_native_certs::load_native_certs().certs;
        let all = own.iter().chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
        all.map(|certificate| Certificate::from_der(certificate).to_owned()).into()
    });
    TlsConfig::builder().root_certs(ROOTS.clone()).build()
}
