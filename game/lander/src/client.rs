//! One player's copy of the room, which runs on the server's clock and never waits for it.

use std::collections::VecDeque;

use netcode::{RateLimit, codec, text};

use crate::{
    Action, Deed, History, PlayerId, Step, World, clock::ServerClock, protocol::*, tuning::SECOND, world::Lander,
};

/// The most snapshots to keep. A client that is further behind than this asks for a state.
const HISTORY: Step = 3 * SECOND;
/// How far past the server's last word to guess, before the world stands still.
const MOST_GUESSED: Step = 2 * SECOND;
const MOST_STEPS_AT_ONCE: Step = SECOND;
/// In seconds.
const ASK_AGAIN_AFTER: f64 = 2.0;
/// Under the server's limit, with room for jitter to bunch them.
const ACTIONS: RateLimit = RateLimit::new(0.9 * ACTIONS_A_SECOND, ACTIONS_A_SECOND);

pub struct Client {
    player: Option<PlayerId>,
    history: History,
    step: Step,
    clock: ServerClock,
    /// The latest step that the server is known to have reached.
    heard: Step,
    sequence: u32,
    /// Our actions that the server has neither forwarded nor refused.
    unanswered: Vec<Action>,
    actions: RateLimit,
    /// Our wishes to be ready, or not to be, that the server has not enacted yet, oldest first.
    wishes: VecDeque<bool>,
    /// When to ask for a state, while the history cannot be mended without one.
    lost_until: Option<f64>,
    /// Whether the server's welcome gave back a place that it had kept.
    pub has_returned: bool,
    /// States that lacked an action of ours.
    pub states_dropped: u32,
    /// States that differed from our own snapshot of their step.
    pub corrections: u32,
    /// Frames to send, in order.
    pub outbox: Vec<Vec<u8>>,
}

impl Client {
    pub fn new(name: &str, ticket: Ticket) -> Self {
        Self {
            player: None,
            history: History::new(World::new(0)),
            step: 0,
            clock: ServerClock::default(),
            heard: 0,
            sequence: 0,
            unanswered: Vec::new(),
            actions: ACTIONS,
            wishes: VecDeque::new(),
            lost_until: None,
            has_returned: false,
            states_dropped: 0,
            corrections: 0,
            outbox: vec![codec::encode(&ToServer::Hello(text::clean_name(name), ticket))],
        }
    }

    /// `None` until the server's welcome.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// Its newest world is our best guess at the present, and its oldest is what the server has settled.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// In seconds.
    pub fn round_trip(&self) -> Option<f64> {
        self.clock.round_trip()
    }

    /// By how many steps the server's clock is past the newest world. Less than 1, unless we are held up.
    pub fn lag(&self, now: f64) -> f64 {
        self.clock.step(now) - f64::from(self.step)
    }

    /// Our lander, with the controls as we have just set them.
    pub fn lander(&self) -> Option<Lander> {
        let mut lander = self.history.newest().pilot(self.player?)?.lander.clone()?;
        let ours = self.history.actions_from(self.step).iter().filter(|action| Some(action.player) == self.player);
        ours.for_each(|action| lander.steer(&action.deed));
        Some(lander)
    }

    /// As we last asked, whether or not the server has answered.
    pub fn is_ready(&self) -> bool {
        let Some(pilot) = self.player.and_then(|player| self.history.newest().pilot(player)) else { return false };
        let ours = self.history.actions_from(self.history.newest().step).iter().filter(|it| it.player == pilot.id);
        let enacted = ours.filter_map(|it| if let Deed::Ready(is_ready) = it.deed { Some(is_ready) } else { None });
        enacted.chain(self.wishes.iter().copied()).next_back().unwrap_or(pilot.is_ready)
    }

    pub fn set_ready(&mut self, is_ready: bool) {
        self.wishes.push_back(is_ready);
        self.send(&ToServer::Ready(is_ready));
    }

