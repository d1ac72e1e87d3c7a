//! The commands, run as a user runs them on real scratch repositories.

mod adapting;
mod archive;
mod build_site;
#[cfg(target_os = "linux")]
mod build_site_faults;
mod command_recipe;
mod credentials;
mod deploy;
mod faults;
mod gallery;
mod import;
mod init;
#[cfg(target_os = "linux")]
mod memory_limits;
mod nested_games;
#[cfg(unix)]
mod node_attempts;
#[cfg(unix)]
mod node_versions;
mod npm_recipe;
#[cfg(unix)]
mod old_builds;
mod originals;
mod proof;
mod publishing;
mod scratch;
mod serve;
mod settings;
#[cfg(target_os = "linux")]
mod signals;
mod static_recipe;
mod unbuilt;
mod usage;
