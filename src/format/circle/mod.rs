//! CircleMUD's `.wld` zone files, both ways. See `docs/muds.md`.

mod export;
mod import;
mod layout;
mod zone;

pub use export::export;
pub(super) use import::read;

use crate::world::Bearing;

/// In the order of their numbers. CircleMUD has the first six, and tbaMUD can be set to have all.
const DIRECTIONS: [Bearing; 10] = [
    Bearing::N,
    Bearing::E,
    Bearing::S,
    Bearing::W,
    Bearing::Up,
    Bearing::Down,
    Bearing::NW,
    Bearing::NE,
    Bearing::SE,
    Bearing::SW,
];
const USUAL_DIRECTIONS: usize = 6;

/// The properties that hold what the model has no place for. The last is the map's, and a key has the first too.
const NUMBER: &str = "vnum";
const ZONE: &str = "zone";
const FLAGS: &str = "flags";
const SECTOR: &str = "sector";
const EXTRAS: &str = "extra descriptions";
const TRIGGERS: &str = "triggers";
const DIAGONALS: &str = "diagonal exits";

/// The name of a room's property for one of its exits.
fn of_exit(bearing: Bearing, what: &str) -> String {
    format!("{} {what}", bearing.word())
}

/// A flag of a room that the model has a place for.
#[derive(Clone, Copy)]
enum RoomFlag {
    Dark = 0,
    Indoors = 3,
}

impl RoomFlag {
    fn letter(self) -> char {
        char::from(b'a' + self as u8)
    }

    /// The first word of `flags` is a number, or has a letter for each bit.
    fn is_in(self, flags: &str) -> bool {
        let first = flags.split_whitespace().next().unwrap_or_default();
        first
            .parse::<i64>()
            .map_or(first.contains(self.letter()), |bits| bits >> self as u8 & 1 == 1)
    }

    /// `flags` are spelt as they were.
    fn set_in(self, flags: &str, is_set: bool) -> String {
        if self.is_in(flags) == is_set {
            return flags.into();
        }
        let (first, rest) = flags.split_at(flags.find(' ').unwrap_or(flags.len()));
        let first = match first.parse::<i64>() {
            Ok(bits) => (bits ^ 1 << self as u8).to_string(),
            Err(_) if is_set => format!("{first}{}", self.letter()),
            Err(_) => first.replace(self.letter(), ""),
        };
        format!("{}{rest}", if first.is_empty() { "0" } else { &first })
    }
}
