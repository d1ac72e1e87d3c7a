//! What holds for every game, shown with one that only repeats what it hears.

use futures_util::SinkExt;
use netcode::{RateLimit, Refusal};
use rooms::{Event, Game, Room};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tungstenite::{ClientRequestBuilder, Message};

use crate::support::{Client, TestServer, soon};

const ECHO: Game = Game {
    name: "echo",
    protocol: 2,
    largest_frame: 100,
    frames: RateLimit::new(100.0, 2000.0),
    run: |room| Box::pin(echo(room)),
};

async fn echo(room: &mut Room) {
    let mut clients = Vec::new();
    while let Some(event) = room.next(f64::INFINITY).await {
        match event {
            Event::Joined(client) => {
                clients.push(client);
                room.send(client, format!("{} here", clients.len()));
            }
            Event::Frame(_, frame) if frame == "crash" => panic!("as asked"),
            Event::Frame(_, frame) if frame == "shout" => clients.iter().for_each(|to| room.send(*to, &[1; 65536][..])),
            Event::Frame(_, frame) => clients.iter().for_each(|to| room.send(*to, frame.clone())),
            Event::Left(client) => {
                clients.retain(|other| *other != client);
                clients.iter().for_each(|to| room.send(*to, "left"));
            }
            Event::Due => unreachable!(),
        }
    }
}

async fn start(flags: &[&str]) -> TestServer {
    TestServer::start(&[ECHO], flags).await
}

async fn enter(server: &TestServer, code: &str, place: usize) -> Client {
    let mut client = server.join(&ECHO, code).await;
    assert_eq!(client.receive().await.unwrap(), format!("{place} here"));
    client
}

#[tokio::test]
async fn a_code_names_one_room_and_an_empty_room_ends() {
    let server = start(&[]).await;
    let clients = [enter(&server, "ABCD", 1).await, enter(&server, "ABCD", 2).await, enter(&server, "EFGH", 1).await];
    server.settles_at(2, 3).await;
    drop(clients);
    server.settles_at(0, 0).await;
}

#[tokio::test]
async fn a_wrong_address_or_version_is_refused_with_a_reason() {
    let server = start(&[]).await;
    for (path, refusal) in [
        ("echo/A?protocol=1", Refusal::OLD_PAGE),
        ("echo/A", Refusal::OLD_PAGE),
        ("echo/A?protocol=3", Refusal::OLD_SERVER),
        ("chess/A?protocol=2", Refusal::NO_SUCH_ROOM),
        ("echo/%3Cb%3E?protocol=2", Refusal::NO_SUCH_ROOM),
        ("echo/a?protocol=2", Refusal::NO_SUCH_ROOM),
        ("echo/A%20B?protocol=2", Refusal::NO_SUCH_ROOM),
    ] {
        assert_eq!(Client::connect(server.url(path)).await.receive().await, Err(refusal), "{path}");
    }
}

#[tokio::test]
async fn a_bad_frame_disconnects_only_its_sender() {
    let server = start(&[]).await;
    let mut bystander = enter(&server, "A", 1).await;
    for (frame, refusal) in
        [(Message::binary(vec![0; 101]), Refusal::TOO_LARGE), (Message::text("a"), Refusal::MALFORMED)]
    {
        let mut sender = enter(&server, "A", 2).await;
        sender.0.send(frame).await.unwrap();
        assert_eq!(sender.refusal().await, refusal);
        assert_eq!(bystander.receive().await.unwrap(), "left");
    }
    let mut sender = enter(&server, "A", 2).await;
    sender.0.get_mut().write_all(&[0xff, 0x80, 0, 0, 0, 0]).await.unwrap();
    assert_eq!(sender.refusal().await, Refusal::MALFORMED);
}

#[tokio::test]
async fn a_flood_is_cut_off_even_if_it_is_of_pongs() {
    let server = start(&[]).await;
    let mut flooder = enter(&server, "A", 1).await;
    for _ in 0..10_000 {
        flooder.0.feed(Message::Pong(Default::default())).await.unwrap();
    }
    flooder.0.flush().await.unwrap();
    assert_eq!(flooder.refusal().await, Refusal::FLOOD);
}

#[tokio::test]
async fn a_client_whose_queue_fills_is_dropped_while_the_others_get_every_frame() {
    let server = start(&["--timeout-seconds", "3600"]).await;
    let (mut reader, _stalled) = (enter(&server, "A", 1).await, enter(&server, "A", 2).await);
    for _ in 0..1500 {
        reader.send("shout").await;
        match reader.receive().await.unwrap() {
            frame if frame == "left" => return,
            frame => assert_eq!(frame.len(), 65536),
        }
    }
    panic!("the stalled client is still there");
}

#[tokio::test]
async fn a_client_that_stops_reading_or_never_ends_its_request_is_timed_out() {
    let server = start(&["--timeout-seconds", "3"]).await;
    let mut dawdler = TcpStream::connect(server.server.address()).await.unwrap();
    dawdler.write_all(b"GET /rooms/").await.unwrap();
    let _stalled = enter(&server, "A", 1).await;
    server.settles_at(0, 0).await;
    soon(dawdler.read_to_end(&mut Vec::new())).await.unwrap();
}

#[tokio::test]
async fn past_the_limit_of_rooms_only_running_ones_can_be_joined() {
    let server = start(&["--max-rooms", "1", "--max-sockets", "2"]).await;
    let first = enter(&server, "A", 1).await;
    assert_eq!(server.join(&ECHO, "B").await.refusal().await, Refusal::TOO_MANY_ROOMS);
    let second = enter(&server, "A", 2).await;
    assert_eq!(server.join(&ECHO, "A").await.refusal().await, Refusal::BUSY);
    drop((first, second));
    server.settles_at(0, 0).await;
    enter(&server, "B", 1).await;
}

#[tokio::test]
async fn sockets_are_counted_by_the_address_that_a_trusted_proxy_reports() {
    let from = async |server: &TestServer, hops: &str| {
        let request = ClientRequestBuilder::new(server.url("echo/A?protocol=2").parse().unwrap());
        let mut client = Client::connect(request.with_header("x-forwarded-for", hops)).await;
        client.receive().await.map(|_| client)
    };
    let server = start(&["--max-per-address", "1"]).await;
    let _seated = [from(&server, "192.0.2.1").await.unwrap(), from(&server, "2001:db8::1").await.unwrap()];
    for hops in ["192.0.2.7, 192.0.2.1", "2001:db8::2"] {
        assert_eq!(from(&server, hops).await.err(), Some(Refusal::TOO_MANY_SOCKETS), "{hops}");
    }
    let server = start(&["--max-per-address", "1", "--trusted-proxies", "192.0.2.9"]).await;
    let _seated = from(&server, "192.0.2.1").await.unwrap();
    assert_eq!(from(&server, "192.0.2.2").await.err(), Some(Refusal::TOO_MANY_SOCKETS));
}

#[tokio::test]
async fn a_crash_or_a_stop_tells_clients_to_come_back() {
    let server = start(&[]).await;
    let (mut unlucky, elsewhere) = (enter(&server, "A", 1).await, enter(&server, "B", 1).await);
    unlucky.send("crash").await;
    assert_eq!(unlucky.refusal().await, Refusal::RESTARTING);
    let back = enter(&server, "A", 1).await;
    let ((), back, elsewhere) = tokio::join!(server.server.stop(), back.refusal(), elsewhere.refusal());
    assert_eq!([back, elsewhere], [Refusal::RESTARTING, Refusal::RESTARTING]);
}
