//! What a Plankton client knows, and what it makes of that between updates.
//!
//! Nothing here does I/O or reads a clock, and nothing knows the rules of eating: those outcomes only ever arrive.

mod camera;
mod meter;
mod predictor;
mod scene;
mod session;
mod view;

pub use camera::Camera;
pub use predictor::Predictor;
pub use scene::{Figure, Scene};
pub use session::{Happening, Session, Wish};
pub use view::{Meal, Sighting, View};
