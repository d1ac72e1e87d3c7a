//! A client that never stops swimming, between random places near where it was born.

use std::{ops::Range, time::Duration};

use anyhow::{Result, bail};
use futures_util::{SinkExt, StreamExt};
use glam::Vec2;
use netcode::{Random, codec};
use plankton_client::View;
use plankton_schema::{BlobId, Notice, PROTOCOL, Request, WORLD};
use tokio::time::Instant;
use tungstenite::{Message, protocol::WebSocketConfig};

/// In units.
const ROAMING: f32 = 300.0;

pub struct Bot {
    view: View,
    blob: Option<BlobId>,
    /// Its home and its goal, while it is alive.
    route: Option<(Vec2, Vec2)>,
    random: Random,
}

/// One frame from the server.
pub struct Arrival {
    /// Seconds after the run began.
    pub at: f64,
    /// With the WebSocket header.
    pub bytes: usize,
    pub is_update: bool,
}

pub fn player() -> Request {
    Request::Play { name: "Swimmer".to_owned() }
}

impl Bot {
    pub fn new(seed: u64) -> Self {
        Self { view: View::new(0), blob: None, route: None, random: Random::new(seed) }
    }

    /// It steers on three ticks in four, which is as often as a page ever does.
    pub fn answer(&mut self, notice: Notice) -> Option<Request> {
        match notice {
            Notice::Welcome { tick, seat } => (self.view, self.blob) = (View::new(tick), seat.map(|seat| seat.blob)),
            Notice::Caught { .. } => self.route = None,
            Notice::Update(changes) => {
                self.view.apply(changes);
                return self.steer().filter(|_| !self.view.tick.is_multiple_of(4));
            }
            _ => {}
        }
        None
    }

    fn steer(&mut self) -> Option<Request> {
        let here = self.view.blobs.get(&self.blob?)?.spot.point();
        let (home, goal) = self.route.get_or_insert((here, here));
        while goal.distance(here) < 40.0 {
            *goal = (*home + self.random.point_in_disc(ROAMING)).clamp(Vec2::splat(50.0), Vec2::splat(WORLD - 50.0));
        }
        Some(Request::Steer { dx: goal.x - here.x, dy: goal.y - here.y })
    }

    /// Is in `room` for the `stay`, in seconds after `start`.
    pub async fn visit(
        mut self,
        room: String,
        hello: Request,
        start: Instant,
        stay: Range<f64>,
    ) -> Result<Vec<Arrival>> {
        tokio::time::sleep_until(start + Duration::from_secs_f64(stay.start)).await;
        let (url, small) = (format!("{room}?protocol={PROTOCOL}"), WebSocketConfig::default().read_buffer_size(4096));
        let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, Some(small), true).await?;
        socket.send(Message::binary(codec::encode(&hello))).await?;
        let mut arrivals = Vec::new();
        while start.elapsed().as_secs_f64() < stay.end {
            let frame = match socket.next().await.transpose()? {
                Some(Message::Binary(frame) | Message::Ping(frame)) => frame,
                other => bail!("the server ended a connection: {other:?}"),
            };
            let (notice, bytes) = (Notice::decode(&frame), frame.len() + if frame.len() < 126 { 2 } else { 4 });
            let is_update = matches!(notice, Some(Notice::Update(_)));
            arrivals.push(Arrival { at: start.elapsed().as_secs_f64(), bytes, is_update });
            if let Some(request) = notice.and_then(|notice| self.answer(notice)) {
                socket.send(Message::binary(codec::encode(&request))).await?;
            }
        }
        Ok(arrivals)
    }
}
