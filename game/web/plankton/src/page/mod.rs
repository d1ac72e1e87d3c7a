//! The HTML over the canvas.

mod card;
mod hud;
mod labels;
mod life;

use plankton_client::Scene;
use shell::{Fallible, dom};

use crate::{screen::Screen, stage::Stage, visit::Visit};
use card::Card;
use hud::Hud;
use labels::Labels;
use life::Life;

pub struct Page {
    pub card: Card,
    pub hud: Hud,
    pub life: Life,
    labels: Labels,
    screen: Screen,
}

impl Page {
    pub fn find() -> Fallible<Self> {
        let (card, hud, life, labels) = (Card::find()?, Hud::find()?, Life::find()?, Labels::find()?);
        Ok(Self { card, hud, life, labels, screen: Screen::Start })
    }

    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn turn_to(&mut self, screen: Screen) -> Fallible {
        self.screen = screen;
        let name = match screen {
            Screen::Start => "start",
            Screen::Playing => "playing",
            Screen::Menu => "menu",
            Screen::Watching => "watching",
        };
        dom::mark_body("data-screen", Some(name))?;
        self.card.follow(screen)
    }

    pub fn show(&mut self, now: f64, visit: &mut Visit, scene: &Scene, stage: &Stage) -> Fallible {
        dom::mark_body("data-players", Some(&visit.scoreboard.players.to_string()))?;
        dom::mark_body("data-blob", visit.session.seat.map(|seat| seat.blob.to_string()).as_deref())?;
        self.card.show(self.screen, visit);
        self.life.show(now, scene.own.as_ref())?;
        self.labels.show(stage)?;
        self.hud.show(now, visit, scene.own.as_ref(), stage)
    }
}

/// Who is in the room, in words.
fn company(players: u8, spectators: u8) -> String {
    match spectators {
        0 => format!("{players} playing"),
        _ => format!("{players} playing, {spectators} watching"),
    }
}

fn mark(element: &web_sys::Element, attribute: &str, value: &str) -> Fallible {
    if element.get_attribute(attribute).as_deref() == Some(value) {
        return Ok(());
    }
    element.set_attribute(attribute, value)
}
