//! What to change after an install has failed. Each change answers a cause that the log shows, and is made once.

/// How to install.
#[derive(Clone, Copy, PartialEq)]
pub struct Way {
    pub lockfile: Lockfile,
    /// Whether packages that no lockfile pins are those of the commit's date.
    pub by_date: bool,
    pub checks_peers: bool,
    pub runs_scripts: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Lockfile {
    Frozen,
    /// Its versions stay where they fit.
    Loose,
    Unused,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    /// Nothing that Perennial could change would help, or be right.
    Final,
    Stale,
    Peers,
    TooNew,
    Unavailable,
    Script,
}

/// What npm, pnpm, Yarn and Bun print for each cause, separated by `|`. The first row that fits holds.
#[rustfmt::skip]
const SIGNS: [(Cause, &str); 7] = [
    // A package that is not what the lockfile says is no reason to take another.
    (Cause::Final, "EINTEGRITY|Integrity check failed|TARBALL_INTEGRITY|expected checksum"),
    (Cause::Final, "ENOSPC|code EACCES|EROFS|EJSONPARSE|code EBADENGINE|UNSUPPORTED_ENGINE|The engine \"node\" is incompatible"),
    (Cause::Stale, "from lock file|are in sync|does not satisfy|OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|needs to be updated|YN0028|lockfile had changes"),
    (Cause::Peers, "code ERESOLVE|--legacy-peer-deps"),
    (Cause::Script, "gyp ERR|ELIFECYCLE|command sh -c|command C:|install script|Command failed.\n|YN0009"),
    (Cause::TooNew, "with a date before|ENOVERSIONS|No versions available|ETARGET"),
    (Cause::Unavailable, "E404|404 Not Found|FETCH_40|E401|E403|ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT|ENOTCACHED|ls-remote"),
];

impl Way {
    /// The way to try after this one failed with `log`, and why. `None` if no change can help.
    pub fn after(self, log: &str) -> Option<(Self, &'static str)> {
        let cause = SIGNS.iter().find(|(_, signs)| signs.split('|').any(|sign| log.contains(sign))).map(|(it, _)| *it);
        let (loose, unused) = (Self { lockfile: Lockfile::Loose, ..self }, Self { lockfile: Lockfile::Unused, ..self });
        let (is_frozen, is_locked) = (self.lockfile == Lockfile::Frozen, self.lockfile != Lockfile::Unused);
        Some(match cause {
            Some(Cause::Stale) if is_frozen => (loose, "the lockfile does not match package.json, so it is added to"),
            Some(Cause::Peers) if self.checks_peers => {
                (Self { checks_peers: false, ..self }, "peer dependencies conflict, which npm once allowed")
            }
            Some(Cause::Script) if self.runs_scripts => (
                Self { runs_scripts: false, ..self },
                "a package's install script failed, and the build may not need it, so none is run",
            ),
            Some(Cause::TooNew) if self.by_date && !is_frozen => {
                (Self { by_date: false, ..self }, "a package is newer than the commit, so the date is left out")
            }
            Some(Cause::TooNew | Cause::Unavailable) if is_locked => {
                (unused, "a package is not where the lockfile says, so it is left aside")
            }
            None if is_frozen => (loose, "the lockfile may be of a form that the client will not install as it is"),
            None | Some(Cause::Stale) if is_locked => (unused, "the lockfile may be damaged, so it is left aside"),
            _ => return None,
        })
    }
}
