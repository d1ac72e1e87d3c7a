//! The checkpoint channel.

use netcode::codec;
use serde::{Deserialize, Serialize};

use super::limits::{CHUNK_BYTES, MOST_CHUNKS};
use super::{Channel, Packet, PeerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    index: usize,
    count: usize,
    /// The host is leaving, and whoever receives this checkpoint is to take over.
    pub is_handover: bool,
    bytes: Vec<u8>,
}

impl Chunk {
    pub fn split(checkpoint: &[u8], is_handover: bool, peer: PeerId) -> impl Iterator<Item = Packet> {
        let count = checkpoint.len().div_ceil(CHUNK_BYTES);
        checkpoint.chunks(CHUNK_BYTES).enumerate().map(move |(index, bytes)| {
            let chunk = Self { index, count, is_handover, bytes: bytes.to_vec() };
            Packet { peer, channel: Channel::Checkpoint, bytes: codec::encode(&chunk) }
        })
    }
}

/// The checkpoint that is arriving from one peer.
#[derive(Debug, Default)]
pub struct Assembly {
    bytes: Vec<u8>,
    next: usize,
}

impl Assembly {
    /// Returns the checkpoint once `chunk` completes it.
    pub fn add(&mut self, chunk: &Chunk) -> Option<Vec<u8>> {
        if chunk.index != self.next {
            *self = Self::default();
        }
        if chunk.index != self.next || chunk.index >= MOST_CHUNKS || chunk.bytes.len() > CHUNK_BYTES {
            return None;
        }
        self.bytes.extend(&chunk.bytes);
        self.next += 1;
        (self.next == chunk.count).then(|| std::mem::take(self).bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunks(checkpoint: &[u8]) -> Vec<Chunk> {
        Chunk::split(checkpoint, false, PeerId(1)).map(|packet| codec::decode(&packet.bytes).unwrap()).collect()
    }

    #[test]
    fn a_checkpoint_that_broke_off_does_not_spoil_the_next() {
        let (mut assembly, whole) = (Assembly::default(), [2; 2500]);
        let arriving = chunks(&[1; 2500]).into_iter().take(2).chain(chunks(&whole));
        assert_eq!(Vec::from_iter(arriving.filter_map(|chunk| assembly.add(&chunk))), [whole]);
    }

    #[test]
    fn an_oversized_checkpoint_is_never_assembled() {
        let mut assembly = Assembly::default();
        assert!(chunks(&[0; CHUNK_BYTES * MOST_CHUNKS + 1]).iter().all(|chunk| assembly.add(chunk).is_none()));
    }
}
