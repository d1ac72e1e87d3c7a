use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use gl::Surface;
use lander::{
    Vec2,
    protocol::{self, Ticket, ToServer},
    world::Phase,
};
use netcode::{Refusal, RoomCode};
use shell::{
    Fallible, canvas, dom, room_link,
    room_socket::{RoomSocket, SocketEvent},
    saves,
    sound::Sound,
};

use crate::{
    camera::Camera,
    controls::Controls,
    draw::{self, Pen},
    page::Page,
    scene::{Scene, Smoothing},
    session::Session,
    skirmish::Skirmish,
    sounds::Sounds,
};

const TICKET_KEY: &str = "lander.ticket";
/// The room that this tab is in.
const ROOM_KEY: &str = "lander.room";

pub struct Game {
    pub page: Page,
    pub sounds: Sounds,
    controls: Controls,
    session: Option<Session>,
    ticket: Ticket,
    skirmish: Skirmish,
    surface: Surface<Pen>,
    camera: Camera,
    smoothing: Smoothing,
    wants_stillness: bool,
    last_frame: f64,
    this: Weak<RefCell<Self>>,
}

impl Game {
    pub fn open() -> Fallible<Rc<RefCell<Self>>> {
        let now = shell::now();
        let game = Rc::new(RefCell::new(Self {
            page: Page::open()?,
            sounds: Sounds::new(Sound::new()?),
            controls: Controls::default(),
            session: None,
            ticket: ticket_of_this_tab()?,
            skirmish: Skirmish::new(now, shell::random_seed()?),
            surface: Surface::new(dom::element("sky")?, Pen::new)?,
            camera: Camera::default(),
            smoothing: Smoothing::default(),
            wants_stillness: shell::media_matches("(prefers-reduced-motion: reduce)"),
            last_frame: now,
            this: Weak::new(),
        }));
        game.borrow_mut().this = Rc::downgrade(&game);
        game.borrow_mut().come_back()?;
        Ok(game)
    }

    /// With no goodbye, so that the room keeps the pilot's place.
    pub fn step_out(&mut self) -> Fallible {
        self.session = None;
        Ok(())
    }

    /// After a reload, or a visit to another page, the pilot's lander is waiting.
    pub fn come_back(&mut self) -> Fallible {
        let was_here = |room: RoomCode| room.as_str() == saves::read_for_tab(ROOM_KEY);
        if self.session.is_none() && room_link::read().is_some_and(|room| room.is_ok_and(was_here)) {
            self.play()?;
        }
        Ok(())
    }

    pub fn play(&mut self) -> Fallible {
        if room_link::follow_if_elsewhere(&self.page.start.typed_room())? {
            return Ok(());
        }
        let Some(room) = self.page.start.room()? else { return Ok(()) };
        let expects_place = room.as_str() == saves::read_for_tab(ROOM_KEY);
        saves::write_for_tab(ROOM_KEY, room.as_str());
        let this = self.this.clone();
        let socket = RoomSocket::open("lander", protocol::VERSION, &room, move |event| {
            this.upgrade().map_or(Ok(()), |game| game.borrow_mut().hear(event))
        })?;
        self.session = Some(Session::in_room(shell::now(), self.page.start.name(), self.ticket, socket, expects_place));
        Ok(())
    }

    fn hear(&mut self, event: SocketEvent) -> Fallible {
        match (event, &mut self.session) {
            (SocketEvent::Refused(why), _) if why.code == Refusal::REPLACED.code => self.give_way(&why.message)?,
            (event, Some(session)) => session.hear(shell::now(), event),
            (_, None) => {}
        }
        Ok(())
    }

    /// A copy of this tab has its pilot now. With a ticket of its own, this one can come back as another.
    fn give_way(&mut self, why: &str) -> Fallible {
        self.leave()?;
        saves::write_for_tab(TICKET_KEY, "");
        self.ticket = ticket_of_this_tab()?;
        self.page.start.complain(why);
        Ok(())
    }

    pub fn practise(&mut self, bots: usize) -> Fallible {
        self.session = Some(Session::alone(shell::now(), self.page.start.name(), shell::random_seed()?, bots));
        Ok(())
    }

    pub fn leave(&mut self) -> Fallible {
        self.ask(&ToServer::Goodbye)?;
        self.session = None;
        saves::write_for_tab(ROOM_KEY, "");
        self.page.start.follow_address();
        Ok(())
    }

    pub fn toggle_ready(&mut self) -> Fallible {
        let Some(session) = &mut self.session else { return Ok(()) };
        session.advance(shell::now());
        session.toggle_ready();
        Ok(())
    }

    pub fn ask(&mut self, wish: &ToServer) -> Fallible {
        self.session.iter_mut().for_each(|session| session.ask(wish));
        Ok(())
    }

    pub fn is_in_a_round(&self) -> bool {
        self.session.as_ref().is_some_and(|it| it.is_seated() && it.client.history().newest().phase != Phase::Lobby)
    }

    /// Acts at the moment of the input, and not in the next frame, so that a slow display does not blunt the controls.
    pub fn steer(&mut self, change: impl FnOnce(&mut Controls)) -> Fallible {
        change(&mut self.controls);
        let (now, Some(session)) = (shell::now(), &mut self.session) else { return Ok(()) };
        session.advance(now);
        let is_flying = matches!(session.client.history().newest().phase, Phase::Countdown | Phase::Flight);
        let lander = session.client.lander().filter(|lander| is_flying && lander.fate.is_none());
        self.controls.deeds(now, lander.as_ref()).into_iter().for_each(|deed| session.act(deed));
        Ok(())
    }

    pub fn frame(&mut self, now: f64) -> Fallible {
        let seconds = (now - std::mem::replace(&mut self.last_frame, now)) as f32;
        self.steer(|_| {})?;
        let scene = match self.session.as_ref().filter(|session| session.is_seated()) {
            Some(session) => {
                let (history, player) = (session.client.history(), session.client.player());
                self.smoothing.follow(history, seconds);
                Scene { world: history.newest(), phase: session.phase(), player, smoothing: &self.smoothing }
            }
            None => {
                let phase = if self.wants_stillness { 0.0 } else { self.skirmish.advance(now) };
                Scene { world: &self.skirmish.world, phase, player: None, smoothing: &Smoothing::default() }
            }
        };
        self.camera.follow(&scene, Vec2::from(canvas::css_size(self.surface.canvas()).to_array()), seconds);
        match scene.player {
            Some(_) => self.sounds.follow(&scene, &self.camera),
            None => self.sounds.hush(),
        }
        let view = if self.wants_stillness { self.camera } else { self.camera.shaken(&scene) };
        self.surface.draw(|_, pen| draw::scene(pen, &scene, view))?;
        self.page.show(self.session.as_ref(), &scene, &self.camera, self.sounds.speaker.is_muted())
    }
}

fn ticket_of_this_tab() -> Fallible<Ticket> {
    let ticket = saves::read_for_tab(TICKET_KEY).parse().or_else(|_| shell::random_seed())?;
    saves::write_for_tab(TICKET_KEY, &ticket.to_string());
    Ok(ticket)
}
