//! Plankton, as its clients see it.

mod authority;
mod diver;
mod hibernation;
mod rules;
mod seats;
mod stage;
mod visibility;
