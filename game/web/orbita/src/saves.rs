//! The player's name and level, and whether they need the first lesson.
//!
//! Every release uses the same keys, so a value is written only when the player changes it, and one that this release
//! cannot read is left alone until then.

use netcode::text::clean_name;
use orbita::rules::Level;
use shell::saves::{read, write};

const NAME_KEY: &str = "orbita.name";
const LEVEL_KEY: &str = "orbita.level";
const SLINGSHOT_KEY: &str = "orbita.slingshot";

pub struct Saves {
    name: String,
    level: Level,
    knows_slingshot: bool,
}

impl Saves {
    pub fn load() -> Self {
        let knows_slingshot = read(SLINGSHOT_KEY) == "true";
        Self { name: clean_name(&read(NAME_KEY)), level: parse_level(&read(LEVEL_KEY)), knows_slingshot }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn knows_slingshot(&self) -> bool {
        self.knows_slingshot
    }

    pub fn learn_slingshot(&mut self) {
        if !std::mem::replace(&mut self.knows_slingshot, true) {
            write(SLINGSHOT_KEY, "true");
        }
    }

    pub fn rename(&mut self, typed: &str) {
        let name = clean_name(typed);
        if name != self.name {
            write(NAME_KEY, &name);
            self.name = name;
        }
    }

    pub fn reach(&mut self, level: Level) {
        // Another tab may have got further.
        if level > self.level && level > parse_level(&read(LEVEL_KEY)) {
            write(LEVEL_KEY, &level.to_string());
        }
        self.level = self.level.max(level);
    }
}

fn parse_level(text: &str) -> Level {
    // The cast drops a fraction, and saturates at both ends.
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map_or(Level::FIRST, |n| Level::from(n as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_stored_number_is_a_level() {
        for (text, number) in [("7", 7), (" 12\n", 12), ("7.9", 7), ("0", 1), ("-3", 1), ("99999999999", u32::MAX)] {
            assert_eq!(parse_level(text).number(), number, "{text}");
        }
    }

    #[test]
    fn a_garbled_level_is_the_first() {
        for text in ["", "NaN", "Infinity", "undefined", "{\"level\":3}"] {
            assert_eq!(parse_level(text), Level::FIRST, "{text}");
        }
    }
}
