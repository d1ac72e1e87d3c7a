//! Turns the mouse, a finger and the keys into steering.

use glam::Vec2;
use web_sys::PointerEvent;

use crate::canvas::pointer_position;

/// How far from the player the pointer gives full thrust, in CSS pixels.
const FULL_THRUST_DISTANCE: f32 = 70.0;
/// The same for a finger, from its stick's base.
pub const STICK_REACH: f32 = 44.0;

/// Keys go by their place on the keyboard, so that the WASD cluster works in any layout.
const DIRECTIONS: [([&str; 2], Vec2); 4] = [
    (["ArrowLeft", "KeyA"], Vec2::NEG_X),
    (["ArrowRight", "KeyD"], Vec2::X),
    (["ArrowUp", "KeyW"], Vec2::NEG_Y),
    (["ArrowDown", "KeyS"], Vec2::Y),
];

/// A finger steers by how far it is from where it came down, so it need not cover the player.
#[derive(Clone, Copy)]
pub struct Stick {
    finger: i32,
    pub base: Vec2,
    pub tip: Vec2,
}

/// Places are in CSS pixels from the top left corner.
#[derive(Default)]
pub struct Controls {
    mouse: Option<Vec2>,
    stick: Option<Stick>,
    held: [bool; DIRECTIONS.len()],
}

impl Controls {
    pub fn point(&mut self, event: &PointerEvent) {
        match event.pointer_type().as_str() {
            "touch" => self.touch(event.pointer_id(), pointer_position(event)),
            _ => self.mouse = Some(pointer_position(event)),
        }
    }

    /// The first finger steers. The stick's base is dragged along, so that turning back is always a short move.
    fn touch(&mut self, finger: i32, place: Vec2) {
        let stick = self.stick.get_or_insert(Stick { finger, base: place, tip: place });
        if stick.finger == finger {
            (stick.base, stick.tip) = (place + (stick.base - place).clamp_length_max(STICK_REACH), place);
        }
    }

    pub fn lift(&mut self, pointer: i32) {
        self.mouse = None;
        self.stick.take_if(|stick| stick.finger == pointer);
    }

    /// Returns whether the key is one that steers.
    pub fn set_key(&mut self, code: &str, down: bool) -> bool {
        let Some(index) = DIRECTIONS.iter().position(|(codes, _)| codes.contains(&code)) else { return false };
        self.held[index] = down;
        // A resting mouse would otherwise take over each time the keys are let go.
        self.mouse.take_if(|_| down);
        true
    }

    pub fn stick(&self) -> Option<Stick> {
        self.stick
    }

    /// `player` is a place on the screen. The result is never longer than 1.
    pub fn steering(&self, player: Vec2) -> Vec2 {
        let keys: Vec2 = DIRECTIONS.iter().zip(self.held).filter(|(_, held)| *held).map(|((_, way), _)| way).sum();
        let wish = match (self.stick, self.mouse) {
            (Some(stick), _) => (stick.tip - stick.base) / STICK_REACH,
            (_, Some(mouse)) if keys == Vec2::ZERO => (mouse - player) / FULL_THRUST_DISTANCE,
            _ => keys,
        };
        wish.clamp_length_max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thrust_grows_with_the_distance_to_the_pointer() {
        let thrust = |x| Controls { mouse: Some(Vec2::new(x, 0.0)), ..Controls::default() }.steering(Vec2::ZERO);
        assert_eq!(thrust(FULL_THRUST_DISTANCE / 2.0), Vec2::new(0.5, 0.0));
        assert_eq!(thrust(-512.0), Vec2::NEG_X);
    }

    #[test]
    fn keys_take_over_from_a_resting_mouse() {
        let mut controls = Controls { mouse: Some(Vec2::splat(500.0)), ..Controls::default() };
        controls.set_key("KeyW", true);
        assert_eq!(controls.steering(Vec2::ZERO), Vec2::NEG_Y);
        controls.set_key("KeyW", false);
        assert_eq!(controls.steering(Vec2::ZERO), Vec2::ZERO);
    }

    #[test]
    fn a_finger_turns_back_in_a_short_move_and_a_second_one_is_ignored() {
        let mut controls = Controls::default();
        [0.0, 300.0, 300.0 - 2.0 * STICK_REACH].into_iter().for_each(|x| controls.touch(1, Vec2::new(x, 0.0)));
        controls.touch(2, Vec2::splat(500.0));
        controls.lift(2);
        assert!(controls.steering(Vec2::ZERO).abs_diff_eq(Vec2::NEG_X, 1e-3));
        controls.lift(1);
        assert_eq!(controls.steering(Vec2::ZERO), Vec2::ZERO);
    }
}
