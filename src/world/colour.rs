//! Colours.

use std::fmt;
use std::str::FromStr;

/// An opaque colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// As a tint it changes nothing.
    pub const WHITE: Self = Self([255; 3]);

    /// The colour `share` of the way from this one to `other`.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel]) as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Rgb {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            number.ok_or(format!("{text:?} is not a colour like \"#3a7bd5\""))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

/// Red, green, blue and alpha, not premultiplied. Written `#rrggbbaa`, or `#rrggbb` if it is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// As a tint it changes nothing.
    pub const WHITE: Self = Self([255; 4]);
    /// Opaque.
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// Without its alpha.
    pub(crate) fn rgb(self) -> Rgb {
        let [rgb @ .., _] = self.0;
        Rgb(rgb)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rgb().fmt(f)?;
        if self.0[3] == 255 { Ok(()) } else { write!(f, "{:02x}", self.0[3]) }
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().strip_prefix('#').unwrap_or_default();
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(number)) => Ok(Self((number << 8 | 255).to_be_bytes())),
            (8, Ok(number)) => Ok(Self(number.to_be_bytes())),
            _ => Err(format!("{text:?} is not a colour like \"#3a7bd5\" or \"#3a7bd580\"")),
        }
    }
}
