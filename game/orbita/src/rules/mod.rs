//! The rules. A seed and the steering of each tick decide a whole game.

mod body;
mod bot;
mod comet;
pub mod dust;
mod level;
mod meals;
mod planet;
mod population;
pub mod view;
mod world;

pub use body::{Body, Standing, Steering};
pub use comet::Comet;
pub use level::{Level, Progress};
pub use planet::{Life, Planet, PlanetId};
pub use world::World;
