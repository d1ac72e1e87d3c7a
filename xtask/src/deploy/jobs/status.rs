//! What is live at a target, in words.

use anyhow::Result;
use perennial_site::layout::reserved::{in_gallery, preview_folder};

use super::run::Run;
use crate::{
    deploy::{
        Destination, Options,
        history::{KeptBuild, in_words},
        keeping::lingering::KEPT_FOR_SECONDS,
        live,
    },
    project::Project,
};

/// The lines to show.
pub fn status(project: &Project, destination: &Destination) -> Result<Vec<String>> {
    let options = Options { dry_run: true, ..Options::default() };
    let Run { target, record, .. } = Run::open(project, destination, &options)?;
    let (history, base) = (&record.history, record.base().unwrap_or(project.settings.base.clone()));
    let describe = |KeptBuild { game, deployed_at, .. }: &KeptBuild| {
        let when = deployed_at.map(|time| format!(", deployed {}", in_words(time))).unwrap_or_default();
        format!("{}, build {}{when}", game.code.origin, game.code.build)
    };
    let mut games = match &history.today {
        Some(today) => vec![(base.to_string(), describe(today))],
        None if record.has_site() => vec![(base.to_string(), "a build that the record does not describe".into())],
        None => Vec::new(),
    };
    let is_unlisted = |name| {
        let listed = history.surroundings.as_ref().map(|it| &it.listed);
        listed.is_some_and(|listed| listed.iter().all(|it| it.listing.name.as_ref() != Some(name)))
    };
    if let Some(deployed) = &record.deployed {
        for (name, origin) in deployed.origins().rev() {
            let remark = if is_unlisted(name) { ", not listed" } else { "" };
            games.push((base.join(name).to_string(), format!("{origin}{remark}")));
        }
    } else {
        let names = live::unrecorded_names(&target.read(&in_gallery("catalog.json"))?.unwrap_or_default(), &record);
        games.extend(names.iter().rev().map(|name| (base.join(name).to_string(), String::new())));
    }
    let previews = history.previews.iter().map(|(name, it)| {
        let about = format!("{}, deployed {}", it.code.origin, in_words(it.deployed_at));
        (format!("{base}{}", preview_folder(name.as_str())), about)
    });
    let taken_back = history.taken_back.iter().rev().map(|it| format!("{}, on {}", it.code.origin, in_words(it.at)));

    let mut lines = Vec::from_iter(games.is_empty().then(|| format!("No site has been deployed to {destination}")));
    for (heading, rows) in [
        (format!("Live at {destination}"), columns(games)),
        ("Previews".into(), columns(previews.collect())),
        ("Earlier builds, of which `rollback` takes the first".into(), history.earlier.iter().map(describe).collect()),
        ("Taken back".into(), taken_back.collect()),
    ] {
        lines.extend((!rows.is_empty()).then(|| format!("{heading}:")));
        lines.extend(rows.iter().map(|row| format!("  {row}")));
    }
    if let Some(since) = history.lingering.values().map(|it| it.since).max() {
        let (count, until) = (history.lingering.len(), in_words(since + KEPT_FOR_SECONDS));
        lines.push(format!("Old files kept for open tabs: {count}, the last until {until}"));
    }
    if history.is_rolling_back {
        lines.push("The last rollback did not finish; run it again".into());
    } else if !record.pending.is_empty() {
        lines.push("The last deploy did not finish, or is still running".into());
    }
    Ok(lines)
}

fn columns(rows: Vec<(String, String)>) -> Vec<String> {
    let width = rows.iter().map(|(path, _)| path.len()).max().unwrap_or_default();
    rows.iter().map(|(path, about)| format!("{path:width$}  {about}").trim_end().to_owned()).collect()
}
