//! What each host refuses, and what it cannot do, by its own documentation.

use std::collections::HashMap;

use super::{HEADERS_FILE, Host, REDIRECTS_FILE, VERCEL_FILE, headers, redirects, renaming, vercel};
use crate::{
    layout::portal,
    manifest::{Manifest, OWN_FOLDER},
    media::Media,
};

const MIB: u64 = 1 << 20;
const GITHUB_SITE_BYTES: u64 = 1024 * MIB;
const GITHUB_FILE_BYTES: u64 = 100 * MIB;
const CLOUDFLARE_FILE_BYTES: u64 = 25 * MIB;
const CLOUDFLARE_FREE_FILES: usize = 20_000;
const CLOUDFLARE_PAID_FILES: usize = 100_000;
const NETLIFY_FILES_IN_A_FOLDER: usize = 54_000;
const VERCEL_CLI_FILES: usize = 15_000;
const VERCEL_ROUTES: usize = 2048;

#[derive(Debug, PartialEq, Eq)]
pub enum Objection {
    /// The host would refuse the site, or a part of its rules.
    Refusal(String),
    /// It depends on the plan, or a game may not work there.
    Warning(String),
    /// The host would leave a file out. Building the site for that host renames the file.
    Unpublished(String),
}

impl Host {
    /// `text` gives one of the site's files.
    pub fn objections(self, site: &Manifest, text: impl Fn(&str) -> String) -> Vec<Objection> {
        use Objection::{Refusal, Warning};
        let over = |count: usize, most: usize, what: &str| {
            (count > most).then(|| format!("{self} takes at most {most} {what}, and the site has {count}"))
        };
        let files = site.files.len();
        let found = match self {
            Self::GitHub => vec![
                self.large_file(site, GITHUB_FILE_BYTES).map(Refusal),
                over(mebibytes(site.files.values().map(|it| it.size).sum()), mebibytes(GITHUB_SITE_BYTES), "MiB")
                    .map(Refusal),
                self.encoded_file(site).map(Warning),
                self.isolation_headers(site).map(Warning),
            ],
            Self::Cloudflare => {
                let (plain, dynamic) = redirects::count(&text(REDIRECTS_FILE));
                vec![
                    self.large_file(site, CLOUDFLARE_FILE_BYTES).map(Refusal),
                    (over(files, CLOUDFLARE_PAID_FILES, "files").map(Refusal)).or(over(
                        files,
                        CLOUDFLARE_FREE_FILES,
                        "files on its free plan",
                    )
                    .map(Warning)),
                    over(headers::count(&text(HEADERS_FILE)), headers::MOST_RULES, "header rules").map(Refusal),
                    over(plain, redirects::MOST_STATIC_RULES, "static redirects").map(Refusal),
                    over(dynamic, redirects::MOST_DYNAMIC_RULES, "dynamic redirects").map(Refusal),
                    self.encoded_file(site).map(Warning),
                ]
            }
            Self::Netlify => vec![
                over(fullest_folder(site), NETLIFY_FILES_IN_A_FOLDER, "files in one folder").map(Refusal),
                self.encoded_file(site).map(Warning),
            ],
            Self::Vercel => vec![
                over(files, VERCEL_CLI_FILES, "files from its command line, without --archive=tgz").map(Warning),
                over(vercel::count(&text(VERCEL_FILE)), VERCEL_ROUTES, "routes").map(Refusal),
            ],
            Self::Itch => vec![
                over(files, portal::MOST_FILES, "files").map(Refusal),
                over(megabytes(site.files.values().map(|it| it.size).sum()), megabytes(portal::MOST_BYTES), "MB")
                    .map(Refusal),
                self.large_file(site, portal::LARGEST_FILE_BYTES).map(Refusal),
                self.long_path(site, portal::LONGEST_PATH).map(Refusal),
                self.unpacked_file(site).map(Warning),
                self.shared_memory(site).map(Warning),
            ],
            Self::Other => Vec::new(),
        };
        found.into_iter().chain([self.rejected_name(site)]).flatten().collect()
    }

    /// Whether the site has no more files than any plan of the host's takes, from any of its tools.
    pub fn takes_as_many_files(self, site: &Manifest) -> bool {
        match self {
            Self::Cloudflare => site.files.len() <= CLOUDFLARE_FREE_FILES,
            Self::Vercel => site.files.len() <= VERCEL_CLI_FILES,
            Self::GitHub | Self::Netlify | Self::Itch | Self::Other => true,
        }
    }

