//! The WebRTC connection with one peer.

mod channels;

use js_sys::Promise;
use shell::Fallible;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{RtcIceCandidateInit, RtcIceGatheringState, RtcPeerConnection, RtcPeerConnectionState};
use web_sys::{RtcSdpType, RtcSessionDescriptionInit};

use crate::{Event, Wiring, ice::Ice};
use channels::Channels;

/// How long a connection has to open, in seconds, like those below.
const OPEN_WITHIN: f64 = 15.0;
/// How long it may stay disconnected before a new one is tried, as after a change of network.
const RECOVER_WITHIN: f64 = 5.0;
/// While candidates are being gathered, a description is sent no more often than this. Relays limit the rate.
const GATHER_FOR: f64 = 0.4;
const MOST_CANDIDATES: usize = 64;

pub struct Connection {
    pub attempt: u32,
    pub since: f64,
    /// It has been reported as open.
    pub is_linked: bool,
    rtc: RtcPeerConnection,
    channels: Channels,
    /// The description that was last sent, and when.
    sent: (String, f64),
    /// `None` until the peer's description has come.
    remote_candidates: Option<Vec<String>>,
    healthy_at: f64,
    has_failed: bool,
}

impl Connection {
    pub fn new(now: f64, attempt: u32, ice: &Ice, wiring: &Wiring) -> Fallible<Self> {
        let rtc = RtcPeerConnection::new_with_configuration(&ice.configuration()?)?;
        Ok(Self {
            attempt,
            since: now,
            is_linked: false,
            channels: Channels::new(&rtc, wiring)?,
            rtc,
            sent: (String::new(), now),
            remote_candidates: None,
            healthy_at: now,
            has_failed: false,
        })
    }

    /// Makes the offer, or the answer to the one that was taken.
    pub fn describe_self(&self) {
        // With no type, the browser makes whichever description is due.
        enqueue(self.rtc.set_local_description(&js_sys::Object::new().unchecked_into()));
    }

    /// The first description is set. Of a later one only the new candidates count.
    pub fn take_description(&mut self, kind: RtcSdpType, sdp: &str) {
        let candidates =
            sdp.lines().filter_map(|line| line.strip_prefix("a=").filter(|it| it.starts_with("candidate:")));
        let Some(known) = &mut self.remote_candidates else {
            let description = RtcSessionDescriptionInit::new(kind);
            description.set_sdp(sdp);
            self.remote_candidates = Some(candidates.map(str::to_owned).collect());
            return enqueue(self.rtc.set_remote_description(&description));
        };
        for line in candidates {
            if known.len() < MOST_CANDIDATES && !known.iter().any(|other| other == line) {
                known.push(line.to_owned());
                let candidate = RtcIceCandidateInit::new(line);
                candidate.set_sdp_m_line_index(Some(0));
                enqueue(self.rtc.add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate)));
            }
        }
    }

    pub fn description_to_send(&mut self, now: f64) -> Option<String> {
        let is_complete = || self.rtc.ice_gathering_state() == RtcIceGatheringState::Complete;
        if self.is_linked || now - self.sent.1 < GATHER_FOR && !is_complete() {
            return None;
        }
        let sdp = self.rtc.local_description().map(|it| it.sdp()).filter(|sdp| *sdp != self.sent.0)?;
        self.sent = (sdp.clone(), now);
        Some(sdp)
    }

    /// A relay may have lost it.
    pub fn repeat_description(&mut self) {
        self.sent.0.clear();
    }

    pub fn reconfigure(&self, ice: &Ice) {
        ice.configuration().and_then(|it| self.rtc.set_configuration_with_configuration(&it)).ok();
    }

    pub fn check_health(&mut self, now: f64) {
        let state = self.rtc.connection_state();
        if self.is_linked && state != RtcPeerConnectionState::Disconnected {
            self.healthy_at = now;
        }
        let is_overdue = now - self.healthy_at > if self.is_linked { RECOVER_WITHIN } else { OPEN_WITHIN };
        self.has_failed |=
            is_overdue || matches!(state, RtcPeerConnectionState::Failed | RtcPeerConnectionState::Closed);
    }

    pub fn send(&self, channel: usize, bytes: &[u8]) {
        self.channels.send(channel, bytes);
    }

    pub fn report(&mut self, peer: u64, events: &mut Vec<Event>) {
        if !self.is_linked && self.channels.are_open() {
            self.is_linked = true;
            events.push(Event::Linked(peer));
        }
        if self.is_linked {
            let received = self.channels.take_received().into_iter();
            events.extend(received.map(|(channel, bytes)| Event::Received { from: peer, channel, bytes }));
        }
    }

    pub fn is_over(&self) -> bool {
        self.has_failed || self.channels.are_broken()
    }

    /// What the game is told when this ends. A peer that never answered has most likely left.
    pub fn epitaph(&self, peer: u64) -> Option<Event> {
        if self.is_linked {
            Some(Event::Unlinked(peer))
        } else {
            self.remote_candidates.as_ref().map(|_| Event::Unreachable)
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.rtc.close();
    }
}

/// A connection runs its operations in order by itself. One that fails leaves it unopened, until its time is up.
fn enqueue(operation: Promise) {
    spawn_local(async { drop(JsFuture::from(operation).await) });
}
