use std::{error::Error, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Random;

const LONGEST: usize = 32;
const MADE_UP_LENGTH: usize = 6;
/// With no vowels it spells no word, and it has nothing to mistake for a digit.
const ALPHABET: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

/// The name of a room: capital letters, digits, `-` and `_`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RoomCode(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadRoomCode;

impl RoomCode {
    pub fn random(random: &mut Random) -> Self {
        let letter = |_| char::from(ALPHABET[random.below(ALPHABET.len() as u32) as usize]);
        Self((0..MADE_UP_LENGTH).map(letter).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Takes a code as people type or paste it: in any case, with spaces, or at the end of a link.
impl FromStr for RoomCode {
    type Err = BadRoomCode;

    fn from_str(typed: &str) -> Result<Self, BadRoomCode> {
        let code: String = typed.rsplit('#').next().unwrap_or(typed).split_whitespace().collect();
        let is_plain = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        (is_plain && (1..=LONGEST).contains(&code.len())).then(|| Self(code.to_ascii_uppercase())).ok_or(BadRoomCode)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(text: String) -> Result<Self, BadRoomCode> {
        text.parse()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl fmt::Display for BadRoomCode {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "A room code has up to {LONGEST} letters (A to Z), digits and dashes.")
    }
}

impl Error for BadRoomCode {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    #[test]
    fn a_code_is_the_same_however_it_is_typed() {
        for typed in ["ABCD", "abcd", " #Ab cd\r\n", "https://example.com/v2/#abcd"] {
            assert_eq!(typed.parse::<RoomCode>().unwrap().as_str(), "ABCD");
        }
    }

    #[test]
    fn nothing_else_is_a_code_even_off_the_wire() {
        for typed in ["", "#", "../a", "<b>", "órbita", &"A".repeat(LONGEST + 1)] {
            assert_eq!(typed.parse::<RoomCode>(), Err(BadRoomCode));
            assert_eq!(codec::decode::<RoomCode>(&codec::encode(&typed)), None);
        }
        let made_up = RoomCode::random(&mut Random::new(1));
        assert_eq!(codec::decode(&codec::encode(&made_up)), Some(made_up));
    }
}
