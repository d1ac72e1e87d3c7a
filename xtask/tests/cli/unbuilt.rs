//! A game that cannot start is not frozen, and one that only names a script which is gone still is.

use crate::{scratch::Scratch, static_recipe::ARCHIVE};

type Files<'a> = &'a [(&'a str, &'a str)];

const LIBRARY: (&str, &str) = ("lib.js", "// an engine");

fn release(page: &str, files: &[(&str, &str)]) -> Scratch {
    let game = Scratch::new();
    game.write("index.html", page).release("v1.0.0", files);
    game
}

#[test]
fn source_that_was_never_built_is_refused_with_its_cause() {
    let beside = |script: &str| format!("<script src=lib.js></script><script src={script}></script>");
    let module = "<script src=lib.js></script><script type=module src=/src/main.js></script>";
    let cases: &[(&str, Files, &str)] = &[
        ("<script src=elm.js></script><script>Elm.Main.init()</script>", &[], "loads elm.js, which is not there"),
        (&beside("out.js?v=2"), &[LIBRARY, (".gitignore", "out.js")], "out.js"),
        (&beside("js/play.js"), &[LIBRARY, ("js/play.coffee", "")], "js/play.js"),
        (&beside("dist/all.js"), &[LIBRARY, ("all.js", "")], "dist/all.js"),
        (&beside("main.js"), &[LIBRARY, ("main.js", "import Ship from './ship'")], "only a bundler"),
        (&beside("play.ts"), &[LIBRARY, ("play.ts", "")], "play.ts, which is source"),
        ("<script type=module>import init from './pkg/moth.js'</script>", &[], "pkg/moth.js"),
        (
            module,
            &[LIBRARY, ("src/main.js", "import './a.js'"), ("src/a.js", "import * as T from 'three'")],
            "\"three\"",
        ),
        ("<link rel=icon href=%PUBLIC_URL%/a.ico><div id=root></div>", &[], "%PUBLIC_URL%"),
    ];
    for (page, files, cause) in cases {
        let game = release(page, files);
        game.fails(&ARCHIVE, &["cannot start", cause]);
        assert!(!game.exists("archive"), "{page}");
    }
}

#[test]
fn a_game_that_plays_without_one_of_its_scripts_is_frozen() {
    let inline = format!("<script src=stats.js></script><script>{}</script>", "play();".repeat(400));
    let cases: &[(&str, Files)] = &[
        ("<script src=cordova.js></script><script src=/socket.io/socket.io.js></script><script>play()</script>", &[]),
        ("<script src=lib.js></script><script src=ads.js></script><script src=src/main.ts></script>", &[LIBRARY]),
        ("<script src=lib.js></script><script src=config.js></script>", &[LIBRARY, (".gitignore", "config.js")]),
        ("<base href=/moth/><script src='JS/My%20Game.js'></script>", &[("js/my game.js", "")]),
        (
            "<script src=https://example.com/tsc.js></script><script type=text/typescript src=a.ts></script>",
            &[("a.ts", "")],
        ),
        ("<script type=importmap>{}</script><script type=module src=a.js></script>", &[("a.js", "import 'three'")]),
        ("<!-- <script src=old.js></script> --><script nomodule src=legacy.js></script>", &[]),
        (&inline, &[]),
    ];
    cases.iter().for_each(|(page, files)| drop(release(page, files).ok(&ARCHIVE)));
}

#[test]
fn the_refusal_names_a_folder_that_is_ready_and_a_patch_can_supply_the_script() {
    let page = "<script src=all.js></script>";
    let game = release(page, &[("docs/index.html", page), ("docs/all.js", "")]);
    game.fails(&ARCHIVE, &["--recipe static --dist docs"]);
    game.write("../export/index.html", page).fails(&["archive", "v2.0", "--from", "../export"], &["export the game"]);
    game.write("perennial.toml", "versions.v1.patch = 'mends'").write("mends/all.js", "").ok(&ARCHIVE);
}

#[test]
fn no_advice_names_a_flag_that_was_given() {
    let game = release("<script src=game.js></script>", &[("art/a.txt", "")]);
    for flags in
        [["--command", "exit 1"], ["--command", "true"], ["--dist", "art"], ["--dist", "gone"], ["--entry", "a.html"]]
    {
        let said = game.fails(&[&ARCHIVE[..], &flags].concat(), &[]).stderr;
        assert!(!said.contains(flags[0]), "{said}");
    }
}
