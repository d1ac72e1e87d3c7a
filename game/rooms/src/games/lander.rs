//! Combat Lander. A room's scores are saved while it runs, and nothing is left of it once its last pilot has gone.

use lander::{Server, World, protocol};
use netcode::{RateLimit, Refusal};

use crate::{Event, Game, Room};

pub const LANDER: Game = Game {
    name: "lander",
    protocol: protocol::VERSION,
    largest_frame: protocol::LARGEST_FRAME,
    // The burst is what a busy player sends while a stalled connection holds it back.
    frames: RateLimit::new(2.0 * protocol::ACTIONS_A_SECOND, 10.0 * protocol::ACTIONS_A_SECOND),
    run: |room| Box::pin(run(room)),
};

async fn run(room: &mut Room) {
    let mut server = wake(room).await.unwrap_or_else(|| Server::new(room.now(), World::new(room.random())));
    while let Some(event) = room.next(server.next_due()).await {
        match event {
            Event::Due => server.advance(room.now()),
            Event::Frame(client, frame) => {
                if let Err(refusal) = server.receive(room.now(), client, &frame) {
                    server.leave(client);
                    room.refuse(client, refusal);
                }
            }
            Event::Left(client) => server.lose(client),
            Event::Joined(_) => {}
        }
        server.outbox.drain(..).for_each(|(client, frame)| room.send(client, frame));
        server.replaced.drain(..).for_each(|client| room.refuse(client, Refusal::REPLACED));
        room.awaits_anyone = server.awaits_anyone();
        if room.is_save_due() {
            save(room, &server);
        }
    }
    save(room, &server);
}

/// A save is of use for only a few minutes, so one that cannot be read does not close the room.
async fn wake(room: &mut Room) -> Option<Server> {
    let loaded = room.load().await;
    let saved = loaded.inspect_err(|error| tracing::error!("cannot load lander room {}: {error:#}", room.code()));
    let saved = saved.ok()??;
    Server::wake(room.now(), room.random(), &saved.room, saved.age.as_secs_f64())
}

fn save(room: &mut Room, server: &Server) {
    match server.save() {
        Some(bytes) => room.save(bytes),
        None => room.delete_save(),
    }
}
