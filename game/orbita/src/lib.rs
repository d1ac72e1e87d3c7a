//! The rules of Órbita: a planet with momentum eats dust, comets and smaller planets until it is big enough.
//!
//! Nothing here does I/O or reads a clock. A level, a seed and the steering of each tick decide a whole game.

mod chance;
mod clock;
mod food;
mod level;
mod planet;
mod rival;
pub mod tuning;
mod world;

pub use clock::Clock;
pub use food::{Comet, Dust};
pub use level::Level;
pub use planet::{Planet, Standing, Steering};
pub use rival::Rival;
pub use world::{Event, Outcome, World};
