//! Putting down the stamp, and its partners under symmetry.

use super::gesture::{Gesture, GestureInputs};
use super::place_tool::copies;
use super::{Context, Ghost, GhostStyle, Pointer, Settings};
use crate::edit::{EditError, Pasting};
use crate::grid::{CellSet, Lattice};
use crate::storage::ReadError;
use crate::world::{Catalog, Refusal};

/// A drag fills in between two moves of the pointer only up to this many cells of work.
const MAX_CELLS_FOR_A_MOVE: u64 = 20_000;

#[derive(Default)]
pub(super) struct StampTool {
    at: Lattice,
    /// Where it was last put down.
    last: Option<Lattice>,
    ghost: Ghost,
}

impl Gesture for StampTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (Some(stamp), grid) = (&settings.stamp, context.own_grid()) else { return Ok(()) };
        self.at = context.lattice(pointer);
        let each = copies(settings, grid)
            .map(|(copy, _)| stamp.cells(stamp.centred_on(self.at).then(copy), grid));
        let cells = each.fold(CellSet::default(), |all, cells| all.union(&cells));
        let outside =
            !context.selection.is_empty() && cells.intersection(context.selection).is_empty();
        self.ghost = Ghost {
            refusal: outside.then_some(Refusal::OutsideSelection),
            ..Ghost::new(GhostStyle::Preview, cells)
        };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn paints_as_it_goes(&self) -> bool {
        true
    }

    fn apply(
        &mut self,
        GestureInputs { context, settings, draft, ids }: GestureInputs,
    ) -> Result<(), EditError> {
        let Some(stamp) = &settings.stamp else { return Ok(()) };
        let (places, parts) = match self.last.replace(self.at) {
            None => (vec![self.at], settings.parts.clone()),
            // A drag smears the ground along, but not a row of cities.
            Some(last) => (
                context.own_grid().projection.topology().line(last, self.at).skip(1).collect(),
                settings.parts.ground_only(),
            ),
        };
        let affordable = (MAX_CELLS_FOR_A_MOVE / stamp.cell_count()).max(1) as usize;
        let mut refusals = Vec::new();
        for &at in places.iter().rev().step_by(places.len().div_ceil(affordable).max(1)).rev() {
            let mut partners = Vec::new();
            // From the ground as it was, or a drag would climb on its own work.
            let ground =
                context.own_grid().lattice_to_cell(at).filter(|_| settings.heights.pastes_relative);
            let stamp = match ground {
                Some(cell) => &stamp.resting_on(context.rules().map.height(cell)?)?,
                None => stamp,
            };
            for (copy, partner) in copies(settings, context.own_grid()) {
                let owner = |catalog: &Catalog, owner| {
                    partner.map_or(owner, |(pattern, number)| {
                        catalog.partner_owner(pattern, number, owner)
                    })
                };
                let pasting = Pasting {
                    parts: &parts,
                    within: context.selection,
                    ids: Some(ids),
                    owner: &owner,
                    partners: &partners,
                };
                let motion = stamp.centred_on(at).then(copy);
                refusals.extend(stamp.paste(draft, motion, pasting)?);
                partners.push(motion);
            }
        }
        refusals.dedup();
        if let Some((first, others)) = refusals.split_first() {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" (and {} more)", others.len())
            };
            draft.remark = Some(format!("Left out: {first}{more}"));
        }
        Ok(())
    }
}
