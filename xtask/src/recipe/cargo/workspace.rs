//! A cargo workspace, set up to compile for the web the same way on every machine.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;
use cargo_config2::{Config, PathAndArgs, ResolveOptions};
use semver::Version;

use super::{BuildDir, crates::read_toml, locked::Locked};
use crate::{
    files::{read_text, remove_folder},
    progress::warn,
    recipe::{Job, lockfile::Unlocked},
    toolchain::{
        self,
        rust::{Rust, WASM_TARGET},
    },
};

const WEB_PROFILE: &str = "wasm-release";
/// The first Rust whose modules use features that wasm-opt does not assume.
const FIRST_WITH_WASM_FEATURES: Version = Version::new(1, 82, 0);
/// From this Rust on, a wasm-bindgen before [`OLDEST_BINDGEN`] does not compile, or passes arguments wrongly.
const FIRST_WITH_NEW_WASM_ABI: Version = Version::new(1, 86, 0);
const OLDEST_BINDGEN: Version = Version::new(0, 2, 89);
/// Named exactly, so that a rebuild makes the same bytes.
const BINDGEN_FOR_OLD_TAGS: &str = "0.2.100";

pub struct Workspace<'a> {
    pub rust: Rust,
    pub profile: &'static str,
    /// The version of wasm-bindgen in the lockfile.
    pub bindgen: Version,
    folder: PathBuf,
    job: &'a Job<'a>,
    dir: &'a BuildDir,
    _unlocked: Option<Unlocked>,
}

impl<'a> Workspace<'a> {
    /// The workspace that the crate in `folder` belongs to.
    pub fn open(folder: &Path, job: &'a Job<'a>, dir: &'a BuildDir) -> Result<Self> {
        let rust = Rust::for_wasm(folder)?;
        let cargo = |args: &[&str]| {
            let mut cargo = job.command(&rust.cargo);
            rust.select(cargo.current_dir(folder).args(args)).map(|()| cargo)
        };
        // When cargo cannot read the manifest, its next command says why.
        let manifest = toolchain::ask(&mut cargo(&["locate-project", "--workspace", "--message-format=plain"])?)
            .map_or_else(|| folder.join("Cargo.toml"), PathBuf::from);
        let lockfile = manifest.with_file_name("Cargo.lock");
        let unlocked = Unlocked::if_missing(&lockfile);
        if unlocked.is_some() {
            toolchain::run("cargo generate-lockfile", &mut cargo(&["generate-lockfile"])?, "correct Cargo.toml")?;
        }
        let mut locked = Locked::read(&lockfile)?;
        let old = locked.bindgen()?;
        let has_new_abi = rust.rustc.semver().is_some_and(|version| version >= FIRST_WITH_NEW_WASM_ABI);
        if old < OLDEST_BINDGEN && has_new_abi && !job.is_working_tree() {
            let version = &rust.rustc.version;
            warn(format_args!("Rust {version} cannot compile wasm-bindgen {old}, so a later one stands in"));
            let mut update = cargo(&["update", "wasm-bindgen", "--precise", BINDGEN_FOR_OLD_TAGS])?;
            let help = "name a Rust of the tag's day in a rust-toolchain.toml, with `prepare` under [versions.NAME]";
            if toolchain::run("cargo update wasm-bindgen", &mut update, help).is_err() {
                // An old web-sys holds it back, and projects often named that exactly.
                let own = folder.join("Cargo.toml");
                fs_err::write(&own, read_text(&own)?.replace("\"=0.3.", "\"0.3.").replace("\"=0.2.", "\"0.2."))?;
                toolchain::run("cargo update", &mut cargo(&["update"])?, help)?;
            }
            locked = Locked::read(&lockfile)?;
        }
        let profiles = release_profiles(&manifest);
        let workspace = Self {
            profile: if profiles.iter().any(|name| name == WEB_PROFILE) { WEB_PROFILE } else { "release" },
            bindgen: locked.bindgen()?,
            folder: folder.to_owned(),
            _unlocked: unlocked,
            rust,
            job,
            dir,
        };
        dir.claim(&locked.own_packages(), job, |foreign| workspace.clean(foreign, &profiles))?;
        Ok(workspace)
    }

    /// Drops what was compiled of `packages`, for the web and (macros) for this machine.
    fn clean(&self, packages: &[&str], profiles: &[String]) -> Result<()> {
        for profile in profiles.iter().filter(|profile| self.dir.target().join(profile).exists()) {
            for platform in [&["--target", WASM_TARGET][..], &[]] {
                let mut cargo = self.command(&self.rust.cargo)?;
                cargo.args(["clean", "--locked", "--profile", profile]).args(platform);
                cargo.args(packages.iter().map(|name| format!("--package={name}")));
                // Where cargo cannot pick them out, everything goes.
                if toolchain::ask(&mut cargo).is_none() {
                    return remove_folder(&self.dir.target());
                }
            }
        }
        Ok(())
    }

    /// `program`, which is cargo or something that starts it.
    pub fn command(&self, program: &Path) -> Result<Command> {
        let mut command = self.job.command(program);
        self.offer_to(command.current_dir(&self.folder), &[])?;
        Ok(command)
    }

    /// Makes any cargo that `command` starts compile as [`Self::command`] does, and with `more_flags`.
    pub fn offer_to(&self, command: &mut Command, more_flags: &[&str]) -> Result<()> {
        command.env("CARGO_TARGET_DIR", self.dir.target()).env("CARGO_BUILD_BUILD_DIR", self.dir.target());
        self.rust.select(command.env("CARGO_ENCODED_RUSTFLAGS", self.rustflags(more_flags)?))
    }

    /// The project's own flags, and ones that keep this machine's paths out of panic messages.
    /// Cargo names the workspace's files by relative paths, so the worktree needs no flag, and the
    /// flags stay the same from tag to tag.
    fn rustflags(&self, more: &[&str]) -> Result<String> {
        let options = ResolveOptions::default().rustc(PathAndArgs::new(&self.rust.rustc.path)).cargo(&self.rust.cargo);
        let config = Config::load_with_options(&self.folder, options)?;
        let mut flags = config.rustflags(WASM_TARGET)?.unwrap_or_default();
        let (cargo_home, sysroot) =
            (config.cargo_home().map(Path::to_owned), self.rust.print(&self.folder, &["sysroot"]));
        for (path, name) in [(cargo_home, "/cargo"), (sysroot, "/rust"), (Some(self.dir.target()), "/target")] {
            flags.flags.extend(path.map(|path| format!("--remap-path-prefix={}={name}", path.display())));
        }
        // `strip = true` would drop the list of features in use, and wasm-opt would reject them.
        if self.rust.rustc.semver().is_some_and(|version| version >= FIRST_WITH_WASM_FEATURES) {
            flags.push("-Clink-arg=--keep-section=target_features");
        }
        more.iter().for_each(|flag| flags.push(*flag));
        Ok(flags.encode()?)
    }
}

/// `release`, and every other profile that a page written for trunk could name.
fn release_profiles(manifest: &Path) -> Vec<String> {
    let mut profiles =
        read_toml(manifest).and_then(|toml| toml.get("profile")?.as_table().cloned()).unwrap_or_default();
    profiles.insert("release".into(), true.into());
    profiles.into_iter().map(|(name, _)| name).collect()
}
