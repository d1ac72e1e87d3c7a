//! `serve`: the server, with the project's backends and its rebuilds around it.

mod backend_process;
mod backends;
mod frozen_backends;
mod frozen_run;
mod frozen_source;
mod kept_files;
mod watch;

use std::{io::IsTerminal, net::TcpListener, path::Path, thread::JoinHandle};

use anyhow::Result;
use perennial_site::{
    server::http::{self, Server},
    server::turn::Turn,
};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt};

use crate::{build_site::build_site, interrupt, project::Project};
use backends::Backends;
pub use frozen_backends::FrozenBackends;

/// A server that has its port and sound settings, so that no mistake in them waits for a build.
pub struct Service {
    listener: TcpListener,
    options: http::Options,
    backends: Backends,
    frozen_backends: FrozenBackends,
    watcher: Option<JoinHandle<()>>,
}

impl Service {
    pub fn prepare(project: &Project, host: &str, port: u16) -> Result<Self> {
        let (turn, settings) = (Turn::from_environment()?, &project.settings.serve);
        let listener = http::bind(host, port)?;
        let backends = Backends::plan(project, listener.local_addr()?.port())?;
        let (limits, trust) = (settings.limits(), settings.trust());
        let frozen_backends = FrozenBackends::plan(project)?;
        let routes = [backends.routes(), frozen_backends.routes()].concat();
        let options = http::Options { limits, trust, turn, backends: routes, ..Default::default() };
        Ok(Self { listener, options, backends, frozen_backends, watcher: None })
    }

    /// Builds the site in `out`, and serves only what a deploy would ship.
    pub fn build(&mut self, project: &Project, out: &Path) -> Result<()> {
        self.options.only_built_files = true;
        build_site(project, out).map(drop)
    }

    /// As `build`, and builds again after each change to the project.
    pub fn keep_building(&mut self, project: Project, out: &Path) -> Result<()> {
        self.options.only_built_files = true;
        let (reload, watcher) = watch::start(project, out)?;
        (self.options.reload, self.watcher) = (Some(reload), Some(watcher));
        Ok(())
    }

    /// Serves `folder` until the process is asked to end. For use within `interrupt::deferred`.
    pub fn run(self, folder: &Path) -> Result<()> {
        start_logging()?;
        let server = Server::start(self.listener, folder, self.options)?;
        let backends = self.backends.start();
        println!("{}", server.url());
        interrupt::await_signal();
        tracing::info!("stopping");
        // A backend whose connections closed first would take its players to have left.
        drop(backends);
        drop(self.frozen_backends);
        drop(server);
        // A build that is under way ends its programs and cleans up.
        let _ = self.watcher.map(JoinHandle::join);
        Ok(())
    }
}

/// Libraries that write to the `log` crate are left out on purpose: one sees the TURN token.
fn start_logging() -> Result<()> {
    let asked = std::env::var("RUST_LOG").ok().filter(|text| !text.is_empty()).and_then(|text| text.parse().ok());
    let filter = asked.unwrap_or_else(|| Targets::new().with_default(LevelFilter::INFO));
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    let lines = lines.with_ansi(std::io::stderr().is_terminal());
    Ok(tracing::subscriber::set_global_default(tracing_subscriber::registry().with(filter).with(lines))?)
}
