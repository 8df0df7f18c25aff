//! What the values of a plane mean.

use super::Code;

/// What the values of a plane mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scale<'a> {
    /// 0 or 1.
    Flag,
    Amount,
    /// From 0 to [`super::MAX_HEIGHT`].
    Height,
    /// One of these codes, or 0 for none.
    Named(Vec<(Code, &'a str)>),
}

impl<'a> Scale<'a> {
    /// `None` unless its values are named, and this is one of them.
    pub fn name_of(&self, value: u32) -> Option<&'a str> {
        let Self::Named(names) = self else { return None };
        names.iter().find_map(|&(code, name)| (code.0 == value).then_some(name))
    }

    /// Whether `other` allows every value that this does.
    pub(crate) fn is_within(&self, other: &Scale) -> bool {
        match self {
            _ if self == other => true,
            Self::Flag => other.allows(1),
            Self::Amount => false,
            Self::Height => *other == Scale::Amount,
            Self::Named(names) => names.iter().all(|(code, _)| other.allows(code.0)),
        }
    }

    pub(crate) fn allows(&self, value: u32) -> bool {
        match self {
            Self::Flag => value <= 1,
            Self::Amount => true,
            Self::Height => value <= super::MAX_HEIGHT.into(),
            Self::Named(_) => value == 0 || self.name_of(value).is_some(),
        }
    }
}
