//! Runs a program with its log kept out of sight until it fails.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    process::{Command, Output, Stdio},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use anyhow::Result;
use perennial_site::problem;

use super::{ProcessGroup, credentials};
use crate::progress::Step;

const TAIL_LINES: usize = 30;
const TAIL_BYTES: u64 = 256 << 10;
const LONGEST_LINE: usize = 400;
const FAILED: &str = "` failed (";
const TICK: Duration = Duration::from_millis(200);
/// How long an interrupted build has to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(2);

thread_local! {
static TIME_LIMIT: Cell<Duration> = const { Cell::new(Duration::MAX) };
}

/// Does `job`, in which [`run`] ends any program that takes longer than `limit`.
pub fn with_time_limit<T>(limit: Duration, job: impl FnOnce() -> T) -> T {
    let outer = TIME_LIMIT.replace(limit);
    let result = job();
    TIME_LIMIT.set(outer);
    result
}

/// Whether `error` is that of a program which [`run`] started, and which ended with a failure.
pub fn has_failed(error: &anyhow::Error) -> bool {
    error.to_string().lines().next().is_some_and(|line| line.contains(FAILED))
}

/// The answer to a quick question such as `--version`, or `None` if the program is missing or fails.
pub fn ask(command: &mut Command) -> Option<String> {
    let output = output(command).ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// As `Command::output`, and ends the program if this process is interrupted.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // Elsewhere the only signal is Ctrl-C, which the console sends to the child too.
    #[cfg(unix)]
    let pid = rustix::process::Pid::from_child(&child);
    let pass_signal_on = move || {
        #[cfg(unix)]
        if crate::interrupt::check().is_err() {
            let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
        }
    };
    meanwhile(pass_signal_on, || child.wait_with_output())
}

/// Does `job`, and calls `tick` now and then until it is done.
fn meanwhile<T>(tick: impl Fn() + Send, job: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        job()
    })
}

/// Runs a long step, called `label` in messages. If it fails, the error has the end of its log and `help`.
pub fn run(label: &str, command: &mut Command, help: &str) -> Result<()> {
    let step = Step::start(format_args!("Running `{label}`"));
    // A file, not a pipe: a daemon that the build leaves behind would hold a pipe open for ever.
    let log = tempfile::NamedTempFile::with_prefix("perennial-log-")?;
    let writer = File::options().append(true).open(log.path())?;
    command.stdout(writer.try_clone()?).stderr(writer);
    let program = Path::new(command.get_program()).display().to_string();
    let group = ProcessGroup::spawn(std::mem::replace(command, Command::new("")), GRACE).map_err(|cause| {
        problem(format!("cannot start `{label}`: {cause}"), format!("install {program} and put it on PATH"))
    })?;
    let show_last_line = || step.show(tail(log.as_file()).unwrap_or_default().last().map_or("", |line| line.trim()));

    let status = meanwhile(show_last_line, || group.wait(TIME_LIMIT.get()))?;
    if status.is_some_and(|status| status.success()) {
        return Ok(());
    }
    let ending = match &telling_lines(&tail(log.as_file())?)[..] {
        [] => " and printed nothing".to_owned(),
        lines => format!("; its log ends:\n  | {}", lines.join("\n  | ")),
    };
    let Some(status) = status else {
        let what = format!("`{label}` was stopped after {} seconds{ending}", TIME_LIMIT.get().as_secs());
        return Err(problem(
            what,
            "if it watches for changes, build with a command that ends; if it is only slow, raise `timeout_seconds`",
        ));
    };
    Err(problem(format!("`{label}{FAILED}{status}){ending}"), with_withheld_names(help)))
}

/// A private dependency may be why the build failed.
fn with_withheld_names(help: &str) -> String {
    let names = Vec::from_iter(credentials::withheld().into_keys()).join(", ");
    let variable = credentials::ALLOWED_VARIABLE;
    match names.is_empty() {
        true => help.into(),
        false => format!("{help}\n  note: builds do not get {names}; if this one needs any, name them in {variable}"),
    }
}

fn tail(mut log: &File) -> Result<Vec<String>> {
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(TAIL_BYTES)))?;
    let mut bytes = Vec::new();
    log.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let text = console::strip_ansi_codes(&text);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    Ok(lines.map(|line| line.chars().take(LONGEST_LINE).collect()).collect())
}

/// The end of a log, less npm's pages of usage and of lifecycle boilerplate, which would push the cause out of it.
/// npm names a script that failed before all its output, and those lines are kept too.
fn telling_lines(log: &[String]) -> Vec<String> {
    fn from_npm(line: &str) -> Option<&str> {
        ["npm error", "npm ERR!"].iter().find_map(|mark| Some(line.strip_prefix(mark)?.trim()))
    }
    let find = |start: &str| log.iter().position(|line| from_npm(line).is_some_and(|said| said.starts_with(start)));
    if let Some(refusal) = find("code EUSAGE") {
        let end = find("Clean install a project").unwrap_or(log.len()).clamp(refusal, refusal + TAIL_LINES);
        return log[refusal..end].to_vec();
    }
    let end = find("code ELIFECYCLE").filter(|&line| line > 0).map_or(log.len(), |line| line + 1);
    let start = end.saturating_sub(TAIL_LINES);
    // The package's path, "command failed", and the command.
    let script = find("command failed").map_or(0..0, |line| line.saturating_sub(1)..(line + 2).min(start));
    script.chain(start..end).map(|line| log[line].clone()).collect()
}
