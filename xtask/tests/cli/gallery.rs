//! The site's own pages, and how the games share the root.

use serde_json::{Value, json};

use crate::scratch::Scratch;

fn site_of_two() -> Scratch {
    let game = Scratch::new();
    game.release("v2.0.0", &[("index.html", "<p>two")]).write("index.html", "<p>ten").commit();
    game.git(&["tag", "-a", "v10.0.0", "-m", "Lasers <img src=x onerror=alert(1)>"]);
    game.ok(&["archive", "v2.0.0", "--title", "\"><script>two"]);
    game.ok(&["archive", "v10.0.0"]);
    game.ok(&["alias", "v10", "latest"]);
    game
}

#[test]
fn versions_json_is_as_mike_writes_it_newest_first() {
    let game = site_of_two();
    game.ok(&["build-site"]);
    let expected = json!([
        {"version": "v10", "title": "v10.0.0", "aliases": ["latest"]},
        {"version": "v2", "title": "\"><script>two", "aliases": []},
    ]);
    assert_eq!(serde_json::from_str::<Value>(&game.read("public/versions.json")).unwrap(), expected);
    assert!(game.read("public/latest/index.html").contains("../v10/"));
}

#[test]
fn titles_and_release_notes_stay_text() {
    let game = site_of_two();
    game.write("perennial.toml", "title = '</title><b>'").ok(&["build-site"]);
    let (gallery, missing) = (game.read("public/versions/index.html"), game.read("public/404.html"));
    assert!(gallery.contains("Lasers &lt;img") && gallery.contains("&lt;script&gt;two"), "{gallery}");
    for markup in ["<img src=x", "<script>two", "<b>"] {
        assert!(!gallery.contains(markup) && !missing.contains(markup), "{markup}");
    }
}

#[test]
fn a_project_extends_the_templates_and_adds_files_to_the_gallery() {
    let game = site_of_two();
    let template =
        "\u{feff}{% extends 'default/gallery.html' %}{% block header %}{{ versions|length }} kept{% endblock %}";
    game.write("perennial.toml", "templates = 'look'")
        .write("look/Gallery.html", template)
        .write("look/logo.svg", "<svg/>");
    game.ok(&["build-site"]);
    assert!(game.read("public/versions/index.html").contains("2 kept"));
    assert!(game.exists("public/versions/logo.svg") && !game.exists("public/look"));

    game.write("look/404.html", "\n{{ titel }}").fails(&["build-site"], &["404.html:2"]);
}

#[test]
fn a_games_own_404_page_wins() {
    let game = site_of_two();
    game.write("404.html", "<title>Lost in space</title>").ok(&["build-site"]);
    assert!(game.read("public/404.html").contains("Lost in space"));
}

#[test]
fn a_file_of_todays_game_in_a_versions_place_is_refused() {
    let game = site_of_two();
    game.write("V2/level.txt", "").commit().fails(&["build-site"], &["V2/level.txt", "/v2 is taken"]);
}

#[test]
fn cards_are_grouped_by_major_and_have_notes_and_the_other_games_that_they_hold() {
    let game = Scratch::new();
    game.release("v1.0.0", &[("index.html", "<p>one")]).release("v1.1.0", &[("index.html", "<p>more")]);
    game.release("v2.0.0", &[("index.html", "<p>two"), ("pong/index.html", "<p>pong")]);
    game.ok(&["archive", "--all", "--every", "minor"]);
    game.write("index.html", "<p>three").commit().git(&["tag", "-a", "v3.0.0", "-m", "Now with lasers"]);
    game.write("perennial.toml", "games = [{ title = 'Pong', path = '/pong' }]").ok(&["build-site"]);
    let gallery = game.read("public/versions/index.html").replace("&#x2f;", "/");
    assert!(gallery.contains("Now with lasers") && gallery.contains("1 earlier release of v1"), "{gallery}");
    let links = ["/pong/", "/v2.0/pong/", "/v1.1/pong/"].map(|path| gallery.contains(&format!("\"{path}\">Pong")));
    assert_eq!(links, [true, true, false]);
}

#[test]
fn the_release_that_is_todays_game_has_one_card_and_its_notes_stand_once() {
    let game = site_of_two();
    let gallery = || (game.ok(&["build-site"]), game.read("public/versions/index.html")).1;
    let counts = |page: &str| ["<article", "Lasers", "data-saves=\"/v10/\""].map(|text| page.matches(text).count());
    game.commit();
    let page = gallery();
    assert!(counts(&page) == [2, 1, 1] && page.contains("<span>v10.0.0</span>"), "{page}");

    game.write("index.html", "<p>not released");
    let page = gallery();
    assert!(counts(&page) == [3, 1, 1] && !page.contains("also kept at"), "{page}");
}

#[test]
fn the_address_of_a_release_that_was_replaced_says_so() {
    let game = site_of_two();
    game.release("v2.1.1", &[("index.html", "<p>mended")]).ok(&["archive", "v2.1.1", "--replace", "--title", "Two"]);
    game.release("v11.0.0", &[]).ok(&["build-site"]);
    for name in ["v2.0.0", "v2.0"] {
        let page = game.read(&format!("public/{name}/index.html"));
        assert!(page.contains(&format!("{name} is no longer here")) && page.contains("\"/v2/\">Play v2.1.1"), "{page}");
        assert!(!page.contains("refresh") && !page.contains("<script"));
    }
    assert!(game.read("public/v2.1.1/index.html").contains("refresh"));
}

#[test]
fn a_version_that_is_not_listed_plays_and_is_in_no_list() {
    let game = site_of_two();
    game.write("perennial.toml", "versions.v2.listed = false").ok(&["build-site"]);
    for list in ["versions.json", "versions/index.html", "versions/catalog.json", "versions/switcher.js"] {
        let text = game.read(&format!("public/{list}"));
        assert!(text.contains("v10") && !text.contains("v2"), "{list}");
    }
    let stays_out = ["v2/", "v10/", ""].map(|it| game.read(&format!("public/{it}index.html")).contains("noindex"));
    assert_eq!(stays_out, [true, false, false]);
    assert!(!game.exists("public/v2.0.0"));
}
