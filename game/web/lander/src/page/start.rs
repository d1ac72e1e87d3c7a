use netcode::{Random, RoomCode, text};
use shell::{Fallible, dom, room_link, saves};
use web_sys::{Element, HtmlInputElement};

const NAME_KEY: &str = "lander.name";

pub struct StartCard {
    name: HtmlInputElement,
    room: HtmlInputElement,
    fault: Element,
}

impl StartCard {
    pub fn open() -> Fallible<Self> {
        let card = Self { name: dom::element("name")?, room: dom::element("room")?, fault: dom::element("fault")? };
        card.name.set_value(&saves::read(NAME_KEY));
        card.follow_address();
        Ok(card)
    }

    pub fn follow_address(&self) {
        let (room, fault) = match room_link::read() {
            Some(Ok(room)) => (room.to_string(), String::new()),
            Some(Err(fault)) => (String::new(), format!("This link names no room. {fault}")),
            None => Default::default(),
        };
        self.room.set_value(&room);
        dom::set_text(&self.fault, &fault);
    }

    pub fn complain(&self, fault: &str) {
        dom::set_text(&self.fault, fault);
    }

    /// Saves it too.
    pub fn name(&self) -> String {
        let name = text::clean_name(&self.name.value());
        saves::write(NAME_KEY, &name);
        name
    }

    pub fn typed_room(&self) -> String {
        self.room.value()
    }

    /// The room that is typed or else a new one, which goes into the address. `None` once a fault is shown.
    pub fn room(&self) -> Fallible<Option<RoomCode>> {
        let room = match self.room.value().trim() {
            "" => Ok(RoomCode::random(&mut Random::new(shell::random_seed()?))),
            typed => typed.parse(),
        };
        match &room {
            Ok(room) => room_link::write(Some(room))?,
            Err(fault) => dom::set_text(&self.fault, &fault.to_string()),
        }
        Ok(room.ok())
    }
}
