//! What a whole map asks of its auto-tile sets and its rules that they do not give.

use super::{AutoTiler, Gap, RuleBook};
use crate::grid::Cell;
use crate::storage::{InPassing, Meter, ReadError};
use crate::world::{Catalog, LayerId, Map};

/// A larger map is not gone through, as every edit would set that off again.
pub const MAX_SURVEYED_CELLS: u64 = 1 << 20;
pub(super) const SQUARE: u32 = 128;

#[derive(Debug, Default)]
pub struct Survey {
    /// Each with a cell where it occurs.
    pub gaps: Vec<(Gap, Cell)>,
    /// The layer and the place of each rule that is on, and matches nowhere.
    pub idle_rules: Vec<(LayerId, usize)>,
    /// Those that read so many other rules' results that they are not applied.
    pub far_rules: Vec<(LayerId, usize)>,
    /// Those that name something which has gone, with that in words.
    pub dangling_rules: Vec<(LayerId, usize, String)>,
}

impl Survey {
    /// Of a map past [`MAX_SURVEYED_CELLS`], it has only what can be told without reading the cells.
    pub fn of(map: &Map, catalog: &Catalog) -> Result<Self, ReadError> {
        let (grid, size) = (map.grid(), map.size());
        let book = RuleBook::new(map, catalog, grid);
        let mut survey = Self {
            far_rules: book.too_far.clone(),
            dangling_rules: book.dangling.clone(),
            ..Self::default()
        };
        let tiler =
            map.tiling.as_ref().and_then(|tiling| AutoTiler::new(catalog, &tiling.tilesets));
        if size.cells() > MAX_SURVEYED_CELLS || tiler.is_none() && !map.has_rules() {
            return Ok(survey);
        }
        for layer in map.layers.iter().map(|layer| layer.id) {
            survey.idle_rules.extend(book.idle(layer)?.into_iter().map(|number| (layer, number)));
        }
        let Some(tiler) = tiler else { return Ok(survey) };
        let meter = Meter::start(size.cells());
        for square in size.rect().squares(SQUARE) {
            meter.advance(square.area())?;
            for layer in map.layers.iter().map(|layer| layer.id) {
                let passes = tiler.passes::<InPassing>(map, grid, layer, &square.unwrapped())?;
                for (gap, at) in passes.into_iter().flat_map(|pass| pass.gaps) {
                    if survey.gaps.iter().all(|(known, _)| *known != gap) {
                        survey.gaps.extend(grid.cell(at).map(|cell| (gap, cell)));
                    }
                }
            }
        }
        Ok(survey)
    }
}
