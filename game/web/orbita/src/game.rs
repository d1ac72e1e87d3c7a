//! Leads the player into rooms and out of them, and shows them what happens there.

use std::{cell::RefCell, rc::Rc};

use netcode::{Random, RoomCode};
use orbita::client::{Intent, Lesson, Scene, Showcase};
use orbita::peer::Peer;
use orbita::protocol::{Profile, Ticket};
use orbita::rules::Steering;
use shell::{Fallible, controls::Controls, room_link};
use web_sys::Worker;

use crate::draw::{Renderer, Shot};
use crate::hindrance::Hindrance;
use crate::page::Page;
use crate::saves::{self, Saves};
use crate::session::{Entrance, Session, Wake};
use crate::sounds::Sounds;

/// How long the connections of a room that was left stay open, in seconds.
const LINGER: f64 = 1.0;
/// A longer time between two frames was spent in another tab, in seconds.
const LONGEST_FRAME: f32 = 1.0;

pub struct Game {
    pub controls: Controls,
    pub page: Page,
    pub sounds: Sounds,
    session: Option<Session>,
    /// The last session, and when it was left.
    lingering: Option<(Session, f64)>,
    showcase: Showcase,
    /// What was last drawn of the room, which stays in view while its host is being replaced.
    scene: Option<Scene>,
    lesson: Lesson,
    renderer: Renderer,
    drawn_at: f64,
    saves: Saves,
    worker: Worker,
    wake: Wake,
}

impl Game {
    pub fn open(worker: Worker) -> Fallible<Rc<RefCell<Self>>> {
        let (saves, page, renderer, sounds) = (Saves::load(), Page::find()?, Renderer::new()?, Sounds::new()?);
        let showcase = Showcase::new(shell::now(), shell::random_seed()?);
        page.start.name.set_value(saves.name());
        page.show_start()?;
        Ok(Rc::new_cyclic(|game: &std::rc::Weak<RefCell<Self>>| {
            let game = game.clone();
            let wake = Rc::new(move || game.upgrade().map_or(Ok(()), |game| game.borrow_mut().exchange()));
            let (controls, session, lingering, scene) = (Controls::default(), None, None, None);
            RefCell::new(Self {
                controls,
                page,
                sounds,
                session,
                lingering,
                showcase,
                scene,
                lesson: Lesson::new(saves.knows_slingshot()),
                renderer,
                drawn_at: shell::now(),
                saves,
                worker,
                wake,
            })
        }))
    }

