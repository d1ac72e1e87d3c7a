//! A key of the keyboard, as `[check] steps` names it.

use serde::Deserialize;

/// The keys that have a name, with their `keyCode`.
const NAMED_KEYS: [(&str, u32); 11] = [
    ("Enter", 13),
    ("Space", 32),
    ("Escape", 27),
    ("Tab", 9),
    ("Backspace", 8),
    ("Shift", 16),
    ("Control", 17),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
];

/// A key, by the fields of its events.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Key {
    pub code: String,
    pub key: String,
    pub text: String,
    pub number: u32,
}

impl Key {
    /// For a name that is written in the source.
    pub fn named(name: &str) -> Self {
        Self::try_from(name.to_owned()).expect("the name is a key's")
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let name = if typed == " " { "space".into() } else { typed.trim().to_ascii_lowercase() };
        let new = |code: &str, key: &str, text: &str, number| {
            Ok(Self { code: code.into(), key: key.into(), text: text.into(), number })
        };
        match (NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)), name.as_bytes()) {
            (Some(&("Space", number)), _) => new("Space", " ", " ", number),
            (Some(&("Enter", number)), _) => new("Enter", "Enter", "\r", number),
            (Some(&(known @ ("Shift" | "Control"), number)), _) => new(&format!("{known}Left"), known, "", number),
            (Some(&(known, number)), _) => new(known, known, "", number),
            (None, &[sign]) if sign.is_ascii_alphanumeric() => {
                let (family, capital) =
                    (if sign.is_ascii_digit() { "Digit" } else { "Key" }, sign.to_ascii_uppercase());
                new(&format!("{family}{}", char::from(capital)), &name, &name, capital.into())
            }
            _ => Err(format!(
                "{typed:?} is not a key: give a letter, a digit, or one of {}",
                NAMED_KEYS.map(|(name, _)| name).join(", ")
            )),
        }
    }
}
