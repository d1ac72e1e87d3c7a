//! `--from` with a folder of zips, and the dates that order them.

use std::io::Write;

use zip::{DateTime, ZipWriter, write::SimpleFileOptions};

use super::*;

/// Writes `../zips/NAME`, whose newest file is from 4 May of `year`.
fn zip(game: &Scratch, name: &str, year: u16, code: &str) {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (file, text, year) in [(PAGE.0, PAGE.1, 1980), ("game.js", code, year), ("__MACOSX/._game.js", "", 2024)] {
        let time = DateTime::from_date_and_time(year, 5, 4, 23, 30, 0).unwrap();
        zip.start_file(file, SimpleFileOptions::default().last_modified_time(time)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    game.write(&format!("../zips/{name}"), zip.finish().unwrap().into_inner());
}

#[test]
fn zips_are_named_from_their_files_and_sorted_by_date_where_numbers_do_not_tell() {
    let game = Scratch::without_repository();
    for (name, year, code) in [
        ("Moth 1.2.zip", 2016, "a"),
        ("moth-v1.10-web.ZIP", 2017, "b"),
        ("moth-v1.10-web (1).zip", 2017, "b"),
        ("moth_2.0.zip", 2020, "c"),
        ("Été jam.zip", 2018, "d"),
        ("prototype.zip", 2014, "e"),
    ] {
        zip(&game, name, year, code);
    }
    game.ok(&["archive", "--from", "../zips/Moth 1.2.zip", "../zips/moth-v1.10-web.ZIP"]);
    assert!(game.ok(&["archive", "--from", "../zips"]).stdout.contains("equals that of v1.10"));
    assert_eq!(listed(&game, "name"), ["v2", "ete-jam", "v1.10", "v1.2", "prototype"]);
    assert_eq!(listed(&game, "date")[0], "2020-05-04T23:30:00+00:00");
    let before = snapshot(&game.root);
    game.ok(&["archive", "--from", "../zips"]);
    assert!(snapshot(&game.root) == before);

    game.write("perennial.toml", "versions.prototype.date = 2022-01-02\nversions.ete-jam.date = '2015-01-01'");
    assert_eq!(listed(&game, "name"), ["prototype", "v2", "v1.10", "v1.2", "ete-jam"]);
    game.ok(&["build-site"]);
    assert!(game.read("public/versions/index.html").contains("2 January 2022"));
    assert_eq!(game.read("public/game.js"), "c");
    game.write("perennial.toml", "versions.v2.date = '4/5/2017'").fails(&["list"], &["is not a date"]);
}

#[test]
fn a_label_may_follow_one_export_and_is_refused_with_several() {
    let game = Scratch::without_repository();
    zip(&game, "a.zip", 2016, "a");
    zip(&game, "b.zip", 1980, "b");
    refused(&game, &["archive", "v1.0", "--from", "../zips"], &["is for one export"]);
    game.ok(&["archive", "--from", "../zips/a.zip", "v1.0", "--date", "2012-03-04"]);
    assert_eq!(listed(&game, "date"), ["2012-03-04T12:00:00+00:00"]);

    // Its files have no believable time, so the zip's own counts. One that is missing does not stop the rest.
    let time = "2019-07-01T00:00:00Z".parse::<jiff::Timestamp>().unwrap();
    fs::File::options()
        .append(true)
        .open(game.path("../zips/b.zip"))
        .unwrap()
        .set_modified(time.try_into().unwrap())
        .unwrap();
    game.fails(&["archive", "--from", "../zips/b.zip", "../zips/c.zip"], &["c.zip"]);
    assert_eq!(listed(&game, "date")[0], "2019-07-01T00:00:00+00:00");
}
