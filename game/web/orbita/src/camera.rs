use glam::Vec2;
use orbita::tuning::START_MASS;

/// The side of a square with the area that a starting planet sees, in world units, on a screen of any shape.
const FIRST_VIEW: f32 = 800.0;
/// The view widens with mass to this power, which is slow enough that the planet is seen to grow.
const WIDENING: f32 = 0.16;
/// How quickly the camera catches up with a meal, per second.
const EASING: f32 = 7.0;

/// Keeps the player in the middle of the screen.
pub struct Camera {
    pub centre: Vec2,
    /// The screen's size, in CSS pixels.
    pub size: Vec2,
    /// The player's mass as it is drawn, which swells toward the true one.
    pub mass: f32,
}

impl Camera {
    pub fn new(size: Vec2) -> Self {
        Self { centre: Vec2::ZERO, size, mass: START_MASS }
    }

    pub fn follow(&mut self, centre: Vec2, mass: f32, seconds: f32) {
        self.centre = centre;
        self.mass += (mass - self.mass) * (1.0 - (-EASING * seconds).exp());
    }

    /// CSS pixels to a world unit.
    pub fn zoom(&self) -> f32 {
        self.size.element_product().sqrt() / (FIRST_VIEW * (self.mass / START_MASS).powf(WIDENING))
    }

    /// Half of the view's width and height, in world units.
    pub fn reach(&self) -> Vec2 {
        self.size / 2.0 / self.zoom()
    }

    pub fn sees(&self, position: Vec2, radius: f32) -> bool {
        (position - self.centre).abs().cmplt(self.reach() + radius).all()
    }
}
