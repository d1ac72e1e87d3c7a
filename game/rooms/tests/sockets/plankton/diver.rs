use glam::Vec2;
use netcode::{Refusal, codec};
use plankton_client::{Sighting, View};
use plankton_schema::{Notice, Request, Scoreboard, Seat, Token};
use rooms::games::PLANKTON;

use crate::support::{Client, TestServer, soon};

pub const CODE: &str = "REEF";

/// A client that keeps a view of all that it is sent.
pub struct Diver {
    pub client: Client,
    pub seat: Option<Seat>,
    pub view: View,
    pub scoreboard: Scoreboard,
    /// Every notice but updates and scoreboards.
    pub told: Vec<Notice>,
    pub bytes: usize,
}

impl Diver {
    pub async fn enter(client: Client, request: Request) -> Result<Self, Refusal> {
        let (view, scoreboard) = (View::new(0), Scoreboard::default());
        let mut diver = Self { client, seat: None, view, scoreboard, told: Vec::new(), bytes: 0 };
        diver.ask(request).await;
        diver.tick().await.map(|()| diver)
    }

    pub async fn asking(server: &TestServer, request: Request) -> Result<Self, Refusal> {
        Self::enter(server.join(&PLANKTON, CODE).await, request).await
    }

    pub async fn player(server: &TestServer, name: &str) -> Self {
        Self::asking(server, Request::Play { name: name.to_owned() }).await.unwrap()
    }

    pub async fn spectator(server: &TestServer) -> Self {
        Self::asking(server, Request::Watch).await.unwrap()
    }

    pub async fn resuming(server: &TestServer, token: Token) -> Self {
        Self::asking(server, Request::Resume(token)).await.unwrap()
    }

    pub async fn ask(&mut self, request: Request) {
        self.client.send(codec::encode(&request)).await;
    }

    pub async fn steer(&mut self, Vec2 { x: dx, y: dy }: Vec2) {
        self.ask(Request::Steer { dx, dy }).await;
    }

    /// Reads up to the end of the next update.
    pub async fn tick(&mut self) -> Result<(), Refusal> {
        loop {
            let frame = self.client.receive().await?;
            self.bytes += frame.len();
            match Notice::decode(&frame).unwrap() {
                Notice::Welcome { tick, seat } => (self.view, self.seat) = (View::new(tick), seat),
                Notice::Scoreboard(scoreboard) => self.scoreboard = scoreboard,
                Notice::Update(changes) => {
                    self.view.apply(changes);
                    return Ok(());
                }
                other => self.told.push(other),
            }
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        soon(async {
            while !holds(self) {
                self.tick().await.unwrap();
            }
        })
        .await;
    }

    pub async fn ticks(&mut self, count: u64) {
        let end = self.view.tick + count;
        self.until(|diver| diver.view.tick >= end).await;
    }

    /// Reads on to the first update that follows from everything asked so far.
    pub async fn catch_up(&mut self) {
        self.told.retain(|notice| *notice != Notice::Pong);
        self.ask(Request::Ping).await;
        self.until(|diver| diver.told.contains(&Notice::Pong)).await;
    }

    /// `None` while it is dead.
    pub fn body(&self) -> Option<&Sighting> {
        self.view.blobs.get(&self.seat?.blob)
    }

    pub fn position(&self) -> Vec2 {
        self.body().unwrap().spot.point()
    }
}
