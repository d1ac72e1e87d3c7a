//! Keeps every released version of a browser game playable from one static deploy.

pub mod adapt;
pub mod address_space;
pub mod archive;
mod archive_dir;
pub mod assemble;
pub mod build_site;
pub mod check;
pub mod commands;
pub mod deploy;
pub mod files;
mod freeze;
pub mod git;
mod inspect;
mod interrupt;
mod memory;
mod out_dir;
mod parse;
pub mod progress;
pub mod project;
mod publish;
pub mod recipe;

pub mod serve;
pub mod settings;
pub mod starter;
pub mod toolchain;
