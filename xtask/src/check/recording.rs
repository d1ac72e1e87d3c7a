//! `check --record`: the developer plays, and the presses become `steps` in the settings.

use anyhow::Result;
use perennial_site::{VersionName, problem};
use serde::Deserialize;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::{
    browser::{self, Chromium, Window},
    site::CheckedSite,
};
use crate::{
    files::read_text,
    progress::note,
    project::Project,
    settings::{FILE_NAME, Key},
};

/// `check` lets this pass after each step by itself.
const AFTER_EACH_STEP_MS: u64 = 1000;
/// A longer pause is the developer's, not the game's.
const LONGEST_WAIT_SECONDS: u64 = 10;

/// As `probe/recorder.js` tells it.
#[derive(Deserialize)]
struct Press {
    /// In milliseconds since 1970.
    time: u64,
    words: Option<String>,
    place: Option<[u16; 2]>,
    key: Option<String>,
    text: Option<String>,
}

/// For the version `name`, or else today's game.
pub fn record(project: &Project, name: Option<&VersionName>) -> Result<()> {
    let site = match name {
        Some(name) => CheckedSite::of_versions(project, std::slice::from_ref(name))?,
        None => CheckedSite::whole(project)?,
    };
    let game = site.games.iter().find(|game| game.name() == name).expect("the site was made for this game");
    let location = site.location(game);
    let browser = Chromium::start(&browser::candidates()?, Window::Shown)?;
    note(format_args!("Play {} until you are in the game, then close the browser", location.home));
    let began = jiff::Timestamp::now().as_millisecond().unsigned_abs();
    let told = browser::watch_player(&browser, &location.server, &location.url(&location.entry))?;
    let steps = steps_of(told.iter().filter_map(|press| serde_json::from_str(press).ok()), began);
    if steps.is_empty() {
        return Err(problem(
            "nothing was pressed, so the settings are as they were",
            "record again, and press the game's buttons",
        ));
    }
    note(format_args!("Writing {} steps under {} in {FILE_NAME}", steps.len(), game.check_table()));
    write(project, name, steps)
}

fn steps_of(presses: impl Iterator<Item = Press>, mut last_time: u64) -> Vec<(&'static str, Value)> {
    let mut steps: Vec<(_, Value)> = Vec::new();
    for Press { time, words, place, key, text } in presses {
        let pause = time.saturating_sub(last_time + AFTER_EACH_STEP_MS).div_ceil(1000).min(LONGEST_WAIT_SECONDS);
        last_time = time;
        let step = match (words, place, key, text) {
            // This step waits for its control by itself.
            (Some(words), ..) => ("click", words.into()),
            (.., Some(text)) => {
                let earlier = steps.pop_if(|(kind, _)| *kind == "type").map(|(_, value)| value);
                ("type", format!("{}{text}", earlier.as_ref().and_then(Value::as_str).unwrap_or_default()).into())
            }
            (_, Some(place), ..) => ("click_at", Value::from_iter(place.map(i64::from))),
            (_, _, Some(key), _) if Key::try_from(key.clone()).is_ok() => ("press", key.replace(' ', "Space").into()),
            _ => continue,
        };
        if pause > 0 && ["click_at", "press"].contains(&step.0) {
            steps.push(("wait", Value::from(pause as i64)));
        }
        steps.push(step);
    }
    steps
}

/// Leaves the rest of the file as it is.
fn write(project: &Project, name: Option<&VersionName>, steps: Vec<(&str, Value)>) -> Result<()> {
    let file = project.root.join(FILE_NAME);
    let text = if file.exists() { read_text(&file)? } else { String::new() };
    let mut settings: DocumentMut = text.parse()?;
    let mut table = settings.as_item_mut();
    for key in name.iter().flat_map(|name| ["versions", name.as_str()]).chain(["check"]) {
        // The settings take a version's name in any letter case.
        let mut keys = table.as_table_like().into_iter().flat_map(|table| table.iter());
        let key = keys.find(|(known, _)| known.eq_ignore_ascii_case(key)).map_or(key, |(known, _)| known).to_owned();
        drop(keys);
        let mut new = Table::new();
        new.set_implicit(true);
        let new = if table.is_inline_table() { toml_edit::value(InlineTable::new()) } else { Item::Table(new) };
        table = table[&key].or_insert(new);
    }
    let mut list = Array::new();
    for step in steps {
        list.push_formatted(Value::from(InlineTable::from_iter([step])).decorated("\n  ", ""));
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    table["steps"] = toml_edit::value(list);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(fs_err::write(file, settings.to_string().replace("\r\n", "\n").replace('\n', line_end))?)
}
