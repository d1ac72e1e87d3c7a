//! How two peers come to be connected. The lower id makes the offer, so two offers never cross.

use serde::{Deserialize, Serialize};
use shell::Fallible;
use web_sys::RtcSdpType;

use crate::{Event, Mesh, connection::Connection};

/// More than a room holds, so that a latecomer can be told that it is full.
const MOST_CONNECTIONS: usize = 48;
/// A call to a peer whose link is younger than this crossed the offer, in seconds.
const CROSSING: f64 = 5.0;

/// A description comes with the number of the offerer's attempt, and comes again when it has more candidates.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    /// To the whole room.
    Here,
    /// To a lower peer: "I have no connection with you."
    Call,
    Offer(u32, String),
    Answer(u32, String),
}

impl Mesh {
    pub(crate) fn read_signals(&mut self, now: f64) -> Fallible {
        for event in Vec::from_iter(self.relays.iter_mut().flat_map(|relay| relay.events.drain(..))) {
            if let Some((peer, signal)) = self.postbox.open(&event) {
                self.respond(now, peer, signal)?;
            }
        }
        Ok(())
    }

    pub(crate) fn tend_connections(&mut self, now: f64) -> Fallible {
        let me = self.postbox.identity.id();
        let signals = self.connections.iter_mut().filter_map(|(peer, connection)| {
            connection.check_health(now);
            let signal = if me < *peer { Signal::Offer } else { Signal::Answer };
            Some((*peer, signal(connection.attempt, connection.description_to_send(now)?)))
        });
        Vec::from_iter(signals).iter().try_for_each(|(peer, signal)| self.post(Some(*peer), signal))
    }

    fn respond(&mut self, now: f64, peer: u64, signal: Signal) -> Fallible {
        let is_offerer = self.postbox.identity.id() < peer;
        match (signal, self.connections.get_mut(&peer), is_offerer) {
            (Signal::Here, None, false) => return self.post(Some(peer), &Signal::Call),
            (Signal::Here | Signal::Call, None, true) => self.connect(now, peer, None),
            (Signal::Call, Some(old), true) if old.is_linked && now - old.since > CROSSING => {
                self.connect(now, peer, None);
            }
            (Signal::Here | Signal::Call, Some(connection), _) => connection.repeat_description(),
            (Signal::Answer(attempt, sdp), Some(connection), true) if attempt == connection.attempt => {
                connection.take_description(RtcSdpType::Answer, &sdp);
            }
            (Signal::Offer(attempt, sdp), Some(connection), false) if attempt == connection.attempt => {
                connection.take_description(RtcSdpType::Offer, &sdp);
            }
            (Signal::Offer(attempt, sdp), old, false) if old.as_ref().is_none_or(|old| attempt > old.attempt) => {
                self.connect(now, peer, Some((attempt, &sdp)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Replaces any connection with `peer` by one that answers `offer`, or else makes one.
    fn connect(&mut self, now: f64, peer: u64, offer: Option<(u32, &str)>) {
        self.events.extend(self.connections.remove(&peer).and_then(|old| old.epitaph(peer)));
        if self.connections.len() >= MOST_CONNECTIONS {
            return;
        }
        self.attempts += 1;
        let attempt = offer.map_or(self.attempts, |(attempt, _)| attempt);
        // A browser may have WebRTC turned off, or refuse a server in the settings.
        let Ok(mut connection) = Connection::new(now, attempt, &self.ice, &self.wiring) else {
            return self.events.push(Event::Unreachable);
        };
        offer.into_iter().for_each(|(_, sdp)| connection.take_description(RtcSdpType::Offer, sdp));
        connection.describe_self();
        self.connections.insert(peer, connection);
    }
}
