use glam::{Vec2, vec2};
use plankton_room::tuning::ticks;
use plankton_schema::{Condition, Notice, RESPAWN};

use super::{diver::Diver, stage::Stage};

const MIDDLE: Vec2 = Vec2::splat(1500.0);

#[tokio::test]
async fn a_pellet_feeds_whoever_reaches_it_and_grows_again_elsewhere() {
    let mut stage = Stage::bare();
    let token = stage.player("Ada", MIDDLE, 16.0);
    stage.pellets(&[MIDDLE + vec2(60.0, 0.0)]);
    let server = stage.serve().await;
    let (mut spectator, mut ada) = (Diver::spectator(&server).await, Diver::resuming(&server, token).await);
    let pellet = spectator.view.pellets[&0];
    ada.steer(Vec2::X).await;
    ada.until(|ada| ada.body().unwrap().mass != 16).await;
    assert_eq!(ada.body().unwrap().mass, 18);
    assert!((10.0..20.0).contains(&ada.position().distance(pellet.point())));
    spectator.until(|it| it.view.pellets[&0] != pellet).await;
}

#[tokio::test]
async fn the_heavier_eats_the_lighter_who_returns_small_and_shielded_after_a_wait() {
    let mut stage = Stage::bare();
    let (hunter, prey) = (stage.player("Ada", MIDDLE, 100.0), stage.player("Bo", MIDDLE + vec2(150.0, 0.0), 50.0));
    let peer = stage.player("Cy", MIDDLE, 90.0);
    let server = stage.serve().await;
    let (mut ada, mut bo) = (Diver::resuming(&server, hunter).await, Diver::resuming(&server, prey).await);
    ada.steer(Vec2::X).await;

    bo.until(|bo| bo.body().is_none()).await;
    let caught_at = bo.view.tick;
    assert_eq!(bo.told, [Notice::Caught { by: "Ada".into() }]);
    ada.until(|ada| ada.view.tick == caught_at).await;
    assert!((130..=140).contains(&ada.body().unwrap().mass));

    bo.until(|bo| bo.body().is_some()).await;
    assert_eq!(bo.view.tick - caught_at, ticks(RESPAWN));
    assert_eq!((bo.body().unwrap().mass, bo.body().unwrap().condition), (16, Condition::Shielded));
    let leaders = Vec::from_iter(bo.scoreboard.leaders.iter().map(|score| score.name.as_str()));
    assert_eq!(leaders, ["Ada", "Cy"]);
    assert_eq!(Diver::resuming(&server, peer).await.position(), MIDDLE, "a near equal is not eaten");
}

#[tokio::test]
async fn grazers_take_no_seat_and_flee_hunt_and_feed() {
    let mut stage = Stage::bare();
    let (threat, bait, meadow) = (vec2(500.0, 500.0), vec2(2500.0, 500.0), vec2(1500.0, 2500.0));
    let (_, prey) = (stage.player("Ada", threat, 100.0), stage.player("Bo", bait, 16.0));
    stage.grazer(0, threat + vec2(70.0, 0.0), 10.0);
    stage.grazer(10, meadow, 20.0);
    stage.grazer(19, bait + vec2(80.0, 0.0), 200.0);
    stage.pellets(&[meadow + vec2(0.0, 100.0)]);
    let server = stage.serve().await;
    let (mut bo, mut spectator) = (Diver::resuming(&server, prey).await, Diver::spectator(&server).await);

    bo.until(|bo| bo.told.contains(&Notice::Caught { by: "Medusa".into() })).await;
    spectator.until(|it| it.view.blobs[&0].spot.point().x > threat.x + 140.0).await;
    spectator.until(|it| it.view.blobs[&10].mass == 22).await;
    assert_eq!((spectator.scoreboard.players, spectator.scoreboard.spectators), (1, 1));
}
