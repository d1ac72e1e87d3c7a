//! The player's name and best mass, and the seat that this tab takes back after a reload.

use netcode::{RoomCode, text::clean_name};
use plankton_schema::Token;
use shell::saves::{read, read_for_tab, write, write_for_tab};

const NAME_KEY: &str = "plankton.name";
const BEST_KEY: &str = "plankton.best";
/// The room's code, a space, and the token in hexadecimal.
const SEAT_KEY: &str = "plankton.seat";

pub fn name() -> String {
    clean_name(&read(NAME_KEY))
}

pub fn keep_name(name: &str) {
    write(NAME_KEY, name);
}

pub fn best_mass() -> u16 {
    read(BEST_KEY).parse().unwrap_or(0)
}

pub fn reach_mass(mass: u16) {
    if mass > best_mass() {
        write(BEST_KEY, &mass.to_string());
    }
}

pub fn token(room: &RoomCode) -> Option<Token> {
    let seat = read_for_tab(SEAT_KEY);
    let (_, token) = seat.split_once(' ').filter(|(code, _)| *code == room.as_str())?;
    u128::from_str_radix(token, 16).ok().map(Token)
}

pub fn keep_token(room: &RoomCode, Token(token): Token) {
    write_for_tab(SEAT_KEY, &format!("{room} {token:x}"));
}

pub fn forget_token() {
    write_for_tab(SEAT_KEY, "");
}
