use futures_util::future::join_all;
use glam::{Vec2, vec2};
use netcode::Refusal;
use plankton_schema::{Condition, Request};
use rooms::games::PLANKTON;

use super::{
    diver::{CODE, Diver},
    stage::Stage,
};

#[tokio::test]
async fn a_player_who_drops_resumes_the_same_blob_and_one_who_leaves_is_gone() {
    let mut stage = Stage::bare();
    let token = stage.player("Ada", vec2(900.0, 900.0), 16.0);
    let server = stage.serve().await;
    let (mut spectator, mut ada) = (Diver::spectator(&server).await, Diver::resuming(&server, token).await);
    let seat = ada.seat.unwrap();
    ada.steer(Vec2::X).await;
    spectator.until(|it| it.view.blobs[&seat.blob].spot.point().x > 920.0).await;

    drop(ada);
    spectator.until(|it| it.view.blobs[&seat.blob].condition == Condition::Away).await;
    let mut ada = Diver::resuming(&server, token).await;
    assert_eq!((ada.seat, ada.view.blobs.len()), (Some(seat), 1));
    assert_eq!(ada.body().unwrap().spot, spectator.view.blobs[&seat.blob].spot);

    ada.ask(Request::Watch).await;
    spectator.until(|it| it.view.blobs.is_empty()).await;
    assert_eq!(Diver::asking(&server, Request::Resume(token)).await.err(), Some(Refusal::NOTHING_TO_RESUME));
}

#[tokio::test]
async fn the_33rd_client_is_refused_but_a_player_can_still_come_back() {
    let server = Stage::natural().serve().await;
    let mut players = join_all((0..31).map(|_| Diver::player(&server, "Ada"))).await;
    let mut spectator = Diver::spectator(&server).await;
    let away = players.pop().unwrap().seat.unwrap();
    spectator.until(|it| it.scoreboard.players == 30).await;
    for request in [Request::Watch, Request::Play { name: "Late".into() }] {
        assert_eq!(Diver::asking(&server, request).await.err(), Some(Refusal::ROOM_FULL));
    }
    let back = Diver::resuming(&server, away.token).await;
    assert_eq!(Diver::resuming(&server, away.token).await.seat, Some(away));
    assert_eq!(back.client.refusal().await, Refusal::REPLACED);

    spectator.ask(Request::Play { name: "Bo".into() }).await;
    spectator.until(|it| it.seat.is_some()).await;
}

#[tokio::test]
async fn an_oversized_frame_a_flood_and_silence_each_end_one_connection_and_cost_the_others_no_tick() {
    let server = Stage::natural().serve().await;
    let mut spectator = Diver::spectator(&server).await;
    let troublemakers = async {
        let mute = server.join(&PLANKTON, CODE).await;
        let (mut wordy, mut flooder) = (Diver::player(&server, "A").await, Diver::player(&server, "B").await);
        wordy.ask(Request::Rename("x".repeat(200))).await;
        for _ in 0..1000 {
            flooder.steer(Vec2::X).await;
        }
        join_all([wordy.client, flooder.client, mute].map(|client| client.refusal())).await
    };
    let (refusals, ()) = tokio::join!(troublemakers, spectator.ticks(60));
    assert_eq!(refusals, [Refusal::TOO_LARGE, Refusal::FLOOD, Refusal::TOO_SLOW]);
    // A view counts its updates, so one that missed a tick would never match a fresh one.
    let fresh = Diver::spectator(&server).await.view;
    spectator.until(|it| it.view.tick == fresh.tick).await;
    assert_eq!((spectator.view.blobs, spectator.view.pellets), (fresh.blobs, fresh.pellets));
}
