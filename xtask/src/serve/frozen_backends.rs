//! `[[versions.NAME.backend]]`: old servers, which run only while someone uses them.

use std::{
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use anyhow::Result;
use perennial_site::{
    problem,
    server::http::{self, Demand, Port},
};

use super::{frozen_run::Backend, frozen_source::commit_of};
use crate::{archive::Archive, progress::warn, project::Project};

/// Those that run end when the process gets a signal. Dropping this waits for them.
pub struct FrozenBackends {
    all: Vec<Arc<Backend>>,
    supervisors: Arc<Mutex<Vec<JoinHandle<()>>>>,
}

impl FrozenBackends {
    pub fn plan(project: &Project) -> Result<Self> {
        let (mut all, shared) = (Vec::new(), Arc::new(project.clone()));
        let declared: Vec<_> = project.settings.versions.iter().filter(|(_, it)| !it.backend.is_empty()).collect();
        let archive = (!declared.is_empty()).then(|| Archive::read(project)).transpose()?;
        for (name, own) in declared {
            let Some(version) = archive.as_ref().and_then(|archive| archive.get(name)) else {
                warn(format_args!("{name} has a backend in the settings, and is not frozen"));
                continue;
            };
            commit_of(version)?;
            for settings in &own.backend {
                let path = &settings.path;
                if path.is_root() || own.backend.iter().filter(|other| other.path == *path).count() > 1 {
                    return Err(problem(
                        format!("a backend of {name} cannot have the path {path}, which is already taken"),
                        "give each the path that the game calls it by, such as \"/ws\" or \"/socket.io\"",
                    ));
                }
                all.push(Backend { project: shared.clone(), version: version.clone(), settings: settings.clone() });
            }
        }
        Ok(Self { all: all.into_iter().map(Arc::new).collect(), supervisors: Arc::default() })
    }

    pub fn prepare_all(&self) -> Result<usize> {
        self.all.iter().try_for_each(|backend| backend.prepare())?;
        Ok(self.all.len())
    }

    pub fn routes(&self) -> Vec<http::Backend> {
        let route = |backend: &Arc<Backend>| {
            let (path, version) = (backend.settings.path.clone(), Some(backend.version.name.clone()));
            let (backend, supervisors) = (backend.clone(), self.supervisors.clone());
            let demand = Demand::new(move |demand| {
                let (backend, mut supervisors) = (backend.clone(), supervisors.lock().expect("no holder panics"));
                supervisors.retain(|supervisor| !supervisor.is_finished());
                supervisors.push(thread::spawn(move || backend.supervise(&demand)));
            });
            http::Backend { path, version, port: Port::OnDemand(demand) }
        };
        self.all.iter().map(route).collect()
    }
}

impl Drop for FrozenBackends {
    fn drop(&mut self) {
        for supervisor in std::mem::take(&mut *self.supervisors.lock().expect("no holder panics")) {
            let _ = supervisor.join();
        }
    }
}
