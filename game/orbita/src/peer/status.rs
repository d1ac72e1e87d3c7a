//! What a peer has to show its player.

use super::{Peer, Role};
use crate::client::Client;
use crate::protocol::limits::REPEAT_EVERY;
use crate::protocol::{Bookmark, PeerId, Rank, Readiness, Reign, Roster};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Has not been in the room yet.
    Joining,
    Hosting,
    Visiting,
    /// The host has fallen silent, or is being replaced.
    Interrupted,
    /// The room plays on, under a host that this peer cannot reach.
    CutOff,
    Full,
    Gone,
}

impl Status {
    pub fn is_playing(self) -> bool {
        matches!(self, Self::Hosting | Self::Visiting)
    }
}

impl Peer {
    pub fn status(&self, now: f64) -> Status {
        let is_served = self.client.sight().is_some() && now - self.client.heard_at < REPEAT_EVERY;
        match &self.role {
            Role::Refused => Status::Full,
            Role::Gone => Status::Gone,
            Role::Host(_) if is_served => Status::Hosting,
            Role::Guest(_) if is_served => Status::Visiting,
            Role::Orphan(election) if election.is_cut_off() => Status::CutOff,
            _ if self.readiness == Readiness::Newcomer || self.roster.0.is_empty() => Status::Joining,
            _ => Status::Interrupted,
        }
    }

    /// `None` until a host has seated this peer, since an earlier bookmark still holds until then.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let was_alone = self.is_host() && self.roster.present().count() == 1;
        let bookmark = Bookmark { ticket: self.profile.ticket, last_seen: self.profile.last_seen, was_alone };
        self.roster.seat(self.me).map(|_| bookmark)
    }

    pub fn id(&self) -> PeerId {
        self.me
    }

    pub fn reign(&self) -> Option<Reign> {
        match &self.role {
            Role::Guest(reign) => Some(*reign),
            Role::Host(hosting) => Some(Reign { epoch: hosting.epoch, host: self.me }),
            _ => None,
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn ranks(&self) -> &[Rank] {
        &self.ranks
    }
}
