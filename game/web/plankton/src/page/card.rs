//! The start card, which is also the menu.

use netcode::{BadRoomCode, RoomCode, text::clean_name};
use shell::{Fallible, dom};
use web_sys::{Element, HtmlElement, HtmlInputElement};

use crate::{
    saves,
    screen::Screen,
    visit::{Line, Visit},
};

pub struct Card {
    name: HtmlInputElement,
    room: HtmlInputElement,
    fault: Element,
    status: Element,
    best: Element,
    play: HtmlElement,
}

impl Card {
    pub fn find() -> Fallible<Self> {
        let card = Self {
            name: dom::element("name")?,
            room: dom::element("room")?,
            fault: dom::element("fault")?,
            status: dom::element("status")?,
            best: dom::element("best")?,
            play: dom::element("play")?,
        };
        card.set_name(&saves::name());
        Ok(card)
    }

    pub fn name(&self) -> String {
        clean_name(&self.name.value())
    }

    pub fn set_name(&self, name: &str) {
        self.name.set_value(name);
    }

    pub fn typed_room(&self) -> String {
        self.room.value()
    }

    /// `None` if the field is empty.
    pub fn room(&self) -> Option<Result<RoomCode, BadRoomCode>> {
        Some(self.room.value()).filter(|typed| !typed.trim().is_empty()).map(|typed| typed.parse())
    }

    pub fn set_room(&self, room: &RoomCode) {
        self.room.set_value(room.as_str());
    }

    pub fn complain(&self, fault: &str) {
        dom::set_text(&self.fault, fault);
    }

    pub fn follow(&self, screen: Screen) -> Fallible {
        let best = Some(saves::best_mass()).filter(|mass| *mass > 0);
        dom::set_text(&self.best, &best.map_or(String::new(), |mass| format!("Your best mass is {mass}.")));
        match screen {
            Screen::Menu => self.play.focus(),
            Screen::Start => Ok(()),
            // A hidden field that kept the focus would go on taking the keys.
            Screen::Playing | Screen::Watching => self.name.blur().and(self.room.blur()),
        }
    }

    pub fn show(&self, screen: Screen, visit: &Visit) {
        let label = match screen {
            Screen::Menu if self.room() == Some(Ok(visit.room.clone())) => "Continue",
            Screen::Menu => "Change room",
            _ => "Play",
        };
        dom::set_text(&self.play, label);
        let status = match (&visit.line, visit.scoreboard.players) {
            (Line::Open, 0) => "Nobody is playing in this room yet.".to_owned(),
            (Line::Open, players) => format!("{players} playing in this room."),
            _ => visit.trouble(),
        };
        dom::set_text(&self.status, &status);
    }
}
