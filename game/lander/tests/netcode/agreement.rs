use lander::{Action, History, World, protocol::*, rehearsal::random_deed, tuning::*, world::FlashKind};
use netcode::{Random, codec};

use crate::*;

/// Eight pilots who press things at random.
fn script(steps: u32) -> Vec<Action> {
    let mut random = Random::new(1);
    let joins = (1..=8).flat_map(|player| [(0, player, Deed::Join(String::new())), (0, player, Deed::Ready(true))]);
    let play = (1..steps).map(|step| (step, 1 + random.below(8), random_deed(&mut random)));
    (0..)
        .zip(joins.chain(play))
        .map(|(sequence, (step, player, deed))| Action { step, player, sequence, deed })
        .collect()
}

#[test]
fn rolling_back_at_every_step_changes_no_checksum() {
    let (mut straight, mut history, mut blasts) = (World::new(1), History::new(World::new(1)), 0);
    let actions = script(2500);
    actions.iter().for_each(|action| assert!(history.insert(action.clone())));
    for step in 1..2500u32 {
        straight.advance(actions.iter().filter(|action| action.step == step - 1));
        history.roll_back(step.saturating_sub(1 + step % 12));
        history.run_to(step);
        history.forget_before(step.saturating_sub(12));
        assert_eq!(history.newest().checksum(), straight.checksum(), "at step {step}");

        // The straight run goes on from bytes, as a client does from a state.
        straight = codec::decode(&codec::encode(&straight)).unwrap();
        assert!(straight.is_sound());
        blasts +=
            straight.flashes.iter().filter(|it| it.step == step - 1 && matches!(it.kind, FlashKind::Blast(_))).count();
    }
    assert!(blasts > 5, "only {blasts} rockets hit");
}

/// Frozen pages meet today's server, so rules that give another world need another version.
#[test]
fn the_protocols_version_stands_for_these_rules() {
    let mut history = History::new(World::new(1));
    script(2500).into_iter().for_each(|action| assert!(history.insert(action)));
    history.run_to(2500);
    let all_steps = (0..=2500).fold(0, |sum, step| sum ^ history.at(step).unwrap().checksum());
    assert_eq!((VERSION, all_steps), (3, 2_708_829_525));
}

#[test]
fn the_order_in_which_actions_arrive_does_not_matter() {
    let outcome = |actions: &[Action]| {
        let mut history = History::new(World::new(1));
        for (index, action) in actions.iter().enumerate() {
            history.insert(action.clone());
            if index % 100 == 0 {
                history.run_to(400);
            }
        }
        history.run_to(400);
        history.newest().checksum()
    };
    // Ten to a step, so that one player's actions often share one.
    let mut actions = script(400);
    actions.iter_mut().for_each(|action| action.step -= action.step % 10);
    let in_order = outcome(&actions);
    actions.reverse();
    assert_eq!(outcome(&actions), in_order);
    assert_ne!(outcome(&actions[10..]), in_order);
}

#[test]
fn four_clients_and_the_server_converge_once_actions_stop_on_1000_schedules() {
    let halves = [0..500, 500..1000].map(|seeds| std::thread::spawn(|| seeds.filter(|&seed| converge(seed)).count()));
    let diverged: usize = halves.into_iter().map(|half| half.join().unwrap()).sum();
    assert!(diverged > 900, "only {diverged} schedules had anything to converge from");
}

/// Says whether the parties differed when the actions stopped.
fn converge(seed: u64) -> bool {
    let mut random = Random::new(seed);
    let mut up_to = |most: f32| f64::from(random.within(0.0..most));
    let links = [(); 4].map(|()| Conditions { loss: 0.005, delay: up_to(0.12), jitter: up_to(0.08) });
    let mut rehearsal = flight(seed, &links);
    for _ in 0..SECOND / 2 {
        let guest = rehearsal.random.below(8) as usize;
        if guest < 4 {
            rehearsal.fumble(guest);
        }
        rehearsal.frame();
    }
    let are_in_step = |rehearsal: &Rehearsal| (0..4).all(|guest| is_in_step(rehearsal, guest));
    let (had_diverged, mut calm, stopped) = (!are_in_step(&rehearsal), 0, rehearsal.now);
    while calm < MOST_LATE {
        assert!(rehearsal.now < stopped + 3.0, "schedule {seed} does not converge");
        rehearsal.frame();
        calm = if are_in_step(&rehearsal) { calm + 1 } else { 0 };
    }
    assert!(rehearsal.guests.iter().all(|guest| guest.client.corrections == 0), "schedule {seed} needed a state");
    had_diverged
}

#[test]
fn an_action_shows_at_once_and_reaches_the_others_at_its_own_step() {
    let mut rehearsal = flight(1, &[FAR; 2]);
    rehearsal.act(0, Deed::Throttle(9));
    let step = rehearsal.guests[0].client.history().newest().step;
    assert_eq!(rehearsal.guests[0].client.lander().unwrap().throttle, 9);
    rehearsal.run(5);
    assert_eq!([0, 1].map(|guest| throttle(rehearsal.guests[guest].client.history().newest(), 1)), [9, HOVER_THROTTLE]);
    rehearsal.run(12);
    for history in [rehearsal.server.history(), rehearsal.guests[1].client.history()] {
        assert_eq!([step, step + 1].map(|step| throttle(history.at(step).unwrap(), 1)), [HOVER_THROTTLE, 9]);
    }
}

#[test]
fn what_a_client_has_settled_never_changes() {
    let mut rehearsal = flight(1, &[Conditions { loss: 0.02, delay: 0.1, jitter: 0.1 }; 4]);
    let (mut server, mut client) = (std::collections::BTreeMap::new(), Vec::new());
    for _ in 0..12 * SECOND {
        (0..4).for_each(|guest| rehearsal.fly(guest));
        rehearsal.frame();
        let [theirs, ours] = [rehearsal.server.history(), rehearsal.guests[0].client.history()].map(History::oldest);
        server.insert(theirs.step, theirs.checksum());
        client.push((ours.step, ours.checksum()));
    }
    assert!(client[100..].iter().all(|(step, checksum)| server[step] == *checksum));
}

#[test]
fn four_busy_players_each_need_under_3_kb_a_second() {
    const WEBSOCKET_HEADER: usize = 6;
    let mut rehearsal = flight(1, &[FAR; 4]);
    for _ in 0..15 * SECOND {
        (0..4).for_each(|guest| rehearsal.fly(guest));
        rehearsal.frame();
    }
    for guest in &rehearsal.guests {
        let frames = guest.heard.iter().map(|(_, frame)| frame.len()).chain(guest.said.iter().copied());
        let rate = frames.map(|length| length + WEBSOCKET_HEADER).sum::<usize>() / 15;
        assert!((300..3000).contains(&rate), "{rate} bytes a second");
    }
}
