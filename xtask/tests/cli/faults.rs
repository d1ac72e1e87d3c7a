//! Kills and full disks. strace stops the real program at an exact system call, which a timer would
//! almost never do within the few renames that matter most.

use std::{
    fs,
    os::unix::process::CommandExt,
    process::{Command, Stdio},
    time::Duration,
};

use crate::scratch::{Outcome, Scratch};

/// The calls that change a file system, by each name that they have on some processor.
pub const RENAMES: &str = "?rename,?renameat,?renameat2";
pub const CREATIONS: [&str; 3] = ["write", "?mkdir,?mkdirat", RENAMES];
pub const REMOVALS: [&str; 3] = ["?unlink", "unlinkat", "?rmdir"];
/// Flags that make strace follow the tool's threads, and still not the programs that it starts.
pub const THREADS_TOO: &[&str] = &["-f", "--detach-on=execve", "-ERAYON_NUM_THREADS=1"];

/// Runs the tool with `fault` at a thread's `nth` of `calls`. `None` if it ended well before that.
pub fn inject(game: &Scratch, flags: &[&str], args: &[&str], calls: &str, fault: &str, nth: u32) -> Option<Outcome> {
    let mut strace = game.program("strace");
    strace.args(flags).args([
        "-o",
        "../trace",
        &format!("-etrace={calls}"),
        &format!("-einject={calls}:{fault}:when={nth}"),
    ]);
    let outcome = Outcome::of(strace.arg(env!("CARGO_BIN_EXE_perennial")).args(args));
    let trace = game.read("../trace");
    let reached = trace.contains("INJECTED") || trace.contains("killed by SIGKILL");
    assert!(reached || outcome.code == Some(0), "{}", outcome.stderr);
    reached.then_some(outcome)
}

/// Seeded moments within a run that takes `whole`.
pub fn moments(seed: u32, whole: Duration) -> impl Iterator<Item = Duration> {
    let numbers = std::iter::successors(Some(seed), |it| Some(it.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    numbers.skip(1).map(move |number| whole.mul_f64(f64::from(number) / f64::from(u32::MAX)))
}

/// Kills `command`, and whatever it has started, `delay` after its start.
pub fn kill_after(mut command: Command, delay: Duration) {
    let run = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(delay);
    kill_group(run);
}

/// Returns once no process of the group is running.
fn kill_group(mut leader: std::process::Child) {
    let group = leader.id().to_string();
    Command::new("sh").args(["-c", "kill -s KILL -- -$0", &group]).output().unwrap();
    leader.wait().unwrap();
    let is_running = |stat: String| {
        let fields: Vec<_> = stat.rsplit(')').next().unwrap().split_whitespace().collect();
        fields.get(2) == Some(&&*group) && fields[0] != "Z"
    };
    let stats =
        || fs::read_dir("/proc").unwrap().flatten().flat_map(|entry| fs::read_to_string(entry.path().join("stat")));
    while stats().any(is_running) {
        std::thread::yield_now();
    }
}