    pub fn is_playing(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.hindrance(shell::now()).is_none())
    }

    /// Joins the room on the start card, or makes a new one if it names none.
    pub fn play(&mut self) -> Fallible {
        self.saves.rename(&self.page.start.name.value());
        if room_link::follow_if_elsewhere(&self.page.start.typed_room())? {
            return Ok(());
        }
        match self.page.start.room() {
            None => self.play_alone(),
            Some(Ok(room)) if saves::bookmark(&room).is_some_and(|it| it.was_alone) => self.enter(room, Peer::reopen),
            Some(Ok(room)) => self.enter(room, Peer::join),
            Some(Err(fault)) => self.page.start.refuse(fault),
        }
    }

    pub fn play_alone(&mut self) -> Fallible {
        self.enter(RoomCode::random(&mut Random::new(shell::random_seed()?)), Peer::create)
    }

    /// Returns to the start card, which shows the room that the address names.
    pub fn leave(&mut self) -> Fallible {
        self.end_session()?;
        self.page.show_start()
    }

    pub fn follow_address(&mut self) -> Fallible {
        let is_there = self.session.as_ref().is_some_and(|it| room_link::read() == Some(Ok(it.room.clone())));
        if is_there { Ok(()) } else { self.leave() }
    }

    pub fn say(&mut self) -> Fallible {
        let Some(session) = &mut self.session else { return Ok(()) };
        self.page.chat.submit(|text| session.peer.say(shell::now(), text))
    }

    /// A link would lead to an empty room while nobody can find this one.
    pub fn invite(&mut self) -> Fallible {
        let Some(session) = &mut self.session else { return Ok(()) };
        match session.obstacle().filter(|it| *it != Hindrance::NoPath) {
            Some(obstacle) => self.page.chat.note(&format!("{}, so nobody can be invited.", obstacle.words().0)),
            None if session.can_be_found(shell::now()) => self.page.chat.invite(),
            None => self.page.chat.note("The relay has not answered, so a link would not work yet. Try again soon."),
        }
    }

    /// One tick of the worker's clock, which does not slow down in a hidden tab as the page's own timers do.
    pub fn pulse(&mut self, reports: &[u8]) -> Fallible {
        let (now, intent) = (shell::now(), self.intent());
        let Some(session) = &mut self.session else { return Ok(()) };
        session.pulse(now, reports)?;
        session.advance(now, intent)?;
        if let Some(sight) = session.peer.client().sight() {
            self.saves.reach(sight.own.progress);
        }
        self.page.show_session(now, session)
    }

    pub fn frame(&mut self, now: f64) -> Fallible {
        self.lingering.take_if(|(_, since)| now - *since > LINGER);
        let elapsed = ((now - std::mem::replace(&mut self.drawn_at, now)) as f32).min(LONGEST_FRAME);
        let intent = self.intent();
        if let Some(session) = &mut self.session {
            session.advance(now, intent)?;
            if let Some(scene) = session.peer.client().scene(now) {
                for happening in self.scene.iter().flat_map(|earlier| scene.happenings_since(earlier)) {
                    self.renderer.celebrate(happening);
                    self.sounds.play(now, happening);
                }
                self.scene = Some(scene);
            }
        }
        let is_live = self.session.as_ref().is_some_and(|session| session.peer.status(now).is_playing());
        self.sounds.roar(is_live && self.scene.as_ref().is_some_and(Scene::is_burning));
        let (Some(Session { peer, .. }), Some(scene)) = (&self.session, &self.scene) else {
            let Some(scene) = &self.showcase.scene(now, intent.aspect) else { return Ok(()) };
            return self.renderer.draw(now, elapsed, &Shot::backdrop(scene));
        };
        let hint = if is_live { self.lesson.advance(elapsed, scene) } else { None };
        if self.lesson.is_learnt() {
            self.saves.learn_slingshot();
        }
        self.page.show_hint(hint)?;
        let (roster, ranks, stick) = (Some(peer.roster()), peer.ranks(), self.controls.stick());
        self.renderer.draw(now, elapsed, &Shot { scene, roster, ranks, steering: intent.steering, stick, hint })
    }

    fn enter(&mut self, room: RoomCode, entrance: Entrance) -> Fallible {
        self.end_session()?;
        room_link::write(Some(&room))?;
        let (name, ticket) = (self.saves.name().to_owned(), Ticket(shell::random_seed()?));
        let profile = Profile::new(name, self.saves.progress(), ticket, saves::bookmark(&room));
        let session = Session::open(room, entrance, profile, self.worker.clone(), self.wake.clone())?;
        self.page.show_session(shell::now(), self.session.insert(session))
    }

    fn end_session(&mut self) -> Fallible {
        (self.scene, self.controls) = (None, Controls::default());
        self.page.chat.clear();
        let Some(session) = self.session.take() else { return Ok(()) };
        self.lingering.insert((session, shell::now())).0.leave()
    }

    fn exchange(&mut self) -> Fallible {
        self.session.as_mut().map_or(Ok(()), |session| session.exchange(shell::now()))
    }

    fn intent(&self) -> Intent {
        let camera = &self.renderer.camera;
        Intent {
            steering: Steering::new(self.controls.steering(camera.on_screen(camera.subject.position))),
            aspect: camera.aspect(),
        }
    }
}
