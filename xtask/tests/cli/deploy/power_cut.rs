//! What a power cut may undo is whatever was not forced to disk, so these follow the real order of system calls.

use super::*;

#[derive(Debug, PartialEq)]
enum Call {
    Write(String),
    Sync(String),
    SyncAll,
    Name { from: String, to: String },
    Remove(String),
}

/// The calls of a deploy that adds a version, changes today's game and removes a file.
fn calls_of(args: &[&str]) -> Vec<Call> {
    let game = game();
    game.ok(args);
    move_on(&game);
    game.write("large.ogg", vec![7; 9 << 20]).release("v2.0.0", &[]).ok(&["archive", "v2.0.0"]);
    let traced =
        "-etrace=write,pwrite64,fsync,fdatasync,syncfs,?rename,?renameat,?renameat2,?link,linkat,?unlink,unlinkat";
    let mut strace = game.program("strace");
    strace.args(crate::faults::THREADS_TOO).args(["-yz", "-s0", "-o", "../trace", traced]);
    assert!(strace.arg(env!("CARGO_BIN_EXE_perennial")).args(args).output().unwrap().status.success());
    let parse = |line: &str| {
        let (name, rest) = line.split_once(' ')?.1.trim_start().split_once('(')?;
        let open_file = || Some(rest.split_once('<')?.1.split_once('>')?.0.to_owned());
        let mut paths = rest.split('"').skip(1).step_by(2).map(|path| path.replace("//", "/"));
        Some(match name {
            "write" | "pwrite64" => Call::Write(open_file()?),
            "fsync" | "fdatasync" => Call::Sync(open_file()?),
            "syncfs" => Call::SyncAll,
            "unlink" | "unlinkat" => Call::Remove(paths.next()?),
            _ => Call::Name { from: paths.next()?, to: paths.next()? },
        })
    };
    game.read("../trace").lines().filter_map(parse).collect()
}

fn position(calls: &[Call], ending: &str) -> usize {
    let is_at =
        |call: &Call| matches!(call, Call::Name { to: path, .. } | Call::Remove(path) if path.ends_with(ending));
    calls.iter().rposition(is_at).unwrap_or_else(|| panic!("no {ending} in {calls:#?}"))
}

fn syncs(calls: &[Call], path: &str) -> bool {
    calls.iter().any(|call| *call == Call::SyncAll || *call == Call::Sync(path.into()))
}

/// Each file that gets a name in `place` is on the disk before that, and its name is before `calls` end.
fn assert_durable(calls: &[Call], place: &str) {
    let mut named = 0;
    for (at, call) in calls.iter().enumerate() {
        let Call::Name { from, to } = call else { continue };
        if to.contains(place) && !to.contains("/staging/") {
            let written = calls[..at].iter().rposition(|call| *call == Call::Write(from.clone())).unwrap_or(0);
            assert!(syncs(&calls[written..at], from), "the bytes of {to}");
            assert!(syncs(&calls[at..], to.rsplit_once('/').unwrap().0), "the name of {to}");
            named += 1;
        }
    }
    assert!(named > 0, "nothing in {place}");
}

#[test]
fn in_a_folder_each_step_is_on_the_disk_before_the_next_begins() {
    let calls = calls_of(TO_FOLDER);
    for next_step in ["www/v2/large.ogg", "www/v2/index.html", "www/versions.json", "www/js/one.js", "record.json"] {
        let first_of_step = calls[..position(&calls, next_step)].iter().rposition(|it| matches!(it, Call::Sync(_)));
        assert_durable(&calls[..=first_of_step.unwrap()], "/www/");
    }
    for [earlier, later] in
        [["www/two.js", "www/index.html"], ["www/index.html", "www/js/one.js"], ["www/js/one.js", "record.json"]]
    {
        let between = &calls[position(&calls, earlier)..position(&calls, later)];
        let folder = earlier.rsplit_once('/').unwrap().0;
        assert!(between.iter().any(|call| matches!(call, Call::Sync(path) if path.ends_with(folder))), "{earlier}");
    }
    assert_durable(&calls, "/www/");
}

#[test]
fn every_object_is_on_the_disk_before_the_branch_moves() {
    let calls = calls_of(TO_BRANCH);
    assert_durable(&calls[..position(&calls, "refs/heads/gh-pages")], "/.git/objects/");
    assert_durable(&calls, "/.git/refs/");
}
