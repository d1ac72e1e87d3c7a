//! The rules that take minutes, or a look inside the world. The rest are tested over sockets, in `game/rooms`.

use glam::{Vec2, vec2};
use netcode::{Random, Refusal, codec::encode};
use plankton_room::{Blob, Pellets, Room, UnreadableSave, World, tuning::*};
use plankton_schema::{BlobId, Request, TICK, Token, WORLD, movement::*};

const MIDDLE: Vec2 = Vec2::splat(1500.0);
const ADA: BlobId = 20;

/// A room where client 1 plays Ada, with token 1.
fn room_with_ada() -> Room {
    let mut room = Room::new(0.0, World::new(1));
    room.connect(0.0, 1, Token(1));
    room.receive(0.0, 1, &encode(&Request::Play { name: "Ada".into() }));
    room
}

fn resumes(room: &mut Room, now: f64) -> bool {
    room.connect(now, 2, Token(2));
    room.receive(now, 2, &encode(&Request::Resume(Token(1))));
    room.outbox().all(|(_, frame)| frame != Err(Refusal::NOTHING_TO_RESUME))
}

/// A world with only Ada, at the middle, and the heaviest grazer, `offset` from her.
fn ada_and_medusa(offset: Vec2) -> World {
    let mut world = room_with_ada().world;
    world.blobs.retain(|blob| blob.id >= 19);
    world.pellets = Pellets::new(Vec::new());
    (world.blob_mut(ADA).position, world.blob_mut(19).position) = (MIDDLE, MIDDLE + offset);
    world
}

#[test]
fn a_blob_waits_for_its_player_only_so_long() {
    for (wait, is_there) in [(GRACE - 1.0, true), (GRACE + 1.0, false)] {
        let mut room = room_with_ada();
        room.disconnect(0.0, 1);
        let mut woken = Room::wake(0.0, &room.save(1.0), wait - 1.0).unwrap();
        room.advance(wait);
        assert_eq!([resumes(&mut room, wait), resumes(&mut woken, 0.0)], [is_there; 2]);
        assert_eq!(room.world.blobs.len(), 20 + usize::from(is_there));
    }
}

#[test]
fn a_player_whom_the_server_cut_off_has_longer() {
    let save = room_with_ada().save(0.0);
    let resumes_after = |slept| resumes(&mut Room::wake(0.0, &save, slept).unwrap(), 0.0);
    assert_eq!([RESTART_GRACE - 1.0, RESTART_GRACE + 1.0].map(resumes_after), [true, false]);
}

#[test]
fn that_time_holds_whoever_wakes_the_room_and_if_it_sleeps_again() {
    for (wait, is_there) in [(RESTART_GRACE - 1.0, true), (RESTART_GRACE + 1.0, false)] {
        let mut room = Room::wake(0.0, &room_with_ada().save(0.0), 10.0).unwrap();
        let mut woken_again = Room::wake(0.0, &room.save(50.0), wait - 60.0).unwrap();
        room.advance(wait - 10.0);
        assert_eq!([resumes(&mut room, wait - 10.0), resumes(&mut woken_again, 0.0)], [is_there; 2]);
    }
}

#[test]
fn waking_restores_the_world_but_not_where_grazers_were_wandering() {
    let mut room = Room::new(0.0, World::new(1));
    (0..400).for_each(|_| drop(room.world.step()));
    let woken = Room::wake(0.0, &room.save(0.0), 1e6).unwrap();
    let bodies = |world: &World| Vec::from_iter(world.blobs.iter().map(|blob| (blob.id, blob.position, blob.mass)));
    assert_eq!((woken.world.tick, bodies(&woken.world)), (400, bodies(&room.world)));
    assert_eq!(woken.world.pellets.spots(), room.world.pellets.spots());
    assert!(room.world.blobs.iter().any(|blob| blob.wandering_to.is_some()));
    assert!(woken.world.blobs.iter().all(|blob| blob.wandering_to.is_none()));
}

