//! How a page that has been reloaded, and so is a new peer, shows which seat was its own.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A secret of one stay in a room, which only that stay's hosts are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ticket(pub u64);

/// What the roster has of a ticket: any later host can check the ticket by it, and no guest can make one from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stub(u64);

impl Ticket {
    pub fn stub(self) -> Stub {
        Stub(Sha256::digest(self.0.to_be_bytes()).iter().take(8).fold(0, |stub, byte| stub << 8 | u64::from(*byte)))
    }
}
