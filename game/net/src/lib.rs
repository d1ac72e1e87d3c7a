//! The parts that the games' netcode shares.
//!
//! Nothing here does I/O or reads a clock: `now` is always seconds since any fixed moment, and never goes back.

pub mod codec;
pub mod delta;
mod fixed_step;
mod grid;
pub mod lossy;
mod random;
mod rate_limit;
mod refusal;
mod room_code;
pub mod text;
mod timeline;

pub use fixed_step::FixedStep;
pub use grid::Grid;
pub use random::Random;
pub use rate_limit::RateLimit;
pub use refusal::{HEARTBEAT, Refusal};
pub use room_code::{BadRoomCode, RoomCode};
pub use timeline::Timeline;
