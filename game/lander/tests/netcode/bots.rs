use lander::{protocol::ToServer, tuning::*};

use crate::*;

fn lobby(seed: u64, bots: usize) -> Rehearsal {
    let mut rehearsal = Rehearsal::new(seed);
    rehearsal.join(FAR);
    (0..bots).for_each(|_| rehearsal.guests[0].client.send(&ToServer::AddBot));
    rehearsal.run(SECOND);
    rehearsal
}

/// People, and bots.
fn crew(rehearsal: &Rehearsal) -> (usize, usize) {
    let world = rehearsal.server.history().newest();
    (world.people().count(), world.pilots.len() - world.people().count())
}

#[test]
fn bots_fill_the_empty_seats_and_give_them_up_to_people() {
    let mut rehearsal = lobby(1, 20);
    assert_eq!(crew(&rehearsal), (1, 7));
    rehearsal.join(FAR);
    rehearsal.run(SECOND);
    assert_eq!(crew(&rehearsal), (2, 6));
    rehearsal.guests[1].client.send(&ToServer::DropBot);
    rehearsal.run(SECOND);
    assert_eq!(crew(&rehearsal), (2, 5));
}

#[test]
fn bots_start_no_match_and_neither_come_nor_go_during_one() {
    let mut rehearsal = lobby(1, 2);
    rehearsal.run(2 * LOBBY_WAIT);
    assert_eq!(rehearsal.server.history().newest().phase, Phase::Lobby);
    rehearsal.act(0, Deed::Ready(true));
    for wish in [ToServer::AddBot, ToServer::DropBot] {
        rehearsal.run(SECOND);
        rehearsal.guests[0].client.send(&wish);
        rehearsal.run(SECOND);
        assert_eq!(crew(&rehearsal), (1, 2));
    }
}

#[test]
fn bots_shoot_and_then_land_while_a_client_stays_in_step() {
    let mut rehearsal = lobby(1, 3);
    rehearsal.act(0, Deed::Ready(true));
    let (mut has_hit, mut has_landed) = (false, false);
    while !(has_hit && has_landed) {
        assert!(rehearsal.now < 120.0, "hit: {has_hit}, landed: {has_landed}");
        rehearsal.frame();
        for lander in rehearsal.server.history().newest().pilots.iter().filter_map(|pilot| pilot.lander.as_ref()) {
            has_hit |= (1..FULL_HEALTH).contains(&lander.health);
            has_landed |= lander.fate == Some(lander::world::Fate::Landed);
        }
    }
    rehearsal.run(SECOND);
    assert!(is_in_step(&rehearsal, 0) && rehearsal.guests[0].client.corrections == 0);
}
