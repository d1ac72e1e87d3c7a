//! The HTML around the canvas, which follows the game's state.

mod instruments;
mod roster;
mod start;
mod tags;
mod words;

use lander::{tuning::*, world::Phase};
use shell::{
    Fallible,
    dom::{self, mark_body},
    room_link::{self, Shared},
};
use web_sys::{Element, HtmlElement, HtmlInputElement};

use crate::{
    camera::Camera,
    scene::Scene,
    session::{Session, Trouble},
};
use roster::Roster;
use start::StartCard;

pub struct Page {
    pub start: StartCard,
    roster: Roster,
    screen: &'static str,
}

impl Page {
    pub fn open() -> Fallible<Self> {
        tags::make()?;
        Ok(Self { start: StartCard::open()?, roster: Roster::default(), screen: "" })
    }

    pub fn show(&mut self, session: Option<&Session>, scene: &Scene, camera: &Camera, is_muted: bool) -> Fallible {
        let seated = session.filter(|session| session.is_seated());
        mark_body("data-players", seated.map(|_| scene.world.people().count().to_string()).as_deref())?;
        mark_body("data-alone", seated.filter(|session| session.is_alone()).map(|_| ""))?;
        mark("mute", "aria-pressed", &is_muted.to_string())?;
        match session {
            None => self.turn_to("start", "name"),
            Some(session) if seated.is_none() => show_waiting(session).and_then(|()| self.turn_to("waiting", "wait")),
            Some(session) if scene.world.phase == Phase::Lobby => {
                self.show_lobby(session, scene).and_then(|()| self.turn_to("lobby", "title"))
            }
            Some(session) => self.show_round(session, scene, camera).and_then(|()| self.turn_to("round", "sky")),
        }
    }

    /// `focus` is never a button: a screen may change under a pilot who is firing, and the space bar would press it.
    fn turn_to(&mut self, screen: &'static str, focus: &str) -> Fallible {
        if std::mem::replace(&mut self.screen, screen) == screen {
            return Ok(());
        }
        mark_body("data-screen", Some(screen))?;
        dom::element::<HtmlInputElement>("link")?.set_value(&shell::window().location().href()?);
        ["share", "invite"].into_iter().try_for_each(|button| write(button, "Invite"))?;
        // On a phone the focus would raise a keyboard over the card.
        if shell::media_matches("(pointer: coarse)") { Ok(()) } else { dom::element::<HtmlElement>(focus)?.focus() }
    }

    fn show_lobby(&mut self, session: &Session, scene: &Scene) -> Fallible {
        let (world, settled) = (scene.world, session.client.history().oldest());
        write("title", &words::lobby_title(settled, scene.player, session.is_alone()))?;
        write("outlook", &words::outlook(world, session.is_alone()))?;
        write("notice", session.notice())?;
        mark("ready", "aria-pressed", &session.client.is_ready().to_string())?;
        mark("add-bot", "aria-disabled", &(world.pilots.len() == MOST_PILOTS).to_string())?;
        mark("drop-bot", "aria-disabled", &world.pilots.iter().all(|pilot| !pilot.is_bot).to_string())?;
        self.roster.show("crew", scene, settled)
    }

    fn show_round(&mut self, session: &Session, scene: &Scene, camera: &Camera) -> Fallible {
        let (world, settled) = (scene.world, session.client.history().oldest());
        let seconds = if world.phase == Phase::Flight { world.timer.div_ceil(SECOND) } else { 0 };
        write("round", &format!("Round {}", world.round))?;
        write("time", &if seconds > 0 { format!("{}:{:02}", seconds / 60, seconds % 60) } else { String::new() })?;
        let [headline, detail] = words::announcement(world, settled, scene.player);
        write("headline", &headline)?;
        let (lander, is_ready) = (session.client.lander(), session.client.is_ready());
        let prospect = if lander.is_none() && is_ready { "You fly in the next round." } else { "" };
        write("detail", session.warning().unwrap_or([session.notice(), &detail, prospect].join(" ").trim()))?;

        mark_body("data-phase", Some(words::phase(world.phase)))?;
        mark_body("data-watching", lander.is_none().then_some(""))?;
        write("join", if is_ready { "Only watch" } else { "Fly in the next round" })?;
        lander.map_or(Ok(()), |lander| instruments::show(&lander, &world.terrain))?;
        self.roster.show("scores", scene, settled)?;
        tags::show(scene, camera)
    }
}

fn show_waiting(session: &Session) -> Fallible {
    let (title, cause) = match &session.trouble {
        None => ("Joining the room…", ""),
        Some(Trouble::Passing(cause)) => ("Trying again…", cause.as_str()),
        Some(Trouble::Final(cause)) => ("You cannot join this room", cause.as_str()),
    };
    write("wait", title).and_then(|()| write("cause", cause))
}

/// Shares the room's link, and says on the button how that went.
pub fn invite(button: &'static str) -> Fallible {
    wasm_bindgen_futures::spawn_local(async move {
        let outcome = match room_link::share().await {
            Shared::Offered => Ok(()),
            Shared::Copied => write(button, "Copied"),
            Shared::ByHand(link) => shell::window().prompt_with_message_and_default("Copy this link:", &link).map(drop),
        };
        wasm_bindgen::UnwrapThrowExt::unwrap_throw(outcome);
    });
    Ok(())
}

fn write(id: &str, text: &str) -> Fallible {
    dom::element(id).map(|element| dom::set_text(&element, text))
}

fn mark(id: &str, attribute: &str, value: &str) -> Fallible {
    set(&dom::element(id)?, attribute, value)
}

fn set(element: &Element, attribute: &str, value: &str) -> Fallible {
    if element.get_attribute(attribute).as_deref() == Some(value) {
        Ok(())
    } else {
        element.set_attribute(attribute, value)
    }
}
