//! What lies over a game in play.

use orbita::peer::{Peer, Status};
use orbita::rules::Eater;
use shell::{Fallible, dom};
use web_sys::{Element, HtmlProgressElement};

use super::leaders::Leaders;
use crate::{hindrance::Hindrance, session::Session};

pub struct Hud {
    level: Element,
    growth: HtmlProgressElement,
    mass: Element,
    code: Element,
    company: Element,
    banner: Element,
    leaders: Leaders,
}

impl Hud {
    pub fn find() -> Fallible<Self> {
        Ok(Self {
            level: dom::element("level")?,
            growth: dom::element("growth")?,
            mass: dom::element("mass")?,
            code: dom::element("code")?,
            company: dom::element("company")?,
            banner: dom::element("banner")?,
            leaders: Leaders::find()?,
        })
    }

    pub fn show(&mut self, now: f64, session: &Session) -> Fallible {
        if let Some(own) = session.peer.client().sight().map(|sight| sight.own) {
            dom::set_text(&self.level, &own.progress.level.to_string());
            dom::set_text(&self.mass, &(own.body.mass as u32).to_string());
            let share = f64::from(own.progress.eaten / own.progress.level.goal());
            if self.growth.value() != share {
                self.growth.set_value(share);
            }
        }
        dom::set_text(&self.code, session.room.as_str());
        dom::set_text(&self.company, &company(session));
        dom::set_text(&self.banner, &banner(now, &session.peer).unwrap_or_default());
        self.leaders.show(&session.peer)
    }
}

fn company(session: &Session) -> String {
    match (session.peer.roster().present().count(), session.obstacle()) {
        (players @ 2.., _) => format!("{players} players"),
        (_, Some(Hindrance::BadSettings(fault))) => fault,
        (_, Some(Hindrance::NoRelay)) => "No relay answers, so nobody can join".to_owned(),
        (_, Some(_)) => "Someone could not connect to you".to_owned(),
        (_, None) => "Just you and the bots".to_owned(),
    }
}

fn banner(now: f64, peer: &Peer) -> Option<String> {
    if peer.status(now) == Status::Interrupted {
        return Some("The host has gone quiet. Hold on…".to_owned());
    }
    let Eater::Planet(eater) = peer.client().sight()?.own.swallowed_by? else {
        return Some("Lost in a black hole".to_owned());
    };
    // The marks keep a right-to-left name from reordering the sentence.
    Some(format!("Swallowed by \u{2068}{}\u{2069}", peer.roster().name_of(eater).unwrap_or("a giant")))
}
