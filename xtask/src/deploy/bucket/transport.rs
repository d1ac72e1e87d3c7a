//! Carries the store's requests over ureq, so that the tool is built with one HTTP client, not two.

use std::time::Duration;

use http_body_util::BodyExt;
use object_store::{
    ClientOptions,
    client::{HttpClient, HttpConnector, HttpError, HttpErrorKind, HttpRequest, HttpResponse, HttpService},
};
use ureq::{Agent, http};

use super::listing::without_odd_keys;

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
/// For one request, which carries a few megabytes at most.
const FINISH_WITHIN: Duration = Duration::from_secs(300);
/// The record of a site with a million files is smaller.
const LARGEST_ANSWER_BYTES: u64 = 512 << 20;

#[derive(Clone, Debug)]
pub struct Transport(Agent);

impl Default for Transport {
    fn default() -> Self {
        let config = (Agent::config_builder().http_status_as_error(false).max_redirects(0))
            .tls_config(perennial_site::tls::config())
            .max_idle_connections_per_host(super::PARALLEL_REQUESTS)
            .timeout_connect(Some(CONNECT_WITHIN))
            .timeout_global(Some(FINISH_WITHIN));
        Self(config.build().into())
    }
}

impl HttpConnector for Transport {
    fn connect(&self, _: &ClientOptions) -> object_store::Result<HttpClient> {
        Ok(HttpClient::new(self.clone()))
    }
}

#[async_trait::async_trait]
impl HttpService for Transport {
    async fn call(&self, request: HttpRequest) -> Result<HttpResponse, HttpError> {
        let (agent, (head, body)) = (self.0.clone(), request.into_parts());
        let body = body.collect().await?.to_bytes();
        let is_listing = head.uri.query().is_some_and(|query| query.contains("list-type=2"));
        let exchange = move || {
            let answer = match head.method {
                http::Method::PUT | http::Method::POST => agent.run(http::Request::from_parts(head, &*body)),
                _ => agent.run(http::Request::from_parts(head, ())),
            };
            let (head, body) = answer?.into_parts();
            let body = body.into_with_config().limit(LARGEST_ANSWER_BYTES).read_to_vec()?;
            let body = if is_listing { without_odd_keys(&String::from_utf8_lossy(&body)).into() } else { body };
            Ok(HttpResponse::from_parts(head, body.into()))
        };
        let answer: Result<_, ureq::Error> = tokio::task::spawn_blocking(exchange)
            .await
            .map_err(|error| HttpError::new(HttpErrorKind::Unknown, error))?;
        // The kind that the store tries again. Each of our requests is safe to repeat.
        answer.map_err(|error| HttpError::new(HttpErrorKind::Request, error))
    }
}
