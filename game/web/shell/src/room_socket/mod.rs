//! A WebSocket to one room of the room server, which reconnects until it is refused for good or dropped.

mod diagnosis;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use js_sys::Uint8Array;
use netcode::{HEARTBEAT, Refusal, RoomCode};
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, CloseEvent, Event, MessageEvent, WebSocket};

use crate::{Fallible, events::Listener, now, site, window};

const LOOK_EVERY_MS: i32 = 200;
/// A socket that is silent for this many seconds is dead, though the browser may not say so for minutes.
const SILENCE: f64 = 3.0 * HEARTBEAT;
/// The seconds before another attempt double between these.
const FIRST_PAUSE: f64 = 0.25;
const LONGEST_PAUSE: f64 = 4.0;

pub enum SocketEvent {
    /// A new connection, of which the server knows nothing yet: introduce the player, each time.
    Opened,
    Frame(Vec<u8>),
    /// There is no connection, and another will be tried. The sentence is for a banner.
    Interrupted(String),
    /// Nothing more will be tried. Its message is for the page to show.
    Refused(Refusal),
}

pub struct RoomSocket {
    link: Rc<Link>,
    timer: (i32, Closure<dyn Fn() -> Fallible>),
}

struct Link {
    path: String,
    handle: Box<dyn Fn(SocketEvent) -> Fallible>,
    attempt: RefCell<Option<Attempt>>,
    /// When to give up on the attempt or, if there is none, to make one. Infinite once the link has ended.
    deadline: Cell<f64>,
    pause: Cell<f64>,
    has_opened: Cell<bool>,
}

struct Attempt {
    socket: WebSocket,
    _listeners: [Listener; 3],
}

impl RoomSocket {
    /// `handle` is never called from within a call of yours, so it may borrow the game. It may also drop the socket.
    pub fn open(
        game: &str,
        protocol: u32,
        room: &RoomCode,
        handle: impl Fn(SocketEvent) -> Fallible + 'static,
    ) -> Fallible<Self> {
        let link = Rc::new(Link {
            path: format!("{game}/{room}?protocol={protocol}"),
            handle: Box::new(handle),
            attempt: RefCell::default(),
            deadline: Cell::new(0.0),
            pause: Cell::new(FIRST_PAUSE),
            has_opened: Cell::new(false),
        });
        // If this fails, so does the first look, which reports it.
        link.connect().ok();
        let watched = link.clone();
        let look = Closure::<dyn Fn() -> Fallible>::new(move || watched.look());
        let timer = window()
            .set_interval_with_callback_and_timeout_and_arguments_0(look.as_ref().unchecked_ref(), LOOK_EVERY_MS)?;
        Ok(Self { link, timer: (timer, look) })
    }

    /// Does nothing while there is no connection.
    pub fn send(&self, frame: &[u8]) {
        if let Some(open) = self.link.attempt.borrow().as_ref().filter(|it| it.socket.ready_state() == WebSocket::OPEN)
        {
            open.socket.send_with_u8_array(frame).ok();
        }
    }
}

impl Link {
    fn look(self: &Rc<Self>) -> Fallible {
        if now() < self.deadline.get() {
            Ok(())
        } else if self.attempt.borrow().is_some() {
            self.lose(None)
        } else {
            self.connect().or_else(|refusal| self.lose(Some(refusal)))
        }
    }

    fn connect(self: &Rc<Self>) -> Result<(), Refusal> {
        let url = format!("{}/{}", diagnosis::server_address()?, self.path);
        self.attempt.replace(Some(self.dial(&url).map_err(|_| diagnosis::BAD_ADDRESS)?));
        self.deadline.set(now() + SILENCE);
        Ok(())
    }

    fn dial(self: &Rc<Self>, url: &str) -> Fallible<Attempt> {
        let socket = WebSocket::new(&site::socket_url(url)?)?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (opening, hearing, closing) = (self.clone(), self.clone(), self.clone());
        let _listeners = [
            Listener::new(&socket, "open", move |_: &Event| {
                opening.has_opened.set(true);
                opening.deadline.set(now() + SILENCE);
                (opening.handle)(SocketEvent::Opened)
            })?,
            Listener::new(&socket, "message", move |it: &MessageEvent| {
                hearing.hear(Uint8Array::new(&it.data()).to_vec())
            })?,
            Listener::new(&socket, "close", move |it: &CloseEvent| {
                closing.lose(Refusal::from_close(it.code(), &it.reason()))
            })?,
        ];
        Ok(Attempt { socket, _listeners })
    }

    fn hear(&self, frame: Vec<u8>) -> Fallible {
        self.deadline.set(now() + SILENCE);
        self.pause.set(FIRST_PAUSE);
        if frame.is_empty() { Ok(()) } else { (self.handle)(SocketEvent::Frame(frame)) }
    }

    fn lose(self: &Rc<Self>, refusal: Option<Refusal>) -> Fallible {
        self.attempt.take();
        // The spread keeps a restarted server from meeting all of its players at once.
        let pause = self.pause.replace((self.pause.get() * 2.0).min(LONGEST_PAUSE));
        self.deadline.set(now() + pause * (0.5 + js_sys::Math::random() / 2.0));
        match refusal {
            Some(refusal) => self.report(refusal),
            None if self.has_opened.get() => self.report(diagnosis::LOST),
            None => {
                let link = self.clone();
                wasm_bindgen_futures::spawn_local(async move {
                    let cause = diagnosis::why_unreachable().await;
                    if !link.has_opened.get() && link.deadline.get().is_finite() {
                        link.report(cause).unwrap_throw();
                    }
                });
                Ok(())
            }
        }
    }

    fn report(&self, refusal: Refusal) -> Fallible {
        if !refusal.is_final() {
            return (self.handle)(SocketEvent::Interrupted(refusal.message.into_owned()));
        }
        self.end();
        (self.handle)(SocketEvent::Refused(refusal))
    }

    fn end(&self) {
        self.attempt.take();
        self.deadline.set(f64::INFINITY);
    }
}

impl Drop for RoomSocket {
    fn drop(&mut self) {
        window().clear_interval_with_handle(self.timer.0);
        self.link.end();
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        self.socket.close().ok();
    }
}
