//! Where the user wants the site.

use std::{fmt, path::PathBuf};

use anyhow::Result;
use perennial_site::{hosts::Host, problem};

use super::{
    Options,
    branch::{Branch, PAGES_BRANCH},
    bucket::{Address, Bucket},
    folder::Folder,
    overlap,
    target::Target,
};
use crate::{files::extension, project::Project};

#[derive(Clone, Debug)]
pub enum Destination {
    Folder(PathBuf),
    /// For a portal. It holds one upload, and no history.
    Zip(PathBuf),
    Bucket(Address),
    Branch {
        name: String,
        push: bool,
    },
}

impl Destination {
    /// The meaning of `--to`.
    pub fn parse(to: &str) -> Result<Self> {
        match to.split_once("://") {
            None if extension(to.trim()) == "zip" => Ok(Self::Zip(to.trim().into())),
            None if !to.trim().is_empty() => Ok(Self::Folder(to.into())),
            Some((scheme, rest)) if scheme.trim().eq_ignore_ascii_case("s3") => Address::parse(rest).map(Self::Bucket),
            _ => Err(problem(
                format!("cannot deploy to {to:?}"),
                "give --to a folder, a NAME.zip, or s3://BUCKET/PREFIX",
            )),
        }
    }

    pub(super) fn branch(&self) -> Option<&str> {
        if let Self::Branch { name, .. } = self { Some(name) } else { None }
    }

    /// Who serves the site, if that is known. A bucket follows no host's rules, though it be Cloudflare's.
    pub(super) fn host(&self, project: &Project) -> Option<Host> {
        // A project may have both a site and a page on itch.io.
        let is_zip = matches!(self, Self::Zip(_));
        let named = project.settings.deploy.host.filter(|host| *host == Host::Other || (*host == Host::Itch) == is_zip);
        match self {
            Self::Bucket(_) => Some(Host::Other),
            Self::Branch { name, .. } if name == PAGES_BRANCH => named.or(Some(Host::GitHub)),
            _ => named,
        }
    }

    /// Unless this is a dry run, no other deploy there starts until the target is dropped.
    pub(super) fn open(&self, project: &Project, options: &Options) -> Result<Box<dyn Target>> {
        Ok(match self {
            Self::Folder(folder) => Box::new(Folder::open(overlap::deployable(project, folder)?, options)?),
            Self::Zip(_) => {
                return Err(problem(
                    format!("{self} is a zip, which has no previews and no earlier builds"),
                    format!("to make a zip of an earlier release, run `perennial deploy --to {self} --tag TAG`"),
                ));
            }
            Self::Bucket(address) => Box::new(Bucket::open(address, options)?),
            Self::Branch { name, push } => Box::new(Branch::open(project, name, *push)?),
        })
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(path) | Self::Zip(path) => path.display().fmt(f),
            Self::Bucket(address) => address.fmt(f),
            Self::Branch { name, .. } => write!(f, "the branch {name}"),
        }
    }
}
