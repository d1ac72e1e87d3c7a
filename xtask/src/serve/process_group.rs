//! A shell command and every process that it starts, which end together.

use std::{
    io::{self, BufRead, BufReader, Read},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use crate::toolchain;

/// How long the processes have to save their state before they are killed.
const GRACE: Duration = Duration::from_secs(5);
const LONGEST_LINE_BYTES: u64 = 16 << 10;

pub struct ProcessGroup {
    leader: Child,
    /// Disconnects when every process has closed its output, which is when all have ended.
    silence: Receiver<()>,
}

impl ProcessGroup {
    /// A watcher in the group reads a pipe from this process, and so ends the group even when this
    /// process is killed outright.
    #[cfg(unix)]
    pub fn command(line: &str) -> Command {
        let watched = r#"exec 3<&0 </dev/null; { read _ <&3; kill 0; } >/dev/null 2>&1 & exec sh -c "$1" 3<&-"#;
        let mut command = toolchain::command("sh");
        std::os::unix::process::CommandExt::process_group(command.args(["-c", watched, "sh", line]), 0);
        command
    }

    #[cfg(windows)]
    pub fn command(line: &str) -> Command {
        let mut command = toolchain::command("cmd");
        std::os::windows::process::CommandExt::raw_arg(&mut command, format!("/d /s /c \"{line}\""));
        command
    }

    /// Starts `command`, and hands each line that it prints to `log`.
    pub fn spawn(mut command: Command, log: impl Fn(&str) + Send + 'static) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let leader = command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (speaking, silence) = mpsc::channel();
        thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output.by_ref().take(LONGEST_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
                log(String::from_utf8_lossy(&line).trim_end());
                line.clear();
            }
            drop(speaking);
        });
        Ok(Self { leader, silence })
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// It fails only when nothing is left to end.
    #[cfg(unix)]
    fn end(&self, by_force: bool) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.leader), if by_force { Signal::KILL } else { Signal::TERM });
    }

    #[cfg(windows)]
    fn end(&self, by_force: bool) {
        let pid = self.leader.id().to_string();
        let _ = Command::new("taskkill").args(["/t", "/pid", &pid]).args(by_force.then_some("/f")).output();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end(false);
        let _ = self.silence.recv_timeout(GRACE);
        self.end(true);
        let _ = self.leader.wait();
    }
}
