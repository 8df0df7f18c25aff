//! A projection as two words: its family and its stagger.

use super::choice;
use crate::format::Cause;
use crate::grid::{Projection, Stagger};

pub(super) fn stagger_word(projection: Projection) -> Option<String> {
    projection
        .stagger()
        .filter(|_| projection != Projection::Layered)
        .map(|stagger| stagger.to_string())
}

pub(super) fn projection_of(word: &str, stagger: Option<String>) -> Result<Projection, Cause> {
    match (choice(word, "projection")?, stagger) {
        (Projection::Layered, Some(stagger)) => {
            choice::<Stagger>(&stagger, "stagger").map(Into::into)
        }
        (_, Some(_)) => Err(Cause::invalid("stagger", "only a layered map has one")),
        (projection, None) => Ok(projection),
    }
}
