//! The site's own pages: the gallery, the 404 page and redirects, with the lists that go with them.

use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value, context, syntax::SyntaxConfig, value::Serde};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    VersionName,
    layout::reserved::{VERSION_LIST, in_gallery},
    problem, runtime,
};

/// The templates that a project may replace or extend, by name.
pub const TEMPLATES: [(&str, &str); 8] = [
    ("layout.html", include_str!("../templates/layout.html")),
    ("gallery.html", include_str!("../templates/gallery.html")),
    ("card.html", include_str!("../templates/card.html")),
    ("todays-copy.html", include_str!("../templates/todays-copy.html")),
    ("saves.html", include_str!("../templates/saves.html")),
    ("404.html", include_str!("../templates/404.html")),
    ("replaced.html", include_str!("../templates/replaced.html")),
    ("style.css", include_str!("../templates/style.css")),
];
const REDIRECT: &str = include_str!("../templates/redirect.html");
const CATALOG_FORMAT: u32 = 1;
/// In characters. A row of the switcher shows fewer.
const LONGEST_SUMMARY: usize = 80;

/// What the templates are given.
#[derive(Debug, Serialize)]
pub struct Gallery {
    pub title: String,
    /// The URL by which its pages name the top of the site.
    pub base: String,
    pub today: Listing,
    /// Newest first.
    pub versions: Vec<Listing>,
    /// The one of them that is the same release as today's game, and so shares its card.
    pub todays_copy: Option<Listing>,
    /// Addresses of releases that are no longer here, and the version that took the place of each.
    #[serde(skip)]
    pub replaced: BTreeMap<VersionName, Listing>,
    /// The builds that a rollback took back.
    #[serde(skip)]
    pub taken_back: Vec<String>,
}

/// One game in the gallery.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub name: Option<VersionName>,
    pub title: String,
    pub frozen: bool,
    /// Whether some of its files were mended after it was frozen.
    pub patched: bool,
    /// Its folder within the site: empty, or `v1/`.
    pub folder: String,
    /// Where it starts, as a URL from its folder.
    pub entry: String,
    pub tag: Option<String>,
    /// RFC 3339.
    pub date: Option<String>,
    pub notes: String,
    /// The first number of its release.
    pub major: Option<u64>,
    pub games: Vec<OtherGame>,
    pub aliases: Vec<VersionName>,
    /// Its picture's path within the site.
    pub picture: Option<String>,
    /// Globs for the keys of today's saves that it starts from.
    pub inherit: Vec<String>,
}

/// Another game in the same folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherGame {
    pub title: String,
    /// A URL from that folder.
    pub path: String,
}

/// The versions of one major number, newest first.
#[derive(Serialize)]
struct Line<'a> {
    name: String,
    versions: &'a [Listing],
}

fn lines(versions: &[Listing]) -> Vec<Line<'_>> {
    let line = |versions| {
        let versions: &[Listing] = versions;
        let name = versions[0].major.map_or_else(|| versions[0].title.clone(), |major| format!("v{major}"));
        Line { name, versions }
    };
    versions.chunk_by(|a, b| a.major.is_some() && a.major == b.major).map(line).collect()
}

impl Gallery {
    fn for_switcher(&self) -> serde_json::Value {
        let row = |Listing { title, folder, entry, picture, games, date, notes, tag, .. }: &Listing| {
            let says_more = |line: &&str| !line.is_empty() && line != title && Some(*line) != tag.as_deref();
            let note = notes.lines().map(|line| line.trim_start_matches("- ")).find(says_more);
            let note = note.map(|line| line.chars().take(LONGEST_SUMMARY).collect());
            let about = Vec::from_iter(date.as_deref().map(day).into_iter().chain(note)).join(" · ");
            json!({"title": title, "folder": folder, "entry": entry, "picture": picture, "games": games, "about": about})
        };
        let line =
            |Line { name, versions }| json!({"name": name, "versions": Vec::from_iter(versions.iter().map(row))});
        json!({"today": row(&self.today), "lines": Vec::from_iter(lines(&self.versions).into_iter().map(line))})
    }
}

/// Every file of the site's own, by path. `overrides` holds the project's templates by name.
pub fn render(gallery: &Gallery, overrides: &BTreeMap<String, String>) -> Result<BTreeMap<String, String>> {
    let games: Vec<_> = std::iter::once(&gallery.today).chain(&gallery.versions).collect();
    let listed =
        |game: &&Listing| json!({"name": game.name, "title": game.title, "folder": game.folder, "entry": game.entry});
    let as_mike = |game: &Listing| json!({"version": game.name, "title": game.title, "aliases": game.aliases});
    let mut catalog = json!({"format": CATALOG_FORMAT, "games": games.iter().map(listed).collect::<Vec<_>>()});
    if !gallery.taken_back.is_empty() {
        catalog["takenBack"] = json!(gallery.taken_back);
    }
    let mut files = BTreeMap::from([
        (VERSION_LIST.into(), serde_json::to_string_pretty(&gallery.versions.iter().map(as_mike).collect::<Vec<_>>())?),
        (in_gallery("catalog.json"), catalog.to_string()),
        (in_gallery("switcher.js"), runtime::switcher_script(&gallery.for_switcher())),
    ]);
    let mut templates = environment(overrides).map_err(explain)?;
    let has_own_card = |game: &&Listing| gallery.todays_copy.as_ref() != Some(game);
    let timeline = Vec::from_iter(gallery.versions.iter().filter(has_own_card).cloned());
    templates.add_global("majors", Value::from(Serde(lines(&timeline))));
    let site = Value::from(Serde(gallery));
    let fixed = [
        (in_gallery("index.html"), "gallery.html", site.clone()),
        (in_gallery("style.css"), "style.css", site.clone()),
        ("404.html".into(), "404.html", site.clone()),
    ];
    let notices = gallery.replaced.iter().map(|(name, successor)| {
        let values = context! { replaced => name.as_str(), successor => Serde(successor), ..site.clone() };
        (format!("{name}/index.html"), "replaced.html", values)
    });
    for (path, name, values) in fixed.into_iter().chain(notices) {
        let page = templates.get_template(name).and_then(|template| template.render(values));
        files.insert(path, page.map_err(explain)?);
    }
    Ok(files)
}

/// A page that leads to `target`, keeping the query and the hash that it was opened with.
pub fn redirect(target: &str) -> Result<String> {
    Ok(Environment::new().render_named_str("redirect.html", REDIRECT, context! { target })?)
}

fn environment(overrides: &BTreeMap<String, String>) -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_auto_escape_callback(|name| if name.ends_with(".css") { AutoEscape::None } else { AutoEscape::Html });
    templates.add_filter("day", day);
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
        templates.add_template_owned(format!("default/{name}"), source)?;
    }
    for (name, source) in overrides {
        templates.add_template_owned(name.clone(), source.clone())?;
    }
    Ok(templates)
}

/// `2024-03-09T…` as `9 March 2024`: the day as it was where the release was made.
fn day(date: &str) -> String {
    let parsed = date.get(.."2024-03-09".len()).and_then(|day| day.parse::<jiff::civil::Date>().ok());
    parsed.map_or(date.into(), |day| day.strftime("%-d %B %Y").to_string())
}

fn explain(error: minijinja::Error) -> anyhow::Error {
    let chain = anyhow::Error::new(error);
    problem(
        format!("a template failed: {chain:#}"),
        "correct it in the `templates` folder, or delete it to use the default",
    )
}
