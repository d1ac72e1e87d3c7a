//! Which installs and builds are tried again, and which tools are supplied. A stand-in for each client notes its calls.

use std::{fs, os::unix::fs::PermissionsExt};

use crate::{
    scratch::{Outcome, Scratch},
    static_recipe::ARCHIVE,
};

const PACKAGE: &str = r#"{ "scripts": { "build": "make" }, "dependencies": { "engine": "1" } }"#;
const BUILD: &str = "mkdir -p dist; echo built > dist/index.html";

/// Puts `program` on the tool's PATH. It runs `body` for anything but `--version` and `run`.
fn stand_in(game: &Scratch, program: &str, version: &str, body: &str) {
    let (path, log) = (format!("../bin/{program}"), game.path("../calls"));
    let note = format!("echo \"$*\" >> '{}'", log.display());
    game.write(
        &path,
        format!("#!/bin/sh\ncase $1 in --version) echo {version};; run) {BUILD};; *) {note}; {body};; esac"),
    );
    fs::set_permissions(game.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// The outcome, and each call of a stand-in.
fn archive(game: &Scratch) -> (Outcome, Vec<String>) {
    let path = format!("{}:{}", game.path("../bin").display(), std::env::var("PATH").unwrap());
    let outcome = Outcome::of(game.tool(&ARCHIVE).env("PATH", path).env("XDG_CACHE_HOME", game.path("../cache")));
    (outcome, game.read("../calls").lines().map(String::from).collect())
}

#[test]
fn an_install_is_tried_again_only_with_a_change_that_answers_its_failure() {
    let long_failure = format!(
        "npm error command failed\nnpm error command sh -c node get.js\n{}",
        "npm error ENOTFOUND\n".repeat(50)
    );
    for (log, change, reason) in [
        (&*long_failure, "--ignore-scripts", "install script failed"),
        ("npm error code ERESOLVE", "--legacy-peer-deps", "peer dependencies conflict"),
        ("gyp ERR! build error", "--ignore-scripts", "install script failed"),
        ("npm error code E404", "--no-package-lock", "not where the lockfile says"),
        ("Missing: engine@1 from lock file", "install --no-save", "does not match package.json"),
    ] {
        let game = Scratch::new();
        stand_in(&game, "npm", "10.0.0", &format!("case \"$*\" in *'{change}'*) ;; *) echo '{log}'; exit 1;; esac"));
        let (outcome, calls) =
            archive(game.release("v1.0.0", &[("package.json", PACKAGE), ("package-lock.json", "{}")]));
        assert!(
            outcome.code == Some(0) && outcome.stderr.contains(reason) && calls.len() == 2,
            "{calls:?} {outcome:?}"
        );
    }
}

#[test]
fn no_attempt_is_made_that_cannot_help() {
    let patches = PACKAGE.replace("\"build\"", "\"postinstall\": \"patch-package\", \"build\"");
    for (log, package, is_locked) in [
        ("code E404", PACKAGE, false),
        ("code ENOTFOUND", PACKAGE, false),
        ("code ENOSPC", PACKAGE, true),
        ("code EINTEGRITY", PACKAGE, true),
        ("code ELIFECYCLE", &patches, true),
    ] {
        let game = Scratch::new();
        stand_in(&game, "npm", "10.0.0", &format!("echo {log}; exit 1"));
        game.write(if is_locked { "package-lock.json" } else { "README" }, "{}");
        let (outcome, calls) = archive(game.release("v1.0.0", &[("package.json", package)]));
        assert!(outcome.code == Some(1) && calls.len() == 1, "{log}: {calls:?}");
    }
}

#[test]
fn a_tag_from_pnpm_9_is_not_left_to_a_pnpm_that_refuses_its_scripts() {
    for (settings, fetched) in [("", "pnpm-9"), ("onlyBuiltDependencies: [esbuild]", "pnpm-10")] {
        let game = Scratch::new();
        stand_in(&game, "pnpm", "12.0.0", "true");
        stand_in(&game, "npm", "10.0.0", "exit 1");
        game.write("pnpm-lock.yaml", "lockfileVersion: '9.0'").write("pnpm-workspace.yaml", settings);
        let (outcome, _) = archive(game.release("v1.0.0", &[("package.json", PACKAGE)]));
        assert!(outcome.stderr.contains(&format!("Installing {fetched} ")), "{}", outcome.stderr);
    }
}

#[test]
fn a_compiler_that_no_package_lists_is_installed_as_of_the_commit() {
    let game = Scratch::new();
    let tsc = "mkdir -p node_modules/.bin; printf '#!/bin/sh\\necho compiled > play.js' > node_modules/.bin/tsc";
    stand_in(
        &game,
        "npm",
        "10.0.0",
        &format!("grep -q typescript package.json && {tsc} && chmod +x node_modules/.bin/tsc"),
    );
    game.write("index.html", "<script src=play.js></script>").write("play.ts", "");
    let (outcome, calls) = archive(game.release("v1.0.0", &[("tsconfig.json", "{}")]));
    assert!(calls.len() == 1 && calls[0].contains("--before=20"), "{calls:?} {}", outcome.stderr);
    assert_eq!(game.read("archive/v1/play.js"), "compiled\n");
}

#[test]
fn a_global_tool_that_refuses_the_project_gives_way_to_its_former_package() {
    let game = Scratch::new();
    game.write("../parcel-bundler", format!("#!/bin/sh\n{BUILD}"));
    game.write("../parcel", "#!/bin/sh\necho Browser scripts cannot have imports or exports; exit 1");
    let name = "$(grep -o 'parcel[a-z-]*' package.json | head -1)";
    let from = game.outside.path().display();
    let install = format!("mkdir -p node_modules/.bin; install \"{from}/{name}\" node_modules/.bin/parcel");
    stand_in(&game, "npm", "10.0.0", &install);
    game.write("package.json", r#"{ "scripts": { "start": "parcel index.html" } }"#).write("main.ts", "");
    let (outcome, _) = archive(game.release("v1.0.0", &[("index.html", "<script src=main.ts></script>")]));
    assert!(outcome.stderr.contains("written for an earlier parcel"), "{}", outcome.stderr);
    assert_eq!(game.read("archive/v1/index.html"), "built\n");
}
