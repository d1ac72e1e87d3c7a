//! The data channels of one connection.

use std::{cell::RefCell, rc::Rc};

use js_sys::{ArrayBuffer, Uint8Array};
use shell::{Fallible, events::Listener};
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, RtcDataChannel, RtcDataChannelInit, RtcDataChannelState};
use web_sys::{RtcDataChannelType, RtcPeerConnection};

use crate::{ChannelKind, Wiring};

/// The most messages that wait to be read, as they do until every channel is open.
const BACKLOG: usize = 256;
/// With this many bytes unsent, an unreliable message would only arrive late.
const CONGESTED: u32 = 16 << 10;
/// With this many, the peer is not reading.
const STUCK: u32 = 1 << 20;

#[derive(Default)]
struct Shared {
    received: Vec<(usize, Vec<u8>)>,
    is_broken: bool,
}

pub struct Channels {
    kinds: &'static [ChannelKind],
    channels: Vec<RtcDataChannel>,
    shared: Rc<RefCell<Shared>>,
    _listeners: Vec<Listener>,
}

impl Channels {
    pub fn new(rtc: &RtcPeerConnection, wiring: &Wiring) -> Fallible<Self> {
        let (mut channels, mut listeners, shared) = (Vec::new(), Vec::new(), Rc::<RefCell<Shared>>::default());
        for (index, kind) in wiring.channels.iter().enumerate() {
            let channel = create(rtc, index, kind);
            let (state, Wiring { largest_message, wake, .. }) = (shared.clone(), wiring.clone());
            listeners.push(Listener::new(&channel, "message", move |message: &MessageEvent| {
                let buffer = message.data().dyn_into::<ArrayBuffer>().ok();
                let fitting = buffer.filter(|buffer| buffer.byte_length() as usize <= largest_message);
                if let Some(buffer) = fitting.filter(|_| state.borrow().received.len() < BACKLOG) {
                    state.borrow_mut().received.push((index, Uint8Array::new(&buffer).to_vec()));
                }
                wake()
            })?);
            let state = shared.clone();
            listeners.push(Listener::new(&channel, "close", move |_: &Event| {
                state.borrow_mut().is_broken = true;
                Ok(())
            })?);
            channels.push(channel);
        }
        Ok(Self { kinds: wiring.channels, channels, shared, _listeners: listeners })
    }

    pub fn are_open(&self) -> bool {
        self.channels.iter().all(|channel| channel.ready_state() == RtcDataChannelState::Open)
    }

    pub fn are_broken(&self) -> bool {
        self.shared.borrow().is_broken
    }

    pub fn take_received(&self) -> Vec<(usize, Vec<u8>)> {
        std::mem::take(&mut self.shared.borrow_mut().received)
    }

    /// A reliable message that cannot be sent ends the connection, because the peer counts on getting each one.
    pub fn send(&self, index: usize, bytes: &[u8]) {
        let (channel, is_reliable) = (&self.channels[index], self.kinds[index].is_reliable);
        let has_room = channel.buffered_amount() < if is_reliable { STUCK } else { CONGESTED };
        let is_sent = has_room && channel.send_with_u8_array(bytes).is_ok();
        self.shared.borrow_mut().is_broken |= is_reliable && !is_sent;
    }
}

/// Both ends make the same channels, so none needs to be announced.
fn create(rtc: &RtcPeerConnection, index: usize, kind: &ChannelKind) -> RtcDataChannel {
    let options = RtcDataChannelInit::new();
    options.set_negotiated(true);
    options.set_id(index as u16);
    if !kind.is_reliable {
        options.set_ordered(false);
        options.set_max_retransmits(0);
    }
    let channel = rtc.create_data_channel_with_data_channel_dict(kind.label, &options);
    channel.set_binary_type(RtcDataChannelType::Arraybuffer);
    channel
}
