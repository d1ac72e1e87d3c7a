//! Turns the pointer and the keys into steering.

use glam::Vec2;
use orbita::Steering;

/// How far from the planet the pointer gives full thrust, in CSS pixels.
const FULL_THRUST_DISTANCE: f32 = 70.0;

/// Keys go by their place on the keyboard, so that the WASD cluster works in any layout.
const DIRECTIONS: [([&str; 2], Vec2); 4] = [
    (["ArrowLeft", "KeyA"], Vec2::NEG_X),
    (["ArrowRight", "KeyD"], Vec2::X),
    (["ArrowUp", "KeyW"], Vec2::NEG_Y),
    (["ArrowDown", "KeyS"], Vec2::Y),
];

#[derive(Default)]
pub struct Controls {
    /// In CSS pixels from the top left corner, while a mouse is over the game or a finger is on it.
    pub pointer: Option<Vec2>,
    held: [bool; DIRECTIONS.len()],
}

impl Controls {
    /// Returns whether the key is one that steers.
    pub fn set_key(&mut self, code: &str, down: bool) -> bool {
        let Some(index) = DIRECTIONS.iter().position(|(codes, _)| codes.contains(&code)) else { return false };
        self.held[index] = down;
        // A resting mouse would otherwise take over each time the keys are let go.
        self.pointer = None;
        true
    }

    /// `planet` is where the player is on the screen.
    pub fn steering(&self, planet: Vec2) -> Steering {
        let keys: Vec2 = DIRECTIONS.iter().zip(self.held).filter(|(_, held)| *held).map(|((_, way), _)| way).sum();
        match self.pointer {
            Some(pointer) if keys == Vec2::ZERO => Steering::new((pointer - planet) / FULL_THRUST_DISTANCE),
            _ => Steering::new(keys),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thrust_grows_with_the_distance_to_the_pointer() {
        let thrust = |x| Controls { pointer: Some(Vec2::new(x, 0.0)), ..Controls::default() }.steering(Vec2::ZERO);
        assert_eq!(thrust(FULL_THRUST_DISTANCE / 2.0).vector(), Vec2::new(0.5, 0.0));
        assert_eq!(thrust(-512.0).vector(), Vec2::NEG_X);
    }

    #[test]
    fn keys_take_over_from_a_resting_mouse() {
        let mut controls = Controls { pointer: Some(Vec2::splat(500.0)), ..Controls::default() };
        controls.set_key("KeyW", true);
        assert_eq!(controls.steering(Vec2::ZERO).vector(), Vec2::NEG_Y);
        controls.set_key("KeyW", false);
        assert_eq!(controls.steering(Vec2::ZERO), Steering::default());
    }
}
