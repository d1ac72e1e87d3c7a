//! The leaderboard: the heaviest planets, and the player's own place below them.

use orbita::peer::Peer;
use orbita::protocol::{Rank, limits::LEADERS};
use shell::{Fallible, dom};
use web_sys::Element;

pub struct Leaders {
    list: Element,
    shown: Vec<Rank>,
}

impl Leaders {
    pub fn find() -> Fallible<Self> {
        Ok(Self { list: dom::element("leaders")?, shown: Vec::new() })
    }

    pub fn show(&mut self, peer: &Peer) -> Fallible {
        if self.shown == peer.ranks() {
            return Ok(());
        }
        self.shown = peer.ranks().to_vec();
        self.list.set_text_content(None);
        let own = peer.roster().seat(peer.id()).map(|seat| seat.planet);
        for &Rank(place, planet, mass, _) in self.shown.iter() {
            let kind = match planet {
                _ if Some(planet) == own => "own",
                _ if usize::from(place) > LEADERS => continue,
                _ if planet.is_bot() => "bot",
                _ => "player",
            };
            let row = dom::append(&self.list, "li", "")?;
            row.set_class_name(kind);
            dom::append(&row, "span", &place.to_string())?;
            dom::append(&row, "bdi", peer.roster().name_of(planet).unwrap_or_default())?;
            dom::append(&row, "span", &mass.to_string())?;
        }
        Ok(())
    }
}
