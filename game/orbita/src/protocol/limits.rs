//! The sizes, rates and times of a room. Times are in seconds.

use netcode::RateLimit;

pub const MOST_PLAYERS: usize = 32;
/// The players, and those who are away and may return.
pub const MOST_SEATS: usize = 2 * MOST_PLAYERS;
pub const TICKS_A_SNAPSHOT: u32 = 2;
/// How many places the leaderboard has for anyone. Players are listed below those too.
pub const LEADERS: usize = 5;

/// In bytes, on any channel.
pub const LARGEST_PACKET: usize = 16 << 10;
/// From one peer on one channel.
pub const PACKET_RATE: RateLimit = RateLimit::new(60.0, 300.0);
pub const CHAT_RATE: RateLimit = RateLimit::new(1.0, 5.0);
/// In characters.
pub const LONGEST_CHAT: usize = 160;
/// In one snapshot: more than the whole arena holds.
pub const MOST_ENTITIES: usize = 512;
/// In bytes. With its headers, a chunk fits one datagram.
pub const CHUNK_BYTES: usize = 1024;
pub const MOST_CHUNKS: usize = 16;

pub const CHECKPOINT_EVERY: f64 = 5.0;
/// How many peers get checkpoints.
pub const SUCCESSORS: usize = 2;
/// After this long without a word, a guest looks for another host, and a host parks a guest's planet.
pub const SILENCE: f64 = 5.0;
/// A guest vouches for a host that it heard this recently.
pub const VOUCH_FOR: f64 = 2.0;
pub const ASK_EVERY: f64 = 0.5;
/// How long a peer has to answer before it is taken to be gone.
pub const ANSWER_WITHIN: f64 = 1.2;
/// How long an answer or a claim holds.
pub const ANSWER_HOLDS: f64 = 3.0;
/// How long each peer that is ahead in line gets to take over.
pub const PATIENCE: f64 = 3.0;
/// How often a claim or a request to join is repeated.
pub const REPEAT_EVERY: f64 = 1.0;
/// How long a peer is ignored after it claimed to host and sent no snapshot.
pub const DISTRUST: f64 = 10.0;
/// For how long after it has taken over, or heard of another host, a host takes players' word for their planets.
pub const MERGING: f64 = 60.0;
/// A player's lines of chat that have not come back yet.
pub const MOST_UNHEARD_LINES: usize = 5;
/// How many lines are kept for players who have missed them.
pub const RECENT_LINES: usize = 30;
/// How many are known again, and not shown twice.
pub const REMEMBERED_LINES: usize = 1000;
/// How long the planet of a player who is away is kept.
pub const SEAT_KEPT: f64 = 300.0;