    /// A site that was built for this host has none, but for code that the host is to run.
    fn rejected_name(self, site: &Manifest) -> Option<Objection> {
        let for_players = site.files.keys().filter(|path| !path.starts_with(OWN_FOLDER));
        let entry = for_players.flat_map(|path| renaming::entries(path)).find(|entry| self.rejects(entry))?;
        Some(Objection::Unpublished(format!("{self} does not publish {entry} under that name")))
    }

    fn large_file(self, site: &Manifest, most: u64) -> Option<String> {
        let (path, file) = site.files.iter().max_by_key(|(_, file)| file.size).filter(|(_, file)| file.size > most)?;
        Some(format!("{self} takes files of at most {} MiB, and {path} has {}", mebibytes(most), mebibytes(file.size)))
    }

    fn long_path(self, site: &Manifest, most: usize) -> Option<String> {
        let path = site.files.keys().find(|path| path.chars().count() > most)?;
        Some(format!("{self} takes paths of at most {most} characters, and the site has {path}"))
    }

    fn unpacked_file(self, site: &Manifest) -> Option<String> {
        let path = site.layout.unpacked_by_game.first()?;
        Some(format!("{self} has the browser unpack {path}, and its game seems to do that itself"))
    }

    fn shared_memory(self, site: &Manifest) -> Option<String> {
        let mount = site.layout.mounts.iter().find(|mount| mount.cross_origin_isolated)?;
        let game = mount.name.as_ref().map_or("today's game".into(), ToString::to_string);
        Some(format!("{game} needs COOP and COEP; turn on \"SharedArrayBuffer support\" on its page on {self}"))
    }

    /// A game does not ask for one that lies beside its plain form.
    fn encoded_file(self, site: &Manifest) -> Option<String> {
        let has_plain_form =
            |path: &str| path.rsplit_once('.').is_some_and(|(plain, _)| site.files.contains_key(plain));
        let is_encoded =
            |path: &str| Media::encoding_of(path).is_some() && !site.layout.unpacked_by_game.contains(path);
        let path = site.files.keys().find(|path| is_encoded(path) && !has_plain_form(path))?;
        Some(format!(
            "{self} cannot be relied on to send {path} with the Content-Encoding that it needs; \
             export the game without compression, or with Unity's Decompression Fallback"
        ))
    }

    /// The 404 page leads to routes, and a service worker adds the headers of a frozen version.
    fn isolation_headers(self, site: &Manifest) -> Option<String> {
        let today = site.layout.mounts.first()?;
        (today.cross_origin_isolated && today.service_workers.is_empty()).then(|| {
            format!(
                "{self} sends no headers of a site's own, and today's game needs COOP and COEP; \
                 give it a service worker that adds them, as coi-serviceworker does"
            )
        })
    }
}

fn mebibytes(bytes: u64) -> usize {
    bytes.div_ceil(MIB) as usize
}

fn megabytes(bytes: u64) -> usize {
    bytes.div_ceil(1_000_000) as usize
}

fn fullest_folder(site: &Manifest) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    for path in site.files.keys() {
        *counts.entry(path.rsplit_once('/').map(|(folder, _)| folder)).or_default() += 1;
    }
    counts.into_values().max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::manifest::FileRecord;

    /// Each objection of `host` to a site of `count` files of `size` bytes: true for a refusal.
    fn refusals(host: Host, count: usize, size: u64) -> Vec<bool> {
        let files = (0..count).map(|n| (format!("a/{n}"), FileRecord { size, sha256: String::new() })).collect();
        let objections = host.objections(&Manifest { files, ..Manifest::default() }, |_| String::new());
        objections.iter().map(|it| matches!(it, Objection::Refusal(_))).collect()
    }

    #[test]
    fn a_site_at_a_limit_passes_and_one_past_it_does_not() {
        for (host, at, past, is_refused) in [
            (Host::GitHub, (1, 100 * MIB), (1, 100 * MIB + 1), true),
            (Host::GitHub, (1024, MIB), (1025, MIB), true),
            (Host::Cloudflare, (1, 25 * MIB), (1, 25 * MIB + 1), true),
            (Host::Cloudflare, (20_000, 1), (20_001, 1), false),
            (Host::Cloudflare, (1, 1), (100_001, 1), true),
            (Host::Netlify, (54_000, 1), (54_001, 1), true),
            (Host::Itch, (1000, 1), (1001, 1), true),
            (Host::Itch, (1, 200_000_000), (1, 200_000_001), true),
            (Host::Itch, (500, 1_000_000), (500, 1_000_001), true),
            (Host::Vercel, (15_000, 1), (15_001, 1), false),
        ] {
            assert!(refusals(host, at.0, at.1).is_empty(), "{host} {at:?}");
            assert_eq!(refusals(host, past.0, past.1), [is_refused], "{host} {past:?}");
        }
    }
}
