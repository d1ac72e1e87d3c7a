//! Kills, full disks and rivals, while a deploy adds a version and changes today's game.

use std::{process::Stdio, time::Instant};

use super::*;
use crate::faults::{self, CREATIONS, REMOVALS, THREADS_TOO};

/// For each target: one at every call that changes a file, and the rest at seeded moments.
const KILLS: usize = 100;
const LEAST_TIMED_KILLS: usize = 20;

struct Trial {
    game: Scratch,
    args: &'static [&'static str],
    /// The folder that the deploy changes.
    changed: &'static str,
    old: Tree,
    new: Tree,
}

impl Trial {
    fn both() -> [Self; 2] {
        [Self::folder(), Self::branch()]
    }

    fn folder() -> Self {
        Self::new(TO_FOLDER, "../www")
    }

    fn branch() -> Self {
        Self::new(TO_BRANCH, ".git")
    }

    fn new(args: &'static [&'static str], changed: &'static str) -> Self {
        let game = game();
        game.ok(args);
        move_on(&game);
        game.release("v2.0.0", &[]).ok(&["archive", "v2.0.0"]);
        game.ok(&["build-site"]);
        assert!(game.program("cp").args(["-a", changed, "../before"]).status().unwrap().success());
        let mut trial = Self { new: site(&game.path("public")), old: Tree::new(), game, args, changed };
        trial.old = trial.held();
        trial
    }

    fn held(&self) -> Tree {
        if self.args == TO_FOLDER {
            return site(&self.game.path("../www"));
        }
        let (git, mut files) = (git2::Repository::open(&self.game.root).unwrap(), Tree::new());
        let tree = git.revparse_single("gh-pages").unwrap().peel_to_tree().unwrap();
        let read = |folder: &str, entry: &git2::TreeEntry| {
            if entry.kind() == Some(git2::ObjectType::Blob) && !folder.starts_with(".perennial") {
                let name = String::from_utf8_lossy(entry.name_bytes());
                files.insert(format!("{folder}{name}"), git.find_blob(entry.id()).unwrap().content().into());
            }
            0
        };
        tree.walk(git2::TreeWalkMode::PreOrder, read).unwrap();
        files
    }

    fn reset(&self) {
        fs::remove_dir_all(self.game.path(self.changed)).unwrap();
        assert!(self.game.program("cp").args(["-a", "../before", self.changed]).status().unwrap().success());
    }

    /// Every file is whole, every page has its script, and every version that is listed is all there.
    fn assert_works(&self, held: &Tree) {
        let text = |path: &str| String::from_utf8_lossy(&held[path]).into_owned();
        for (path, bytes) in held {
            assert!([&self.old, &self.new].iter().any(|site| site.get(path) == Some(bytes)), "{path} is neither's");
            let needs = |file: &str| path.ends_with("index.html") && text(path).contains(file);
            assert!(!needs("versions/prepare.js") || held.contains_key("versions/prepare.js"));
            if let Some(folder) = path
                .strip_suffix("index.html")
                .filter(|_| needs("perennial-runtime.js") || needs("versions/prepare.js"))
            {
                let script = if text(path).contains("two.js") { "two.js" } else { "js/one.js" };
                assert!([script, "perennial-runtime.js"].iter().all(|it| held.contains_key(&format!("{folder}{it}"))));
            }
        }
        let is_listed =
            ["versions.json", "versions/index.html", "versions/catalog.json"].map(|it| text(it).contains("v2"));
        for path in self.new.keys() {
            let is_needed = self.old.contains_key(path) || path.starts_with("v2/") && is_listed.contains(&true);
            assert!(held.contains_key(path) || !is_needed, "{path} is missing");
        }
        assert!(self.args == TO_FOLDER || *held == self.old || *held == self.new);
    }

    /// Checks what a fault left, and that the next run finishes the job. Returns what was left.
    fn recover(&self) -> Tree {
        let left = self.held();
        self.assert_works(&left);
        self.game.ok(self.args);
        self.assert_done();
        self.reset();
        left
    }

    fn assert_done(&self) {
        assert!(self.held() == self.new);
        let is_litter =
            |path: &String| [".lock", "/lock", "staging", "_perennial"].iter().any(|word| path.contains(word));
        assert_eq!(everything(&self.game.path(self.changed)).into_keys().find(is_litter), None);
    }

    fn at_every_call(&self, calls: &[&str], fault: &str) -> Vec<Tree> {
        let mut left = Vec::new();
        for calls in calls {
            let runs = (1..).map_while(|nth| faults::inject(&self.game, THREADS_TOO, self.args, calls, fault, nth));
            left.extend(runs.map(|_| self.recover()));
            self.reset();
        }
        left
    }

    fn survives_kills(&self, seed: u32) -> Vec<Tree> {
        let mut left = self.at_every_call(&[&CREATIONS[..], &REMOVALS, &["?link,linkat"]].concat(), "signal=KILL");
        let began = Instant::now();
        self.game.ok(self.args);
        let moments = faults::moments(seed, began.elapsed());
        self.reset();
        for delay in moments.take(KILLS.saturating_sub(left.len()).max(LEAST_TIMED_KILLS)) {
            faults::kill_after(self.game.tool(self.args), delay);
            left.push(self.recover());
        }
        assert!(left.contains(&self.old) && left.contains(&self.new));
        left
    }
}

#[test]
fn a_killed_deploy_to_a_folder_leaves_a_site_that_works() {
    let trial = Trial::folder();
    assert!(trial.survives_kills(1).iter().any(|left| *left != trial.old && *left != trial.new));
}

#[test]
fn a_killed_deploy_to_a_branch_leaves_the_old_site_or_the_new() {
    Trial::branch().survives_kills(2);
}

#[test]
fn a_full_disk_leaves_a_site_that_works() {
    for trial in Trial::both() {
        assert!(trial.at_every_call(&["write"], "error=ENOSPC").contains(&trial.old));
    }
}

#[test]
fn of_deploys_that_start_at_once_one_does_the_work() {
    for trial in Trial::both() {
        let start = |_| trial.game.tool(trial.args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let outcomes = [(); 3].map(start).map(|run| run.wait_with_output().unwrap());
        assert!(outcomes.iter().all(|it| it.status.success()), "{outcomes:?}");
        assert_eq!(outcomes.iter().filter(|it| it.stdout.starts_with(b"Sent")).count(), 1);
        trial.assert_done();
    }
}