#[test]
fn a_damaged_save_is_refused_or_runs() {
    let (save, mut random) = (room_with_ada().save(0.0), Random::new(1));
    assert_eq!(Room::wake(0.0, &[9], 0.0).err(), Some(UnreadableSave::Newer { format: 9 }));
    let runs = (0..500).filter(|_| {
        // The blobs are at the end.
        let (mut damaged, place) = (save.clone(), save.len() - 1 - random.below(600) as usize);
        damaged[place] = random.bits() as u8;
        let Ok(mut room) = Room::wake(0.0, &damaged, 0.0) else { return false };
        resumes(&mut room, 0.0);
        room.advance(1.0);
        true
    });
    assert!((50..450).contains(&runs.count()));
}

#[test]
fn growing_slows_a_blob_and_mass_decays_toward_the_first() {
    let mut world = ada_and_medusa(Vec2::ZERO);
    world.blobs.remove(0);
    world.blob_mut(ADA).mass = 512.0;
    assert!((speed(512.0) / speed(FIRST_MASS) - 0.5).abs() < 0.001);
    (0..ticks(60.0)).for_each(|_| drop(world.step()));
    assert!((350.0..370.0).contains(&world.blob(ADA).mass));
    (0..ticks(3600.0)).for_each(|_| drop(world.step()));
    assert_eq!(world.blob(ADA).mass.round(), FIRST_MASS);
}

#[test]
fn a_grazer_spares_the_shielded_and_the_reconnecting() {
    let survives = |shield_ticks, is_away| {
        let mut world = ada_and_medusa(Vec2::ZERO);
        (world.blob_mut(ADA).shield_ticks, world.blob_mut(ADA).is_away) = (shield_ticks, is_away);
        world.step().is_empty()
    };
    assert_eq!([survives(9, false), survives(0, true), survives(0, false)], [true, true, false]);
}

#[test]
fn a_grazer_acts_the_same_whatever_is_far_away() {
    let path = |distance: f32, has_ada: bool| {
        let mut world = ada_and_medusa(vec2(distance, 0.0));
        world.blob_mut(ADA).shield_ticks = 0;
        world.blobs.truncate(1 + usize::from(has_ada));
        (0..10).for_each(|_| drop(world.step()));
        world.blob(19).position
    };
    assert_eq!(path(300.0, true), path(300.0, false));
    assert_ne!(path(120.0, true), path(120.0, false));
}

#[test]
fn grazers_stay_spread_out() {
    let mut world = World::new(1);
    let huddled = (0..120).map(|_| {
        (0..ticks(5.0)).for_each(|_| drop(world.step()));
        let touches = |a: &Blob, b: &Blob| a.id != b.id && a.position.distance(b.position) < a.radius() + b.radius();
        world.blobs.iter().filter(|a| world.blobs.iter().any(|b| touches(a, b))).count()
    });
    let share = huddled.sum::<usize>() as f32 / (120.0 * 20.0);
    assert!(share < 0.02, "{share}");
}

#[test]
fn grazers_decide_on_staggered_ticks() {
    let mut world = World::new(1);
    for decided in [4, 8, 12, 16, 20] {
        world.step();
        assert_eq!(world.blobs.iter().filter(|blob| blob.steering != Steering::STILL).count(), decided);
    }
}

#[test]
fn a_player_who_forages_hunts_and_flees_tops_the_grazers_within_minutes() {
    let mut world = room_with_ada().world;
    let top = (0..ticks(600.0)).position(|_| {
        let ada = world.blob(ADA);
        let gap = |point: &Vec2| point.distance(ada.position) as u32;
        let near = world.blobs.iter().filter(|it| it.is_alive() && gap(&it.position) < 200);
        let threat = near.clone().find(|it| it.mass > ada.mass * 1.25).map(|it| ada.position - it.position);
        let prey = near.filter(|it| it.mass * 1.25 < ada.mass).map(|it| it.position);
        let food = prey.chain(world.pellets.spots().iter().map(|spot| spot.point())).min_by_key(gap).unwrap();
        world.blob_mut(ADA).steering = Steering::clamped(threat.unwrap_or(food - ada.position)).unwrap();
        world.step();
        assert!(world.blobs.iter().all(|it| it.position.min_element() > 0.0 && it.position.max_element() < WORLD));
        world.blobs.iter().all(|it| it.mass <= world.blob(ADA).mass)
    });
    let seconds = top.unwrap() as f64 * TICK;
    assert!((30.0..240.0).contains(&seconds), "{seconds} s");
}
