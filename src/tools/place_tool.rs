//! Putting down one structure, unit or thing, and its partners under symmetry.

use super::gesture::{Gesture, GestureInputs};
use super::{Context, Ghost, GhostStyle, Marks, PaletteTab, Pointer, Settings};
use crate::edit::{Draft, EditError};
use crate::grid::{Grid, Lattice, Motion, Pattern};
use crate::render::Swatch;
use crate::storage::ReadError;
use crate::world::{Body, Code, Entity, IdSource, Refusal, Role, Sort, Unit};

/// Each copy's motion, with its number among the partners; the original comes first, with none.
pub(super) fn copies(
    settings: &Settings,
    grid: Grid,
) -> impl Iterator<Item = (Motion, Option<(Pattern, usize)>)> + use<> {
    let partners = settings.symmetry(grid).into_iter().flat_map(|symmetry| {
        symmetry
            .motions
            .into_iter()
            .enumerate()
            .map(move |(number, motion)| (motion, Some((symmetry.pattern, number))))
    });
    std::iter::once((Motion::NONE, None)).chain(partners)
}

/// Places all the copies or, if any is refused, none. Returns the ghost of that.
pub(super) fn place_all(
    context: Context,
    settings: &Settings,
    draft: &mut Draft,
    ids: &mut IdSource,
    kind: Code,
    anchor: Lattice,
) -> Result<Ghost, ReadError> {
    let (catalog, grid) = (&*context.world.catalog, context.own_grid());
    let (body, side) = match settings.tab {
        PaletteTab::Structures => (Body::Structure, catalog.footprint(kind)),
        PaletteTab::Things => (Body::Thing { height: None }, 1),
        _ => (Body::Unit(Unit::default()), 1),
    };
    let mut ghost = Ghost {
        style: GhostStyle::Place,
        refusal: context.rules().refuse_layer(settings.layer_id()),
        ..Ghost::default()
    };
    let before = draft.clone();
    for (motion, partner) in copies(settings, grid) {
        let corner = grid.projection.topology().moved_anchor(motion, anchor, side);
        let cells = grid.footprint(corner, side).flatten().collect();
        ghost.cells = ghost.cells.union(&cells);
        let Some(cell) = grid.lattice_to_cell(corner) else {
            let name = settings.kind_name(catalog, kind);
            ghost.refusal.get_or_insert(Refusal::OffMap(if partner.is_some() {
                format!("A partner of this {name}")
            } else {
                name.into()
            }));
            continue;
        };
        // On a mirror or at the centre, it is its own partner.
        if ghost.figures.iter().any(|(taken, _)| *taken == cell) {
            continue;
        }
        let owner =
            settings.owner.filter(|_| settings.tab.has_owners(catalog, kind)).map(|owner| {
                partner.map_or(owner, |(pattern, number)| {
                    catalog.partner_owner(pattern, number, owner)
                })
            });
        let entity = Entity::new(
            draft.map().entities.unused_id(ids),
            context.position(cell),
            body.clone(),
            kind,
            owner,
        );
        ghost.figures.push((cell, Swatch::of_entity(&entity)));
        if !context.selection.is_empty() && !cells.difference(context.selection).is_empty() {
            ghost.refusal.get_or_insert(Refusal::OutsideSelection);
        }
        if ghost.refusal.is_none() {
            ghost.refusal = draft.place(entity.clone())?;
            if settings.heights.levels_for_structures
                && matches!(ghost.refusal, Some(Refusal::Slope(_)))
            {
                ghost.refusal = match draft.level_ground(&cells) {
                    Ok(()) => draft.place(entity)?,
                    Err(EditError::Refused(refusal)) => Some(refusal),
                    Err(EditError::Read(error)) => return Err(error),
                };
                ghost.levels_the_ground = true;
            }
        }
    }
    if ghost.refusal.is_some() {
        *draft = before;
    }
    Ok(ghost)
}

#[derive(Default)]
pub(super) struct PlaceTool {
    anchor: Lattice,
    ghost: Ghost,
}

impl Gesture for PlaceTool {
    fn follow(
        &mut self,
        context: Context,
        settings: &Settings,
        pointer: Pointer,
    ) -> Result<(), ReadError> {
        let (rules, kind) = (context.rules(), settings.kind());
        let side =
            if settings.tab == PaletteTab::Structures { rules.catalog.footprint(kind) } else { 1 };
        let corner =
            pointer.projection.lattice_to_array(pointer.projection.anchor_near(pointer.at, side));
        self.anchor = rules.map.projection.array_to_lattice(corner);
        let tried = place_all(
            context,
            settings,
            &mut context.draft(""),
            &mut IdSource::seeded(0),
            kind,
            self.anchor,
        )?;
        self.ghost = if tried.cells.is_empty() { Ghost::default() } else { tried };
        Ok(())
    }

    fn ghost(&self) -> &Ghost {
        &self.ghost
    }

    fn apply(
        &mut self,
        GestureInputs { context, settings, draft, ids }: GestureInputs,
    ) -> Result<(), EditError> {
        place_all(context, settings, draft, ids, settings.kind(), self.anchor)?;
        Ok(())
    }

    /// A landmark is of no use without a name.
    fn mark(
        &self,
        context: Context,
        settings: &mut Settings,
        marks: &mut Marks,
        released: bool,
    ) -> Result<(), ReadError> {
        let kind = context
            .world
            .catalog
            .things
            .by_code(settings.kind())
            .filter(|_| settings.tab == PaletteTab::Things);
        if released
            && self.ghost.refusal.is_none()
            && kind.is_some_and(|kind| kind.role == Role::Landmark)
        {
            marks.naming =
                self.ghost.figures.first().map(|&(cell, _)| (context.position(cell), Sort::Things));
        }
        Ok(())
    }
}
