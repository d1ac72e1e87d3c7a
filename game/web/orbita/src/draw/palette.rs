//! The game's colours.

pub const GOLD: &str = "#ffd479";
pub const STARLIGHT: &str = "#c9d6ff";
pub const FAINT: &str = "#8e9ac8";
pub const DUST: [&str; 4] = ["#8ff0d0", "#8fd3ff", "#c9b2ff", "#fff0b8"];

/// The colours of one kind of planet, from its lit side to its dark one.
pub struct Shades {
    pub light: &'static str,
    pub body: &'static str,
    pub dark: &'static str,
    /// The atmosphere at the surface, and where it has faded to nothing.
    pub haze: [&'static str; 2],
}

pub const PLAYER: Shades =
    Shades { light: "#c4eaff", body: "#4a9dff", dark: "#1a2a80", haze: ["#4a9dff60", "#4a9dff00"] };
pub const PREY: Shades =
    Shades { light: "#c2ffdf", body: "#35d099", dark: "#0b4554", haze: ["#35d09940", "#35d09900"] };
pub const EQUAL: Shades =
    Shades { light: "#eeeaf7", body: "#9691b0", dark: "#2e2b4a", haze: ["#9691b030", "#9691b000"] };
pub const THREAT: Shades =
    Shades { light: "#ffc09b", body: "#f4503f", dark: "#5a0d30", haze: ["#f4503f70", "#f4503f00"] };
