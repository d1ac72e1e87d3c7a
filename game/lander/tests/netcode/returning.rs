use lander::{Client, World, world::Pilot};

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
    let guest = rehearsal.join(FAR);
    rehearsal.guests[guest].client = Client::new("Ada", ticket);
    rehearsal.run(SECOND);
    assert!(is_in_step(rehearsal, guest) && is_in_step(rehearsal, 1));
    world(rehearsal).pilot(rehearsal.guests[guest].client.player().unwrap()).unwrap().clone()
}

#[test]
fn a_pilot_whose_line_broke_comes_back_to_the_match_with_its_score() {
    for has_server_noticed in [true, false] {
        let (mut rehearsal, score) = a_match_under_way();
        rehearsal.guests[0].up.set_cut(true);
        if has_server_noticed {
            rehearsal.leave(0);
            rehearsal.run(SECOND);
        }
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
