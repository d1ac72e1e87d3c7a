//! The room server, over real sockets.

mod combat_lander;
mod limits;
mod plankton;
mod store;
mod support;
