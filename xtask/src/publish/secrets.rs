//! Private keys, credentials, pages that a server runs, their backups, and what an engine says must not be shipped.

use std::{io::Read, path::Path};

use super::kinds::{is_asset, is_one_of, is_page_or_code};
use crate::files::extension;

const FOLDERS: [&str; 9] = [".ssh", ".aws", ".azure", ".gnupg", ".docker", ".kube", ".wrangler", ".netlify", ".vercel"];
/// Unity's debugging symbols and the C++ that it generated.
const FOLDER_ENDINGS: [&str; 2] = ["_donotship", "_butdontshipitwithyourgame"];
const FILES: [&str; 29] = [
    "credentials",
    "credentials.json",
    ".env",
    ".envrc",
    ".dev.vars",
    ".npmrc",
    ".yarnrc",
    ".yarnrc.yml",
    ".netrc",
    "_netrc",
    ".pypirc",
    ".pgpass",
    ".htpasswd",
    ".git-credentials",
    ".s3cfg",
    ".sentryclirc",
    "butler_creds",
    "export_credentials.cfg",
    ".htdigest",
    ".my.cnf",
    "master.key",
    "key.properties",
    "keystore.properties",
    "id_rsa",
    "id_dsa",
    "id_ecdsa_sk",
    "id_ed25519_sk",
    "id_ecdsa",
    "id_ed25519",
];
const FILE_BEGINNINGS: [&str; 3] = [".env.", ".env-", ".dev.vars."];
const EXTENSIONS: [&str; 8] = ["p12", "pfx", "jks", "keystore", "ppk", "kdbx", "tfstate", "tfvars"];
/// With these extensions, a file named `secret` or `secrets` holds settings.
const SETTINGS: &str = "yaml yml toml ini cfg conf properties py rb";
/// A static host would send their source, with the passwords in it.
const SERVER_PAGES: &str =
    "php php3 php4 php5 php7 php8 phtml phps phar asp aspx ascx ashx asmx asax jsp jspx cfm cfc cgi";
/// What editors and people add to the name of a copy, besides a number.
const BACKUP_WORDS: &str = "bak backup old orig save copy tmp swp swo txt gz zip";
/// As git does, a file with a NUL this early is taken as binary.
const HEAD_BYTES: u64 = 1024;
const PUBLIC_ARMOUR: [&str; 2] = ["PUBLIC KEY-----", "CERTIFICATE-----"];
/// Files of keys and credentials are small, so larger ones are not read.
const LARGEST_BYTES: u64 = 64 << 10;
/// The keys under which tools keep credentials, in lower case.
const CREDENTIAL_WORDS: [&str; 6] =
    ["secret_access_key", "secretaccesskey", "client_secret", "_authtoken", "refresh_token", "api_token"];

/// The keys under which a file named `secrets` keeps them. Any other such file is a game's list of hidden things.
const SECRETS_WORDS: [&str; 5] = ["password", "token", "api_key", "apikey", "private_key"];

/// The part of `name` that must stay private: a folder that it is in, or all of it.
pub fn find<'a>(name: &'a str, file: &Path) -> Option<&'a str> {
    let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
    // A link gives a file a second name.
    let own_name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_secret = || has_secret_name(name) || has_secret_name(&own_name) || has_secret_content(name, file);
    folders.find(|folder| is_secret_folder(&last_part(folder))).or_else(|| is_secret().then_some(name))
}

fn last_part(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase()
}

