//! Prints, as JSON, what a native server sends to one who watches. Tests and benchmarks play it to the wasm client.

use std::process::ExitCode;

use lander::{
    Deed, Step, Vec2, World,
    protocol::{State, ToClient},
    rehearsal::Rehearsal,
    tuning::*,
    world::{Body, Calibre, FlashKind, Phase, Rocket},
};
use netcode::{Random, codec, lossy::Conditions};

const BATTLE_STEPS: Step = 10_000;
const LINK: Conditions = Conditions { loss: 0.0, delay: 0.05, jitter: 0.05 };

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("battle") => battle(),
        Some("crowd") => crowd(),
        _ => {
            eprintln!("usage: lander-recording battle|crowd");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

/// Six pilots' match, with the checksum of each settled step and all that collided.
fn battle() {
    let mut rehearsal = Rehearsal::new(1);
    let [watcher, pilots @ ..] = [(); 7].map(|()| rehearsal.join(LINK));
    let (mut checksums, mut collisions) = (Vec::new(), Vec::new());
    while checksums.len() <= (BATTLE_STEPS + SECOND) as usize {
        for pilot in pilots {
            rehearsal.fly(pilot);
            if rehearsal.random.chance(0.02) {
                rehearsal.fumble(pilot);
            }
        }
        rehearsal.frame();
        let settled = rehearsal.server.history().oldest();
        if settled.step as usize == checksums.len() {
            checksums.push(settled.checksum());
            let is_collision = |kind: &FlashKind| !matches!(kind, FlashKind::Launch(_));
            let new = settled.flashes.iter().filter(|flash| flash.step + 1 == settled.step);
            collisions.extend(new.map(|flash| flash.kind).filter(is_collision).map(|kind| format!("{kind:?}")));
        }
    }
    // Whole states would put right a client that had gone wrong.
    let heard = rehearsal.guests[watcher].heard.iter();
    let heard = heard.filter(|(_, frame)| !matches!(ToClient::decode(frame), Some(ToClient::State(_))));
    let frames: Vec<_> = heard.map(|(now, frame)| format!("[{now},{frame:?}]")).collect();
    println!(r#"{{"frames":[{}],"checksums":{checksums:?},"collisions":{collisions:?}}}"#, frames.join(","));
}

/// A welcome to a full room, in which each pilot has as many rockets out as the rules allow, a third on the ground.
fn crowd() {
    let (mut world, mut random) = (World::new(1), Random::new(1));
    for player in 1..=MOST_PILOTS as u32 {
        world.apply(player, &Deed::Join(format!("Pilot {player}")));
        world.apply(player, &Deed::Ready(true));
    }
    while world.phase != Phase::Flight {
        world.advance([]);
    }
    for (owner, calibre) in (1..=MOST_PILOTS as u32).flat_map(|owner| Calibre::ALL.map(|calibre| (owner, calibre))) {
        for _ in 0..(calibre.full_store() + ROCKET_LIFE - 1) / calibre.weapon().refill {
            let x = random.within(0.0..WORLD_SIZE);
            let height = if world.rockets.len().is_multiple_of(3) { 8.0 } else { random.within(10.0..150.0) };
            let position = Vec2::new(x, world.terrain.height_at(x) + height);
            let body = Body { position, velocity: Vec2::new(random.within(-80.0..80.0), -40.0) };
            world.rockets.push(Rocket { body, calibre, owner, steps_left: ROCKET_LIFE });
        }
    }
    let state = State { world, actions: Vec::new(), seen: Vec::new() };
    println!("{:?}", codec::encode(&ToClient::Welcome(1, state.into())));
}
