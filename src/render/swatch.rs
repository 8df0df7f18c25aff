//! One thing drawn alone at the origin, for palettes and ghosts.

use super::{DrawList, Part, wash};
use crate::art::{ArtSet, Fitting, Rgba, RoutePiece, SpriteId, Variant};
use crate::grid::{Projection, WorldPos};
use crate::world::{Catalog, Code, Entity, List, PlaneId, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swatch {
    /// A cell that has this value in a plane.
    Value(PlaneId, u32),
    Entity {
        sort: Sort,
        kind: Code,
        owner: Option<Code>,
    },
    /// With its variant.
    Fitting(Fitting, u32),
}

impl Swatch {
    pub fn of_entity(entity: &Entity) -> Self {
        Self::Entity { sort: entity.sort(), kind: entity.kind, owner: entity.owner }
    }

    /// A kind at its best. An owner is shown by one of its units.
    pub fn of_kind(catalog: &Catalog, list: List, code: Code, owner: Option<Code>) -> Self {
        match list {
            List::Terrains => Self::Value(PlaneId::Terrain, code.0),
            List::Materials => Self::Value(PlaneId::Material(code), u32::MAX),
            List::Routes => Self::Value(PlaneId::Route(code), 1),
            List::Fields => Self::Value(PlaneId::Field(code), u32::MAX),
            List::Structures => Self::Entity { sort: Sort::Structures, kind: code, owner },
            List::Units => Self::Entity { sort: Sort::Units, kind: code, owner },
            List::Things => Self::Entity { sort: Sort::Things, kind: code, owner: None },
            List::Owners => Self::Entity {
                sort: Sort::Units,
                kind: catalog.units.first_code(),
                owner: Some(code),
            },
        }
    }

    pub fn draw_list(self, art: &ArtSet, projection: Projection) -> DrawList {
        let mut list = DrawList::new(WorldPos::default(), projection);
        self.push(art, projection, &mut list);
        list
    }

    fn push(self, art: &ArtSet, projection: Projection, list: &mut DrawList) -> Option<()> {
        const CENTRE: [f32; 2] = [0.0; 2];
        let (catalog, shape) = (&art.catalog, projection.cell_shape());
        match self {
            Self::Value(PlaneId::Terrain, code) => {
                let terrain = art.terrain(code)?;
                list.push_tile(
                    terrain.ground(shape, Variant(0b0110)),
                    Part::Whole,
                    CENTRE,
                    terrain.tint,
                );
                list.push_piece(
                    terrain.props.pick(shape, 0)?,
                    CENTRE,
                    1.0,
                    terrain.tint,
                    Rgba::WHITE,
                );
            }
            Self::Value(PlaneId::Material(code), amount) => {
                let (piece, tint) = art.deposit(code, amount, shape)?;
                list.push_piece(piece, CENTRE, 1.0, tint, Rgba::WHITE);
            }
            Self::Value(PlaneId::Route(code), _) => {
                let route = catalog.routes.by_code(code)?;
                list.push_route(
                    RoutePiece::plain(route.style, route.colour, 0b0100_0100),
                    CENTRE,
                    Rgba::WHITE,
                );
            }
            Self::Value(PlaneId::Field(code), value) => {
                let colour = wash::field_colour(catalog.fields.by_code(code)?, value);
                list.push_tile(SpriteId::White, Part::Whole, CENTRE, colour.over(colour));
            }
            Self::Value(..) => {}
            Self::Fitting(fitting, variant) => list.push_piece(
                art.fitting(fitting, shape, variant)?,
                CENTRE,
                1.0,
                Rgba::WHITE,
                Rgba::WHITE,
            ),
            Self::Entity { sort, kind, owner } => {
                let piece = art.entity(sort, kind, shape)?;
                list.push_piece(piece, CENTRE, 1.0, Rgba::WHITE, piece.mask_tint(catalog, owner));
            }
        }
        Some(())
    }
}
