//! What keeps the server from starting. Once it runs, it is tested over HTTP in `tests/serve/`.

use std::net::TcpListener;

use crate::scratch::{Outcome, Scratch};

#[test]
fn a_port_in_use_is_reported_before_anything_is_built() {
    let (scratch, taken) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    scratch.write("index.html", "game").fails(&["serve", "--port", &port], &[&port, "in use", "--port"]);
    assert!(!scratch.exists("public"));
}

#[test]
fn a_missing_folder_is_named() {
    Scratch::without_repository().fails(&["serve", "--port", "0", "--dir", "nowhere"], &["nowhere"]);
}

#[test]
fn half_a_turn_configuration_is_an_error_that_keeps_the_secret() {
    let scratch = Scratch::new();
    let mut serve = scratch.tool(&["serve", "--port", "0"]);
    let outcome = Outcome::of(serve.env("PERENNIAL_TURN_SECRET", "hush").env_remove("PERENNIAL_TURN_URLS"));
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.contains("PERENNIAL_TURN_URLS") && !outcome.stderr.contains("hush"), "{}", outcome.stderr);
}

#[test]
fn a_mistaken_setting_is_named() {
    let backend = |path: &str| format!("[[serve.backend]]\npath = '{path}'\ncommand = 'true'\n");
    for (settings, words) in [
        ("serve.trusted_proxies = ['nginx']".into(), "not an address"),
        ("serve.allowed_origins = ['*']".into(), "origin"),
        ("serve.memory_mb = 1".into(), "at least 64"),
        ("[[serve.backend]]\ncomand = 'x'".into(), "did you mean `command`"),
        (backend("/"), "already taken"),
        (backend("/rooms") + &backend("rooms/"), "already taken"),
    ] {
        Scratch::new().write("perennial.toml", &settings).fails(&["serve", "--port", "0"], &[words]);
    }
}
