use std::time::Instant;

use netcode::codec::encode;
use plankton_room::{Room, World};
use plankton_schema::{Notice, Request, SEATS, TICK, Token};

use crate::{
    bot::{Bot, player},
    quantile,
};

/// Five minutes of play.
const TICKS: u32 = 6000;

pub fn measure() {
    for (label, spectators) in [("32 players", 0), ("16 players and 16 spectators", 16)] {
        let costs = &mut costs_ms(spectators);
        let (median, slow) = (quantile(costs, 0.5), quantile(costs, 0.99));
        let share = median / (TICK * 10.0);
        println!("tick, {label}: {median:.3} ms, {share:.2}% of its period; {slow:.3} ms at the 99th percentile");
    }
}

fn costs_ms(spectators: u64) -> Vec<f64> {
    let (mut room, mut bots) = (Room::new(0.0, World::new(1)), Vec::from_iter((0..SEATS as u64).map(Bot::new)));
    let mut requests = Vec::new();
    for client in 0..SEATS as u64 {
        room.connect(0.0, client, Token(client.into()));
        requests.push((client, encode(&if client < spectators { Request::Watch } else { player() })));
    }
    let cost = |tick| {
        let (now, started) = ((f64::from(tick) + 0.5) * TICK, Instant::now());
        requests.drain(..).for_each(|(client, frame)| room.receive(now, client, &frame));
        room.advance(now);
        let cost = started.elapsed().as_secs_f64() * 1000.0;
        for (client, frame) in room.outbox() {
            let notice = Notice::decode(&frame.expect("no bot is refused")).expect("the room sends notices");
            requests.extend(bots[client as usize].answer(notice).map(|request| (client, encode(&request))));
        }
        cost
    };
    (1..=TICKS).map(cost).collect()
}
