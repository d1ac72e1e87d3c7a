//! A Chromium of our own. Each of its profiles can reach one server and nothing else.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use perennial_site::problem;
use serde_json::json;
use tempfile::TempDir;

use super::{
    devtools::{Connection, Profile},
    programs::SETTING,
};
use crate::interrupt;

const FLAGS: [&str; 20] = [
    "--remote-debugging-port=0",
    "--no-first-run",
    "--mute-audio",
    "--hide-scrollbars",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--password-store=basic",
    // An animated picture keeps real time.
    "--blink-settings=imageAnimationPolicy=2",
    // In an administrator's shell on Windows they would start again as another process, with no log.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--disable-smooth-scrolling",
    "--disable-renderer-backgrounding",
    "--disable-backgrounding-occluded-windows",
    // What a proxy does not see: name look-ups, QUIC, WebRTC and multicast.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    // Beside those: processes that each profile would start for an address bar and for pages that never come.
    "--disable-features=MediaRouter,WebRtcHideLocalIpsWithMdns,BackForwardCache,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
];
/// What its log says before the address. A snap has a temporary folder of its own, so no file there would tell.
const ANNOUNCEMENT: &str = "DevTools listening on ws://";
const LONGEST_START: Duration = Duration::from_secs(60);
const LONGEST_EXIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    Hidden,
    Shown,
}

pub struct Chromium {
    connection: Arc<Connection>,
    /// A proxy that hangs up.
    dead_end: SocketAddr,
    process: Process,
}

impl Chromium {
    /// The first of `programs` that starts.
    pub fn start(programs: &[PathBuf], window: Window) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let dead_end = listener.local_addr()?;
        thread::spawn(move || listener.incoming().for_each(drop));
        let start = |program: &Path| {
            let mut process = Process::start(program, dead_end, window)?;
            let (address, path) = process.socket()?;
            anyhow::Ok(Self { connection: Connection::open(&address, &path)?, dead_end, process })
        };
        let mut refusals = String::new();
        for program in programs {
            match start(program) {
                Ok(browser) => return Ok(browser),
                Err(cause) => refusals += &format!("\n  {}: {cause:#}", program.display()),
            }
            interrupt::check()?;
        }
        let needs = if window == Window::Hidden { "runs with --headless" } else { "can open a window" };
        Err(problem(
            format!("the browser did not start:{refusals}"),
            format!("see that it {needs}, or set {SETTING} to another"),
        ))
    }

    /// An empty profile, whose every request that is not for `server` (a host and port) goes nowhere.
    pub(super) fn new_profile(&self, server: &str) -> Result<Profile> {
        let proxy =
            json!({"proxyServer": self.dead_end.to_string(), "proxyBypassList": format!("<-loopback>;{server}")});
        Profile::create(&self.connection, proxy)
    }
}

impl Drop for Chromium {
    /// Gives the browser the time to finish with its folder, so that the folder can be removed.
    fn drop(&mut self) {
        self.connection.close_browser();
        let asked = Instant::now();
        while matches!(self.process.child.try_wait(), Ok(None)) && asked.elapsed() < LONGEST_EXIT {
            thread::sleep(interrupt::POLL);
        }
    }
}

struct Process {
    child: Child,
    folder: TempDir,
}

impl Process {
    fn start(program: &Path, proxy: SocketAddr, window: Window) -> Result<Self> {
        let folder = TempDir::with_prefix("perennial-check-")?;
        let mut command = Command::new(program);
        command
            .args(FLAGS)
            .arg(if window == Window::Hidden { "--headless" } else { "--no-startup-window" })
            .arg(format!("--proxy-server={proxy}"))
            .arg("--proxy-bypass-list=<-loopback>")
            .arg(format!("--user-data-dir={}", folder.path().display()));
        // Chromium has no sandbox for root, and will not start without being told so.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&fs_err::metadata(folder.path())?) == 0 {
            command.arg("--no-sandbox");
        }
        let log = std::fs::File::create(folder.path().join("log"))?;
        command
            .args((window == Window::Hidden).then_some("about:blank"))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(log);
        let child = command.spawn()?;
        Ok(Self { child, folder })
    }

    /// Waits for its DevTools socket, and returns the address and the path.
    fn socket(&mut self) -> Result<(String, String)> {
        let started = Instant::now();
        loop {
            let has_ended = self.child.try_wait()?.is_some();
            let log = crate::files::read_text(&self.folder.path().join("log"))?;
            let announced = log.split_once(ANNOUNCEMENT).and_then(|(_, rest)| rest.split_once('\n')?.0.split_once('/'));
            if let Some((address, path)) = announced {
                return Ok((address.into(), format!("/{}", path.trim())));
            }
            if has_ended || started.elapsed() > LONGEST_START {
                let reason = log.lines().find(|line| line.contains("FATAL")).or(log.lines().last());
                bail!("{}", reason.unwrap_or("it said nothing"));
            }
            interrupt::check()?;
            thread::sleep(interrupt::POLL);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
