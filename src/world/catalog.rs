//! The kinds of things that a world can hold. All of it is data, saved with the world.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

/// The longest side of a structure's footprint.
pub const MAX_FOOTPRINT: u32 = 8;

/// A kind's number within its list. It never changes, and 0 means "none".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u32);

impl Code {
    pub const NONE: Self = Self(0);
    pub const MAX: Self = Self(65_535);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Self = Self([255; 3]);

    /// The colour `share` of the way from this one to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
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

/// Names a kind's pictures: `builtin:NAME`. Any other text is kept, and drawn as a placeholder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ArtRef(pub String);

impl ArtRef {
    pub fn builtin_name(&self) -> Option<&str> {
        self.0.strip_prefix("builtin:")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// How it looks from far away.
    pub colour: Rgb,
    pub art: ArtRef,
    pub passable: bool,
    pub blocks_sight: bool,
    /// Water lies under all land, and a shoreline is drawn where the two meet.
    pub water: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material {
    pub colour: Rgb,
    pub art: ArtRef,
    /// The amount from which a deposit looks as rich as it can.
    pub rich: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructureKind {
    pub art: ArtRef,
    /// The heading that it is listed under, such as "City".
    pub category: String,
    /// The side of its square footprint.
    pub footprint: u32,
    /// `None` allows any terrain.
    pub allowed_terrain: Option<Vec<Code>>,
    pub garrison: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitKind {
    pub art: ArtRef,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub colour: Rgb,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind<T> {
    pub code: Code,
    pub name: String,
    pub traits: T,
}

impl<T> Deref for Kind<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.traits
    }
}

impl<T> DerefMut for Kind<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.traits
    }
}

/// One list of the catalog, in the order shown to the designer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kinds<T>(Vec<Kind<T>>);

impl<T> Kinds<T> {
    /// Fails, saying why, unless names and codes are distinct and the codes in range.
    pub fn new(kinds: Vec<Kind<T>>) -> Result<Self, String> {
        let (mut codes, mut names) =
            <(rustc_hash::FxHashSet<_>, rustc_hash::FxHashSet<_>)>::default();
        for Kind { code, name, .. } in &kinds {
            if !(Code(1)..=Code::MAX).contains(code) {
                return Err(format!(
                    "{name:?} has the code {}, but codes run from 1 to 65,535",
                    code.0
                ));
            }
            if !codes.insert(code) {
                return Err(format!("the code {} is used twice", code.0));
            }
            if !names.insert(name) {
                return Err(format!("the name {name:?} is used twice"));
            }
        }
        Ok(Self(kinds))
    }

    pub fn by_code(&self, code: Code) -> Option<&Kind<T>> {
        // Codes are handed out in order, so this is nearly always the one.
        let likely = self.0.get((code.0 as usize).wrapping_sub(1)).filter(|kind| kind.code == code);
        likely.or_else(|| self.0.iter().find(|kind| kind.code == code))
    }

    /// Letter case counts only where two names differ in nothing else.
    pub fn by_name(&self, name: &str) -> Option<&Kind<T>> {
        position_by_name(self.0.iter().map(|kind| kind.name.as_str()), name).map(|at| &self.0[at])
    }

    /// Like [`Self::by_name`], with an error that lists the choices.
    pub fn code_of(&self, name: &str, noun: &str) -> Result<Code, String> {
        self.by_name(name).map(|kind| kind.code).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|kind| kind.name.as_str()).collect();
            format!("the catalog has no {noun} called {name:?}; it has: {}", names.join(", "))
        })
    }

    pub fn name_of(&self, code: Code) -> &str {
        self.by_code(code)
            .map_or(if code == Code::NONE { "none" } else { "unknown" }, |kind| &kind.name)
    }

    pub fn first_code(&self) -> Code {
        self.0.first().map_or(Code::NONE, |kind| kind.code)
    }
}

impl<T> Deref for Kinds<T> {
    type Target = [Kind<T>];
    fn deref(&self) -> &[Kind<T>] {
        &self.0
    }
}

pub(super) fn position_by_name<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| {
        let wanted = wanted.trim().to_lowercase();
        names.position(|name| name.to_lowercase() == wanted)
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    /// Where two meet, the later in this list is drawn over the earlier.
    pub terrains: Kinds<Terrain>,
    pub materials: Kinds<Material>,
    pub structures: Kinds<StructureKind>,
    pub units: Kinds<UnitKind>,
    pub owners: Kinds<Owner>,
}

impl Catalog {
    pub fn footprint(&self, structure: Code) -> u32 {
        self.structures.by_code(structure).map_or(1, |kind| kind.footprint)
    }

    pub fn largest_footprint(&self) -> u32 {
        self.structures.iter().map(|kind| kind.footprint).max().unwrap_or(1)
    }

    pub fn owner_colour(&self, owner: Option<Code>) -> Rgb {
        const UNOWNED: Rgb = Rgb([186, 176, 160]);
        owner.and_then(|owner| self.owners.by_code(owner)).map_or(UNOWNED, |owner| owner.colour)
    }
}
