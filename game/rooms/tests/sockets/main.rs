//! The room server, over real sockets.

mod limits;
mod support;
