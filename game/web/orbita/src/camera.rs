use glam::Vec2;
use orbita::rules::{Body, view};
use orbita::tuning::START_MASS;

/// How quickly the camera catches up with a meal, and with a change of velocity, per second.
const GROWTH_EASING: f32 = 7.0;
const SPEED_EASING: f32 = 2.2;

/// Follows the player. It draws back as they grow and as they gain speed, and looks ahead of them.
pub struct Camera {
    /// The player's planet as it is drawn, whose mass and velocity trail the true ones.
    pub subject: Body,
    /// The screen's size, in CSS pixels.
    pub size: Vec2,
    /// How far an impact has thrown the picture, in world units.
    pub jolt: Vec2,
}

impl Camera {
    pub fn new(size: Vec2) -> Self {
        Self { subject: Body::at_rest(Vec2::ZERO, START_MASS), size, jolt: Vec2::ZERO }
    }

    pub fn follow(&mut self, planet: Body, seconds: f32) {
        let share = |easing: f32| 1.0 - (-easing * seconds).exp();
        let mass = self.subject.mass + (planet.mass - self.subject.mass) * share(GROWTH_EASING);
        let velocity = self.subject.velocity.lerp(planet.velocity, share(SPEED_EASING));
        self.subject = Body { mass, velocity, ..planet };
    }

    pub fn centre(&self) -> Vec2 {
        view::centre(&self.subject) + self.jolt
    }

    pub fn aspect(&self) -> f32 {
        self.size.x / self.size.y
    }

    /// CSS pixels to a world unit.
    pub fn zoom(&self) -> f32 {
        (self.size / 2.0 / view::reach(&self.subject, self.aspect())).max_element()
    }

    /// Half of the view's width and height, in world units.
    pub fn reach(&self) -> Vec2 {
        self.size / 2.0 / self.zoom()
    }

    pub fn on_screen(&self, position: Vec2) -> Vec2 {
        self.size / 2.0 + (position - self.centre()) * self.zoom()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_widens_with_size_and_with_speed_and_runs_ahead() {
        let settled = |mass, speed| {
            let mut camera = Camera::new(Vec2::new(800.0, 600.0));
            camera.follow(Body { velocity: Vec2::X * speed, ..Body::at_rest(Vec2::ZERO, mass) }, 10.0);
            camera
        };
        let (small, heavy, fast) = (settled(20.0, 0.0), settled(400.0, 0.0), settled(20.0, 800.0));
        assert!(heavy.zoom() < small.zoom() * 0.7 && fast.zoom() < small.zoom() * 0.8);
        assert!(small.on_screen(Vec2::ZERO).x == 400.0 && fast.on_screen(Vec2::ZERO).x < 350.0);
    }
}
