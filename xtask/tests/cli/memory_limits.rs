//! Under a limit on address space a command works, or says which script does not fit.

use crate::scratch::{Outcome, Scratch};

fn with_script(line: &str, bytes: usize) -> Scratch {
    let game = Scratch::new();
    let script = format!("import '/a.js';\n{}", line.repeat(bytes / line.len()));
    game.release(
        "v1.0.0",
        &[
            ("index.html", "<script type=module src=/big.js></script>"),
            ("big.js", &script),
            ("a.js", ""),
            ("yarn.lock", ""),
        ],
    );
    game
}

fn run_within(game: &Scratch, megabytes: usize, args: &[&str]) -> Outcome {
    let line = format!("ulimit -v {}; exec \"$0\" \"$@\"", megabytes * 1024);
    Outcome::of(game.program("sh").args(["-c", &line, env!("CARGO_BIN_EXE_perennial")]).args(args))
}

#[test]
fn a_usual_game_needs_less_than_400_megabytes() {
    let game = with_script("show(location.pathname, [1, 2]);\n", 200_000);
    for args in [&["archive", "v1.0.0"][..], &["build-site"], &["deploy", "--branch", "pages"]] {
        let outcome = run_within(&game, 400, args);
        assert_eq!(outcome.code, Some(0), "{args:?}: {}", outcome.stderr);
    }
    assert!(game.read("public/v1/big.js").contains("/v1/a.js"));
}

#[test]
fn a_script_that_does_not_fit_is_named_and_nothing_is_made_without_it() {
    for line in ["a=[b,c,{d:e}];\n", "location;", "["] {
        let game = with_script(line, if line == "[" { 9000 } else { 6_000_000 });
        let outcome = run_within(&game, 400, &["archive", "v1.0.0"]);
        assert_eq!(outcome.code, Some(1), "{}", outcome.stderr);
        assert!(
            outcome.stderr.contains("big.js has too much code") && outcome.stderr.contains("ulimit -v"),
            "{}",
            outcome.stderr
        );
        assert!(!game.exists("archive/v1"));
    }
}
