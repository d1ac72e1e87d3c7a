use super::*;

#[test]
fn an_export_needs_no_repository_and_is_known_again() {
    let game = Scratch::without_repository();
    game.write("../export/index.html", PAGE.1).write("../export/game.js", "// one");
    let import = ["archive", "v1.0", "--from", "../export"];
    game.ok(&import);
    assert_eq!(game.read("archive/v1/game.js"), "// one");
    assert_eq!(game.read("../export/index.html"), PAGE.1);
    assert!(list(&game)[0]["commit"].is_null());
    assert!(listed(&game, "date")[0].parse::<jiff::Timestamp>().is_ok());
    assert!(game.ok(&import).stdout.contains("already frozen"));
    assert!(game.ok(&["verify", "--rebuild"]).stdout.contains("no source"));

    game.write("../export/game.js", "// two");
    refused(&game, &import, &["already holds v1.0 (an export)"]);
    game.ok(&[&import[..], &["--replace"]].concat());
    assert_eq!(game.read("archive/v1/game.js"), "// two");
}

#[test]
fn an_export_without_its_entry_page_is_refused() {
    let game = Scratch::without_repository();
    game.write("export/play.html", PAGE.1).write("export/game.js", "");
    refused(&game, &["archive", "jam", "--from", "export"], &["--as"]);
    refused(&game, &["archive", "v1.0", "--from", "export", "--entry", "paly.html"], &["paly.html"]);
    game.ok(&["archive", "v1.0", "--from", "export", "--entry", "play.html"]);
    assert_eq!(listed(&game, "entry"), ["play.html"]);
}
