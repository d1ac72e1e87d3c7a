//! What a grazer wants: to flee, else to hunt, else to feed, else to wander.

use glam::Vec2;
use netcode::Random;
use plankton_schema::{WORLD, is_grazer, movement::Steering};

use crate::{Blob, Pellets, places::random_point, tuning::*};

pub struct Decision {
    pub steering: Steering,
    pub wandering_to: Option<Vec2>,
}

pub fn decide(grazer: &Blob, blobs: &[Blob], pellets: &Pellets, random: &mut Random) -> Decision {
    let here = grazer.position;
    let near = || blobs.iter().filter(|it| it.position.distance(here) < grazer.radius() + it.radius() + WARINESS);
    let heading = |direction: Vec2, pace: f32, wandering_to| Decision {
        steering: Steering::clamped(direction.normalize_or_zero() * pace).unwrap_or_default(),
        wandering_to,
    };
    // Two that raced for the same pellets would swim as one for ever.
    let is_unclaimed = |pellet: &Vec2| {
        !near().any(|it| is_grazer(it.id) && it.is_alive() && it.position.distance(*pellet) < here.distance(*pellet))
    };
    let food = pellets.within(here, FORAGING).map(|(_, point)| point).filter(is_unclaimed);
    if let Some(threat) = nearest(here, near().filter(|it| it.preys_on(grazer)).map(|it| it.position)) {
        heading((here - threat).normalize_or_zero() + away_from_walls(here), FLEEING_PACE, None)
    } else if let Some(prey) = nearest(here, near().filter(|it| grazer.preys_on(it)).map(|it| it.position)) {
        heading(prey - here, HUNTING_PACE, None)
    } else if let Some(pellet) = nearest(here, food) {
        heading(pellet - here, GRAZING_PACE, grazer.wandering_to)
    } else {
        let goal = grazer.wandering_to.filter(|goal| goal.distance(here) > ARRIVAL);
        let goal = goal.unwrap_or_else(|| random_point(random, BIRTH_MARGIN));
        heading(goal - here, GRAZING_PACE, Some(goal))
    }
}

fn nearest(here: Vec2, points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    points.min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)))
}

/// Grows to 1 at a wall, so that a cornered grazer runs along it.
fn away_from_walls(here: Vec2) -> Vec2 {
    (here.clamp(Vec2::splat(WARINESS), Vec2::splat(WORLD - WARINESS)) - here) / WARINESS
}
