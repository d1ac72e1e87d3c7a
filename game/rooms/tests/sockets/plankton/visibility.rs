use std::collections::BTreeMap;

use futures_util::future::join_all;
use glam::{Vec2, vec2};
use plankton_client::View;
use plankton_schema::Spot;

use super::{diver::Diver, stage::Stage};

/// Two seconds of ticks. The players swim one circle in each, so that the windows are alike.
const LAP: usize = 40;
const LAPS: usize = 6;

/// Each tick's view, and the bytes of each lap.
async fn swim(mut diver: Diver, phase: f32) -> (Diver, Vec<View>, Vec<usize>) {
    let (mut views, mut laps) = (Vec::new(), Vec::new());
    for _ in 0..LAPS {
        let before = diver.bytes;
        for tick in 0..LAP {
            if diver.seat.is_some() && tick % 2 == 0 {
                diver.steer(Vec2::from_angle(phase + std::f32::consts::TAU * tick as f32 / LAP as f32)).await;
            }
            diver.tick().await.unwrap();
            views.push(diver.view.clone());
        }
        laps.push(diver.bytes - before);
    }
    (diver, views, laps)
}

/// Worked out from the rule as it is stated, and not with the game's own `Window`.
fn near<K: Ord + Copy, V: Clone>(own: Spot, all: &BTreeMap<K, V>, spot: impl Fn(&V) -> Spot) -> BTreeMap<K, V> {
    let cell = |spot: Spot| (spot.point() / 150.0).floor();
    let is_near = |it: &V| (cell(spot(it)) - cell(own)).abs().max_element() <= 3.0;
    all.iter().filter(|(_, it)| is_near(it)).map(|(id, it)| (*id, it.clone())).collect()
}

#[tokio::test]
async fn thirty_players_get_just_their_own_cells_of_what_a_spectator_sees_early_and_late() {
    let mut stage = Stage::natural();
    let place = |index: u8| vec2(250.0 + 500.0 * f32::from(index % 6), 300.0 + 600.0 * f32::from(index / 6));
    let tokens = Vec::from_iter((0..30).map(|index| stage.player(&format!("Player {index}"), place(index), 16.0)));
    let server = stage.serve().await;
    let mut divers = join_all(tokens.iter().map(|token| Diver::resuming(&server, *token))).await;
    divers.push(Diver::spectator(&server).await);
    let start = divers[30].view.tick;
    join_all(divers.iter_mut().map(|diver| diver.until(move |it| it.view.tick >= start))).await;

    let mut swims = join_all(divers.into_iter().zip(0u8..).map(|(diver, index)| swim(diver, index.into()))).await;
    let (_, truths, spectator_laps) = swims.pop().unwrap();
    assert!(truths.iter().all(|truth| truth.pellets.len() == 600 && truth.blobs.len() > 30));
    for (diver, views, _) in &swims {
        let (id, mut own) = (diver.seat.unwrap().blob, None);
        for (view, truth) in views.iter().zip(&truths) {
            assert_eq!(view.tick, truth.tick);
            own = truth.blobs.get(&id).map(|blob| (blob.spot, true)).or(own.map(|(spot, _)| (spot, false)));
            match own {
                Some((own, true)) => {
                    assert_eq!(view.blobs, near(own, &truth.blobs, |blob| blob.spot));
                    assert_eq!(view.pellets, near(own, &truth.pellets, |spot| *spot));
                }
                // The dead see from where their last move took them, which no client is told.
                _ => assert!(view.pellets.len() < 150),
            }
        }
    }

    let player = |laps: std::ops::Range<usize>| swims.iter().flat_map(|it| &it.2[laps.clone()]).sum::<usize>() / 30;
    let (early, late, spectator) = (player(0..2), player(4..6), spectator_laps.iter().sum::<usize>());
    assert!(player(0..LAPS) * 4 <= spectator, "{} bytes against {spectator}", player(0..LAPS));
    assert!(late * 100 <= early * 115, "{early} bytes early and {late} late");
}
