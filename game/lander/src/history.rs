use std::collections::VecDeque;

use crate::{Action, Step, World};

/// A snapshot of each recent step, and the actions from the oldest of them on.
///
/// A change to the past only drops the snapshots that it spoils, so any number of them cost one replay.
#[derive(Clone, Debug)]
pub struct History {
    /// Of consecutive steps, and never empty.
    snapshots: VecDeque<World>,
    /// In [`Action::order`].
    actions: Vec<Action>,
}

impl History {
    pub fn new(world: World) -> Self {
        Self { snapshots: [world].into(), actions: Vec::new() }
    }

    pub fn oldest(&self) -> &World {
        &self.snapshots[0]
    }

    pub fn newest(&self) -> &World {
        &self.snapshots[self.snapshots.len() - 1]
    }

    pub fn at(&self, step: Step) -> Option<&World> {
        self.snapshots.get(step.checked_sub(self.oldest().step)? as usize)
    }

    pub fn actions_from(&self, step: Step) -> &[Action] {
        &self.actions[self.actions.partition_point(|action| action.step < step)..]
    }

    /// Rolls back to the action's step, unless it is already known. False if that step has been forgotten.
    pub fn insert(&mut self, action: Action) -> bool {
        let is_recent = action.step >= self.oldest().step;
        if is_recent && let Err(place) = self.actions.binary_search_by_key(&action.order(), Action::order) {
            self.roll_back(action.step);
            self.actions.insert(place, action);
        }
        is_recent
    }

    /// The reverse of [`Self::insert`].
    pub fn remove(&mut self, action: &Action) -> bool {
        if let Ok(place) = self.actions.binary_search_by_key(&action.order(), Action::order) {
            self.actions.remove(place);
            self.roll_back(action.step);
        }
        action.step >= self.oldest().step
    }

    /// Forgets what follows from the step, but not the actions.
    pub fn roll_back(&mut self, step: Step) {
        self.snapshots.truncate(step.saturating_sub(self.oldest().step) as usize + 1);
    }

    pub fn run_to(&mut self, step: Step) {
        while self.newest().step < step {
            let (mut world, from) = (self.newest().clone(), self.newest().step);
            world.advance(self.actions_from(from).iter().take_while(|action| action.step == from));
            self.snapshots.push_back(world);
        }
    }

    /// Puts `world` at its step, with no actions from there on. The steps before it stay if they led to it.
    pub fn swap_in(&mut self, world: World) {
        if self.at(world.step) == Some(&world) {
            self.roll_back(world.step);
            self.actions.retain(|action| action.step < world.step);
        } else {
            *self = Self::new(world);
        }
    }

    /// The newest snapshot always stays.
    pub fn forget_before(&mut self, step: Step) {
        let step = step.min(self.newest().step);
        self.snapshots.drain(..step.saturating_sub(self.oldest().step) as usize);
        self.actions.retain(|action| action.step >= step);
    }
}