fn is_secret_folder(name: &str) -> bool {
    FOLDERS.contains(&name) || FOLDER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn has_secret_name(path: &str) -> bool {
    let name = last_part(path);
    let is_secret = |name: &str| {
        let (stem, kind) = name.rsplit_once('.').unwrap_or((name, ""));
        EXTENSIONS.contains(&kind)
            || is_one_of(kind, SERVER_PAGES)
            || FILES.contains(&name)
            || FILE_BEGINNINGS.iter().any(|start| name.starts_with(start))
            || matches!(stem, "secret" | "secrets") && is_one_of(kind, SETTINGS)
    };
    // Vim puts a dot before the name of its copy.
    std::iter::successors(Some(name), |name| original_of(name))
        .any(|name| is_secret(&name) || name.strip_prefix('.').is_some_and(is_secret))
}

/// The name of the file that `name` is a copy of: `a.php` for `a.php~`, `#a.php#`, `a.php.2.bak` and `a (copy).php`.
fn original_of(name: &str) -> Option<String> {
    let shorten = |text: &str| {
        let trimmed = text.trim_matches(['~', '#']).trim_end_matches(')');
        let (rest, last) = trimmed.rsplit_once(['.', '_', '-', ' ', '(']).unwrap_or((trimmed, "-"));
        let is_added = is_one_of(last.trim_end_matches(|letter: char| letter.is_ascii_digit()), BACKUP_WORDS)
            || last.bytes().all(|byte| byte.is_ascii_digit());
        Some(if is_added { rest } else { trimmed }.to_owned()).filter(|shorter| shorter != text && !shorter.is_empty())
    };
    shorten(name).or_else(|| name.rsplit_once('.').and_then(|(stem, kind)| Some(format!("{}.{kind}", shorten(stem)?))))
}

/// Its text, unless it is binary or too large to be a file of keys.
fn small_text(file: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    let mut file =
        std::fs::File::open(file).ok().filter(|it| it.metadata().is_ok_and(|it| it.len() <= LARGEST_BYTES))?;
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
    if bytes.contains(&0) && encoding_rs::Encoding::for_bom(&bytes).is_none() {
        return None;
    }
    file.read_to_end(&mut bytes).ok()?;
    Some(perennial_site::text::decode(&bytes))
}

/// Whether the bytes of such a file can make it a secret.
pub fn may_have_secret_content(name: &str, size: u64) -> bool {
    size <= LARGEST_BYTES && !is_asset(name) && !is_page_or_code(name)
}

/// A script that holds a key is still the game's, and leaving it out would break the game.
fn has_secret_content(name: &str, file: &Path) -> bool {
    if is_asset(name) || is_page_or_code(name) {
        return false;
    }
    let Some(text) = small_text(file) else { return false };
    let lower = text.to_ascii_lowercase();
    // Babylon.js keeps its lighting in `.env` files, which are binary.
    let is_environment = extension(name) == "env" && !text.contains(['\0', char::REPLACEMENT_CHARACTER])
        || last_part(name).split('.').any(|part| part == "env") && text.lines().any(sets_variable);
    let is_unknown_key = extension(name) == "pem" && !PUBLIC_ARMOUR.iter().any(|kind| text.contains(kind));
    is_environment
        || is_unknown_key
        || has_private_key(&text)
        || lower.trim_start().starts_with("<?php") && extension(name) == "inc"
        || last_part(name).starts_with("secrets.") && SECRETS_WORDS.iter().any(|word| has_value(&lower, word))
        || CREDENTIAL_WORDS.iter().any(|word| has_value(&lower, word))
}

fn sets_variable(line: &str) -> bool {
    let name = line.trim().trim_start_matches("export ").split_once('=').map_or("", |(name, _)| name.trim_end());
    !name.is_empty()
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !line.contains('\0')
}

fn after_each<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    memchr::memmem::find_iter(text.as_bytes(), word).map(|at| &text[at + word.len()..])
}

/// The armour of PEM, OpenSSH and PGP, also inside a JSON string.
fn has_private_key(text: &str) -> bool {
    after_each(text, "-----BEGIN ")
        .any(|rest| rest.split("-----").next().is_some_and(|kind| kind.contains("PRIVATE KEY")))
}

/// Whether `word` is followed by something as long as a token, and so is not only spoken of.
fn has_value(text: &str, word: &str) -> bool {
    const SHORTEST_TOKEN: usize = 8;
    after_each(text, word).any(|rest| {
        let value = rest.trim_start_matches(['"', '\'', ' ', '\t']).strip_prefix([':', '=']);
        let value = value.map(|value| value.trim_start_matches(['"', '\'', ' ', '\t']));
        let is_in_token = |letter: &char| letter.is_ascii_alphanumeric() || "/+-_.".contains(*letter);
        value.is_some_and(|value| value.chars().take_while(is_in_token).count() >= SHORTEST_TOKEN)
    })
}
