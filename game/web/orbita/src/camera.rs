use glam::Vec2;
use orbita::rules::{Body, view};
use orbita::tuning::START_MASS;

/// How quickly the camera catches up with a meal, per second.
const EASING: f32 = 7.0;

/// Keeps the player in the middle of the screen.
pub struct Camera {
    /// The player's planet as it is drawn, which swells toward its true mass.
    pub subject: Body,
    /// The screen's size, in CSS pixels.
    pub size: Vec2,
}

impl Camera {
    pub fn new(size: Vec2) -> Self {
        Self { subject: Body::at_rest(Vec2::ZERO, START_MASS), size }
    }

    pub fn follow(&mut self, planet: Body, seconds: f32) {
        let mass = self.subject.mass + (planet.mass - self.subject.mass) * (1.0 - (-EASING * seconds).exp());
        self.subject = Body { mass, ..planet };
    }

    pub fn centre(&self) -> Vec2 {
        self.subject.position
    }

    pub fn aspect(&self) -> f32 {
        self.size.x / self.size.y
    }

    /// CSS pixels to a world unit.
    pub fn zoom(&self) -> f32 {
        (self.size / 2.0 / view::reach(self.subject.mass, self.aspect())).max_element()
    }

    /// Half of the view's width and height, in world units.
    pub fn reach(&self) -> Vec2 {
        self.size / 2.0 / self.zoom()
    }

    pub fn sees(&self, position: Vec2, radius: f32) -> bool {
        (position - self.centre()).abs().cmplt(self.reach() + radius).all()
    }

    pub fn on_screen(&self, position: Vec2) -> Vec2 {
        self.size / 2.0 + (position - self.centre()) * self.zoom()
    }
}
