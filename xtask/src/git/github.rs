//! Where GitHub Pages serves a repository that has no domain of its own.

use perennial_site::BasePath;

use super::Repository;

impl Repository {
    /// `None` unless `remote` is on github.com.
    pub fn github_pages_path(&self, remote: &str) -> Option<BasePath> {
        self.remote_urls(remote).iter().find_map(|url| pages_path(url))
    }
}

fn pages_path(url: &str) -> Option<BasePath> {
    // ssh also takes `host:path`.
    let (login_and_host, path) = url.split_once("://").map_or(url.split_once(':'), |(_, rest)| rest.split_once('/'))?;
    let host = login_and_host.rsplit('@').next()?.split(':').next()?.to_ascii_lowercase();
    // People with two accounts give the host names such as `github-work` in their ssh settings.
    let is_alias = host.starts_with("github.com-") || host.starts_with("github") && !host.contains('.');
    if !is_alias && !["github.com", "www.github.com", "ssh.github.com"].contains(&host.as_str()) {
        return None;
    }
    let (owner, name) = path.trim().trim_matches('/').split_once('/')?;
    let name = name.strip_suffix(".git").unwrap_or(name);
    let is_owners_site = name.eq_ignore_ascii_case(&format!("{owner}.github.io"));
    if is_owners_site { Some(BasePath::default()) } else { name.parse().ok() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_remotes_address_gives_the_path() {
        for (url, path) in [
            ("https://github.com/me/Kite.git", Some("/Kite/")),
            ("https://x:token@GitHub.com/me/kite.js/", Some("/kite.js/")),
            ("git@github.com:me/kite", Some("/kite/")),
            ("ssh://git@ssh.github.com:443/me/kite.git", Some("/kite/")),
            ("github-work:me/kite.git", Some("/kite/")),
            ("git@github.com:Me/me.github.io.git", Some("/")),
            ("git@github.com:me/you.github.io.git", Some("/you.github.io/")),
            ("https://github.example.com/me/kite.git", None),
            ("../github.com/me/kite.git", None),
        ] {
            assert_eq!(pages_path(url).as_ref().map(BasePath::as_str), path, "{url}");
        }
    }
}
