//! The player's name, level and progress, and whether they need the first lesson, and the planet that this tab takes
//! back after a reload.
//!
//! Every release uses the same keys, so a value is written only when the player changes it, and one that this release
//! cannot read is left alone until then.

use netcode::{RoomCode, text::clean_name};
use orbita::protocol::Bookmark;
use orbita::rules::{Level, Progress};
use shell::saves::{read, read_for_tab, write, write_for_tab};

const NAME_KEY: &str = "orbita.name";
const LEVEL_KEY: &str = "orbita.level";
/// A level, a space, and the mass eaten during it.
const EATEN_KEY: &str = "orbita.eaten";
const SLINGSHOT_KEY: &str = "orbita.slingshot";
/// A room's code and the bookmark for it, as JSON.
const BOOKMARK_KEY: &str = "orbita.bookmark";

pub struct Saves {
    name: String,
    progress: Progress,
    knows_slingshot: bool,
}

impl Saves {
    pub fn load() -> Self {
        let knows_slingshot = read(SLINGSHOT_KEY) == "true";
        Self { name: clean_name(&read(NAME_KEY)), progress: stored_progress(), knows_slingshot }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn progress(&self) -> Progress {
        self.progress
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

    pub fn reach(&mut self, progress: Progress) {
        if progress <= self.progress {
            return;
        }
        self.progress = progress;
        // Another tab may have got further.
        let stored = stored_progress();
        if progress.level > stored.level {
            write(LEVEL_KEY, &progress.level.to_string());
        }
        if progress > stored {
            write(EATEN_KEY, &format!("{} {}", progress.level, progress.eaten));
        }
    }
}

pub fn bookmark(room: &RoomCode) -> Option<Bookmark> {
    let (code, bookmark): (String, Bookmark) = serde_json::from_str(&read_for_tab(BOOKMARK_KEY)).ok()?;
    (code == room.as_str()).then_some(bookmark)
}

pub fn keep_bookmark(room: &RoomCode, bookmark: Bookmark) {
    write_for_tab(BOOKMARK_KEY, &serde_json::json!([room, bookmark]).to_string());
}

fn stored_progress() -> Progress {
    let level = parse_level(&read(LEVEL_KEY));
    let eaten = read(EATEN_KEY).strip_prefix(&format!("{level} ")).and_then(|eaten| eaten.parse().ok());
    Progress { level, eaten: eaten.filter(|eaten| (0.0..level.goal()).contains(eaten)).unwrap_or(0.0) }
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
