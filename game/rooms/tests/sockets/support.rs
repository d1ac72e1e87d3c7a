//! A server on a port of its own, and clients of it.

use std::time::Duration;

use bytes::Bytes;
use clap::Parser;
use futures_util::{SinkExt, StreamExt};
use netcode::Refusal;
use rooms::{Game, Server, Settings};
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::{sleep, timeout},
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};
use tungstenite::{Message, client::IntoClientRequest};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    timeout(PATIENCE, future).await.expect("it never happened")
}

pub fn settings(data: &TempDir, flags: &[&str]) -> Settings {
    let own = ["rooms", "--host", "127.0.0.1", "--port", "0", "--data", data.path().to_str().unwrap()];
    Settings::parse_from(own.iter().chain(flags))
}

pub struct TestServer {
    pub server: Server,
    /// Its `--data`.
    pub folder: TempDir,
}

impl TestServer {
    /// `flags` are as on the command line.
    pub async fn start(games: &'static [Game], flags: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), games, flags).await
    }

    pub async fn start_in(folder: TempDir, games: &'static [Game], flags: &[&str]) -> Self {
        Self { server: Server::start(settings(&folder, flags), games).await.unwrap(), folder }
    }

    pub fn url(&self, path: &str) -> String {
        format!("ws://{}/rooms/{path}", self.server.address())
    }

    pub async fn join(&self, game: &Game, code: &str) -> Client {
        Client::connect(self.url(&format!("{}/{code}?protocol={}", game.name, game.protocol))).await
    }

    /// Waits until just so many rooms are running, and sockets open.
    pub async fn settles_at(&self, rooms: usize, sockets: usize) {
        soon(async {
            while !self.health().await.ends_with(&format!(r#"{{"rooms":{rooms},"sockets":{sockets}}}"#)) {
                sleep(Duration::from_millis(10)).await;
            }
        })
        .await;
    }

    async fn health(&self) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.server.address()).await.unwrap(), String::new());
        stream.write_all(b"GET /rooms/health HTTP/1.0\r\n\r\n").await.unwrap();
        stream.read_to_string(&mut answer).await.unwrap();
        answer
    }
}

/// Dropping it cuts the connection, with no close frame.
pub struct Client(pub WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Client {
    pub async fn connect(request: impl IntoClientRequest + Unpin) -> Self {
        Self(connect_async_with_config(request, None, true).await.unwrap().0)
    }

    pub async fn send(&mut self, frame: impl Into<Bytes>) {
        self.0.send(Message::Binary(frame.into())).await.unwrap();
    }

    /// The game's next frame, or why the server closed the socket. Heartbeats are skipped.
    pub async fn receive(&mut self) -> Result<Bytes, Refusal> {
        soon(async {
            loop {
                match self.0.next().await.expect("the socket closed with no reason").unwrap() {
                    Message::Binary(frame) if !frame.is_empty() => return Ok(frame),
                    Message::Close(Some(it)) => return Err(Refusal::from_close(it.code.into(), &it.reason).unwrap()),
                    _ => {}
                }
            }
        })
        .await
    }

    /// Reads on until the server closes the socket.
    pub async fn refusal(mut self) -> Refusal {
        soon(async {
            loop {
                if let Err(refusal) = self.receive().await {
                    return refusal;
                }
            }
        })
        .await
    }
}
