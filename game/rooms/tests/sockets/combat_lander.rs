use lander::{
    Action, Deed, PlayerId, Step,
    protocol::{State, ToClient, ToServer},
};
use netcode::{Refusal, codec};
use rooms::games::{ALL, LANDER};
use tokio::runtime::Handle;

use crate::support::{Client, TestServer, soon};

async fn enter(server: &TestServer, room: &str) -> (Client, PlayerId, Box<State>) {
    enter_with(server, room, getrandom::u64().unwrap()).await
}

async fn enter_with(server: &TestServer, room: &str, ticket: u64) -> (Client, PlayerId, Box<State>) {
    let mut client = server.join(&LANDER, room).await;
    say(&mut client, ToServer::Hello("Ada".into(), ticket)).await;
    let ToClient::Welcome(player, state) = hear(&mut client).await else { panic!("a welcome comes first") };
    (client, player, state)
}

async fn say(client: &mut Client, message: ToServer) {
    client.send(codec::encode(&message)).await;
}

async fn hear(client: &mut Client) -> ToClient {
    ToClient::decode(&client.receive().await.unwrap()).unwrap()
}

async fn wait_for<T>(client: &mut Client, pick: impl Fn(ToClient) -> Option<T>) -> T {
    soon(async {
        loop {
            if let Some(found) = pick(hear(client).await) {
                return found;
            }
        }
    })
    .await
}

async fn step(client: &mut Client) -> Step {
    say(client, ToServer::Ping(0)).await;
    wait_for(client, |message| if let ToClient::Pong(_, step, _) = message { Some(step) } else { None }).await
}

#[tokio::test]
async fn a_room_steps_by_itself_and_forwards_only_a_players_own_actions() {
    let server = TestServer::start(ALL, &[]).await;
    let ((mut ada, first, _), (mut bea, second, _)) = (enter(&server, "A").await, enter(&server, "A").await);
    let own = Action { step: step(&mut bea).await + 30, player: second, sequence: 2, deed: Deed::Ready(true) };
    say(&mut bea, ToServer::Act(Action { player: first, sequence: 1, ..own.clone() })).await;
    say(&mut bea, ToServer::Act(own.clone())).await;
    assert_eq!([hear(&mut bea).await, hear(&mut bea).await], [ToClient::Refused(1), ToClient::Act(own)]);

    let state = wait_for(&mut ada, |message| if let ToClient::State(it) = message { Some(it) } else { None }).await;
    assert_eq!(state.world.pilots.iter().map(|pilot| pilot.is_ready).collect::<Vec<_>>(), [false, true]);
    assert_eq!(state.seen, [(first, 0), (second, 2)]);
}

#[tokio::test]
async fn a_malformed_frame_or_a_flood_closes_only_its_senders_socket() {
    let server = TestServer::start(ALL, &[]).await;
    let (mut bystander, ..) = enter(&server, "A").await;
    let ping = codec::encode(&ToServer::Ping(0));
    for (frames, refusal) in [
        (vec![vec![0xff; 9]], Refusal::MALFORMED),
        (vec![vec![0; LANDER.largest_frame + 1]], Refusal::TOO_LARGE),
        (vec![ping; 450], Refusal::FLOOD),
    ] {
        let (mut rogue, player, _) = enter(&server, "A").await;
        for frame in frames {
            rogue.send(frame).await;
        }
        assert_eq!(rogue.refusal().await, refusal);
        let has_left = |it| matches!(it, ToClient::Act(Action { player: who, deed: Deed::Leave | Deed::Lapse, .. }) if who == player);
        wait_for(&mut bystander, |message| has_left(message).then_some(())).await;
    }
    server.settles_at(1, 1).await;
}

#[tokio::test]
async fn the_last_player_leaving_frees_the_room_and_its_timers() {
    let server = TestServer::start(ALL, &[]).await;
    let tasks = || Handle::current().metrics().num_alive_tasks();
    let idle = tasks();
    let ((mut first, _, old), (mut second, ..)) = (enter(&server, "A").await, enter(&server, "A").await);
    say(&mut first, ToServer::Goodbye).await;
    drop(first);
    server.settles_at(1, 1).await;
    step(&mut second).await;
    assert!(tasks() > idle);

    say(&mut second, ToServer::Goodbye).await;
    drop(second);
    server.settles_at(0, 0).await;
    soon(async {
        while tasks() > idle {
            tokio::task::yield_now().await;
        }
    })
    .await;
    let (_third, player, new) = enter(&server, "A").await;
    assert!(player == 1 && new.world.pilots.is_empty() && new.world.terrain != old.world.terrain);
}

#[tokio::test]
async fn a_copy_of_a_tab_takes_its_place_and_the_first_is_told_so() {
    let server = TestServer::start(ALL, &[]).await;
    let (first, player, _) = enter_with(&server, "A", 7).await;
    let (_copy, _, state) = enter_with(&server, "A", 7).await;
    assert!(state.actions.iter().any(|action| action.deed == Deed::Return(player)));
    assert_eq!(first.refusal().await, Refusal::REPLACED);
}

#[tokio::test]
async fn a_room_outlasts_its_server_but_not_its_last_pilot() {
    let server = TestServer::start(ALL, &[]).await;
    let (mut ada, ..) = enter_with(&server, "A", 7).await;
    say(&mut ada, ToServer::AddBot).await;
    step(&mut ada).await;
    assert_eq!(tokio::join!(server.server.stop(), ada.refusal()).1, Refusal::RESTARTING);

    let server = TestServer::start_in(server.folder, ALL, &[]).await;
    let (mut ada, _, state) = enter_with(&server, "A", 7).await;
    assert_eq!(Vec::from_iter(state.world.pilots.iter().map(|pilot| pilot.name.as_str())), ["Ada", "Tycho"]);
    say(&mut ada, ToServer::Goodbye).await;
    drop(ada);
    server.settles_at(0, 0).await;
    assert!(enter_with(&server, "A", 7).await.2.world.pilots.is_empty());
}
