//! Running one frozen version's server, with its data.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use perennial_site::server::http::{Demand, Status};

use super::{
    backend_process::BackendProcess,
    frozen_source::ServerCheckout,
    kept_files::{self, KeptFiles},
};
use crate::{
    archive::Version,
    interrupt,
    progress::{self, printable},
    project::Project,
    settings::FrozenBackendSettings,
};

const DATA_VARIABLE: &str = "PERENNIAL_DATA";
const USUAL_DATA_FOLDER: &str = ".perennial-data";
/// Within the data folder: what servers wrote beside their code. No version's name starts like this.
const WRITTEN_FOLDER: &str = "_written";
/// The least time between two copies of those files while a server runs.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);
/// The pause after a copy is at least this many times as long as the copy took.
const PAUSE_PER_CHECKPOINT: u32 = 20;
const CHECK_EVERY: Duration = Duration::from_millis(100);
/// How long a backend that has failed is not tried again, however many players ask.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(3);

pub struct Backend {
    pub project: Arc<Project>,
    pub version: Version,
    pub settings: FrozenBackendSettings,
}

impl Backend {
    fn source(&self) -> Result<ServerCheckout> {
        ServerCheckout::prepared(&self.project, &self.version, &self.settings)
    }

    pub fn prepare(&self) -> Result<()> {
        let has_data = kept_files::are_only_in(&self.source()?.folder)?;
        if has_data { self.with_kept_files(|_| Ok(())) } else { Ok(()) }
    }

    /// Does `job` while the checkout holds what the server wrote in its earlier runs, and then keeps that again.
    fn with_kept_files(&self, job: impl FnOnce(&mut KeptFiles) -> Result<()>) -> Result<()> {
        let mut kept = KeptFiles::open(self.written_folder()?)?;
        kept.begin_run(|| Ok(self.source()?.folder))?;
        let outcome = job(&mut kept);
        kept.end_run().context("cannot keep what it wrote beside its code").and(outcome)
    }

    fn shown(&self) -> String {
        format!("/{}{}", self.version.name, self.settings.path)
    }

    pub fn supervise(&self, demand: &Demand) {
        while interrupt::signal().is_none() {
            if let Err(error) = self.with_kept_files(|kept| self.run(demand, kept)) {
                progress::report(&error.context(format!("the backend for {} does not run", self.shown())));
                demand.set_status(Status::Failing);
                let failed = Instant::now();
                while failed.elapsed() < PAUSE_AFTER_FAILURE && interrupt::signal().is_none() {
                    thread::sleep(CHECK_EVERY);
                }
            }
            if demand.end_if_unused() {
                return;
            }
        }
        demand.set_status(Status::Failing);
    }

    /// Runs the command until it is idle, or the server is told to stop.
    fn run(&self, demand: &Demand, kept: &mut KeptFiles) -> Result<()> {
        let (shown, FrozenBackendSettings { command: line, port, .. }) = (self.shown(), &self.settings);
        let mut command = self.source()?.command(line)?;
        let port = match port {
            Some(port) => port.get(),
            None => TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port(),
        };
        command.env("PORT", port.to_string()).env(DATA_VARIABLE, self.data_folder(self.version.name.as_str())?);
        tracing::info!("starting the backend for {shown} on port {port}: {}", printable(line));
        let prefix = shown.clone();
        let mut process = BackendProcess::spawn(command, move |line| tracing::info!("{prefix} {}", printable(line)))?;
        demand.set_status(Status::Running(port));
        let mut next_checkpoint = Instant::now() + CHECKPOINT_EVERY;
        while interrupt::signal().is_none() {
            if let Some(status) = process.try_wait()? {
                bail!("`{}` ended ({status})", printable(line));
            }
            if demand.withdraw_if_idle(self.settings.idle()) {
                tracing::info!("stopping the backend for {shown}, which is idle");
                break;
            }
            let now = Instant::now();
            if now >= next_checkpoint {
                if let Err(error) = kept.checkpoint() {
                    tracing::warn!("cannot keep what the backend for {shown} wrote: {error:#}");
                }
                next_checkpoint = now + CHECKPOINT_EVERY.max(now.elapsed() * PAUSE_PER_CHECKPOINT);
            }
            thread::sleep(CHECK_EVERY);
        }
        Ok(())
    }

    /// It is named after the backend's path. A version's only backend keeps its folder when that changes.
    fn written_folder(&self) -> Result<PathBuf> {
        let all = self.data_folder(&format!("{WRITTEN_FOLDER}/{}", self.version.name))?;
        let own = all.join(self.settings.path.as_str().trim_matches('/').replace('/', "+"));
        let found: Vec<_> = all.read_dir()?.flatten().map(|entry| entry.path()).filter(|it| it.is_dir()).collect();
        let is_alone = self.project.settings.version(&self.version.name).backend.len() == 1;
        Ok(match &found[..] {
            [only] if is_alone => only.clone(),
            _ => own,
        })
    }

    fn data_folder(&self, name: &str) -> Result<PathBuf> {
        let chosen = std::env::var_os(DATA_VARIABLE).filter(|folder| !folder.is_empty());
        let root = chosen.clone().map_or_else(|| self.project.root.join(USUAL_DATA_FOLDER), PathBuf::from);
        let folder = root.join(name);
        fs_err::create_dir_all(&folder)?;
        if chosen.is_none() {
            fs_err::write(root.join(".gitignore"), "*\n")?;
        }
        Ok(std::path::absolute(folder)?)
    }
}
