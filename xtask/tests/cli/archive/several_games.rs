//! Repositories whose tags are not all one game's.

use super::*;

fn arcade(tags: &[&str]) -> Scratch {
    let arcade = Scratch::new();
    for tag in tags {
        let pages = [("games/snake/index.html", *tag), ("games/pong/index.html", tag)];
        arcade.write("games/snake/perennial.toml", "").release(tag, &pages);
    }
    arcade
}

fn current(game: &Scratch) -> Option<String> {
    perennial::git::current_version(&perennial::project::Project::find(&game.root).unwrap()).map(String::from)
}

#[test]
fn a_game_takes_only_the_tags_that_name_it() {
    let arcade = arcade(&["snake-v1.0.0", "snake-v2.0.0", "pong-v1.1.0", "pong-v3.0.0"]);
    let snake = within(&arcade, "games/snake");
    assert!(snake.ok(&["archive", "--all"]).stderr.contains("pong-v1.1.0, pong-v3.0.0"));
    assert_eq!(listed(&snake, "tag"), ["snake-v2.0.0", "snake-v1.0.0"]);
    assert_eq!(current(&snake).as_deref(), Some("v2"));
    snake.ok(&["deploy", "--latest-tag", "--to", "../../../www"]);
    assert!(arcade.read("../www/index.html").contains("snake-v2.0.0"));
}

#[test]
fn a_title_or_a_package_names_a_game_too() {
    let arcade = arcade(&["cobra-rapida-v1.0.0", "@me/viper@2.0.0", "pong-v3.0.0"]);
    let snake = within(&arcade, "games/snake");
    snake.write("perennial.toml", "title = 'Cobra Rápida'").write("package.json", "\u{feff}{\"name\":\"@me/viper\"}");
    snake.ok(&["archive", "--all"]);
    assert_eq!(listed(&snake, "name"), ["v2", "v1"]);
}

#[test]
fn where_no_tag_names_the_game_it_stops_until_the_settings_choose() {
    let arcade = arcade(&["red-v1.0.0", "blue-v2.0.0", "Red/3.0"]);
    let snake = within(&arcade, "games/snake");
    for args in [&["archive", "--all"][..], &["deploy", "--latest-tag", "--to", "../../../www"]] {
        refused(&snake, args, &["blue-v2.0.0, Red/3.0", "tags = \"Red/*\""]);
    }
    assert_eq!(current(&snake), None);
    fs::remove_file(snake.path("perennial.toml")).unwrap();
    assert!(snake.ok(&["init"]).stdout.contains("`tags`"));
    assert!(snake.exists("perennial.toml") && !arcade.exists("perennial.toml"));

    snake.write("perennial.toml", "tags = 'green-*'").fails(&["archive", "--all"], &["no tag", "`tags`"]);
    snake.write("perennial.toml", "tags = '[red'").fails(&["list"], &["line 1"]);
    snake.write("perennial.toml", "tags = 'blue-v*'");
    assert_eq!(current(&snake).as_deref(), Some("v2"));
    snake.write("perennial.toml", "tags = ['red-v*', 'red/*']").ok(&["archive", "--all"]);
    assert_eq!(listed(&snake, "tag"), ["Red/3.0", "red-v1.0.0"]);
}

#[test]
fn the_number_of_an_engine_is_no_release() {
    let game = game();
    game.release("unity-2022.3", &[("game.js", "// unreleased")]).ok(&["archive", "--all"]);
    assert_eq!(listed(&game, "name"), ["v2", "v1"]);
    game.ok(&["deploy", "--latest-tag", "--to", "../www"]);
    assert_eq!(game.read("../www/game.js"), "// v2.0.0");
}
