//! `patch`: the project's files that are laid over a frozen version on its way to the site.

use std::collections::HashMap;

use anyhow::{Context, Result};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use perennial_site::{VersionName, problem};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::{
    adapt::Build,
    files::{Files, fold},
    project::Project,
    publish::kinds,
    recipe,
};

/// A host would serve a compressed copy of the old file in place of the new one.
const COMPRESSED_ENDINGS: [&str; 2] = [".gz", ".br"];

/// Mends `build`, which is of the version `name`, if the settings have a patch for it.
pub fn lay_over(build: &mut Build, project: &Project, name: &VersionName) -> Result<()> {
    let (patch, left_out) = recipe::patch_of(project, name)?;
    if patch.is_empty() {
        return Ok(());
    }
    left_out.tell();
    let patch = spelled_as_in(build, patch);
    refuse_clashes(build, &patch)
        .and_then(|()| refuse_stale_hashes(build, &patch))
        .with_context(|| format!("cannot patch {name}"))?;
    for (path, ending) in patch.keys().flat_map(|path| COMPRESSED_ENDINGS.map(|ending| (path, ending))) {
        build.files.remove(&format!("{path}{ending}"));
    }
    build.unpatched_digest = Some(build.digest.clone());
    build.add(patch)
}

/// `Sound.js` mends `sound.js`, as it would on most authors' disks.
fn spelled_as_in(build: &Build, patch: Files) -> Files {
    let by_folded_name: HashMap<_, _> = build.files.keys().map(|path| (fold(path), path)).collect();
    let spelled = |path: String| match by_folded_name.get(&fold(&path)) {
        Some(&known) if !build.files.contains_key(&path) => known.clone(),
        _ => path,
    };
    patch.into_iter().map(|(path, file)| (spelled(path), file)).collect()
}

fn refuse_clashes(build: &Build, patch: &Files) -> Result<()> {
    for path in patch.keys() {
        let folder = format!("{path}/");
        let is_folder = build.files.range(folder.clone()..).next().is_some_and(|(next, _)| next.starts_with(&folder));
        let mut above = path.match_indices('/').map(|(end, _)| &path[..end]);
        if let Some(name) = above.find(|it| build.files.contains_key(*it)).or(is_folder.then_some(path)) {
            return Err(problem(
                format!("{name} is a file in one of the version and its patch, and a folder in the other"),
                "lay the patch's folder out as the version's own is, in the archive",
            ));
        }
    }
    Ok(())
}

/// A browser does not load a file that differs from the `integrity` value which a page gives it.
fn refuse_stale_hashes(build: &Build, patch: &Files) -> Result<()> {
    let mut hashes = Vec::new();
    for (path, new) in patch.iter().filter(|(path, _)| kinds::is_page_or_code(path)) {
        let Some(old) = build.files.get(path).map(|file| file.read()).transpose()? else { continue };
        if fs_err::read(new)? != old {
            let digests = [Sha256::digest(&old).to_vec(), Sha384::digest(&old).to_vec(), Sha512::digest(&old).to_vec()];
            hashes.extend(digests.map(|digest| (path, STANDARD_NO_PAD.encode(digest))));
        }
    }
    for (page, file) in build.files.iter().filter(|(path, _)| kinds::is_page(path) && !hashes.is_empty()) {
        let text = patch.get(page).map_or_else(|| file.read_text(), |new| crate::files::read_text(new))?;
        if let Some((path, _)) = hashes.iter().find(|(_, hash)| text.contains(hash)) {
            return Err(problem(
                format!("{page} holds the hash of the old {path}, so browsers would refuse the new one"),
                format!("put a copy of {page} in the patch, without that `integrity` value"),
            ));
        }
    }
    Ok(())
}
