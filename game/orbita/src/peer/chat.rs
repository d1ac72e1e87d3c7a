//! Chat that outlasts a host. A player offers their recent lines to each host until they come back, a host tells its
//! recent lines to each player who comes to it, and a line is shown once.

use std::collections::{BTreeMap, VecDeque};

use netcode::{RateLimit, text::clean_line};

use super::{Action, News, Peer};
use crate::protocol::limits::{CHAT_RATE, LONGEST_CHAT, MOST_UNHEARD_LINES, REMEMBERED_LINES, REPEAT_EVERY};
use crate::protocol::{Control, Line, PeerId, Readiness, RecentLines};

pub struct Chat {
    pub recent: RecentLines,
    rate: RateLimit,
    last_number: u32,
    /// This player's lines that the present host may not have, oldest first.
    unheard: VecDeque<(u32, String)>,
    repeat_due: f64,
    /// Each line's author and number. One that was missed may come after a later one.
    shown: VecDeque<(PeerId, u32)>,
}

impl Chat {
    pub fn new(now: f64) -> Self {
        let (recent, unheard, shown) = Default::default();
        Self { recent, rate: CHAT_RATE, last_number: 0, unheard, repeat_due: now, shown }
    }

    /// The next host may have been in another world when `me` said them.
    pub fn offer_again(&mut self, now: f64, me: PeerId) {
        let own = self.recent.iter().filter(|line| line.author == me).map(|line| (line.number, line.text.clone()));
        self.unheard = BTreeMap::from_iter(own.chain(self.unheard.drain(..))).into_iter().collect();
        self.repeat_due = now;
    }
}

impl Peer {
    /// Returns false, and sends nothing, if the player is not in the room or is saying too much.
    pub fn say(&mut self, now: f64, text: &str) -> bool {
        let (chat, text) = (&mut self.chat, clean_line(text, LONGEST_CHAT));
        let waiting = chat.unheard.iter().filter(|(number, _)| !chat.shown.contains(&(self.me, *number))).count();
        let has_room = self.readiness != Readiness::Newcomer && waiting < MOST_UNHEARD_LINES;
        if text.is_empty() || !has_room || !chat.rate.allows(now) {
            return false;
        }
        chat.last_number += 1;
        chat.unheard.push_back((chat.last_number, text));
        self.repeat_line(now);
        true
    }

    /// One at a time, so that they keep their order.
    pub(super) fn repeat_line(&mut self, now: f64) {
        let host = self.reign().filter(|_| self.status(now).is_playing() && now >= self.chat.repeat_due);
        if let Some((reign, (number, text))) = host.zip(self.chat.unheard.front().cloned()) {
            self.chat.repeat_due = now + 2.0 * REPEAT_EVERY;
            self.send(Control::Say(number, text).to(reign.host));
        }
    }

    pub(super) fn hear_line(&mut self, now: f64, line: Line) {
        let chat = &mut self.chat;
        if line.author == self.me {
            chat.unheard.retain(|(number, _)| *number != line.number);
            chat.repeat_due = now;
        }
        if chat.shown.contains(&(line.author, line.number)) {
            return;
        }
        chat.shown.push_front((line.author, line.number));
        chat.shown.truncate(REMEMBERED_LINES);
        // What was said before a player first came is no news for them.
        if self.readiness != Readiness::Newcomer || self.profile.former_ticket.is_some() {
            self.outbox.push(Action::Tell(News::Said(line.name.clone(), line.text.clone())));
        }
        chat.recent.push(line);
    }
}
