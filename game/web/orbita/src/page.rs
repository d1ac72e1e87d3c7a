//! The HTML around the canvas: the card and the HUD.

use orbita::{Level, Outcome, World, tuning::START_MASS};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Element, HtmlElement, HtmlInputElement, HtmlProgressElement};

use crate::screen::Screen;

pub fn element<T: JsCast>(document: &Document, id: &str) -> Result<T, JsValue> {
    let found = document.get_element_by_id(id).and_then(|element| element.dyn_into().ok());
    found.ok_or_else(|| format!("the page has no #{id} of the right kind").into())
}

pub struct Page {
    pub name: HtmlInputElement,
    body: HtmlElement,
    headline: Element,
    detail: Element,
    mission: Element,
    go: HtmlElement,
    level: Element,
    mass: Element,
    growth: HtmlProgressElement,
}

impl Page {
    pub fn find(document: &Document) -> Result<Self, JsValue> {
        Ok(Self {
            name: element(document, "name")?,
            body: document.body().ok_or("the page has no body")?,
            headline: element(document, "headline")?,
            detail: element(document, "detail")?,
            mission: element(document, "mission")?,
            go: element(document, "go")?,
            level: element(document, "level")?,
            mass: element(document, "mass")?,
            growth: element(document, "growth")?,
        })
    }

    /// `upcoming` is the level that the card's button leads to.
    pub fn show(&self, screen: Screen, world: &World, upcoming: Level) -> Result<(), JsValue> {
        self.body.set_attribute("data-screen", screen.name())?;
        let (headline, detail, action) = match screen {
            Screen::Playing => return self.show_play(world),
            Screen::Start => ("", String::new(), "Play"),
            Screen::Paused => ("Paused", "Space will wait.".to_owned(), "Resume"),
            Screen::Over(Outcome::Won) => {
                ("Level complete", format!("You got there in {} seconds.", world.seconds() as u32), "Next level")
            }
            Screen::Over(Outcome::Lost) => {
                ("Swallowed", format!("You reached a mass of {}.", world.player.mass as u32), "Try again")
            }
        };
        let mission = format!("Level {upcoming}: grow to a mass of {}", upcoming.goal_mass() as u32);
        self.headline.set_text_content(Some(headline));
        self.detail.set_text_content(Some(&detail));
        self.mission.set_text_content(Some(&mission));
        self.go.set_text_content(Some(action));
        self.go.focus()
    }

    pub fn show_growth(&self, world: &World) {
        let (mass, goal) = (world.player.mass, world.level.goal_mass());
        self.mass.set_text_content(Some(&format!("{} / {}", mass as u32, goal as u32)));
        self.growth.set_value(((mass - START_MASS) / (goal - START_MASS)).into());
    }

    fn show_play(&self, world: &World) -> Result<(), JsValue> {
        self.level.set_text_content(Some(&world.level.to_string()));
        self.show_growth(world);
        self.body.set_attribute("data-players", "1")?;
        self.body.set_attribute("data-role", "host")
    }
}
