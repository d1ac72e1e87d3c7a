//! A Chromium of our own, which can reach the site under test and nothing else.

use std::{
    env,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use perennial_site::problem;
use tempfile::TempDir;

use crate::interrupt;

const SETTING: &str = "PERENNIAL_CHROMIUM";
const PROGRAMS: [&str; 9] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];
const FLAGS: [&str; 15] = [
    "--headless",
    "--remote-debugging-port=0",
    "--no-first-run",
    "--mute-audio",
    "--hide-scrollbars",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--password-store=basic",
    // What a proxy does not see: name look-ups, QUIC, WebRTC and multicast.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-features=MediaRouter,WebRtcHideLocalIpsWithMdns",
];
const LONGEST_START: Duration = Duration::from_secs(60);

pub fn find() -> Result<PathBuf> {
    let found = match env::var_os(SETTING) {
        Some(named) => which::which(named).ok(),
        None => PROGRAMS.iter().find_map(|program| which::which(program).ok()),
    };
    found.ok_or_else(|| {
        problem(
            "check needs Chromium, Chrome or Edge, and found none",
            format!("install one (on Debian: apt install chromium), or set {SETTING} to its program"),
        )
    })
}

pub struct Chromium {
    process: Child,
    profile: TempDir,
}

impl Chromium {
    /// Starts `program`. Every request that is not for `site` (a host and port) goes to a proxy that hangs up.
    pub fn start(program: &Path, site: &str) -> Result<Self> {
        let dead_end = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let profile = TempDir::with_prefix("perennial-check-")?;
        let mut command = Command::new(program);
        command
            .args(FLAGS)
            .arg(format!("--proxy-server={}", dead_end.local_addr()?))
            .arg(format!("--proxy-bypass-list=<-loopback>;{site}"))
            .arg(format!("--user-data-dir={}", profile.path().display()));
        thread::spawn(move || dead_end.incoming().for_each(drop));
        // Chromium has no sandbox for root, and will not start without being told so.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&fs_err::metadata(profile.path())?) == 0 {
            command.arg("--no-sandbox");
        }
        let log = std::fs::File::create(profile.path().join("log"))?;
        command.arg("about:blank").stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
        let process = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        Ok(Self { process, profile })
    }

    /// Waits for its DevTools socket, and returns the address and the path.
    pub fn socket(&mut self) -> Result<(String, String)> {
        let started = Instant::now();
        while self.process.try_wait()?.is_none() && started.elapsed() < LONGEST_START {
            let announced = std::fs::read_to_string(self.profile.path().join("DevToolsActivePort")).unwrap_or_default();
            if let Some((port, path)) = announced.split_once('\n').filter(|(_, path)| !path.is_empty()) {
                return Ok((format!("127.0.0.1:{port}"), path.trim().into()));
            }
            interrupt::check()?;
            thread::sleep(interrupt::POLL);
        }
        let log = crate::files::read_text(&self.profile.path().join("log"))?;
        Err(problem(
            format!("the browser did not start: {}", log.lines().last().unwrap_or("it said nothing")),
            format!("see that it runs with --headless, or set {SETTING} to another"),
        ))
    }

    /// Gives a browser that was asked to close the time to finish with its profile.
    pub fn await_exit(&mut self) {
        let asked = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && asked.elapsed() < Duration::from_secs(5) {
            thread::sleep(interrupt::POLL);
        }
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
