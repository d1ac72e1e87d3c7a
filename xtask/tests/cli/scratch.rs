//! A real git repository in a temporary folder, and the tool run inside it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub struct Scratch {
    /// Holds the repository, and anything that a test wants beside it.
    pub outside: TempDir,
    pub root: PathBuf,
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self::without_repository();
        scratch.git(&["init", "-q", "-b", "main"]);
        scratch
    }

    pub fn without_repository() -> Self {
        let outside = TempDir::new().unwrap();
        // A space and an accent, because users' folders have them.
        let root = outside.path().join("my gamé");
        fs::create_dir(&root).unwrap();
        Self { outside, root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Writes `files`, commits everything and tags the commit.
    pub fn release(&self, tag: &str, files: &[(&str, &str)]) -> &Self {
        for (name, content) in files {
            self.write(name, content);
        }
        self.commit();
        self.git(&["tag", tag]);
        self
    }

    pub fn commit(&self) -> &Self {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-qm", "Release", "--allow-empty"]);
        self
    }

    pub fn git(&self, args: &[&str]) -> String {
        let outcome = Outcome::of(self.program("git").args(args));
        assert_eq!(outcome.code, Some(0), "git {args:?}: {}", outcome.stderr);
        outcome.stdout.trim().to_owned()
    }

    /// `program`, in the repository and apart from the git settings of whoever runs the tests.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.root).env("GIT_CONFIG_GLOBAL", self.outside.path().join("gitconfig"));
        // Whatever the tool leaves in the temporary folder can be seen, and goes with the test.
        command.env("TMPDIR", self.outside.path());
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    pub fn tool(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_perennial"));
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.tool(args))
    }

    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> Outcome {
        let outcome = self.run(args);
        assert_eq!(outcome.code, Some(0), "{args:?}: {}", outcome.stderr);
        outcome
    }

    /// Runs a job that must fail with a remedy, and say each of `words`.
    #[track_caller]
    pub fn fails(&self, args: &[&str], words: &[&str]) -> Outcome {
        let outcome = self.run(args);
        assert_eq!(outcome.code, Some(1), "{args:?}: {}", outcome.stderr);
        for word in words.iter().chain(&["error: ", "help: "]) {
            assert!(outcome.stderr.contains(word), "no {word:?} in:\n{}", outcome.stderr);
        }
        outcome
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}