    /// Replays what has been rolled back, and runs on to the present.
    pub fn advance(&mut self, now: f64) {
        if let Some(ping) = self.clock.ping(now) {
            self.send(&ToServer::Ping(ping));
        }
        if self.heard > self.step + HISTORY {
            self.lost_until.get_or_insert(now);
        } else if self.round_trip().is_some() {
            let furthest = (self.step + MOST_STEPS_AT_ONCE).min(self.heard + MOST_GUESSED);
            self.step = self.step.max(furthest.min(self.clock.step(now) as Step));
        }
        if self.lost_until.is_some_and(|due| now >= due) {
            self.lost_until = Some(now + ASK_AGAIN_AFTER);
            self.send(&ToServer::CatchUp);
        }
        self.history.run_to(self.step);
        let open = self.unanswered.first().map_or(Step::MAX, |action| action.step);
        let settled = self.heard.saturating_sub(MOST_LATE).min(open);
        self.history.forget_before(settled.max(self.step.saturating_sub(HISTORY)));
    }

    /// Does nothing that the server would be sure to refuse.
    pub fn act(&mut self, now: f64, deed: Deed) {
        self.advance(now);
        let is_present = self.round_trip().is_some() && self.lag(now).abs() < f64::from(MOST_LATE);
        let Some(player) = self.player.filter(|_| is_present && self.actions.allows(now)) else { return };
        self.sequence += 1;
        let action = Action { step: self.step, player, sequence: self.sequence, deed };
        self.send(&ToServer::Act(action.clone()));
        self.history.insert(action.clone());
        self.unanswered.push(action);
    }

    /// A frame that makes no sense is ignored: the next state mends whatever it should have said.
    pub fn receive(&mut self, now: f64, frame: &[u8]) {
        let mut is_mended = true;
        match ToClient::decode(frame) {
            Some(ToClient::Welcome(player, state)) => {
                self.has_returned =
                    state.actions.iter().any(|it| it.player == player && matches!(it.deed, Deed::Return(_)));
                self.take(*state);
                self.player = Some(player);
            }
            Some(ToClient::State(state)) => self.take(*state),
            Some(ToClient::Act(action)) => {
                if Some(action.player) == self.player && matches!(action.deed, Deed::Ready(_)) {
                    self.wishes.pop_front();
                }
                self.unanswered.retain(|ours| *ours != action);
                is_mended = self.history.insert(action);
            }
            Some(ToClient::Refused(sequence)) => {
                let refused = self.unanswered.extract_if(.., |ours| ours.sequence == sequence).next();
                is_mended = refused.is_none_or(|action| self.history.remove(&action));
            }
            Some(ToClient::Pong(ping, step, part)) => {
                self.clock.pong(now, ping, f64::from(step) + f64::from(part) / 256.0);
                self.heard = self.heard.max(step);
            }
            None => {}
        }
        if !is_mended {
            self.lost_until.get_or_insert(now);
        }
    }

    fn take(&mut self, state: State) {
        let step = state.world.step;
        self.unanswered.retain(|ours| !state.has_seen(ours));
        // It would show our lander as if we had not acted, until the action came back.
        if self.unanswered.iter().any(|ours| ours.step < step) {
            self.states_dropped += 1;
            return;
        }
        if self.player.is_some() && self.lost_until.take().is_none() && step <= self.step + MOST_STEPS_AT_ONCE {
            self.history.run_to(step);
            self.corrections += u32::from(self.history.at(step).is_some_and(|ours| *ours != state.world));
        }
        self.history.swap_in(state.world);
        for action in state.actions.into_iter().chain(self.unanswered.iter().cloned()) {
            self.history.insert(action);
        }
        (self.step, self.heard) = (self.step.clamp(step, step + HISTORY), self.heard.max(step));
    }

    /// For what is no action: those go through [`Self::act`].
    pub fn send(&mut self, message: &ToServer) {
        self.outbox.push(codec::encode(message));
    }
}
