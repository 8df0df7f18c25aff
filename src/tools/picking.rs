//! Taking up what is on a cell.

use super::HeightAction;
use super::{Context, Operation, PaletteTab, Settings};
use crate::grid::Cell;
use crate::storage::ReadError;
use crate::world::{Code, Gid, LayerId, PlaneId};

impl Settings {
    /// The kind of the active layer that a cell has, the chosen one before any other, and its value.
    pub(super) fn found_at(
        &self,
        context: Context,
        cell: Cell,
    ) -> Result<Option<(Code, u32)>, ReadError> {
        let rules = context.rules();
        let tile_layers = rules.map.tile_layers().rev().map(|(code, _)| code).filter(|&id| {
            self.tab == PaletteTab::Tiles
                && !rules.map.layer(LayerId::Plane(PlaneId::Tiles(id))).hidden
        });
        let others =
            self.tab.kinds(rules.catalog).into_iter().map(|(code, _)| code).chain(tile_layers);
        for kind in std::iter::once(self.kind()).chain(others) {
            if let LayerId::Plane(plane) = self.tab.id(kind)
                && let value @ 1.. = rules.map.plane(plane).get(cell)?
            {
                return Ok(Some((
                    if matches!(plane, PlaneId::Terrain | PlaneId::Territory) {
                        Code(value)
                    } else {
                        kind
                    },
                    value,
                )));
            }
        }
        Ok(None)
    }

    /// Takes up what a cell has in the active layer.
    pub(super) fn pick(&mut self, context: Context, cell: Cell) -> Result<(), ReadError> {
        if self.tab == PaletteTab::Height {
            (self.heights.action, self.heights.level) =
                (HeightAction::Set, context.rules().map.height(cell)?);
        } else if let Some(entity) = context.entity_in(self.tab, cell) {
            self.choose(self.tab, entity.kind);
            self.barrier = entity.barrier().map_or(self.barrier, |barrier| barrier.kind);
            if self.tab.has_owners(&context.world.catalog, entity.kind) {
                self.owner = entity.owner;
            }
        } else if let Some((kind, value)) = self.found_at(context, cell)? {
            self.choose(self.tab, kind);
            if self.paints_amounts(&context.world.catalog) {
                *self.amount_mut() = value;
                self.operation = Operation::Set;
            } else if self.tab == PaletteTab::Fields {
                *self.choice_mut() = Code(value);
            } else if self.tab == PaletteTab::Tiles {
                (self.tile, self.block, self.brush_terrain) = (Gid(value), None, None);
            }
        }
        self.resume_painting();
        Ok(())
    }
}
