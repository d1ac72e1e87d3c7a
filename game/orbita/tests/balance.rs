//! Whole games played by a simple pilot, which keep the tuning honest.

use glam::Vec2;
use orbita::{Level, Outcome, Standing, Steering, World};

const GAMES: u64 = 20;
/// The pilot looks up every this many ticks, which is about a person's reaction time.
const REACTION: usize = 8;
/// The gap at which the pilot sees another planet, in world units: about what a phone shows.
const SIGHT: f32 = 260.0;

/// Points straight at prey in sight or else the nearest dust, and away from threats in proportion to `caution`.
fn pilot(world: &World, caution: f32) -> Steering {
    let player = &world.player;
    let in_sight = |standing| {
        let planets = world.rivals.iter().map(|rival| &rival.planet);
        planets.filter(move |planet| player.sizes_up(planet) == standing && player.gap_to(planet) < SIGHT)
    };
    let toward = |point: Vec2| (point - player.position).normalize_or_zero();
    let nearer = |a: &Vec2, b: &Vec2| a.distance(player.position).total_cmp(&b.distance(player.position));
    let prey = in_sight(Standing::Prey).map(|planet| planet.position).min_by(nearer);
    let meal = prey.or_else(|| world.dust.iter().map(|dust| dust.position).min_by(nearer)).unwrap();
    let danger: Vec2 =
        in_sight(Standing::Threat).map(|planet| toward(planet.position) * (1.0 - player.gap_to(planet) / SIGHT)).sum();
    Steering::new(toward(meal) - danger * caution)
}

/// The length in seconds of each game that was won within three minutes.
fn wins(level: Level, caution: f32) -> Vec<f32> {
    let play = |seed| {
        let mut world = World::new(level, seed);
        while world.outcome.is_none() && world.seconds() < 180.0 {
            let steering = pilot(&world, caution);
            (0..REACTION).for_each(|_| drop(world.step(steering)));
        }
        (world.outcome == Some(Outcome::Won)).then(|| world.seconds())
    };
    (0..GAMES).filter_map(play).collect()
}

#[test]
fn a_careful_pilot_wins_the_first_level_quickly_but_not_at_once() {
    let seconds = wins(Level::FIRST, 4.0);
    assert!(seconds.len() >= 18, "{seconds:?}");
    let mean = seconds.iter().sum::<f32>() / seconds.len() as f32;
    assert!((15.0..45.0).contains(&mean), "{seconds:?}");
}

#[test]
fn the_highest_level_can_be_won_but_only_with_care() {
    let highest = Level::new(u32::MAX);
    let (careful, reckless) = (wins(highest, 4.0).len(), wins(highest, 0.0).len());
    assert!(careful >= 8 && reckless <= 4, "careful {careful}, reckless {reckless} of {GAMES}");
}
