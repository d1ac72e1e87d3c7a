use std::borrow::Cow;

/// Seconds between the room server's pings. An empty frame goes with each, because a page cannot see a ping.
pub const HEARTBEAT: f64 = 2.0;

/// Why the room server closes a WebSocket. Frozen games act on the codes, so a code keeps its meaning for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// From 4000 to 4099 if trying again cannot help, and from 4100 if it may.
    pub code: u16,
    /// For the page to show. A close frame has room for 123 bytes of it.
    pub message: Cow<'static, str>,
}

impl Refusal {
    pub const OLD_PAGE: Self =
        Self::new(4000, "This page is older than the game's server. Reload it, or play the newest version.");
    pub const OLD_SERVER: Self = Self::new(4001, "The game's server is older than this page. Try again later.");
    pub const NO_SUCH_ROOM: Self = Self::new(4002, "The server has no such game or room. Check the link.");
    pub const MALFORMED: Self = Self::new(4003, "The server could not understand this page. Reload it.");
    pub const TOO_LARGE: Self = Self::new(4004, "This page sent a message that is too large. Reload it.");
    pub const FLOOD: Self = Self::new(4005, "This page sent too many messages. Reload it.");
    pub const ROOM_FULL: Self = Self::new(4006, "This room is full. Start another, or try again later.");
    pub const TOO_MANY_ROOMS: Self =
        Self::new(4007, "The server cannot open any more rooms. Join one that is running, or try again later.");
    pub const TOO_MANY_SOCKETS: Self =
        Self::new(4008, "There are too many connections from your network. Close some tabs and try again.");
    pub const REPLACED: Self = Self::new(4009, "You are now playing in another tab.");
    pub const NOTHING_TO_RESUME: Self = Self::new(4010, "You were away for too long, and your place has gone.");
    pub const UNREADABLE_ROOM: Self = Self::new(4011, "The server cannot read this room's save. Start another room.");

    pub const RESTARTING: Self = Self::new(4100, "The server is restarting.");
    pub const BUSY: Self = Self::new(4101, "The server is busy.");
    pub const TOO_SLOW: Self = Self::new(4102, "Your connection is not keeping up.");

    pub const fn new(code: u16, message: &'static str) -> Self {
        assert!(message.len() <= 123);
        Self { code, message: Cow::Borrowed(message) }
    }

    /// `None` for a close that is not the room server's own, such as a broken connection.
    pub fn from_close(code: u16, reason: &str) -> Option<Self> {
        (4000..5000).contains(&code).then(|| Self { code, message: reason.to_owned().into() })
    }

    pub fn is_final(&self) -> bool {
        self.code < 4100
    }
}
