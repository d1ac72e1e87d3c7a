//! What the server may spend on its clients.

use std::time::Duration;

/// How much of a response is read ahead of its client, and the largest request head.
pub const BUFFER_BYTES: usize = 64 << 10;
/// A larger file is always streamed from the disk.
pub const LARGEST_HELD_BYTES: u64 = 4 << 20;
/// What a connection that is not streaming a file takes, with hyper's buffers.
const CONNECTION_BYTES: usize = 24 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The cap on memory. It is shared out in eighths: two for files held in memory, two for files
    /// being streamed, three for connections, and one for the program itself.
    pub memory_bytes: usize,
    /// How long a client may take to send a request's head, or go without reading its answer.
    pub timeout: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory_bytes: 256 << 20, timeout: Duration::from_secs(20) }
    }
}

impl Limits {
    /// For files in memory, counting those that left the cache while a client still reads them.
    pub(super) fn held_bytes(self) -> usize {
        self.memory_bytes / 4
    }

    pub(super) fn cache_bytes(self) -> usize {
        self.held_bytes() / 4 * 3
    }

    pub(super) fn streams(self) -> usize {
        self.memory_bytes / 4 / (2 * BUFFER_BYTES)
    }

    pub(super) fn connections(self) -> usize {
        self.memory_bytes / 8 * 3 / CONNECTION_BYTES
    }
}
