use lander::{
    World,
    protocol::SEAT_KEPT,
    tuning::{MOST_PILOTS, PATIENCE},
    world::Pilot,
};
use netcode::Random;

use crate::*;

/// Two pilots, of whom guest 0 has landed once.
fn a_match_under_way() -> (Rehearsal, u16) {
    let mut rehearsal = flight(1, &[FAR; 2]);
    while rehearsal.server.history().oldest().round < 2 {
        rehearsal.fly(0);
        rehearsal.frame();
    }
    let score = world(&rehearsal).pilots[0].score;
    assert!(score > 0);
    (rehearsal, score)
}

fn world(rehearsal: &Rehearsal) -> &World {
    rehearsal.server.history().newest()
}

/// A guest's ticket is its index.
fn arrive(rehearsal: &mut Rehearsal, ticket: u64) -> Pilot {
    let guest = rehearsal.join_with(FAR, "Ada", ticket);
    rehearsal.run(SECOND);
    assert!(is_in_step(rehearsal, guest) && is_in_step(rehearsal, 1));
    world(rehearsal).pilot(rehearsal.guests[guest].client.player().unwrap()).unwrap().clone()
}

#[test]
fn a_pilot_whose_line_broke_comes_back_to_the_match_with_its_score() {
    for has_server_noticed in [true, false] {
        let (mut rehearsal, score) = a_match_under_way();
        rehearsal.lose(0, has_server_noticed);
        rehearsal.run(SECOND);
        let pilot = arrive(&mut rehearsal, 0);
        assert_eq!((pilot.score, pilot.is_ready, world(&rehearsal).pilots.len()), (score, true, 2));
        assert_ne!(world(&rehearsal).phase, Phase::Lobby);
    }
}

#[test]
fn a_stranger_does_not_get_a_leavers_score() {
    let (mut rehearsal, _) = a_match_under_way();
    rehearsal.leave(0);
    assert_eq!(arrive(&mut rehearsal, 77).score, 0);
}

#[test]
fn a_lone_pilots_match_waits_a_minute_for_them() {
    let mut rehearsal = flight(1, &[FAR]);
    rehearsal.lose(0, true);
    rehearsal.frame();
    let before = world(&rehearsal).clone();
    rehearsal.run(SEAT_KEPT - 2);
    assert!(rehearsal.server.awaits_anyone());
    assert_eq!((&world(&rehearsal).pilots, world(&rehearsal).timer), (&before.pilots, before.timer));
    rehearsal.run(3);
    assert!(!rehearsal.server.awaits_anyone() && world(&rehearsal).pilots.is_empty());
}

#[test]
fn a_pilot_who_closed_the_tab_holds_up_one_round_for_a_short_while_and_keeps_their_score() {
    let (mut rehearsal, score) = a_match_under_way();
    rehearsal.lose(0, true);
    let lost_at = world(&rehearsal).step;
    while world(&rehearsal).phase != Phase::Results {
        rehearsal.act(1, Deed::Throttle(0));
        rehearsal.run(10);
    }
    assert!((PATIENCE..PATIENCE + SECOND).contains(&(world(&rehearsal).step - lost_at)));
    while world(&rehearsal).phase != Phase::Flight {
        rehearsal.frame();
    }
    assert!(world(&rehearsal).pilots[0].lander.is_none() && !world(&rehearsal).is_contested);
    let pilot = arrive(&mut rehearsal, 0);
    assert_eq!((pilot.score, pilot.is_ready), (score, true));
}

#[test]
fn in_a_full_lobby_a_newcomer_gets_the_place_of_one_who_is_away() {
    let mut rehearsal = Rehearsal::new(1);
    (0..MOST_PILOTS).for_each(|_| _ = rehearsal.join(FAR));
    rehearsal.run(SECOND);
    rehearsal.lose(0, true);
    assert_eq!(arrive(&mut rehearsal, 77).name, "Ada");
    assert_eq!(world(&rehearsal).people().count(), MOST_PILOTS);
}

#[test]
fn ready_holds_on_a_line_that_is_too_slow_for_any_action() {
    let mut rehearsal = Rehearsal::new(1);
    let [slow, _] = [Conditions { delay: 0.8, ..FAR }, FAR].map(|line| rehearsal.join(line));
    rehearsal.run(4 * SECOND);
    rehearsal.guests[slow].client.set_ready(true);
    for _ in 0..6 * SECOND {
        rehearsal.frame();
        assert!(rehearsal.guests[slow].client.is_ready());
    }
    assert!(world(&rehearsal).pilots.iter().any(|pilot| pilot.is_ready));
}

/// Pilots sleep, reload, lose their lines and join late, at any step of a round's first seconds.
#[test]
fn after_any_schedule_the_match_goes_on_and_every_pilot_has_their_lander_and_score() {
    const NEAR: Conditions = Conditions { loss: 0.0, delay: 0.02, jitter: 0.01 };
    for seed in 0..1000 {
        let (mut random, mut rehearsal) = (Random::new(seed), Rehearsal::new(seed));
        // By ticket: the guest that holds it now.
        let mut guests = Vec::from_iter((0..=random.below(3)).map(|_| rehearsal.join(NEAR)));
        while world(&rehearsal).phase == Phase::Lobby {
            rehearsal.run(4);
            guests.iter().for_each(|&guest| rehearsal.guests[guest].client.set_ready(true));
        }
        let own = |rehearsal: &Rehearsal, guest: usize| {
            let pilot = world(rehearsal).pilot(rehearsal.guests[guest].client.player()?)?;
            Some((pilot.colour, pilot.name.clone(), pilot.score, pilot.lander.clone().map(|it| (it.health, it.fate))))
        };
        let before = Vec::from_iter(guests.iter().map(|&guest| own(&rehearsal, guest)));
        for _ in 0..3 {
            let (ticket, kind) = (random.below(guests.len() as u32) as usize, random.below(4));
            match kind {
                0 => drop(rehearsal.join(NEAR)),
                1 => rehearsal.guests[guests[ticket]].is_hidden = true,
                _ => rehearsal.lose(guests[ticket], kind == 2),
            }
            rehearsal.run(random.below(SECOND));
            rehearsal.guests[guests[ticket]].is_hidden = kind > 1;
            if kind > 1 {
                guests[ticket] = rehearsal.join_with(NEAR, "Back", ticket as u64);
            }
            rehearsal.run(8);
        }
        assert_eq!(Vec::from_iter(guests.iter().map(|&guest| own(&rehearsal, guest))), before, "seed {seed}");
        assert!(before.iter().all(|it| it.as_ref().is_some_and(|it| it.3.is_some())), "seed {seed}");
        assert!(world(&rehearsal).round == 1 && world(&rehearsal).phase != Phase::Lobby, "seed {seed}");
    }
}
