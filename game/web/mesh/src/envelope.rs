//! Signals as Nostr events (NIP-01): signed by their sender, and readable only with the app id and the room code.

use std::collections::VecDeque;

use base64::prelude::{BASE64_STANDARD, Engine};
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit, Payload};
use k256::schnorr::{Signature, SigningKey, VerifyingKey};
use netcode::RoomCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::handshake::Signal;

/// Ephemeral, so relays pass it on and do not keep it.
const KIND: u16 = 25_871;
const NONCE_BYTES: usize = 24;
/// How many events are remembered, since each arrives once from every relay.
const REMEMBERED: usize = 1024;

/// A key for one visit.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    /// `None` for about one secret in 2¹²⁸.
    pub fn new(secret: [u8; 32]) -> Option<Self> {
        SigningKey::from_slice(&secret).ok().map(Self)
    }

    /// It is the start of the public key, so nobody else can sign as this peer.
    pub fn id(&self) -> u64 {
        peer_id(self.0.verifying_key())
    }
}

fn peer_id(key: &VerifyingKey) -> u64 {
    key.to_bytes().iter().take(size_of::<u64>()).fold(0, |id, byte| id << 8 | u64::from(*byte))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    id: String,
    pubkey: String,
    created_at: u64,
    kind: u16,
    tags: Vec<Vec<String>>,
    content: String,
    sig: String,
}

impl Event {
    fn digest(&self) -> [u8; 32] {
        sha256(&json!([0, self.pubkey, self.created_at, self.kind, self.tags, self.content]))
    }
}

fn sha256(json: &Value) -> [u8; 32] {
    Sha256::digest(json.to_string()).into()
}

pub struct Postbox {
    pub identity: Identity,
    room: Value,
    cipher: XChaCha20Poly1305,
    opened: VecDeque<[u8; 32]>,
}

impl Postbox {
    pub fn new(identity: Identity, app_id: &str, room: &RoomCode) -> Self {
        let room = json!([app_id, room]);
        let cipher = XChaCha20Poly1305::new(&sha256(&json!(["key", room])).into());
        Self { identity, room, cipher, opened: VecDeque::new() }
    }

    /// The request for what is sent to the whole room, or to this peer.
    pub fn subscription(&self) -> String {
        json!(["REQ", "room", { "kinds": [KIND], "#x": self.own_topics() }]).to_string()
    }

    pub fn seal(&self, to: Option<u64>, signal: &Signal, unix_time: u64, nonce: [u8; NONCE_BYTES]) -> Option<Event> {
        let pubkey = hex::encode(self.identity.0.verifying_key().to_bytes());
        // Bound to its sender, so that whoever sees it cannot send it again under another key.
        let payload = Payload { msg: &serde_json::to_vec(signal).ok()?, aad: pubkey.as_bytes() };
        let content = BASE64_STANDARD.encode([&nonce[..], &self.cipher.encrypt(&nonce.into(), payload).ok()?].concat());
        let (tags, id, sig) = (vec![vec!["x".to_owned(), self.topic(to)]], String::new(), String::new());
        let unsigned = Event { id, pubkey, created_at: unix_time, kind: KIND, tags, content, sig };
        let signature = self.identity.0.sign_raw(&unsigned.digest(), &Sha256::digest(nonce).into()).ok()?;
        Some(Event { id: hex::encode(unsigned.digest()), sig: hex::encode(signature.to_bytes()), ..unsigned })
    }

    /// The sender and the signal, once only, if it is another peer's word to this one. The relay is not trusted.
    pub fn open(&mut self, event: &Event) -> Option<(u64, Signal)> {
        let (digest, topics) = (event.digest(), self.own_topics());
        if self.opened.contains(&digest) || !event.tags.iter().flatten().any(|tag| topics.contains(tag)) {
            return None;
        }
        let content = BASE64_STANDARD.decode(&event.content).ok()?;
        let (nonce, sealed) = content.split_first_chunk::<NONCE_BYTES>()?;
        let plain = self.cipher.decrypt(nonce.into(), Payload { msg: sealed, aad: event.pubkey.as_bytes() }).ok()?;
        let key = VerifyingKey::from_slice(&hex::decode(&event.pubkey).ok()?).ok()?;
        let sender = Some(peer_id(&key)).filter(|sender| *sender != self.identity.id())?;
        key.verify_raw(&digest, &Signature::from_slice(&hex::decode(&event.sig).ok()?).ok()?).ok()?;
        self.opened.truncate(REMEMBERED);
        self.opened.push_front(digest);
        Some((sender, serde_json::from_slice(&plain).ok()?))
    }

    fn own_topics(&self) -> [String; 2] {
        [None, Some(self.identity.id())].map(|to| self.topic(to))
    }

    fn topic(&self, to: Option<u64>) -> String {
        hex::encode(sha256(&json!(["topic", self.room, to])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn postbox(secret: u8, app_id: &str, room: &str) -> Postbox {
        Postbox::new(Identity::new([secret; 32]).unwrap(), app_id, &room.parse().unwrap())
    }

    fn offer(to: Option<u64>) -> (Signal, Event) {
        let signal = Signal::Offer(1, "a=candidate:secret".into());
        let event = postbox(1, "v2", "ABCD").seal(to, &signal, 0, [7; NONCE_BYTES]).unwrap();
        (signal, event)
    }

    #[test]
    fn a_signal_is_opened_once_by_the_peer_that_it_is_for() {
        let (mut sender, mut receiver) = (postbox(1, "v2", "ABCD"), postbox(2, "v2", "abcd"));
        let (signal, event) = offer(Some(receiver.identity.id()));
        assert_eq!(receiver.open(&event), Some((sender.identity.id(), signal)));
        assert_eq!(receiver.open(&event), None);
        assert_eq!(postbox(3, "v2", "ABCD").open(&event), None);
        assert_eq!(sender.open(&offer(None).1), None);
    }

    #[test]
    fn another_version_or_room_has_another_topic_and_key() {
        for mut other in [postbox(2, "v3", "ABCD"), postbox(2, "v2", "ABCE")] {
            let (_, event) = offer(None);
            assert!(!other.subscription().contains(&event.tags[0][1]));
            assert_eq!(other.open(&Event { tags: vec![vec![other.topic(None)]], ..event }), None);
        }
    }

    #[test]
    fn an_altered_event_is_dropped_and_does_not_shut_out_the_true_one() {
        let (mut receiver, (_, event)) = (postbox(2, "v2", "ABCD"), offer(None));
        let other = postbox(3, "v2", "ABCD").seal(None, &Signal::Here, 0, [0; NONCE_BYTES]).unwrap();
        for forged in [
            Event { created_at: 1, ..event.clone() },
            Event { sig: other.sig, ..event.clone() },
            Event { sig: "00".into(), ..event.clone() },
            Event { pubkey: other.pubkey, ..event.clone() },
            Event { content: "AAAA".into(), ..event.clone() },
        ] {
            assert_eq!(receiver.open(&forged), None);
        }
        assert!(receiver.open(&event).is_some());
    }
}
