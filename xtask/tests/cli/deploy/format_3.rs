//! A target whose record is of format 3. It has had three builds, the last of which was taken back, and a preview.

use super::{targets::*, *};

#[test]
fn a_rollback_needs_only_what_it_holds() {
    let [target, _] = Target::both(Scratch::new);
    for (path, bytes) in everything(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/deploy-format-3")) {
        target.game.write(&format!("../{path}"), bytes);
    }
    let said = target.ok("status").stdout;
    assert!(
        ["/game/     v1.1.0", "/game/preview/pr-1/", "Taken back:\n  v1.2.0"].iter().all(|it| said.contains(it)),
        "{said}"
    );
    target.ok("rollback");
    assert_eq!(
        ["level.txt", "v1/level.txt", "preview/pr-1/level.txt"].map(|it| target.text(it)),
        ["v1.0.0", "v1.2.0", "idea"]
    );
    assert!(
        target.text("_headers").contains("X-Release: v1.0.0") && target.text("versions/index.html").contains("v1.2.0")
    );
    assert_eq!(target.json("versions/catalog.json")["takenBack"].as_array().unwrap().len(), 2);
}
