use lander::{
    Server, World,
    protocol::{SEAT_KEPT_AFTER_RESTART, ToServer},
    tuning::WINNING_SCORE,
};
use netcode::Random;

use crate::*;

/// Ada has ticket 7 and 5 points, and a bot has 2, after two rounds of a match. A server of format 1 wrote this.
const FORMAT_1: &[u8] = b"\x01\x02\x01\x02\x01\x07\x03Ada\x00\x05\x01\x00\x05Tycho\x01\x02\x01";
const GRACE: f64 = (SEAT_KEPT_AFTER_RESTART / SECOND) as f64;

fn board(world: &World) -> Vec<(&str, u8, u16, bool)> {
    world.pilots.iter().map(|pilot| (pilot.name.as_str(), pilot.colour, pilot.score, pilot.is_bot)).collect()
}

fn woken(save: &[u8]) -> Rehearsal {
    let mut rehearsal = Rehearsal::new(1);
    rehearsal.server = Server::wake(0.0, 1, save, 0.0).unwrap();
    rehearsal
}

#[test]
fn a_save_of_format_1_opens_and_its_match_waits_for_its_pilot() {
    let mut rehearsal = woken(FORMAT_1);
    assert_eq!(rehearsal.server.save().unwrap(), FORMAT_1);
    rehearsal.run(SEAT_KEPT_AFTER_RESTART - 2 * SECOND);
    let guest = rehearsal.join_with(FAR, "", 7);
    rehearsal.run(SECOND);
    let world = rehearsal.server.history().newest();
    assert_eq!(board(world), [("Ada", 0, 5, false), ("Tycho", 1, 2, true)]);
    assert_eq!((world.round, world.phase), (3, Phase::Countdown));
    assert!(rehearsal.guests[guest].client.has_returned && is_in_step(&rehearsal, guest));
}

#[test]
fn a_save_that_is_too_old_or_damaged_is_refused_or_runs() {
    assert_eq!([GRACE - 1.0, GRACE + 1.0].map(|slept| Server::wake(0.0, 1, FORMAT_1, slept).is_some()), [true, false]);
    let mut random = Random::new(1);
    let runs = (0..300).filter(|_| {
        let mut damaged = FORMAT_1.to_vec();
        damaged[random.below(FORMAT_1.len() as u32) as usize] = random.below(140) as u8;
        Server::wake(0.0, 1, &damaged, 0.0).map(|mut server| server.advance(1.0)).is_some()
    });
    assert!((50..250).contains(&runs.count()));
}

#[test]
fn the_result_and_the_bots_outlast_a_reload_in_the_lobby_and_a_restart() {
    let mut won = FORMAT_1.to_vec();
    won[11] = WINNING_SCORE as u8;
    let mut rehearsal = woken(&won);
    for is_restart in [false, true, false] {
        let guest = rehearsal.join_with(FAR, "", 7);
        rehearsal.run(SECOND);
        let world = rehearsal.server.history().newest();
        assert_eq!(board(world), [("Ada", 0, WINNING_SCORE, false), ("Tycho", 1, 2, true)]);
        assert_eq!(
            (world.phase, world.winner().map(|it| it.id)),
            (Phase::Lobby, rehearsal.guests[guest].client.player())
        );
        if is_restart {
            rehearsal.restart(10.0)
        } else {
            rehearsal.lose(guest, true)
        }
        rehearsal.run(SECOND);
    }
}

/// Pilots reload, copy their tabs and lose their server, in the lobby and in a match that has scores.
#[test]
fn after_any_schedule_of_restarts_and_reloads_every_pilot_and_bot_has_their_score() {
    for seed in 0..300 {
        let (mut random, mut save) = (Random::new(seed), FORMAT_1.to_vec());
        save[2] = random.below(2) as u8;
        let mut rehearsal = woken(&save);
        let tickets = [7, 8, 9];
        let mut guests = tickets.map(|ticket| rehearsal.join_with(FAR, "New", ticket));
        rehearsal.guests[guests[0]].client.send(&ToServer::AddBot);
        rehearsal.run(SECOND / 2);
        let before = rehearsal.server.history().newest().clone();
        for _ in 0..3 {
            let (one, kind) = (random.below(3) as usize, random.below(4));
            match kind {
                0 => rehearsal.restart(random.within(0.0..GRACE as f32).into()),
                // A copy of the tab leaves the first one running.
                1 => {}
                _ => rehearsal.lose(guests[one], kind == 2),
            }
            for index in (0..3).filter(|index| kind == 0 || *index == one) {
                rehearsal.run(random.below(SECOND / 2));
                guests[index] = rehearsal.join_with(FAR, "Back", tickets[index]);
            }
            rehearsal.run(8 + random.below(SECOND / 2));
        }
        rehearsal.run(SECOND);
        let after = rehearsal.server.history().newest();
        assert_eq!(
            (board(after), after.round, after.people().count()),
            (board(&before), before.round, 3),
            "seed {seed}"
        );
        assert_eq!(after.phase == Phase::Lobby, before.phase == Phase::Lobby, "seed {seed}");
        for client in guests.map(|guest| &rehearsal.guests[guest].client) {
            assert_eq!((board(client.history().newest()), client.corrections), (board(after), 0), "seed {seed}");
        }
        assert!(rehearsal.refusals.iter().all(|it| *it == netcode::Refusal::REPLACED), "seed {seed}");
    }
}
