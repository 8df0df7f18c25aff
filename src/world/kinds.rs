//! A list of named, numbered kinds, such as a catalog's terrains.

use super::Custom;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashSet;

/// A kind's number within its list. It never changes, and 0 means "none".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u32);

impl Code {
    /// No kind.
    pub const NONE: Self = Self(0);
    /// The largest that a kind can have.
    pub const MAX: Self = Self(65_535);
}

/// One entry of a catalog's list. It dereferences to its traits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind<T> {
    pub code: Code,
    pub name: String,
    pub traits: T,
    pub custom: Custom,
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
        let (mut codes, mut names) = <(FxHashSet<_>, FxHashSet<_>)>::default();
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

    /// `None` if the list has no such code.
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
            format!(
                "the catalog has no {noun} called {name:?}; it has: {}{}",
                names.join(", "),
                suggestion(name, names.iter().copied())
            )
        })
    }

    /// "none" for 0, and "unknown" for a code that the list lacks.
    pub fn name_of(&self, code: Code) -> &str {
        self.by_code(code)
            .map_or(if code == Code::NONE { "none" } else { "unknown" }, |kind| &kind.name)
    }

    pub(crate) fn first_code(&self) -> Code {
        self.0.first().map_or(Code::NONE, |kind| kind.code)
    }

    /// In the list's order.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        self.0.iter().map(|kind| kind.code)
    }

    /// All of a kind but its code and its name.
    pub fn traits_mut(&mut self, code: Code) -> Option<&mut T> {
        self.0.iter_mut().find(|kind| kind.code == code).map(|kind| &mut kind.traits)
    }

    pub(crate) fn all_traits_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|kind| &mut kind.traits)
    }

    /// Takes the name of each kind that `later` has with the same code and traits.
    pub(crate) fn follow_renames(&mut self, later: &Self)
    where
        T: PartialEq,
    {
        for kind in &mut self.0 {
            if let Some(twin) = later.by_code(kind.code).filter(|twin| twin.traits == kind.traits) {
                kind.name.clone_from(&twin.name);
            }
        }
    }

    /// Adds a kind, with a number after its name if that is taken. `None` if no code is left.
    pub fn add(&mut self, name: &str, traits: T) -> Option<Code> {
        let code = Code(self.codes().max().map_or(1, |last| last.0 + 1));
        let name = unused_name(name, |name| self.by_name(name).is_some());
        (code <= Code::MAX).then(|| {
            self.0.push(Kind { code, name, traits, custom: Custom::default() });
            code
        })
    }
}

impl<T> Default for Kinds<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// What can be done to a list whatever its kinds are.
pub trait AnyKinds {
    /// With their codes, in the list's order.
    fn names(&self) -> Vec<(Code, &str)>;
    /// A kind's class and properties.
    fn custom(&self, code: Code) -> Option<&Custom>;
    /// A kind's class and properties.
    fn custom_mut(&mut self, code: Code) -> Option<&mut Custom>;
    /// As [`Kinds::name_of`].
    fn name_of(&self, code: Code) -> &str;
    /// The code of the kind at an index of the list.
    fn code_at(&self, index: usize) -> Option<Code>;
    /// As [`Kinds::code_of`].
    fn code_of(&self, name: &str, noun: &str) -> Result<Code, String>;
    /// Fails, saying why, if the name is blank or another kind's.
    fn rename(&mut self, code: Code, name: &str) -> Result<(), String>;
    /// Swaps a kind with the one after it.
    fn demote(&mut self, code: Code);
    /// Does nothing about what uses it.
    fn remove(&mut self, code: Code);
}

impl<T> AnyKinds for Kinds<T> {
    fn custom(&self, code: Code) -> Option<&Custom> {
        Some(&self.by_code(code)?.custom)
    }

    fn custom_mut(&mut self, code: Code) -> Option<&mut Custom> {
        Some(&mut self.0.iter_mut().find(|kind| kind.code == code)?.custom)
    }

    fn name_of(&self, code: Code) -> &str {
        self.name_of(code)
    }

    fn code_at(&self, index: usize) -> Option<Code> {
        self.0.get(index).map(|kind| kind.code)
    }

    fn code_of(&self, name: &str, noun: &str) -> Result<Code, String> {
        self.code_of(name, noun)
    }

    fn names(&self) -> Vec<(Code, &str)> {
        self.0.iter().map(|kind| (kind.code, kind.name.as_str())).collect()
    }

    fn rename(&mut self, code: Code, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.is_empty() {
            return Err("A name cannot be blank".into());
        }
        if let Some(twin) = self.by_name(name).filter(|twin| twin.code != code) {
            return Err(format!("There is a “{}” already", twin.name));
        }
        self.0.iter_mut().filter(|kind| kind.code == code).for_each(|kind| kind.name = name.into());
        Ok(())
    }

    fn demote(&mut self, code: Code) {
        if let Some(at) = self.0.array_windows().position(|[kind, _]| kind.code == code) {
            self.0.swap(at, at + 1);
        }
    }

    fn remove(&mut self, code: Code) {
        self.0.retain(|kind| kind.code != code);
    }
}

impl<T> Deref for Kinds<T> {
    type Target = [Kind<T>];
    fn deref(&self) -> &[Kind<T>] {
        &self.0
    }
}

/// A sentence to end an error with, that has the name most like `typed`. Empty if none is much like it.
pub fn suggestion<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let scored = names
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase()), name));
    let best = scored.filter(|(likeness, _)| *likeness >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| format!(". Did you mean {name:?}?")).unwrap_or_default()
}

/// What two names that differ only in letter case have in common.
pub(super) fn folded(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).collect()
}

pub(crate) fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::once(name.into()).chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub(super) fn position_by_name<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| {
        let wanted = folded(wanted.trim());
        names.position(|name| name.chars().flat_map(char::to_lowercase).eq(wanted.chars()))
    })
}
