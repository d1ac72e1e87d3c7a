//! Seeded schedules of faults, one on top of another.

use netcode::Random;
use netcode::lossy::Conditions;
use orbita::protocol::Chunk;

use crate::network::Network;

const SCHEDULES: u64 = 1000;
const THREADS: u64 = 2;

#[test]
fn after_any_schedule_there_is_one_host_and_everyone_has_their_planet_and_every_line() {
    let share = |thread| (thread..SCHEDULES).step_by(THREADS as usize).map(run_named).sum::<usize>();
    let telling: usize = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..THREADS).map(|thread| scope.spawn(move || share(thread))));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(telling > SCHEDULES as usize / 2, "only {telling} planets would have shown a loss");
}

fn run_named(seed: u64) -> usize {
    std::panic::catch_unwind(|| run(seed)).unwrap_or_else(|_| panic!("the schedule of seed {seed} failed"))
}

fn run(seed: u64) -> usize {
    let mut random = Random::new(seed);
    let (delay, jitter) = (random.within(0.005..0.12).into(), random.within(0.0..0.1).into());
    let conditions = Conditions { loss: random.within(0.0..0.1), delay, jitter };
    let mut network = Network::playing(seed, conditions, 2 + random.below(5) as usize);
    network.run(3.0);

    let (mut cut, mut closed, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    let founders = network.alive();
    for _ in 0..=random.below(3) {
        let broken = fault(&mut network, &mut random);
        if random.chance(0.3) {
            broken.iter().for_each(|&(one, other)| network.disconnect(one, other));
            closed.extend(broken);
        } else {
            broken.iter().for_each(|&(one, other)| network.set_cut(one, other, true));
            cut.extend(broken);
        }
        for _ in 0..2 {
            network.run(random.within(0.0..4.5).into());
            let (author, line) = (random.below(network.players.len() as u32) as usize, lines.len().to_string());
            let player = &mut network.players[author];
            if player.is_alive && network.now >= player.asleep_until && player.peer.say(network.now, &line) {
                lines.push((author, line));
            }
        }
    }
    cut.into_iter().for_each(|(one, other)| network.set_cut(one, other, false));
    closed.into_iter().for_each(|(one, other)| network.connect(one, other));

    // What was held up in a mended link may unsettle the room once more.
    network.run(network.players.iter().map(|player| player.asleep_until - network.now).fold(0.0, f64::max));
    network.settle(25.0);
    network.run(1.0);
    network.settle(25.0);
    network.run(3.0);
    for listener in founders.into_iter().filter(|number| network.players[*number].is_alive) {
        for (author, line) in &lines {
            let times = network.lines(listener).iter().filter(|heard| *heard == line).count();
            // A line can be lost only with its author.
            assert!(
                times == 1 || times == 0 && !network.players[*author].is_alive,
                "{listener} got {line} {times} times"
            );
        }
    }
    // Each step has checked that nobody lost anything on the way.
    network.players.iter().map(|player| player.moves).sum()
}

/// Does one thing to the room, and returns the links to break.
fn fault(network: &mut Network, random: &mut Random) -> Vec<(usize, usize)> {
    let alive = network.alive();
    let host = network.hosts().first().copied().unwrap_or(alive[0]);
    let guests = Vec::from_iter(alive.iter().copied().filter(|number| *number != host));
    let anyone = if random.chance(0.5) { host } else { alive[random.below(alive.len() as u32) as usize] };
    let is_awake = |number: usize| network.now >= network.players[number].asleep_until;
    match random.below(11) {
        7 | 8 => network.sleep(anyone, random.within(1.0..25.0).into()),
        9 if is_awake(anyone) && network.players[anyone].peer.client().sight().is_some() => _ = network.reload(anyone),
        9 | 10 => return network.pairs_across(&[anyone]),
        _ if guests.len() < 2 || !is_awake(host) => _ = network.arrive(),
        0 => network.vanish(host),
        1 => [host, guests[0]].into_iter().for_each(|number| network.vanish(number)),
        2 => return vec![(host, guests[random.below(guests.len() as u32) as usize])],
        3 => return network.pairs_across(&Vec::from_iter(alive.into_iter().filter(|_| random.chance(0.5)))),
        4 => {
            network.vanish(host);
            network.run(random.within(0.0..6.0).into());
            network.arrive();
        }
        5 => {
            let first_chunk = Chunk::split(&[0; 3000], true, network.id(guests[0])).next();
            network.send(host, first_chunk.unwrap());
            network.vanish(host);
        }
        _ => network.leave(host),
    }
    Vec::new()
}
