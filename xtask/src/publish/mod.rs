//! What must never be published, whichever way it came: secrets, and what `exclude` names.

mod choices;
pub mod kinds;
mod left_out;
mod secrets;
pub mod servers;

use std::path::Path;

use rayon::prelude::*;

pub use self::{
    choices::Choices,
    left_out::{LeftOut, Reason},
    secrets::may_have_secret_content,
};
use crate::{files::Files, settings::BuildSettings};

/// Takes out what is excluded or secret. This much holds for any build, wherever it came from.
pub fn withhold(files: &mut Files, settings: &BuildSettings, left_out: &mut LeftOut) {
    let choices = Choices::of(settings);
    let judge = |(name, file): (&String, &std::path::PathBuf)| match choices.secret_in(name, file) {
        Some(folder) if folder != name => Some((name.clone(), Reason::Secret, format!("{folder}/"))),
        Some(_) => Some((name.clone(), Reason::Secret, name.clone())),
        None => choices.excludes(name, false).then(|| (name.clone(), Reason::Excluded, name.clone())),
    };
    for (name, reason, shown) in files.par_iter().filter_map(judge).collect::<Vec<_>>() {
        files.remove(&name);
        left_out.add(reason, shown);
    }
}

/// Whether a file that is no game's, such as one beside the templates, is a secret or a record.
pub fn is_private(name: &str, file: &Path) -> bool {
    kinds::is_record(name) || secrets::find(name, file).is_some()
}
