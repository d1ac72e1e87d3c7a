//! The room server, over real sockets.

mod limits;
mod plankton;
mod store;
mod support;
