use orbita::protocol::limits::MOST_PLAYERS;

/// Why a player who has pressed Play is not playing.
#[derive(Clone, Debug, PartialEq)]
pub enum Hindrance {
    Searching,
    /// With the sentence that says what is wrong with the site's settings.
    BadSettings(String),
    NoRelay,
    NoPath,
    CutOff,
    Full,
}

impl Hindrance {
    /// A headline, and what lies behind it.
    pub fn words(&self) -> (&'static str, String) {
        let (headline, detail) = match self {
            Self::Searching => ("Finding the room…", "If nobody is there yet, you will be its host."),
            Self::BadSettings(fault) => ("Rooms are not set up here", fault.as_str()),
            Self::NoRelay => (
                "No relay answers",
                "Players find each other through a relay. This site may have none, or you may be offline. The game keeps trying.",
            ),
            Self::NoPath => (
                "Could not connect",
                "Someone is in the room, but a firewall or a VPN may be blocking the way to them. The game keeps trying.",
            ),
            Self::CutOff => (
                "Cannot reach the host",
                "The room plays on, but your connection to its host has failed. The game keeps trying.",
            ),
            Self::Full => return ("This room is full", format!("It holds {MOST_PLAYERS} players. Try again later.")),
        };
        (headline, detail.to_owned())
    }
}
