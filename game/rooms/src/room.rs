//! What a game sees of one room: a stream of events, and a way to answer that never waits.

use std::{
    collections::{HashMap, VecDeque},
    time::Duration,
};

use anyhow::Result;
use bytes::Bytes;
use netcode::{Refusal, RoomCode};
use tokio::{
    sync::{
        mpsc::{Receiver, Sender},
        oneshot::{self, error::TryRecvError},
        watch,
    },
    time::{Instant, sleep_until},
};

use crate::store::{Saved, Store};

/// In seconds. With the time that the disk takes, this is the most that a kill loses.
const SAVE_EVERY: f64 = 5.0;

/// Names one socket, and is never used for another.
pub type ClientId = u64;

#[derive(Debug)]
pub enum Event {
    Joined(ClientId),
    Frame(ClientId, Bytes),
    /// Comes once for each client that joined, also after [`Room::refuse`].
    Left(ClientId),
    /// The moment passed to [`Room::next`] has come.
    Due,
}

/// From a socket to its room.
pub(crate) enum Incoming {
    Join(ClientId, Sender<Outgoing>),
    Frame(ClientId, Bytes),
    Gone(ClientId),
}

pub(crate) type Outgoing = Result<Bytes, Refusal>;

pub struct Room {
    /// While the game sets this, the room goes on with nobody in it.
    pub awaits_anyone: bool,
    code: RoomCode,
    opened: Instant,
    inbox: Receiver<Incoming>,
    clients: HashMap<ClientId, Sender<Outgoing>>,
    /// Has happened, but the game has not been told.
    untold: VecDeque<Event>,
    stopping: watch::Receiver<bool>,
    store: Store,
    /// Its name in the store.
    key: String,
    saving: Option<oneshot::Receiver<()>>,
    saved_at: f64,
}

impl Room {
    pub(crate) fn new(
        game: &str,
        code: RoomCode,
        inbox: Receiver<Incoming>,
        stopping: watch::Receiver<bool>,
        store: Store,
    ) -> Self {
        let (key, clients, untold) = (format!("{game}/{code}"), HashMap::new(), VecDeque::new());
        Self {
            awaits_anyone: false,
            code,
            opened: Instant::now(),
            inbox,
            clients,
            untold,
            stopping,
            store,
            key,
            saving: None,
            saved_at: 0.0,
        }
    }

    pub fn code(&self) -> &RoomCode {
        &self.code
    }

    /// Seconds since the room was opened.
    pub fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }

    /// From the system's generator, so good enough for a secret.
    pub fn random(&self) -> u64 {
        getrandom::u64().expect("the system has a random generator")
    }

    /// Waits for an event, or until [`Self::now`] reaches `due`, which goes before any frames that are waiting.
    /// `None` once the last client has left, or the server is stopping.
    pub async fn next(&mut self, due: f64) -> Option<Event> {
        let due = Duration::try_from_secs_f64(due.max(0.0)).ok().and_then(|due| self.opened.checked_add(due));
        loop {
            if let Some(event) = self.untold.pop_front() {
                return Some(event);
            }
            if (self.clients.is_empty() && !self.awaits_anyone) || self.is_stopping() {
                return None;
            }
            tokio::select! {
                biased;
                () = sleep_until(due.unwrap_or(self.opened)), if due.is_some() => return Some(Event::Due),
                incoming = self.inbox.recv() => self.take(incoming?),
                _ = self.stopping.changed() => return None,
            }
        }
    }

    /// A client whose queue is full is dropped, so that it never holds up the others.
    pub fn send(&mut self, client: ClientId, frame: impl Into<Bytes>) {
        if self.clients.get(&client).is_some_and(|queue| queue.try_send(Ok(frame.into())).is_err()) {
            self.forget(client);
        }
    }

    /// Closes the client's socket, after the frames already sent to it.
    pub fn refuse(&mut self, client: ClientId, refusal: Refusal) {
        if let Some(queue) = self.forget(client) {
            let _ = queue.try_send(Err(refusal));
        }
    }

    /// What this room last saved, unless that has expired.
    pub async fn load(&self) -> Result<Option<Saved>> {
        self.store.load(self.key.clone()).await
    }

    /// Does not wait for the disk. A later [`Self::load`] sees it all the same.
    pub fn save(&mut self, room: Vec<u8>) {
        (self.saving, self.saved_at) = (Some(self.store.save(self.key.clone(), room)), self.now());
    }

    pub fn delete_save(&mut self) {
        self.save(Vec::new());
    }

    /// For a game that saves as it runs. It is not while the last save is under way, so a stalled disk piles nothing up.
    pub fn is_save_due(&mut self) -> bool {
        self.now() - self.saved_at >= SAVE_EVERY && !self.is_saving()
    }

    fn is_saving(&mut self) -> bool {
        self.saving.as_mut().is_some_and(|done| done.try_recv() == Err(TryRecvError::Empty))
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    /// Once the game has ended: waits for its last save, and sends away whoever is still here.
    pub(crate) async fn clear(&mut self) {
        if self.is_saving()
            && let Some(done) = self.saving.take()
        {
            let _ = done.await;
        }
        for client in Vec::from_iter(self.clients.keys().copied()) {
            self.refuse(client, Refusal::RESTARTING);
        }
        self.untold.clear();
        self.awaits_anyone = false;
    }

    /// Takes what has arrived up to the first join, and says whether there was one.
    pub(crate) fn admit_first(&mut self) -> bool {
        while self.clients.is_empty()
            && let Ok(incoming) = self.inbox.try_recv()
        {
            self.take(incoming);
        }
        !self.clients.is_empty()
    }

    fn take(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Join(client, queue) => {
                self.clients.insert(client, queue);
                self.untold.push_back(Event::Joined(client));
            }
            Incoming::Frame(client, frame) if self.clients.contains_key(&client) => {
                self.untold.push_back(Event::Frame(client, frame));
            }
            Incoming::Frame(..) => {}
            Incoming::Gone(client) => drop(self.forget(client)),
        }
    }

    fn forget(&mut self, client: ClientId) -> Option<Sender<Outgoing>> {
        self.clients.remove(&client).inspect(|_| self.untold.push_back(Event::Left(client)))
    }
}
