//! Plays a full room on a virtual clock and prints what its host's worker was told, for `scripts/bench orbita` to
//! replay in wasm: a JSON list of `[seconds, bytes]`.

#[expect(dead_code, reason = "the tests also break links and count bytes")]
#[path = "../tests/room/network.rs"]
mod network;

use netcode::{codec, lossy::Conditions};
use orbita::protocol::limits::MOST_PLAYERS;

const SECONDS: f64 = 60.0;

fn main() -> serde_json::Result<()> {
    let mut network = network::Network::new(1, Conditions { loss: 0.02, delay: 0.03, jitter: 0.02 });
    (0..MOST_PLAYERS).for_each(|_| _ = network.arrive());
    network.players[0].orders = Some(Vec::new());
    network.run(SECONDS);
    let orders = network.players[0].orders.iter().flatten().map(|(now, order)| (now, codec::encode(order)));
    serde_json::to_writer(std::io::stdout().lock(), &Vec::from_iter(orders))
}
