//! Clients control intent, and the server outcomes.

use glam::{Vec2, vec2};
use netcode::{Refusal, codec::encode};
use plankton_schema::{Change, Condition, Notice, Request, Seat, Spot, TICK, Token, movement};

use super::{diver::Diver, stage::Stage};

#[tokio::test]
async fn forged_writes_and_claims_of_ownership_disconnect_the_forger_and_change_nothing() {
    let mut stage = Stage::bare();
    let [forger, victim] = [1000.0, 1200.0].map(|x| stage.player("A", vec2(x, 1000.0), 16.0));
    stage.pellets(&[vec2(1100.0, 1100.0)]);
    let server = stage.serve().await;
    let mut victim = Diver::resuming(&server, victim).await;
    let (before, target) = (victim.view.clone(), victim.seat.unwrap().blob);

    let (steer, here) = (Request::Steer { dx: 1.0, dy: 0.0 }, Spot::near(vec2(1000.0, 1000.0)));
    let giant = Change::Blob { id: target, name: "A".into(), spot: here, mass: 999, condition: Condition::Ordinary };
    let forgeries = [
        encode(&Notice::Update(vec![giant])),
        encode(&Notice::Update(vec![Change::Pellet(0, here), Change::Mass(target - 1, 999)])),
        encode(&Notice::Welcome { tick: 0, seat: Some(Seat { blob: target, token: forger }) }),
        encode(&(&steer, target)),
        encode(&(&steer, here, 999.0f32)),
        encode(&Request::Steer { dx: f32::NAN, dy: 0.0 }),
        encode(&Request::Steer { dx: 0.0, dy: f32::NEG_INFINITY }),
        encode(&Request::Play { name: "a second blob".into() }),
        encode(&Request::Resume(victim.seat.unwrap().token)),
        vec![],
        vec![0xff; 20],
    ];
    for forgery in forgeries {
        let mut forger = Diver::resuming(&server, forger).await;
        forger.client.send(forgery.clone()).await;
        assert_eq!(forger.client.refusal().await, Refusal::MALFORMED, "{forgery:?}");
        victim.catch_up().await;
    }
    assert_eq!((victim.view.blobs, victim.view.pellets), (before.blobs, before.pellets));
}

#[tokio::test]
async fn a_client_with_no_blob_can_neither_steer_nor_rename_nor_guess_its_way_to_one() {
    let server = Stage::natural().serve().await;
    let token = Diver::player(&server, "Ada").await.seat.unwrap().token;
    assert!(token.0 >> 64 != 0 && token != Diver::player(&server, "Bo").await.seat.unwrap().token);
    for request in [Request::Steer { dx: 1.0, dy: 0.0 }, Request::Rename("Krill".into())] {
        let mut spectator = Diver::spectator(&server).await;
        spectator.ask(request).await;
        assert_eq!(spectator.client.refusal().await, Refusal::MALFORMED);
    }
    for guess in [0, 20, token.0 ^ 1, token.0 ^ 1 << 127] {
        assert_eq!(Diver::asking(&server, Request::Resume(Token(guess))).await.err(), Some(Refusal::NOTHING_TO_RESUME));
    }
}

#[tokio::test]
async fn steering_of_any_size_or_frequency_gives_full_speed_and_no_more() {
    let mut stage = Stage::bare();
    let token = stage.player("Ada", vec2(100.0, 100.0), 16.0);
    let server = stage.serve().await;
    let mut ada = Diver::resuming(&server, token).await;
    ada.steer(vec2(3e37, 4e37)).await;
    ada.catch_up().await;
    let start = ada.position();
    for _ in 0..50 {
        ada.steer(vec2(3e37, 4e37)).await;
    }
    ada.ticks(10).await;
    let expected = start + vec2(0.6, 0.8) * movement::speed(16.0) * 10.0 * TICK as f32;
    assert!(ada.position().distance(expected) < 0.5, "{} for {expected}", ada.position());

    ada.steer(Vec2::NEG_ONE).await;
    ada.until(|ada| ada.position() == Vec2::splat(7.5)).await;
}

#[tokio::test]
async fn a_name_is_cleaned_or_kept_and_a_flood_of_renames_is_cut_off() {
    let server = Stage::bare().serve().await;
    let (mut ada, mut spectator) = (Diver::player(&server, " \u{200b}").await, Diver::spectator(&server).await);
    assert_eq!(&*ada.body().unwrap().name, "Drifter");
    for typed in ["\u{feff} Íñigo\r\n<b>\u{202e}of the deep", "\t"] {
        ada.ask(Request::Rename(typed.into())).await;
    }
    ada.catch_up().await;
    let name = "Íñigo <b>of the";
    assert_eq!(ada.told[..2], [Notice::Named(name.into()), Notice::Named(name.into())]);
    spectator.until(|it| it.view.blobs.values().any(|blob| &*blob.name == name)).await;

    for _ in 0..100 {
        ada.ask(Request::Rename("again".into())).await;
    }
    assert_eq!(ada.client.refusal().await, Refusal::FLOOD);
}
