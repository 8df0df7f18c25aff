//! A projection as a file has it: its family, its stagger and the proportions of its hexagons.

use super::choice;
use crate::format::Cause;
use crate::format::error::At;
use crate::grid::{Hexagon, Projection, Stagger};

/// `None` for that of its family.
pub(super) fn stagger_word(projection: Projection) -> Option<String> {
    let stagger = projection.stagger().filter(|&own| Some(own) != projection.family().stagger());
    stagger.map(|stagger| stagger.to_string())
}

/// The width, the height and the side. `None` for those of its family.
pub(in crate::format) fn hexagon_lengths(projection: Projection) -> Option<[u32; 3]> {
    let hexagon = projection.hexagon().filter(|&own| Some(own) != projection.family().hexagon())?;
    Some([hexagon.size()[0], hexagon.size()[1], hexagon.side()])
}

pub(super) fn projection_of(
    word: &str,
    stagger: Option<String>,
    lengths: Option<[u32; 3]>,
) -> Result<Projection, Cause> {
    let family: Projection = choice(word, "projection")?;
    let stagger = stagger.map(|word| choice::<Stagger>(&word, "stagger")).transpose()?;
    match (family.hexagon(), stagger) {
        (Some(_), Some(stagger)) if stagger.is_by_columns() != family.is_by_columns() => {
            Err(Cause::invalid("stagger", format!("{family} cells cannot be {stagger}")))
        }
        (Some(usual), _) => {
            let own = lengths
                .map(|[width, height, side]| Hexagon::new(usual.top(), [width, height], side));
            let hexagon = own.transpose().at("hexagon")?.unwrap_or(usual);
            Ok(Projection::Hexagonal { hexagon, is_even: stagger.is_some_and(Stagger::is_even) })
        }
        (None, _) if lengths.is_some() => {
            Err(Cause::invalid("hexagon", "only a hexagonal map has one"))
        }
        (None, Some(stagger)) if family == Projection::Layered => Ok(stagger.into()),
        (None, Some(_)) => {
            Err(Cause::invalid("stagger", "only a layered or a hexagonal map has one"))
        }
        (None, None) => Ok(family),
    }
}
