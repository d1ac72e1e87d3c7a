//! One step of Rapier.
//!
//! Its world is built afresh for each step, so that nothing of the engine's carries over: no contact cache, no tree
//! and no handles. A snapshot is then 16 bytes a body, which is what lets a whole state cross the network every few
//! seconds, and restoring one cannot leave anything behind.

use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use super::terrain::{Terrain, wrap};
use crate::{Vec2, tuning::*};

/// Rapier scales its tolerances by this. With it, things touch when they are 0.2 apart.
const UNITS_A_METRE: f32 = 10.0;
const FRICTION: f32 = 0.05;
/// The ground's mark among the colliders. A ball's is its index.
const GROUND: u128 = u128::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
}

pub struct Ball {
    pub body: Body,
    pub radius: f32,
    pub mass: f32,
    pub bounce: f32,
    /// An acceleration, besides gravity.
    pub thrust: Vec2,
}

/// Balls by their index, the lower first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Ground(usize),
    Balls(usize, usize),
}

/// Moves the balls, and says what was touching as the step began.
pub fn step(terrain: &Terrain, balls: &mut [Ball]) -> Vec<Touch> {
    if balls.is_empty() {
        return Vec::new();
    }
    let mut world = empty_world(balls.len());
    unroll(balls);
    let handles: Vec<_> = (0..).zip(&*balls).map(|(index, ball)| insert(&mut world, index, ball)).collect();
    for column in columns_within_reach(terrain, balls) {
        let ground = ColliderBuilder::segment(terrain.corner(column), terrain.corner(column + 1));
        world.insert_collider(ground.friction(FRICTION).user_data(GROUND), None);
    }
    world.step();
    for (ball, handle) in balls.iter_mut().zip(handles) {
        let (position, velocity) = (world.bodies[handle].translation(), world.bodies[handle].linvel());
        ball.body = Body { position: position.with_x(wrap(position.x)), velocity };
    }
    touches(&world)
}

fn empty_world(balls: usize) -> PhysicsWorld {
    PhysicsWorld {
        gravity: Vec2::new(0.0, -GRAVITY),
        integration_parameters: IntegrationParameters {
            dt: STEP_SECONDS,
            length_unit: UNITS_A_METRE,
            normalized_max_linear_velocity: TOP_SPEED / UNITS_A_METRE,
            // More substeps are for stacks and joints, and there are none.
            num_solver_iterations: 1,
            ..IntegrationParameters::default()
        },
        bodies: RigidBodySet::with_capacity(balls),
        colliders: ColliderSet::with_capacity(2 * balls),
        ..PhysicsWorld::default()
    }
}

/// Rapier's plane does not wrap, so the world is cut open where the gap between two balls is widest.
fn unroll(balls: &mut [Ball]) {
    let mut places: Vec<f32> = balls.iter().map(|ball| ball.body.position.x).collect();
    places.sort_by(f32::total_cmp);
    places.insert(0, places[places.len() - 1] - WORLD_SIZE);
    let widest = places.windows(2).max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
    let cut = widest.map_or(0.0, |gap| gap[1]);
    for ball in balls.iter_mut().filter(|ball| ball.body.position.x < cut) {
        ball.body.position.x += WORLD_SIZE;
    }
}

fn insert(world: &mut PhysicsWorld, index: u128, ball: &Ball) -> RigidBodyHandle {
    let Body { position, velocity } = ball.body;
    let mut body = RigidBodyBuilder::dynamic().translation(position).linvel(velocity).lock_rotations().build();
    body.add_force(ball.thrust * ball.mass, false);
    let shape = ColliderBuilder::ball(ball.radius).mass(ball.mass).friction(FRICTION).user_data(index);
    world.insert(body, shape.restitution(ball.bounce).restitution_combine_rule(CoefficientCombineRule::Max)).0
}

fn columns_within_reach(terrain: &Terrain, balls: &[Ball]) -> Vec<i32> {
    let near = |ball: &Ball| {
        let (at, reach) = (ball.body.position, ball.radius + ball.body.velocity.length() * STEP_SECONDS + 1.0);
        (Terrain::column_at(at.x - reach)..=Terrain::column_at(at.x + reach))
            .filter(move |&column| at.y - reach < terrain.corner(column).y.max(terrain.corner(column + 1).y))
    };
    let mut columns: Vec<_> = balls.iter().flat_map(near).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

fn touches(world: &PhysicsWorld) -> Vec<Touch> {
    let touch = |pair: &ContactPair| {
        let [one, other] = [pair.collider1, pair.collider2].map(|collider| world.colliders[collider].user_data);
        match (one.min(other), one.max(other)) {
            (ball, GROUND) => Touch::Ground(ball as usize),
            (low, high) => Touch::Balls(low as usize, high as usize),
        }
    };
    let mut touches: Vec<_> = world.contact_pairs().filter(|pair| pair.has_any_active_contact()).map(touch).collect();
    touches.sort_unstable();
    touches.dedup();
    touches
}
