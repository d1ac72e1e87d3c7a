//! Makes the site's 404 page lead a route to its game, for hosts that have no rules.

use anyhow::Result;
use perennial_site::{
    layout::{
        Mount, Routes,
        reserved::{API_FOLDER, GALLERY, in_gallery},
    },
    output::write_to,
    plan::{Content, SitePlan},
    runtime::{self, RoutedGame},
};

use super::text;
use crate::{adapt, files::url_path};

pub const PAGE: &str = "404.html";

pub fn lead_routes_to_games(plan: &mut SitePlan) -> Result<()> {
    // Today's game is first in the layout, and its folder holds all the others.
    let games: Vec<_> = plan.layout.mounts.iter().rev().filter_map(|mount| routed(plan, mount)).collect();
    if games.is_empty() {
        return Ok(());
    }
    let mut page = Vec::new();
    write_to(&plan.files[PAGE], &mut page)?;
    let script = in_gallery("not-found.js");
    let tag = format!(r#"<script src="{}{script}"></script>"#, plan.layout.base);
    plan.files.insert(PAGE.into(), Content::Bytes(adapt::with_first_script(page, &tag)));
    plan.files.insert(script, text(runtime::not_found_script(&games)));
    Ok(())
}

fn routed(plan: &SitePlan, mount: &Mount) -> Option<RoutedGame> {
    let (layout, folder) = (&plan.layout, mount.folder());
    let fallback = url_path(mount.fallback.as_ref()?);
    let names = layout.mounts.iter().filter_map(|mount| mount.name.as_ref()).chain(layout.aliases.keys());
    let routes = Routes {
        home: mount.name.as_ref().map_or(layout.base.clone(), |name| layout.base.join(name)),
        site: layout.base.clone(),
        shared: names.map(|name| name.as_str()).chain(GALLERY).map(String::from).collect(),
        services: vec![format!("/{API_FOLDER}")],
        ..Routes::default()
    };
    let inside = plan.files.range(folder.clone()..).map_while(|(path, _)| path.strip_prefix(&folder));
    let is_own = |path: &&str| mount.name.is_some() || !routes.belongs_to_site(&format!("{}{path}", layout.base));
    let pages = inside.filter(|path| path.ends_with(".html") && *path != PAGE).filter(is_own).map(url_path).collect();
    Some(RoutedGame {
        frozen: mount.name.is_some(),
        fallback,
        only_folder: mount.only_folder_of_routes().map(url_path),
        pages,
        routes,
    })
}
