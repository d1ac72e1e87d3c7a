//! A worktree's submodules, taken from the user's own copies where those have the commit.
//!
//! An old tag's submodule may have moved or vanished from the network.

use std::path::Path;

use anyhow::Result;
use git2::{Repository, Submodule};

use super::{
    claim::Claim,
    program::{git, run, set_path},
};

const HELP: &str = "get the submodule into this clone, with `git submodule update --init --recursive` at a commit \
                    that has it, or set submodule.NAME.url with `git config` to where it is now";

/// Fills the submodules of the checkout in `folder`. `users` is the user's copy of the same repository.
/// The one at `skipped` stays empty.
pub fn check_out(claim: &Claim, folder: &Path, users: Option<&Repository>, skipped: Option<&Path>) -> Result<()> {
    if !folder.join(".gitmodules").is_file() {
        return Ok(());
    }
    let checkout = Repository::open(folder)?;
    for submodule in checkout.submodules()?.into_iter().filter(|it| Some(it.path()) != skipped) {
        // `.gitmodules` may name one that was removed, and a commit may hold one that it does not name.
        let (Some(commit), Some(url)) = (submodule.head_id(), submodule.url()?) else { continue };
        let (name, path) = (submodule.name()?, submodule.path());
        let key = format!("submodule.{name}.url");
        let copy = users.and_then(|users| copies(users, &submodule).find(|copy| copy.find_commit(commit).is_ok()));

        let mut update = git(folder, claim)?;
        update.arg("-c").arg(format!("submodule.{name}.active=true"));
        if let Some(copy) = &copy {
            set_path(&mut update, &key, copy.path());
            set_path(&mut update, "lfs.storage", &copy.commondir().join("lfs"));
            update.args(["-c", "protocol.file.allow=always"]);
        } else {
            let known = users.unwrap_or(&checkout);
            let url = known.config()?.get_string(&key).unwrap_or_else(|_| absolute_url(url, &own_url(known)));
            update.arg("-c").arg(format!("{key}={url}"));
        }
        update.args(["--literal-pathspecs", "submodule", "--quiet", "update", "--checkout", "--"]).arg(path);
        run(&mut update, &format!("check out the submodule {}", path.display()), HELP)?;
        check_out(claim, &folder.join(path), copy.as_ref(), None)?;
    }
    Ok(())
}

/// The places where git may keep the user's copy of `submodule`.
fn copies(users: &Repository, submodule: &Submodule) -> impl Iterator<Item = Repository> {
    let name = String::from_utf8_lossy(submodule.name_bytes());
    let stored = [users.path(), users.commondir()].map(|git_dir| git_dir.join("modules").join(&*name));
    let in_place = users.workdir().map(|top| top.join(submodule.path()));
    stored.into_iter().chain(in_place).filter_map(|path| Repository::open(path).ok())
}

/// What a relative submodule URL starts from: the remote, or else the user's checkout.
fn own_url(checkout: &Repository) -> String {
    let remote = checkout.config().and_then(|config| config.get_string("remote.origin.url"));
    remote.unwrap_or_else(|_| checkout.commondir().parent().unwrap_or(checkout.path()).to_string_lossy().into_owned())
}

/// As gitmodules(5) has it, `../` takes the place of the last name in `base`. This is not how web
/// URLs resolve, and `base` may be a path or `host:path`.
fn absolute_url(url: &str, base: &str) -> String {
    if !url.starts_with("./") && !url.starts_with("../") {
        return url.to_owned();
    }
    let mut absolute = format!("{}/", base.trim_end_matches('/'));
    let mut rest = url.trim_start_matches("./");
    while let Some(after) = rest.strip_prefix("../") {
        absolute.pop();
        absolute.truncate(absolute.rfind(['/', ':']).map_or(0, |separator| separator + 1));
        rest = after;
    }
    absolute + rest
}

#[cfg(test)]
mod tests {
    use super::absolute_url;

    #[test]
    fn a_relative_url_starts_from_the_remote() {
        for (url, base, absolute) in [
            ("../art.git", "https://example.com/me/game.git", "https://example.com/me/art.git"),
            ("../../you/art", "git@example.com:me/game.git", "git@example.com:you/art"),
            ("./art", "/srv/game/", "/srv/game/art"),
            ("https://example.org/art", "/srv/game", "https://example.org/art"),
        ] {
            assert_eq!(absolute_url(url, base), absolute);
        }
    }
}
