use orbita::Outcome;

/// What the player is looking at.
#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Start,
    Playing,
    Paused,
    Over(Outcome),
}

impl Screen {
    /// The value of `data-screen` on `<body>`, by which the styles show and hide things.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Playing => "playing",
            Self::Paused => "paused",
            Self::Over(Outcome::Won) => "won",
            Self::Over(Outcome::Lost) => "lost",
        }
    }
}
