use lander::{protocol::*, tuning::*};
use netcode::codec;

use crate::*;

/// Runs until the server is `early` steps short of sending a state.
fn run_to_state(rehearsal: &mut Rehearsal, early: u32) {
    rehearsal.run(STATE_EVERY - early - rehearsal.server.history().newest().step % STATE_EVERY);
}

/// Tells guest 0 of an action that the server never saw.
fn mislead(rehearsal: &mut Rehearsal) {
    let client = &mut rehearsal.guests[0].client;
    let action =
        lander::Action { step: client.history().newest().step, player: 2, sequence: 999, deed: Deed::Throttle(5) };
    client.receive(0.0, &codec::encode(&ToClient::Act(action)));
}

#[test]
fn a_state_changes_nothing_for_a_client_that_is_in_step() {
    let mut rehearsal = flight(1, &[FAR; 2]);
    run_to_state(&mut rehearsal, 0);
    rehearsal.run(2);
    rehearsal.act(0, Deed::Throttle(5));
    let mut undisturbed = rehearsal.guests[0].client.history().clone();
    rehearsal.run(8);
    let guest = &rehearsal.guests[0];
    assert!(guest.heard.iter().any(|(_, frame)| matches!(ToClient::decode(frame), Some(ToClient::State(_)))));
    undisturbed.run_to(guest.client.history().newest().step);
    assert_eq!(guest.client.history().newest(), undisturbed.newest());
    assert_eq!((guest.client.states_dropped, guest.client.corrections), (0, 0));
}

#[test]
fn a_state_mends_a_client_and_keeps_its_later_actions() {
    let mut rehearsal = flight(1, &[FAR; 2]);
    mislead(&mut rehearsal);
    run_to_state(&mut rehearsal, 0);
    assert!(!is_in_step(&rehearsal, 0));
    rehearsal.run(3);
    rehearsal.act(0, Deed::Throttle(6));
    rehearsal.run(6);
    let client = &rehearsal.guests[0].client;
    assert_eq!([1, 2].map(|player| throttle(client.history().newest(), player)), [6, HOVER_THROTTLE]);
    assert_eq!(client.corrections, 1);
    rehearsal.run(SECOND);
    assert!(is_in_step(&rehearsal, 0));
}

#[test]
fn a_state_that_lacks_the_clients_own_action_is_dropped_and_the_next_is_taken() {
    let mut rehearsal = flight(1, &[FAR; 2]);
    mislead(&mut rehearsal);
    run_to_state(&mut rehearsal, 3);
    rehearsal.act(0, Deed::Throttle(5));
    for _ in 0..SECOND {
        rehearsal.frame();
        assert_eq!(throttle(rehearsal.guests[0].client.history().newest(), 1), 5);
    }
    assert!(rehearsal.guests[0].client.states_dropped == 1 && !is_in_step(&rehearsal, 0));
    rehearsal.run(STATE_EVERY);
    assert!(rehearsal.guests[0].client.states_dropped == 1 && is_in_step(&rehearsal, 0));
}

#[test]
fn an_action_from_before_a_mending_state_still_finds_its_place() {
    let mut rehearsal = flight(1, &[FAR; 2]);
    mislead(&mut rehearsal);
    run_to_state(&mut rehearsal, 3);
    rehearsal.act(1, Deed::Throttle(3));
    rehearsal.run(SECOND);
    assert!(is_in_step(&rehearsal, 0));
    assert_eq!(throttle(rehearsal.guests[0].client.history().newest(), 2), 3);
}

#[test]
fn a_refused_action_is_taken_back_and_holds_up_no_state() {
    for stall in [SECOND, 8 * SECOND] {
        let mut rehearsal = flight(1, &[FAR; 2]);
        rehearsal.guests[0].up.set_cut(true);
        rehearsal.act(0, Deed::Throttle(5));
        rehearsal.run(stall);
        rehearsal.guests[0].up.set_cut(false);
        rehearsal.run(SECOND);
        assert_eq!(throttle(rehearsal.guests[0].client.history().newest(), 1), HOVER_THROTTLE);
        assert!(is_in_step(&rehearsal, 0));

        let dropped = rehearsal.guests[0].client.states_dropped;
        mislead(&mut rehearsal);
        rehearsal.run(STATE_EVERY + SECOND);
        assert!(rehearsal.guests[0].client.states_dropped == dropped && is_in_step(&rehearsal, 0));
    }
}

#[test]
fn no_damage_to_a_state_makes_a_client_panic() {
    let mut rehearsal = flight(1, &[FAR; 3]);
    (0..3).for_each(|guest| rehearsal.act(guest, Deed::Fire(lander::world::Calibre::Small)));
    rehearsal.run(10);
    let state = State { world: rehearsal.server.history().newest().clone(), actions: Vec::new(), seen: Vec::new() };
    let (whole, mut taken) = (codec::encode(&ToClient::Welcome(1, state.into())), 0);
    for _ in 0..3000 {
        let (mut frame, mut client) = (whole.clone(), lander::Client::new("", 0));
        for _ in 0..3 {
            frame[rehearsal.random.below(whole.len() as u32) as usize] = rehearsal.random.bits() as u8;
        }
        client.receive(0.0, &frame);
        taken += usize::from(client.player().is_some());
        let mut history = client.history().clone();
        history.run_to(history.newest().step + 3);
    }
    assert!((100..2900).contains(&taken), "{taken}");
}
