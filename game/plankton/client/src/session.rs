//! One visit to a room, through any number of connections.

use netcode::codec;
use plankton_schema::{Notice, Request, Scoreboard, Seat, TICK, Token, movement::Steering};

use crate::{
    Figure, Meal, Predictor, Scene, View,
    meter::Meter,
    scene::{self, Past},
};

/// The least time between two `Steer` requests, in seconds.
const STEERING_PERIOD: f64 = 1.0 / 15.0;
/// A change in steering that is smaller than this is not worth a request, unless it is to stop.
const STEERING_TOLERANCE: f32 = 0.02;
/// In seconds.
const PING_PERIOD: f64 = 2.0;
/// The share of a new round trip in the running average.
const LATENCY_EASING: f64 = 0.3;

/// What to ask for on the next connection.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Watch,
    Play(String),
    Resume(Token),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Welcomed(Option<Seat>),
    Meal(Meal),
    Scoreboard(Scoreboard),
    Caught { by: String },
    Named(String),
}

#[derive(Debug)]
pub struct Session {
    pub view: View,
    pub seat: Option<Seat>,
    /// A round trip, in seconds.
    pub latency: f64,
    wish: Wish,
    /// Waits here until there is a blob to give it to.
    new_name: Option<String>,
    link: Option<Link>,
    past: Past,
    updated_at: f64,
    predictor: Predictor,
    meter: Meter,
    outbox: Vec<Request>,
}

/// What lasts only as long as one connection.
#[derive(Debug, Default)]
struct Link {
    /// Requests for a role that have had no answer. Until they have, the room may not take steering.
    unanswered: usize,
    steering: Steering,
    steered_at: f64,
    pinged_at: f64,
    awaits_pong: bool,
}

impl Session {
    pub fn new(wish: Wish) -> Self {
        Self {
            view: View::new(0),
            seat: None,
            latency: 0.0,
            wish,
            new_name: None,
            link: None,
            past: Past::default(),
            updated_at: 0.0,
            predictor: Predictor::default(),
            meter: Meter::default(),
            outbox: Vec::new(),
        }
    }

    pub fn connected(&mut self) {
        self.link = Some(Link::default());
        self.ask(self.wish.clone());
    }

    pub fn disconnected(&mut self) {
        self.link = None;
        self.outbox.clear();
    }

    pub fn wants_to_play(&self) -> bool {
        self.wish != Wish::Watch
    }

    /// Asks for a blob, or renames the one that there is.
    pub fn play(&mut self, name: String) {
        match self.wish {
            Wish::Watch => self.ask(Wish::Play(name)),
            Wish::Play(_) if self.link.is_none() => self.wish = Wish::Play(name),
            _ => self.new_name = Some(name),
        }
    }

    /// Gives up the blob, if there is one.
    pub fn watch(&mut self) {
        if self.wants_to_play() {
            self.new_name = None;
            self.ask(Wish::Watch);
        }
    }

    /// A frame that is no notice is ignored.
    pub fn receive(&mut self, now: f64, frame: &[u8]) -> Vec<Happening> {
        self.meter.count(frame);
        let Some((notice, link)) = Notice::decode(frame).zip(self.link.as_mut()) else { return Vec::new() };
        match notice {
            Notice::Welcome { tick, seat } => {
                link.unanswered = link.unanswered.saturating_sub(1);
                link.steering = Steering::STILL;
                if let Some(seat) = seat.filter(|_| link.unanswered == 0) {
                    self.wish = Wish::Resume(seat.token);
                }
                (self.view, self.seat, self.past) = (View::new(tick), seat, Past::default());
                vec![Happening::Welcomed(seat)]
            }
            Notice::Update(changes) => {
                let meals = self.view.apply(changes);
                self.past.push(now, self.view.tick as f64 * TICK, self.view.blobs.clone());
                self.updated_at = now;
                meals.into_iter().map(Happening::Meal).collect()
            }
            Notice::Pong => {
                let weight = if self.latency == 0.0 { 1.0 } else { LATENCY_EASING };
                self.latency += (now - link.pinged_at - self.latency) * weight;
                link.awaits_pong = false;
                Vec::new()
            }
            Notice::Scoreboard(scoreboard) => vec![Happening::Scoreboard(scoreboard)],
            Notice::Caught { by } => vec![Happening::Caught { by }],
            Notice::Named(name) => vec![Happening::Named(name)],
        }
    }

    pub fn frame(&mut self, now: f64, steering: Steering) -> Scene {
        let steering = if self.controls_blob() { steering } else { Steering::STILL };
        self.batch(now, steering);
        let own_id = self.seat.map(|seat| seat.blob);
        if let Some(seen) = own_id.filter(|_| self.controls_blob()).and_then(|id| self.view.blobs.get(&id)) {
            self.outbox.extend(self.new_name.take().filter(|name| *name != *seen.name).map(Request::Rename));
        }
        let own = own_id.and_then(|id| Some((id, self.view.blobs.get(&id)?))).map(|(id, seen)| {
            let as_of = self.updated_at - self.latency - STEERING_PERIOD / 4.0;
            Figure::at(self.predictor.frame(now, steering, seen.mass.into(), seen.spot.point(), as_of), id, seen)
        });
        let mut others = scene::interpolate(&self.past, now);
        others.retain(|figure| Some(figure.id) != own_id);
        Scene { own, others }
    }

    /// For a page that is about to be hidden, and so will have no more frames.
    pub fn halt(&mut self) {
        if let Some(link) = &mut self.link {
            link.steered_at = f64::NEG_INFINITY;
        }
        self.batch(self.updated_at, Steering::STILL);
    }

    pub fn bytes_per_second(&mut self, now: f64) -> f64 {
        self.meter.read(now)
    }

    pub fn outbox(&mut self) -> impl Iterator<Item = Vec<u8>> {
        self.outbox.drain(..).map(|request| codec::encode(&request))
    }

    fn controls_blob(&self) -> bool {
        self.seat.is_some() && self.link.as_ref().is_some_and(|link| link.unanswered == 0)
    }

    fn ask(&mut self, wish: Wish) {
        self.wish = wish.clone();
        let Some(link) = &mut self.link else { return };
        (link.unanswered, link.steering) = (link.unanswered + 1, Steering::STILL);
        self.outbox.push(match wish {
            Wish::Watch => Request::Watch,
            Wish::Play(name) => Request::Play { name },
            Wish::Resume(token) => Request::Resume(token),
        });
    }

    fn batch(&mut self, now: f64, steering: Steering) {
        let Some(link) = &mut self.link else { return };
        let tolerance = if steering == Steering::STILL { 0.0 } else { STEERING_TOLERANCE };
        if steering.vector().distance(link.steering.vector()) > tolerance && now - link.steered_at >= STEERING_PERIOD {
            (link.steering, link.steered_at) = (steering, now);
            self.outbox.push(Request::Steer { dx: steering.vector().x, dy: steering.vector().y });
        }
        if !link.awaits_pong && now - link.pinged_at >= PING_PERIOD {
            (link.awaits_pong, link.pinged_at) = (true, now);
            self.outbox.push(Request::Ping);
        }
    }
}
