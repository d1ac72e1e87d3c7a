//! `deploy --preview`, and `--drop` of one.

use super::{targets::*, *};

fn outside_previews(target: &Target) -> Tree {
    target.site_where(|path| !path.starts_with("preview/pr-"))
}

#[test]
fn a_preview_changes_nothing_else_outlasts_other_deploys_and_goes_alone() {
    for target in Target::both(game) {
        target.ok("deploy");
        let site = target.site();
        // A branch from before the archive, with settings of its own.
        target.game.git(&["switch", "-qc", "idea", "v1.0.0"]);
        move_on(&target.game);
        target.game.write("perennial.toml", "title = 'Another'").commit();
        assert!(target.ok("deploy --preview PR-12").stdout.contains("The preview is at /preview/pr-12/"));
        target.ok("deploy --preview pr-1");
        assert_same(&outside_previews(&target), &site);
        assert_eq!(target.game.git(&["status", "--porcelain"]), "");
        assert!(target.text("preview/pr-12/index.html").contains(r#"<meta name="robots" content="noindex"/>"#));
        let runtime = target.text("preview/pr-12/perennial-runtime.js");
        assert!(runtime.contains(r#""version":"v1","frozen":true,"preview":"pr-12""#));
        assert!(target.ok("deploy --preview pr-12").stdout.starts_with("Nothing to send"));

        target.game.git(&["switch", "-q", "main"]);
        target.ok("deploy --preview pr-1");
        assert!(target.has("preview/pr-1/js/one.js") && !target.has("preview/pr-1/two.js"));
        let previews = target.site_where(|path| path.starts_with("preview/"));
        target.ship("v2.0.0", &[]);
        assert_same(&target.site_where(|path| path.starts_with("preview/")), &previews);
        assert!(
            target.paths_with("pr-12").iter().all(|it| it.starts_with("preview/") || it.starts_with(".perennial/"))
        );

        let site = outside_previews(&target);
        target.game.write("level.txt", "not released");
        for _ in ["once", "and again, when it is gone"] {
            target.ok("deploy --drop pr-1");
            assert!(!target.has("preview/pr-1/index.html") && target.has("preview/pr-12/index.html"));
            assert_same(&outside_previews(&target), &site);
        }
        target.ok("deploy --drop pr-12 --tag v2.0.0");
        assert!(target.site_where(|path| path.starts_with("preview/")).is_empty());
    }
}

#[test]
fn a_preview_may_come_before_the_site_and_takes_the_live_sites_path() {
    for target in Target::both(game) {
        target.game.write("perennial.toml", "base = '/game/'");
        target.ok("deploy --drop pr-1");
        assert!(target.everything().is_empty());
        target.ok("deploy --preview pr-1");
        assert!(target.has("versions/wait.js") && !target.has("index.html"));
        target.ok("deploy");
        target.game.write("perennial.toml", "");
        target.ok("deploy --preview pr-2");
        for name in ["pr-1", "pr-2"] {
            let page = target.text(&format!("preview/{name}/index.html"));
            assert!(page.contains(&format!("src=\"/game/preview/{name}/perennial-runtime.js\"")), "{page}");
        }
    }
}

#[test]
fn a_games_own_preview_folder_is_never_touched() {
    for target in Target::both(game) {
        target.game.write("preview/maps/cave.txt", "cave").write("preview/title.png", "title").commit();
        target.ok("deploy");
        target.refuses("deploy --preview maps", &["preview/maps/cave.txt", "another name"]);
        target.ok("deploy --preview pr-1");
        target.ok("deploy --drop maps");
        assert!(target.has("preview/pr-1/preview/maps/cave.txt"));

        target.game.write("preview/pr-1/notes.txt", "mine").commit();
        target.refuses("deploy", &["/preview/pr-1/", "--drop pr-1"]);
        target.ok("deploy --drop pr-1");
        assert_eq!(["preview/maps/cave.txt", "preview/title.png"].map(|path| target.text(path)), ["cave", "title"]);
    }
}

#[test]
fn a_bad_name_and_a_version_named_preview_are_refused() {
    let [target, _] = Target::both(game);
    target.game.ok(&["alias", "v1", "preview"]);
    target.ok("deploy");
    target.refuses("deploy --preview pr-1", &["named preview"]);
    for name in ["../v1", "feature/cave", "<b>"] {
        target.refuses(&format!("deploy --preview {name}"), &["pr-12"]);
    }
}
