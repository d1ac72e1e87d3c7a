//! A peer without a host asks the others whom they follow, and takes over only if nobody has one and its turn has come.

use super::{Peer, Role, link::Answer};
use crate::protocol::limits::{ANSWER_HOLDS, ANSWER_WITHIN, ASK_EVERY, PATIENCE};
use crate::protocol::{Control, PeerId, Readiness, Reign};

#[derive(Clone, Copy)]
pub struct Election {
    lost: Option<Reign>,
    since: f64,
    ask_due: f64,
    /// When some peer last vouched for a host.
    vetoed_at: f64,
}

impl Election {
    pub fn new(now: f64, lost: Option<Reign>) -> Self {
        Self { lost, since: now, ask_due: now, vetoed_at: now }
    }

    /// The others have had a host for longer than it takes them to notice its loss.
    pub fn is_cut_off(&self) -> bool {
        self.vetoed_at - self.since > ANSWER_HOLDS
    }
}

impl Peer {
    pub(super) fn seek_host(&mut self, now: f64) {
        let Role::Orphan(mut election) = self.role else { return };
        let is_newcomer = self.readiness == Readiness::Newcomer;
        if let Some(reign) = self.claims(now).filter(|reign| is_newcomer || reign.epoch > Reign::FOUNDLING).max() {
            return self.follow(now, reign);
        }
        if now >= election.ask_due {
            election.ask_due = now + ASK_EVERY;
            self.linked().into_iter().for_each(|peer| self.send(Control::Ask(self.readiness).to(peer)));
        }

        let (answers, are_all_in) = self.answers(now, &election);
        let lost_epoch = election.lost.map_or(Reign::FOUNDLING, |reign| reign.epoch);
        let is_vetoed = answers.iter().any(|(_, answer)| answer.reign.is_some_and(|reign| reign.epoch >= lost_epoch));
        if is_vetoed {
            election.vetoed_at = now;
        }
        if election.is_cut_off() {
            self.readiness = self.readiness.max(Readiness::Stale);
        }
        self.role = Role::Orphan(election);

        let own_place = self.place_in_line(self.me, self.readiness);
        let ahead = answers.iter().filter(|(peer, it)| self.place_in_line(*peer, it.readiness) < own_place).count();
        let is_own_turn = now - election.vetoed_at >= ahead as f64 * PATIENCE;
        if !is_vetoed && are_all_in && is_own_turn && (self.is_surveyed || !is_newcomer) {
            self.take_over(now, &Vec::from_iter(answers.iter().map(|(peer, _)| *peer)));
        }
    }

    /// What the others have said during this election, and whether each has answered or had its time.
    fn answers(&self, now: f64, election: &Election) -> (Vec<(PeerId, Answer)>, bool) {
        let (mut answers, mut are_all_in) = (Vec::new(), true);
        for (peer, link) in &self.links {
            match link.current_answer(now).filter(|answer| answer.at >= election.since) {
                Some(answer) => answers.push((*peer, answer)),
                None if election.lost.is_some_and(|reign| reign.host == *peer) => {}
                None => are_all_in &= now - election.since.max(link.since) >= ANSWER_WITHIN,
            }
        }
        (answers, are_all_in)
    }

    fn place_in_line(&self, peer: PeerId, readiness: Readiness) -> (Readiness, usize, PeerId) {
        (readiness, self.roster.present().position(|seat| seat.peer == peer).unwrap_or(usize::MAX), peer)
    }
}
