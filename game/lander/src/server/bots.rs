//! Pilots whom the server flies. Clients learn of their actions as of anyone's, so the autopilot need not be
//! deterministic.

use super::Server;
use crate::{Action, Deed, PlayerId, Step, autopilot, tuning::MOST_PILOTS, world::Phase};

/// Craters of the Moon.
const NAMES: [&str; MOST_PILOTS - 1] = ["Tycho", "Clavius", "Kepler", "Plato", "Grimaldi", "Petavius", "Archimedes"];
/// A bot looks at the world once in this many steps.
const REACTION: Step = 4;

pub struct Bot {
    player: PlayerId,
    sequence: u32,
}

impl Bot {
    pub fn new(player: PlayerId) -> Self {
        Self { player, sequence: 0 }
    }
}

impl Server {
    pub(super) fn add_bot(&mut self) {
        if self.history.newest().phase == Phase::Lobby && self.places_taken() < MOST_PILOTS {
            let player = self.admit(Deed::JoinAsBot(NAMES[self.bots.len()].to_owned()));
            self.bots.push(Bot::new(player));
        }
    }

    /// Only in the lobby, so that nobody can be rid of a bot who is about to win.
    pub(super) fn drop_bot(&mut self) {
        if self.history.newest().phase == Phase::Lobby {
            self.dismiss_last_bot();
        }
    }

    pub(super) fn dismiss_last_bot(&mut self) {
        if let Some(bot) = self.bots.pop() {
            self.dismiss(bot.player);
        }
    }

    pub(super) fn fly_bots(&mut self) {
        let (world, mut actions) = (self.history.newest(), Vec::new());
        for Bot { player, sequence } in &mut self.bots {
            let is_due = world.step % REACTION == *player % REACTION;
            let Some(lander) = world.pilot(*player).and_then(|pilot| pilot.flying()).filter(|_| is_due) else {
                continue;
            };
            for deed in autopilot::deeds(world, *player, lander) {
                *sequence += 1;
                actions.push(Action { step: world.step, player: *player, sequence: *sequence, deed });
            }
        }
        actions.into_iter().for_each(|action| self.enact(action));
    }
}
