//! What needs no bucket. `tests/deploy/bucket.slow.mjs` has a real one.

use std::net::TcpListener;

use super::*;
use crate::scratch::Outcome;

#[test]
fn missing_credentials_and_bad_addresses_are_named_before_any_request_or_build() {
    let game = game();
    game.write("perennial.toml", "[build]\ncommand = 'touch built'");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let here = format!("http://{}", listener.local_addr().unwrap());
    let keys = [("AWS_ACCESS_KEY_ID", "id"), ("AWS_SECRET_ACCESS_KEY", "hush")];
    for (to, variables, words) in [
        ("s3://games/a", &[][..], "no credentials"),
        ("S3://games", &keys[..1], "AWS_SECRET_ACCESS_KEY"),
        ("s3://games/a", &[keys[0], ("AWS_SECRET_ACCESS_KEY", "")], "no credentials"),
        ("s3://games/a", &[keys[0], keys[1], ("AWS_ENDPOINT_URL", &here["http://".len()..])], "not a URL"),
        ("s3://", &keys, "s3://BUCKET/PREFIX"),
        ("s3://games/../a", &keys, "s3://BUCKET/PREFIX"),
    ] {
        let mut run = game.tool(&["deploy", "--to", to]);
        run.env_clear().envs([("AWS_ENDPOINT_URL", &here), ("AWS_METADATA_ENDPOINT", &here)]);
        let outcome = Outcome::of(run.envs(variables.iter().copied()));
        assert!(outcome.code == Some(1) && outcome.stderr.contains(words), "{to}: {outcome:?}");
        assert!(!outcome.stderr.contains("hush"));
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err() && !game.exists("built"));
}
