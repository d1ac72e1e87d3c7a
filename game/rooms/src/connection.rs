//! One client's socket. All that can wait on a client waits here, and never in its room.

use std::{error::Error, future::pending, time::Duration};

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use bytes::Bytes;
use netcode::{HEARTBEAT, RateLimit, Refusal};
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use crate::{Game, registry::Seat, room::Incoming};

/// How long a refused client has to read why. Closing at once, with its frames unread, would reset the connection.
const LINGER: Duration = Duration::from_secs(1);
/// How many of its frames are read meanwhile, in search of its own close.
const LINGER_FRAMES: usize = 64;

struct Connection {
    socket: WebSocket,
    seat: Seat,
    frames: RateLimit,
    opened: Instant,
    /// When it last answered a ping, which it can do only by reading.
    last_pong: Instant,
    patience: Duration,
}

enum Ending {
    Gone,
    Refused(Refusal),
}

pub async fn carry(socket: WebSocket, seat: Seat, game: &Game, patience: Duration) {
    let (opened, frames) = (Instant::now(), game.frames.clone());
    let mut connection = Connection { socket, seat, frames, opened, last_pong: opened, patience };
    let Err(ending) = connection.exchange().await;
    let Connection { socket, seat, .. } = connection;
    let _ = seat.room.send(Incoming::Gone(seat.client)).await;
    if let Ending::Refused(refusal) = ending {
        refuse(socket, refusal).await;
    }
}

pub async fn refuse(mut socket: WebSocket, refusal: Refusal) {
    let close = Message::Close(Some(CloseFrame { code: refusal.code, reason: refusal.message.as_ref().into() }));
    let farewell = async {
        socket.send(close).await?;
        for _ in 0..LINGER_FRAMES {
            if let Some(Ok(Message::Close(_))) = socket.recv().await {
                return Ok::<_, axum::Error>(());
            }
        }
        pending().await
    };
    let _ = timeout(LINGER, farewell).await;
}

impl Connection {
    async fn exchange(&mut self) -> Result<std::convert::Infallible, Ending> {
        let period = Duration::from_secs_f64(HEARTBEAT);
        let mut heartbeat = interval_at(self.opened + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                outgoing = self.seat.queue.recv() => match outgoing {
                    Some(frame) => self.write(Message::Binary(frame.map_err(Ending::Refused)?)).await?,
                    None if *self.seat.stopping.borrow() => return Err(Ending::Refused(Refusal::RESTARTING)),
                    None => return Err(Ending::Refused(Refusal::TOO_SLOW)),
                },
                incoming = self.socket.recv() => self.read(incoming.ok_or(Ending::Gone)??).await?,
                _ = heartbeat.tick() => self.beat().await?,
            }
        }
    }

    async fn read(&mut self, message: Message) -> Result<(), Ending> {
        if !self.frames.allows(self.opened.elapsed().as_secs_f64()) {
            return Err(Ending::Refused(Refusal::FLOOD));
        }
        match message {
            Message::Binary(frame) => {
                // A room that has ended closes the queue, which says why.
                let _ = self.seat.room.send(Incoming::Frame(self.seat.client, frame)).await;
            }
            Message::Text(_) => return Err(Ending::Refused(Refusal::MALFORMED)),
            Message::Pong(_) => self.last_pong = Instant::now(),
            // The library answers both.
            Message::Ping(_) | Message::Close(_) => {}
        }
        Ok(())
    }

    async fn beat(&mut self) -> Result<(), Ending> {
        if self.last_pong.elapsed() > self.patience {
            return Err(Ending::Refused(Refusal::TOO_SLOW));
        }
        self.write(Message::Ping(Bytes::new())).await?;
        self.write(Message::Binary(Bytes::new())).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Ending> {
        Ok(timeout(self.patience, self.socket.send(message)).await.map_err(|_| Ending::Gone)??)
    }
}

impl From<axum::Error> for Ending {
    fn from(error: axum::Error) -> Self {
        use tungstenite::error::{Error::*, ProtocolError};
        match error.source().and_then(|cause| cause.downcast_ref()) {
            Some(Capacity(_)) => Self::Refused(Refusal::TOO_LARGE),
            Some(Protocol(ProtocolError::ResetWithoutClosingHandshake | ProtocolError::SendAfterClosing)) => Self::Gone,
            Some(Protocol(_) | Utf8(_)) => Self::Refused(Refusal::MALFORMED),
            _ => Self::Gone,
        }
    }
}
