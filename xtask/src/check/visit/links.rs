//! The rest of a visit: a reload where play has led, and the links within the game.

use std::collections::{BTreeSet, VecDeque};

use anyhow::Result;
use perennial_site::media::Media;
use serde_json::json;
use url::{Position, Url};

use super::{AFTER_OPENING, Player};
use crate::check::browser::{Point, Request};

fn is_for(request: &Request, page: &str) -> bool {
    page.split('#').next() == Some(&request.url)
}

impl Player<'_> {
    pub(super) fn explore(&mut self) -> Result<()> {
        if !self.plan.explores || self.visit.failed_step.is_some() {
            return Ok(());
        }
        if self.visit.screens.last().is_some_and(|screen| screen.on_server) {
            self.reload()?;
        }
        self.follow_links()
    }

    fn reload(&mut self) -> Result<()> {
        let url = self.visit.screens.last().map(|screen| screen.state.url.clone()).unwrap_or_default();
        let mut loads = self.tab.record().requests.iter().filter(|request| request.kind == "Document");
        // A wrong address is no route.
        if loads.any(|request| request.failure.is_some() && is_for(request, &url)) {
            return Ok(());
        }
        self.tab.reload()?;
        self.settle(AFTER_OPENING + self.plan.lag)?;
        self.read_screen("reloading".into()).map(drop)
    }

    /// Nearest first. Each is reached by clicks from the entry page, since a router may need to see them.
    fn follow_links(&mut self) -> Result<()> {
        let (location, settings) = (self.plan.location, self.plan.settings);
        let mut known = BTreeSet::from([location.entry.clone(), format!("{}index.html", location.entry)]);
        let mut trails = VecDeque::new();
        let mut add = |trails: &mut VecDeque<_>, trail: &[String], links: Vec<(String, String)>| {
            let new = links.into_iter().map(|(link, _)| link).filter(|link| known.insert(link.clone()));
            trails.extend(new.map(|link| [trail, &[link]].concat()).filter(|trail| trail.len() <= settings.depth()));
        };
        add(&mut trails, &[], self.visit.first_links.clone());
        let mut left = settings.links();
        while let Some(trail) = trails.pop_front().filter(|_| left > 0) {
            left -= 1;
            if !self.walk(&trail)? {
                continue;
            }
            let url = self.read_screen(format!("following the link to /{}", trail[trail.len() - 1]))?.state.url.clone();
            add(&mut trails, &trail, self.links()?);
            let is_route = !self.tab.record().requests.iter().any(|request| request.url == url);
            if is_route && location.within(&url).is_some() {
                self.reload()?;
            }
        }
        Ok(())
    }

    /// Returns whether every link of `trail` was there to click.
    fn walk(&mut self, trail: &[String]) -> Result<bool> {
        // A menu that is on every page saves the way back.
        if self.click_link(&trail[trail.len() - 1])? {
            return Ok(true);
        }
        self.open(&self.plan.location.entry)?;
        for link in trail {
            if !self.click_link(link)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn click_link(&mut self, wanted: &str) -> Result<bool> {
        let Some((_, href)) = self.links()?.into_iter().find(|(link, _)| link == wanted) else { return Ok(false) };
        let Some(point) = self.tab.probe::<Point>("findLink", &[json!(href)])? else { return Ok(false) };
        self.tab.click(&point)?;
        self.settle(super::AFTER_ACTION).map(|()| true)
    }

    /// The shown links to the game's own pages and routes: each from the game's folder, and as the page has it.
    pub(super) fn links(&mut self) -> Result<Vec<(String, String)>> {
        let hrefs: Vec<String> = self.tab.probe("links", &[])?.unwrap_or_default();
        Ok(hrefs.into_iter().filter_map(|href| Some((self.own_link(&href)?, href))).collect())
    }

    fn own_link(&self, href: &str) -> Option<String> {
        let (location, url) = (self.plan.location, Url::parse(href).ok()?);
        let path = location.within(href)?;
        let (top, name) = (path.split('/').next()?, path.rsplit('/').next()?);
        let is_page = !name.contains('.') || Media::of(name).is_page();
        // A fragment is a route only when it reads like a path.
        let end = if url.fragment().is_some_and(|it| it.starts_with(['/', '!'])) {
            Position::AfterFragment
        } else {
            Position::AfterQuery
        };
        (is_page && !self.plan.others.iter().any(|other| other == top))
            .then(|| format!("{path}{}", &url[Position::AfterPath..end]))
    }
}
