//! The environment that other people's programs are started in.

use std::{
    env,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::Result;
use perennial_site::server::turn::SECRET_VARIABLES;

use super::credentials;

/// What `cargo run`, `npm run` or a git hook says about its own package or repository. A build
/// that inherited these would look for its files in the wrong checkout.
const LAUNCHER_PREFIXES: [&str; 15] = [
    "CARGO_MANIFEST_",
    "CARGO_PKG_",
    "npm_package_",
    "npm_config_local_prefix",
    "INIT_CWD",
    "PROJECT_CWD",
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_SHALLOW_FILE",
    "GIT_QUARANTINE_PATH",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
];

/// What a program needs in order to run at all, and to reach its registry. A name that ends in `_` is a prefix.
const PLAIN_VARIABLES: &str = "PATH HOME USER LOGNAME SHELL LANG LC_ TZ TMPDIR XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME \
    CARGO_HOME RUSTUP_HOME NVM_DIR VOLTA_HOME PYENV_ROOT JAVA_HOME GOPATH NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE \
    HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY SSL_CERT_ NODE_EXTRA_CA_CERTS CURL_CA_BUNDLE GIT_SSL_CAINFO PIP_CERT \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES";

/// `program`, as if the user had started it from their shell, but without their credentials.
pub fn command(program: impl AsRef<Path>) -> Command {
    let mut command = as_from_shell(program);
    // Corepack would add `packageManager` to the project's package.json, even when asked for a version.
    command.env("COREPACK_ENABLE_AUTO_PIN", "0");
    for (name, replacement) in credentials::withheld() {
        match replacement {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

/// `program` with only the variables that hold no secret of any kind: an old server, which anyone can reach.
pub fn command_without_secrets(program: impl AsRef<Path>) -> Command {
    let mut command = command(program);
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_ascii_uppercase();
        let is_plain = |plain: &str| upper == plain || (plain.ends_with('_') && upper.starts_with(plain));
        if !PLAIN_VARIABLES.split_whitespace().any(is_plain) {
            command.env_remove(name);
        }
    }
    command
}

/// `program` with the user's credentials, less those for TURN: git, or a backend. Never a build.
pub fn command_with_credentials(program: impl AsRef<Path>) -> Command {
    let mut command = as_from_shell(program);
    for name in SECRET_VARIABLES {
        command.env_remove(name);
    }
    command
}

fn as_from_shell(program: impl AsRef<Path>) -> Command {
    let program = program.as_ref();
    // Windows finds `npm.cmd` only by its full name.
    let mut command = Command::new(which::which(program).unwrap_or_else(|_| program.to_owned()));
    for (name, _) in env::vars_os() {
        if LAUNCHER_PREFIXES.iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes())) {
            command.env_remove(name);
        }
    }
    // Under `cargo xtask`, rustup pins the toolchain that built this tool, which would overrule a
    // tag's own rust-toolchain.toml. A choice that the user made stays.
    let chosen = env::var("RUSTUP_TOOLCHAIN_SOURCE").is_ok_and(|source| matches!(&*source, "env" | "cli"));
    if env::var_os("CARGO_MANIFEST_DIR").is_some() && !chosen {
        command.env_remove("RUSTUP_TOOLCHAIN").env_remove("RUSTUP_TOOLCHAIN_SOURCE");
    }
    command.stdin(Stdio::null());
    command
}

/// Makes `program` the one that `command` and its children find by name.
pub fn prefer_on_path(command: &mut Command, program: &Path) -> Result<()> {
    let name = program.file_name().unwrap_or_default();
    // Moving a folder such as /usr/bin to the front would change which of its other programs win.
    let is_first = which::which_in_global(name, Some(path_of(command)))?.next().as_deref() == Some(program);
    program.parent().filter(|_| !is_first).map_or(Ok(()), |folder| put_first_on_path(command, folder))
}

pub fn put_first_on_path(command: &mut Command, folder: &Path) -> Result<()> {
    let path = path_of(command);
    command.env("PATH", env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}

fn path_of(command: &Command) -> std::ffi::OsString {
    let set = command.get_envs().find(|(name, _)| *name == "PATH").and_then(|(_, value)| value);
    set.map(ToOwned::to_owned).or_else(|| env::var_os("PATH")).unwrap_or_default()
}

/// `line` in the platform's shell, which `start` is to make a command of.
pub fn shell(line: &str, start: impl FnOnce(&'static str) -> Command) -> Command {
    let mut shell = start(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(not(windows))]
    shell.args(["-c", line]);
    // cmd.exe does not read the quoting that `arg` would add.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(shell.args(["/d", "/s", "/c"]), format!("\"{line}\""));
    shell
}
