use lander::tuning::MOST_PILOTS;

/// Red, green, blue and alpha, with the first three multiplied by the last.
#[derive(Clone, Copy)]
pub struct Colour(pub [f32; 4]);

pub const NIGHT: Colour = rgb(0x070a1c);
pub const DUSK: Colour = rgb(0x33265c);
pub const RIDGES: [Colour; 2] = [rgb(0x261f4d), rgb(0x1b183d)];
pub const PLANET: Colour = rgb(0x3f6fb5);
pub const LIT_ROCK: Colour = rgb(0x666a96);
pub const SHADED_ROCK: Colour = rgb(0x2f3159);
pub const BEDROCK: Colour = rgb(0x12132b);
pub const RIM: Colour = rgb(0xaab0e0);
pub const WIDE_PAD: Colour = rgb(0x6ff0b4);
pub const NARROW_PAD: Colour = rgb(0xffd479);
pub const WHITE: Colour = rgb(0xf4f6ff);
pub const STEEL: Colour = rgb(0xb4bcd8);
pub const FOIL: Colour = rgb(0xd9a441);
pub const FIRE: Colour = rgb(0xff7a2e);
pub const HEAT: Colour = rgb(0xffe9a8);

const PILOTS: [u32; MOST_PILOTS] = [0x5fd4ff, 0xff7d9c, 0xb6f05a, 0xc79bff, 0xffa94d, 0xf2f2f2, 0x4de3c1, 0x7d95ff];

pub fn pilot(colour: u8) -> Colour {
    rgb(PILOTS[usize::from(colour)])
}

pub fn css(colour: u8) -> String {
    format!("#{:06x}", PILOTS[usize::from(colour)])
}

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
}

impl Colour {
    pub fn faded(self, opacity: f32) -> Self {
        Self(self.0.map(|part| part * opacity))
    }

    /// Adds to what is behind it, and hides nothing.
    pub fn light(self, strength: f32) -> Self {
        let [red, green, blue, _] = self.faded(strength).0;
        Self([red, green, blue, 0.0])
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|part| self.0[part] + (other.0[part] - self.0[part]) * share.clamp(0.0, 1.0)))
    }
}
