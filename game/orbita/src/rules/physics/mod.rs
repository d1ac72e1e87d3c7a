//! Every rule of movement. The host, each player's prediction and the dotted trajectory all run this same code.

mod collision;
mod gravity;
mod motion;
mod trajectory;

pub use collision::{Damage, collide};
pub use gravity::{Source, SourceKind, pull};
pub use motion::Steering;
pub use trajectory::{Waypoint, trajectory};
