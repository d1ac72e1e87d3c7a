//! The panels around a game in play.

use glam::Vec2;
use plankton_client::Figure;
use plankton_schema::{BlobId, Score, WORLD, is_grazer};
use shell::{
    Fallible,
    controls::Stick,
    dom,
    room_link::{self, Shared},
};
use web_sys::{Element, HtmlElement};

use super::{company, mark};
use crate::{stage::Stage, visit::Visit};

pub struct Hud {
    mass: Element,
    rank: Element,
    code: Element,
    company: Element,
    traffic: Element,
    banner: Element,
    toast: Element,
    mute: Element,
    follow: Element,
    leaders: Element,
    chart: HtmlElement,
    stick: HtmlElement,
    /// What `leaders` shows.
    listed: (Vec<Score>, Option<BlobId>),
}

impl Hud {
    pub fn find() -> Fallible<Self> {
        Ok(Self {
            mass: dom::element("mass")?,
            rank: dom::element("rank")?,
            code: dom::element("code")?,
            company: dom::element("company")?,
            traffic: dom::element("traffic")?,
            banner: dom::element("banner")?,
            toast: dom::element("toast")?,
            mute: dom::element("mute")?,
            follow: dom::element("follow")?,
            leaders: dom::element("leaders")?,
            chart: dom::element("chart")?,
            stick: dom::element("stick")?,
            listed: (Vec::new(), None),
        })
    }

    pub fn show(&mut self, now: f64, visit: &mut Visit, own: Option<&Figure>, stage: &Stage) -> Fallible {
        let (kilobytes, milliseconds) = (visit.session.bytes_per_second(now) / 1000.0, visit.session.latency * 1000.0);
        let scoreboard = &visit.scoreboard;
        dom::set_text(&self.traffic, &format!("{kilobytes:.2} KB/s in · {milliseconds:.0} ms"));
        dom::set_text(&self.mass, &own.map_or("–".to_owned(), |own| format!("{:.0}", own.mass)));
        dom::set_text(&self.rank, &scoreboard.rank.map_or("–".to_owned(), |rank| rank.to_string()));
        dom::set_text(&self.code, visit.room.as_str());
        dom::set_text(&self.company, &company(scoreboard.players, scoreboard.spectators));
        dom::set_text(&self.banner, &visit.trouble());
        dom::set_text(&self.follow, if stage.director.is_following() { "See everything" } else { "Follow the leader" });
        mark(&self.mute, "aria-pressed", &stage.sounds.is_muted().to_string())?;
        if let Some(own) = own {
            set_point(&self.chart, ["--x", "--y"], own.position / WORLD * 100.0, "%")?;
        }
        self.list(&scoreboard.leaders, visit.session.seat.map(|seat| seat.blob))
    }

    pub fn show_stick(&self, stick: Option<Stick>) -> Fallible {
        self.stick.set_hidden(stick.is_none());
        stick.map_or(Ok(()), |stick| {
            set_point(&self.stick, ["--x", "--y"], stick.base, "px")?;
            set_point(&self.stick, ["--dx", "--dy"], stick.tip - stick.base, "px")
        })
    }

    pub fn invite(&self) -> Fallible {
        let toast = self.toast.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let (class, text) = match room_link::share().await {
                Shared::Offered => return,
                Shared::Copied => ("panel", "Link copied. Whoever opens it joins this room.".to_owned()),
                Shared::ByHand(link) => ("panel link", link),
            };
            // A new element starts its fading afresh.
            toast.set_text_content(None);
            dom::append(&toast, "p", &text).map(|line| line.set_class_name(class)).ok();
        });
        Ok(())
    }

    fn list(&mut self, leaders: &[Score], own: Option<BlobId>) -> Fallible {
        if (self.listed.0.as_slice(), self.listed.1) == (leaders, own) {
            return Ok(());
        }
        self.listed = (leaders.to_vec(), own);
        self.leaders.set_text_content(None);
        for score in leaders {
            let row = dom::append(&self.leaders, "li", "")?;
            row.set_class_name(match score.blob {
                blob if Some(blob) == own => "own",
                blob if is_grazer(blob) => "grazer",
                _ => "player",
            });
            dom::append(&row, "bdi", &score.name)?;
            dom::append(&row, "span", &score.mass.to_string())?;
        }
        Ok(())
    }
}

fn set_point(element: &HtmlElement, [across, down]: [&str; 2], point: Vec2, unit: &str) -> Fallible {
    element.style().set_property(across, &format!("{:.1}{unit}", point.x))?;
    element.style().set_property(down, &format!("{:.1}{unit}", point.y))
}
