//! The real client against the real room, on a virtual clock and a slow link.

use glam::{Vec2, vec2};
use netcode::lossy::{Conditions, Link};
use plankton_client::{Camera, Scene, Session, Wish};
use plankton_room::{Pellets, Room, World};
use plankton_schema::{Request, Spot, Token, movement::*};

const FRAME: f64 = 1.0 / 60.0;
const ADA: u8 = 20;

struct Table {
    now: f64,
    room: Room,
    session: Session,
    up: Link<Vec<u8>>,
    down: Link<Vec<u8>>,
    steers_sent: usize,
}

impl Table {
    /// Ada has been at rest in the middle for a while, with one grazer far away. `delay` is each way.
    fn new(delay: f64) -> Self {
        let (mut world, conditions) = (World::new(1), Conditions { loss: 0.0, delay, jitter: 0.0 });
        world.blobs.truncate(1);
        world.pellets = Pellets::new(Vec::new());
        let (mut room, mut session) = (Room::new(0.0, world), Session::new(Wish::Play("Ada".into())));
        room.connect(0.0, 1, Token(1));
        session.connected();
        let (up, down) = (Link::new(1, conditions), Link::new(2, conditions));
        let mut table = Self { now: 0.0, room, session, up, down, steers_sent: 0 };
        table.run(60, Vec2::ZERO);
        table.room.world.blob_mut(ADA).position = Vec2::splat(1500.0);
        table.room.world.blob_mut(0).position = Vec2::splat(100.0);
        table.run(180, Vec2::ZERO);
        table
    }

    fn frame(&mut self, steering: Vec2) -> Scene {
        self.now += FRAME;
        while let Some(frame) = self.up.receive(self.now) {
            self.steers_sent += usize::from(matches!(Request::decode(&frame), Some(Request::Steer { .. })));
            self.room.receive(self.now, 1, &frame);
        }
        self.room.advance(self.now);
        self.room.outbox().for_each(|(_, frame)| self.down.send(self.now, frame.unwrap()));
        while let Some(frame) = self.down.receive(self.now) {
            self.session.receive(self.now, &frame);
        }
        let scene = self.session.frame(self.now, Steering::clamped(steering).unwrap());
        self.session.outbox().for_each(|frame| self.up.send(self.now, frame));
        scene
    }

    /// Where Ada is drawn in each frame.
    fn run(&mut self, frames: usize, steering: Vec2) -> Vec<Vec2> {
        (0..frames).filter_map(|_| self.frame(steering).own).map(|own| own.position).collect()
    }
}

#[test]
fn the_own_blob_answers_at_once_moves_evenly_and_ends_where_the_room_has_it() {
    for delay in [0.0, 0.05, 0.15] {
        let mut table = Table::new(delay);
        let path = [table.run(1, Vec2::ZERO), table.run(120, Vec2::X)].concat();
        let paces = Vec::from_iter(path.windows(2).map(|it| (it[1].x - it[0].x) / (speed(FIRST_MASS) * FRAME as f32)));
        assert!(paces.iter().all(|pace| (0.7..1.3).contains(pace)), "{delay}: {paces:?}");
        let stop = table.run(120, Vec2::ZERO);
        assert!(stop[119].distance(table.room.world.blob(ADA).position) < 0.5);
        assert!(stop[119].distance(path[120]) < 15.0, "{delay}: it slid from {} to {}", path[120], stop[119]);
    }
}

#[test]
fn a_small_difference_is_eased_and_a_large_one_snaps() {
    for (shove, longest_move) in [(25.0, 1.0..5.0), (500.0, 499.0..501.0)] {
        let mut table = Table::new(0.05);
        table.room.world.blob_mut(ADA).position.x += shove;
        let path = table.run(90, Vec2::ZERO);
        assert!(longest_move.contains(&path.windows(2).map(|it| it[0].distance(it[1])).fold(0.0, f32::max)));
        assert!((path[89].x - 1500.0 - shove).abs() < 0.5);
    }
}

#[test]
fn a_tab_that_returns_from_the_background_takes_one_short_step() {
    let mut table = Table::new(0.05);
    table.now += 0.5;
    assert!(table.run(1, Vec2::X)[0].x - 1500.0 < 25.0);
}

#[test]
fn eating_is_never_predicted() {
    let mut table = Table::new(0.15);
    table.room.world.pellets = Pellets::new(vec![Spot::near(vec2(1530.0, 1500.0))]);
    table.run(30, Vec2::ZERO);
    table.run(12, Vec2::X);
    let own = table.frame(Vec2::X).own.unwrap();
    assert!(own.position.x > 1530.0 && own.mass == FIRST_MASS && table.session.view.pellets.len() == 1);
    table.run(30, Vec2::X);
    assert_eq!(table.frame(Vec2::X).own.unwrap().mass, FIRST_MASS + 2.0);
}

#[test]
fn others_move_in_every_frame_and_not_in_every_update() {
    let mut table = Table::new(0.05);
    let grazer = table.room.world.blob_mut(0);
    (grazer.position, grazer.wandering_to) = (vec2(1300.0, 1800.0), Some(vec2(2500.0, 1800.0)));
    table.run(60, Vec2::ZERO);
    let path = Vec::from_iter((0..60).map(|_| table.frame(Vec2::ZERO).others[0].position.x));
    assert!(path.windows(2).all(|it| (1.1..1.6).contains(&(it[1] - it[0]))), "{path:?}");
}

#[test]
fn steering_is_batched_and_sent_only_when_it_changes() {
    let mut table = Table::new(0.0);
    table.run(120, Vec2::X);
    assert_eq!(table.steers_sent, 1);
    (0..120u8).for_each(|frame| drop(table.frame(Vec2::from_angle(f32::from(frame) / 10.0))));
    assert!((20..=31).contains(&table.steers_sent), "{}", table.steers_sent);
}

#[test]
fn the_camera_never_shows_a_cell_that_was_not_sent() {
    let mut table = Table::new(0.2);
    for steering in [Vec2::ONE, Vec2::NEG_X, Vec2::NEG_Y] {
        for _ in 0..900 {
            let (own, window) = (table.frame(steering).own.unwrap(), table.session.view.window);
            for screen in [vec2(390.0, 844.0), vec2(5120.0, 1440.0), vec2(700.0, 700.0)] {
                for wanted in [Camera::following(own.position, 1200.0), Camera::overview(screen)] {
                    let camera = wanted.kept_within(window, screen);
                    let corners = [Vec2::ONE, screen - 1.0].map(|pixel| camera.to_world(pixel, screen));
                    assert!(corners.into_iter().all(|corner| window.contains(Spot::near(corner))), "{camera:?}");
                }
            }
        }
    }
}

#[test]
fn a_name_that_is_changed_while_reconnecting_reaches_the_same_blob() {
    let mut table = Table::new(0.05);
    table.session.disconnected();
    table.room.disconnect(table.now, 1);
    table.session.play("Bo".into());
    table.run(30, Vec2::ZERO);
    table.room.connect(table.now, 1, Token(2));
    table.session.connected();
    table.run(60, Vec2::ZERO);
    assert_eq!((table.room.world.blob(ADA).name.as_str(), table.room.world.blobs.len()), ("Bo", 2));
}
