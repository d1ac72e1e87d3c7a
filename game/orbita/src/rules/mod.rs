//! The rules. A seed and the steering of each tick decide a whole game.

mod body;
mod bot;
mod chart;
mod comet;
mod debris;
pub mod dust;
mod level;
mod meals;
mod navigation;
pub mod physics;
mod planet;
mod planet_id;
mod population;
mod shedding;
pub mod view;
mod world;

pub use body::{Body, Standing};
pub use chart::Chart;
pub use comet::Comet;
pub use debris::{Debris, Flight};
pub use level::{Level, Progress};
pub use physics::Steering;
pub use planet::{Eater, Life, Planet};
pub use planet_id::PlanetId;
pub use world::World;
