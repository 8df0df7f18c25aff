//! One thing drawn alone at the origin, for palettes and ghosts.

use super::{DrawList, Part};
use crate::art::{ArtSet, Piece, Rgba};
use crate::grid::{Projection, WorldPos};
use crate::world::{Body, Code};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    Terrain(Code),
    Deposit { material: Code, amount: u32 },
    Entity { body: Body, kind: Code, owner: Option<Code> },
}

impl Swatch {
    pub fn draw_list(self, art: &ArtSet, projection: Projection) -> DrawList {
        let mut list = DrawList::new(WorldPos::default(), projection);
        let shape = projection.cell_shape();
        let (piece, owner): (Option<&Piece>, _) = match self {
            Self::Terrain(code) => {
                let Some(terrain) = art.terrain(code.0) else { return list };
                list.push_tile(terrain.ground(0), Part::Whole, [0.0; 2], Rgba::WHITE);
                (terrain.props.pick(shape, 0), None)
            }
            Self::Deposit { material, amount } => (art.deposit(material, amount, shape), None),
            Self::Entity { body, kind, owner } => (art.entity(body, kind, shape), owner),
        };
        if let Some(piece) = piece {
            list.push_piece(
                piece,
                [0.0; 2],
                1.0,
                Rgba::WHITE,
                art.catalog.owner_colour(owner).into(),
            );
        }
        list
    }
}
