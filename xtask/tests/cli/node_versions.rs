//! Which Node.js builds a tag. A stand-in that only says its version is enough to tell; `tests/recipes/` has real ones.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
};

use sha2::{Digest, Sha256};

use crate::scratch::{Outcome, Scratch};

const COMMAND: &str = "mkdir dist && node --version > dist/index.html";

fn stand_in(version: &str) -> String {
    format!("#!/bin/sh\necho v{version}")
}

/// A game whose user has these versions in nvm, and no others to download.
fn with_nvm(versions: &[&str]) -> Scratch {
    let game = Scratch::new();
    for version in versions {
        let program = format!("../nvm/versions/node/v{version}/bin/node");
        game.write(&program, stand_in(version));
        fs::set_permissions(game.path(&program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    game
}

fn archive(game: &Scratch, tag: &str, command: &str, mirror: &str) -> Outcome {
    let mut tool = game.tool(&["archive", tag, "--command", command]);
    tool.env("HOME", game.outside.path()).env("XDG_CACHE_HOME", game.path("../cache"));
    Outcome::of(tool.env("NVM_DIR", game.path("../nvm")).env("NODEJS_ORG_MIRROR", mirror))
}

const NO_MIRROR: &str = "http://127.0.0.1:9";

#[test]
fn a_pin_or_else_the_commits_date_picks_from_the_version_manager() {
    let game = with_nvm(&["12.1.0", "12.22.0", "14.21.3"]);
    game.write("package.json", "{}").git(&["add", "-A"]);
    assert!(
        game.program("git")
            .env("GIT_COMMITTER_DATE", "2021-03-01T12:00:00Z")
            .args(["commit", "-qm", "Old"])
            .status()
            .unwrap()
            .success()
    );
    game.git(&["tag", "-am", "Tagged today", "v1"]);
    game.release("v2", &[(".nvmrc", "12.1.0")]).release("v3", &[(".nvmrc", "12.9.0")]);
    for (tag, version, reason) in
        [("v1", "14.21.3", "its date"), ("v2", "12.1.0", ".nvmrc"), ("v3", "12.22.0", ".nvmrc")]
    {
        let said = archive(&game, tag, COMMAND, NO_MIRROR).stderr;
        assert!(said.contains(&format!("Node.js {version}, going by {reason}")), "{said}");
        assert_eq!(game.read(&format!("archive/{tag}/index.html")), format!("v{version}\n"));
    }
}

#[test]
fn a_build_that_dies_on_openssl_is_made_again_from_a_clean_checkout_with_an_older_node() {
    let game = with_nvm(&["16.20.2"]);
    let command = format!("{COMMAND} && grep -q v16 dist/index.html || (echo ERR_OSSL_EVP_UNSUPPORTED; exit 1)");
    let said = archive(game.release("v1", &[("package.json", "{}")]), "v1", &command, NO_MIRROR).stderr;
    assert!(game.exists("archive/v1") && game.read("archive/v1/index.html") == "v16.20.2\n", "{said}");
    assert!(said.contains("the fault of that Node.js: ERR_OSSL_EVP_UNSUPPORTED"), "{said}");
}

#[test]
fn a_build_that_fails_by_its_own_fault_is_made_once() {
    let game = with_nvm(&["12.22.0"]);
    let said = archive(game.release("v1", &[(".nvmrc", "12")]), "v1", "echo error TS2304; exit 1", NO_MIRROR).stderr;
    assert_eq!(said.matches("Running `").count(), 1, "{said}");
}

#[test]
fn a_package_that_depends_on_node_gets_that_version() {
    let game = with_nvm(&["16.20.2"]);
    game.release("v1", &[("package.json", r#"{ "dependencies": { "node": "^16.6.1" } }"#), (".nvmrc", "20")]);
    let said = archive(&game, "v1", COMMAND, NO_MIRROR).stderr;
    assert!(said.contains("Node.js 16.20.2, going by its `node` package"), "{said}");
}

#[test]
fn a_failed_conda_install_gives_way_to_the_makers_download() {
    let game = with_nvm(&[]);
    game.write("../bin/micromamba", "#!/bin/sh\nexit 1").release("v1", &[(".nvmrc", "12")]);
    fs::set_permissions(game.path("../bin/micromamba"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut tool = game.tool(&["archive", "v1", "--command", COMMAND]);
    tool.env("PATH", format!("{}:{}", game.path("../bin").display(), std::env::var("PATH").unwrap()));
    tool.env("HOME", game.outside.path()).env("XDG_CACHE_HOME", game.path("../cache")).env_remove("NVM_DIR");
    // The download goes to a proxy of the test's own, and no further.
    let proxy = mirror(|_| String::new());
    tool.env_remove("NODEJS_ORG_MIRROR").env_remove("NO_PROXY").env_remove("no_proxy");
    tool.envs(["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy"].map(|name| (name, &proxy)));
    let said = Outcome::of(&mut tool).stderr;
    assert!(said.contains("micromamba create") && said.contains("cannot download Node.js 12"), "{said}");
}

/// Serves a release of Node.js 12 as its makers lay them out, with `sha256` as its published hash.
fn mirror(sha256: fn(&[u8]) -> String) -> String {
    let program = stand_in("12.22.12");
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(program.len() as u64);
    header.set_mode(0o755);
    tar.append_data(&mut header, "node-v12.22.12/bin/node", program.as_bytes()).unwrap();
    let release = tar.into_inner().unwrap().finish().unwrap();
    let systems = ["linux-x64", "linux-arm64", "darwin-x64"];
    let sums = systems.map(|system| format!("{}  node-v12.22.12-{system}.tar.gz\n", sha256(&release))).concat();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&client).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let body = if head[0].contains("/latest-v12.x/SHASUMS256.txt") { sums.as_bytes() } else { &release };
            write!(client, "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            client.write_all(body).unwrap();
        }
    });
    address
}

#[test]
fn a_missing_version_is_downloaded_once_and_only_if_it_has_its_published_hash() {
    let game = with_nvm(&[]);
    game.release("v1", &[(".node-version", "12")]).release("v2", &[]).release("v3", &[]);
    let said = archive(&game, "v1", COMMAND, &mirror(|_| "0".repeat(64))).stderr;
    assert!(said.contains("published hash") && !game.read("archive/v1/index.html").starts_with("v12"), "{said}");
    assert!(
        archive(&game, "v2", COMMAND, &mirror(|bytes| hex::encode(Sha256::digest(bytes))))
            .stderr
            .contains("Installing node-12")
    );
    archive(&game, "v3", COMMAND, NO_MIRROR);
    assert_eq!([game.read("archive/v2/index.html"), game.read("archive/v3/index.html")], ["v12.22.12\n"; 2]);
}
