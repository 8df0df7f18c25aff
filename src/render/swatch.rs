//! One thing drawn alone at the origin, for palettes and ghosts.

use super::ground::push_share;
use super::{DrawList, Part, wash};
use crate::art::ArtView;
use crate::art::{ArtSet, Border, BorderStyle, Fitting, Rgba, RoutePiece, Variant};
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

    /// A kind at its best. A way of moving is shown by one of its units.
    pub fn of_kind(catalog: &Catalog, list: List, code: Code, owner: Option<Code>) -> Self {
        match list {
            List::Terrains => Self::Value(PlaneId::Terrain, code.0),
            List::Materials => Self::Value(PlaneId::Material(code), u32::MAX),
            List::Routes => Self::Value(PlaneId::Route(code), 1),
            List::Fields => Self::Value(PlaneId::Field(code), u32::MAX),
            List::Structures => Self::Entity { sort: Sort::Structures, kind: code, owner },
            List::Units => Self::Entity { sort: Sort::Units, kind: code, owner },
            List::Things => Self::Entity { sort: Sort::Things, kind: code, owner: None },
            List::Owners => Self::Value(PlaneId::Territory, code.0),
            List::Regions => Self::Value(PlaneId::Region(code), 1),
            List::Movements => {
                let user = catalog.units.iter().find(|kind| kind.movement == Some(code));
                user.map_or(Self::Fitting(Fitting::Walker, 0), |kind| {
                    Self::of_kind(catalog, List::Units, kind.code, None)
                })
            }
        }
    }

    pub fn draw_list(self, art: &ArtSet, projection: Projection) -> DrawList {
        let mut list = DrawList::new(WorldPos::default(), projection);
        self.push(art, projection, &mut list);
        list
    }

    fn push(self, art: &ArtSet, projection: Projection, list: &mut DrawList) -> Option<()> {
        const CENTRE: [f32; 2] = [0.0; 2];
        let (catalog, shape) = (&art.catalog, ArtView::of(projection));
        match self {
            Self::Value(PlaneId::Terrain, code) => {
                let terrain = art.terrain(code)?;
                if list.hexagon.is_some() {
                    for corner in 0..4 {
                        let meeting = list.stepped(
                            CENTRE,
                            [corner & 1, corner >> 1].map(|far| 0.5 - f32::from(far)),
                        );
                        push_share(
                            terrain,
                            shape,
                            (meeting, corner),
                            Variant(0),
                            Rgba::WHITE,
                            list,
                        );
                    }
                } else {
                    list.push_tile(
                        terrain.ground(shape, Variant(0b0110)),
                        Part::Whole,
                        CENTRE,
                        terrain.tint,
                    );
                }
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
                let topology = projection.topology();
                list.push_route(
                    RoutePiece::plain(
                        route.style,
                        route.colour,
                        topology,
                        1 << 2 | 1 << topology.opposite(2),
                    ),
                    CENTRE,
                    Rgba::WHITE,
                );
            }
            Self::Value(PlaneId::Field(code), value) => {
                let colour = wash::field_colour(catalog.fields.by_code(code)?, value);
                list.push_wash(CENTRE, colour.over(colour));
            }
            Self::Value(plane @ (PlaneId::Territory | PlaneId::Region(_)), value) => {
                let colour = Rgba::from(catalog.colour(plane, value)?);
                let (style, strength) = if plane == PlaneId::Territory {
                    (BorderStyle::Solid, 0.75)
                } else {
                    (BorderStyle::Dashed, 0.25)
                };
                list.push_wash(CENTRE, colour.faded(strength));
                list.push_border(Border::new(list.hexagon, style, |_| true)?, CENTRE, colour);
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
