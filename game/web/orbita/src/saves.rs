//! The player's name and level, in `localStorage`.
//!
//! Later releases use the same keys, so a value is written only when the player changes it, and one that this release
//! cannot read is left alone until then. Storage may be blocked or full: the game then goes on unsaved.

use orbita::Level;
use web_sys::Storage;

const NAME_KEY: &str = "orbita.name";
const LEVEL_KEY: &str = "orbita.level";
/// In characters. The name field has the same limit.
const LONGEST_NAME: usize = 16;

pub struct Saves {
    storage: Option<Storage>,
    name: String,
    level: Level,
}

impl Saves {
    pub fn load(storage: Option<Storage>) -> Self {
        let name = tidy_name(&read(storage.as_ref(), NAME_KEY));
        let level = parse_level(&read(storage.as_ref(), LEVEL_KEY));
        Self { storage, name, level }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn rename(&mut self, typed: &str) {
        let name = tidy_name(typed);
        if name != self.name {
            self.write(NAME_KEY, &name);
            self.name = name;
        }
    }

    pub fn level_up(&mut self) {
        self.level = self.level.next();
        // Another tab may have got further.
        if self.level > parse_level(&read(self.storage.as_ref(), LEVEL_KEY)) {
            self.write(LEVEL_KEY, &self.level.to_string());
        }
    }

    fn write(&self, key: &str, value: &str) {
        if let Some(storage) = &self.storage {
            storage.set_item(key, value).ok();
        }
    }
}

fn read(storage: Option<&Storage>, key: &str) -> String {
    storage.and_then(|storage| storage.get_item(key).ok()?).unwrap_or_default()
}

fn tidy_name(text: &str) -> String {
    let name: String = text.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
    name.trim().to_owned()
}

fn parse_level(text: &str) -> Level {
    // The cast drops a fraction, and saturates at both ends.
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map_or(Level::FIRST, |n| Level::new(n as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_stored_number_is_a_level() {
        for (text, number) in [("7", 7), (" 12\n", 12), ("7.9", 7), ("0", 1), ("-3", 1), ("99999999999", u32::MAX)] {
            assert_eq!(parse_level(text), Level::new(number), "{text}");
        }
    }

    #[test]
    fn a_garbled_level_is_the_first() {
        for text in ["", "NaN", "Infinity", "undefined", "{\"level\":3}"] {
            assert_eq!(parse_level(text), Level::FIRST, "{text}");
        }
    }

    #[test]
    fn a_name_is_one_short_line() {
        assert_eq!(tidy_name("  Íñigo\0 <b>\n"), "Íñigo <b>");
        assert_eq!(tidy_name(&"é".repeat(1000)), "é".repeat(LONGEST_NAME));
    }
}
