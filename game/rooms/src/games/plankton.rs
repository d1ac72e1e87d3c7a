//! A Plankton room wakes from its save, ticks while anyone is in it, and is saved again.

use anyhow::Result;
use netcode::{RateLimit, Refusal};
use plankton_room::World;
use plankton_schema::Token;

use crate::{Event, Game, Room};

pub const PLANKTON: Game = Game {
    name: plankton_schema::GAME,
    protocol: plankton_schema::PROTOCOL,
    largest_frame: 128,
    // A page sends 16 frames a second, and a connection that stalls for 10 seconds delivers them all at once.
    frames: RateLimit::new(40.0, 200.0),
    run: |room| Box::pin(run(room)),
};

async fn run(room: &mut Room) {
    match wake(room).await {
        Ok(game) => play(room, game).await,
        Err(error) => {
            tracing::error!("cannot wake plankton room {}, whose save is left as it is: {error:#}", room.code());
            while let Some(event) = room.next(f64::INFINITY).await {
                if let Event::Joined(client) = event {
                    room.refuse(client, Refusal::UNREADABLE_ROOM);
                }
            }
        }
    }
}

async fn wake(room: &mut Room) -> Result<plankton_room::Room> {
    Ok(match room.load().await? {
        Some(saved) => plankton_room::Room::wake(room.now(), &saved.room, saved.age.as_secs_f64())?,
        None => plankton_room::Room::new(room.now(), World::new(room.random())),
    })
}

async fn play(room: &mut Room, mut game: plankton_room::Room) {
    while let Some(event) = room.next(game.next_due()).await {
        let now = room.now();
        match event {
            Event::Joined(client) => {
                game.connect(now, client, Token(u128::from(room.random()) << 64 | u128::from(room.random())));
            }
            Event::Frame(client, frame) => game.receive(now, client, &frame),
            Event::Left(client) => game.disconnect(now, client),
            Event::Due => game.advance(now),
        }
        for (client, outgoing) in game.outbox() {
            match outgoing {
                Ok(frame) => room.send(client, frame),
                Err(refusal) => room.refuse(client, refusal),
            }
        }
        if room.is_save_due() {
            room.save(game.save(now));
        }
    }
    room.save(game.save(room.now()));
}
