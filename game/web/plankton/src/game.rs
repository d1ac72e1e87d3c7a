//! What the player's choices and the server's answers lead to.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use glam::Vec2;
use netcode::{Random, Refusal, RoomCode};
use plankton_client::{Happening, Wish};
use plankton_schema::movement::Steering;
use shell::{Fallible, controls::Controls, dom, room_link, room_socket::SocketEvent};

use crate::{
    page::Page,
    saves,
    screen::Screen,
    stage::Stage,
    visit::{Line, Visit},
};

pub struct Game {
    pub controls: Controls,
    pub page: Page,
    pub stage: Stage,
    visit: Visit,
    itself: Weak<RefCell<Self>>,
}

impl Game {
    pub fn open() -> Fallible<Rc<RefCell<Self>>> {
        let (page, stage, visit) = (Page::find()?, Stage::new()?, Visit::new(new_room()?, Wish::Watch));
        let game = Rc::new_cyclic(|itself| {
            RefCell::new(Self { controls: Controls::default(), page, stage, visit, itself: itself.clone() })
        });
        game.borrow_mut().follow_address()?;
        Ok(game)
    }

    /// Looks in on the room that the address names, or takes back the blob that this tab has there.
    pub fn follow_address(&mut self) -> Fallible {
        let named = room_link::read();
        let room = named.clone().and_then(Result::ok).map_or_else(new_room, Ok)?;
        if room == self.visit.room {
            return room_link::write(Some(&room));
        }
        let token = saves::token(&room);
        self.enter(room, token.map_or(Wish::Watch, Wish::Resume))?;
        let fault =
            named.and_then(Result::err).map(|bad| format!("That link names no room, so here is a new one. {bad}"));
        self.page.card.complain(&fault.unwrap_or_default());
        self.page.turn_to(if token.is_some() { Screen::Playing } else { Screen::Start })
    }

    pub fn play(&mut self) -> Fallible {
        if !self.enter_typed_room()? {
            return Ok(());
        }
        let name = self.page.card.name();
        saves::keep_name(&name);
        self.visit.session.play(name);
        self.page.turn_to(Screen::Playing)
    }

    pub fn watch(&mut self) -> Fallible {
        if !self.enter_typed_room()? {
            return Ok(());
        }
        self.give_up_blob();
        self.page.turn_to(Screen::Watching)
    }

    pub fn leave(&mut self) -> Fallible {
        self.give_up_blob();
        self.page.turn_to(Screen::Start)
    }

    pub fn toggle_menu(&mut self) -> Fallible {
        self.controls = Controls::default();
        self.page.card.complain("");
        // Closing the menu cancels what was typed into it.
        if self.page.screen() == Screen::Menu {
            self.page.card.set_room(&self.visit.room);
            self.page.card.set_name(&saves::name());
        }
        self.page.turn_to(match self.page.screen() {
            Screen::Playing => Screen::Menu,
            Screen::Menu => Screen::Playing,
            Screen::Watching | Screen::Start => Screen::Start,
        })
    }

    /// A hidden page has no frames in which to steer.
    pub fn follow_visibility(&mut self) -> Fallible {
        self.controls = Controls::default();
        self.visit.session.halt();
        self.visit.flush();
        match (dom::document().hidden(), &self.visit.line) {
            (_, Line::Refused) => {}
            (true, _) if !self.visit.session.wants_to_play() => self.visit.hang_up(Line::Resting),
            (false, Line::Resting) => self.dial()?,
            _ => {}
        }
        Ok(())
    }

    pub fn hear(&mut self, event: SocketEvent) -> Fallible {
        match event {
            SocketEvent::Opened => self.visit.session.connected(),
            SocketEvent::Frame(frame) => {
                for happening in self.visit.session.receive(shell::now(), &frame) {
                    self.take(happening);
                }
            }
            SocketEvent::Interrupted(reason) => {
                self.visit.session.disconnected();
                self.visit.line = Line::Interrupted(reason);
            }
            SocketEvent::Refused(refusal) => self.accept(&refusal)?,
        }
        self.visit.flush();
        Ok(())
    }

    pub fn frame(&mut self, now: f64) -> Fallible {
        let is_steering = self.page.screen() == Screen::Playing;
        let wish = self.stage.own_place().filter(|_| is_steering).map_or(Vec2::ZERO, |own| self.controls.steering(own));
        let scene = self.visit.session.frame(now, Steering::clamped(wish).unwrap_or_default());
        self.visit.flush();
        self.stage.show(now, self.page.screen(), &scene, &self.visit.session.view)?;
        self.page.hud.show_stick(self.controls.stick().filter(|_| is_steering))?;
        self.page.show(now, &mut self.visit, &scene, &self.stage)
    }

    fn take(&mut self, happening: Happening) {
        match happening {
            Happening::Welcomed(seat) => {
                self.visit.line = Line::Open;
                if let Some(seat) = seat.filter(|_| self.visit.session.wants_to_play()) {
                    saves::keep_token(&self.visit.room, seat.token);
                }
            }
            Happening::Meal(meal) => self.stage.serve(shell::now(), &meal),
            Happening::Scoreboard(scoreboard) => self.visit.scoreboard = scoreboard,
            Happening::Caught { by } => {
                let summary = self.page.life.end(shell::now(), &by);
                // The card hides the notice.
                if self.page.screen() == Screen::Menu {
                    self.page.card.complain(&format!("\u{2068}{by}\u{2069} ate you. {summary}"));
                }
            }
            Happening::Named(name) => self.page.card.set_name(&name),
        }
    }

    fn accept(&mut self, refusal: &Refusal) -> Fallible {
        // These two end a seat, and the room can still be watched. After any other, a reload may yet resume.
        if [Refusal::NOTHING_TO_RESUME.code, Refusal::REPLACED.code].contains(&refusal.code) {
            self.enter(self.visit.room.clone(), Wish::Watch)?;
        } else {
            self.visit = Visit::new(self.visit.room.clone(), Wish::Watch);
            self.visit.hang_up(Line::Refused);
        }
        self.page.card.complain(&refusal.message);
        self.page.turn_to(Screen::Start)
    }

    /// Returns whether the card names a room of this game. An empty field asks for a new one.
    fn enter_typed_room(&mut self) -> Fallible<bool> {
        if room_link::follow_if_elsewhere(&self.page.card.typed_room())? {
            return Ok(false);
        }
        let room = match self.page.card.room() {
            Some(Ok(room)) => room,
            None => new_room()?,
            Some(Err(bad)) => {
                self.page.card.complain(&bad.to_string());
                return Ok(false);
            }
        };
        self.page.card.complain("");
        if room != self.visit.room || self.visit.line == Line::Refused {
            self.enter(room, Wish::Watch)?;
        }
        Ok(true)
    }

    fn enter(&mut self, room: RoomCode, wish: Wish) -> Fallible {
        self.give_up_blob();
        if let Wish::Resume(token) = wish {
            saves::keep_token(&room, token);
        }
        room_link::write(Some(&room))?;
        self.page.card.set_room(&room);
        self.visit = Visit::new(room, wish);
        self.dial()
    }

    fn dial(&mut self) -> Fallible {
        let game = self.itself.clone();
        self.visit.dial(move |event| game.upgrade().map_or(Ok(()), |game| game.borrow_mut().hear(event)))
    }

    fn give_up_blob(&mut self) {
        saves::forget_token();
        self.page.life.forget();
        self.visit.session.watch();
        self.visit.flush();
    }
}

fn new_room() -> Fallible<RoomCode> {
    Ok(RoomCode::random(&mut Random::new(shell::random_seed()?)))
}
