//! The names of structures, landmarks and other things, written under them.

use std::cmp::Reverse;

use eframe::egui::{Align2, Painter, Rect, vec2};
use rustc_hash::FxHashMap;

use super::labels::{TAG, Tag};
use super::pane::Pane;
use crate::grid::Cell;
use crate::render::Scene;
use crate::world::{Code, Entities, Entity, EntityId, LayerId, Role, Sort};

/// A structure is named once its footprint is this many points across.
const LEAST_NAMED_SIZE: f32 = 14.0;
const MAX_NAMES: usize = 80;

/// Few structures have names, so they are listed apart: a wide view holds too many to look through.
#[derive(Default)]
pub struct Names {
    listed: Entities,
    /// With each one's anchor, sort and kind.
    named: FxHashMap<EntityId, (Cell, Sort, Code)>,
}

impl Names {
    pub fn follow(&mut self, entities: &Entities) {
        for gone in self.listed.not_in(entities) {
            self.named.remove(&gone.id);
        }
        let has_name = |entity: &&Entity| {
            matches!(entity.sort(), Sort::Structures | Sort::Things)
                && !entity.name.is_empty()
                && entity.position.floor == 0
        };
        let added = entities.not_in(&self.listed).filter(has_name);
        self.named.extend(
            added.map(|entity| (entity.id, (entity.position.cell, entity.sort(), entity.kind))),
        );
        self.listed = entities.clone();
    }

    /// The largest structures are named first, and a name that would cover another is left out. A
    /// landmark is named from any distance, and even where the cell is not known.
    pub fn paint(
        &self,
        painter: &Painter,
        pane: &Pane,
        scene: &Scene,
        is_known: impl Fn(Cell) -> bool,
    ) {
        let catalog = &scene.art.catalog;
        let large_enough = |side: u32| side as f32 * pane.cell_size() >= LEAST_NAMED_SIZE;
        if !large_enough(catalog.largest_footprint()) && scene.map.entities.count(Sort::Things) == 0
        {
            return;
        }
        let view =
            pane.projection().cells_under(&pane.viewport.visible_area().expanded(scene.reach()));
        let mut feet = Vec::new();
        for (seen, shift) in scene.grid.copies(&view) {
            for (&id, &(cell, sort, kind)) in
                self.named.iter().filter(|(_, (cell, ..))| seen.contains(*cell))
            {
                let side = if sort == Sort::Structures { catalog.footprint(kind) } else { 1 };
                let is_landmark = sort == Sort::Things
                    && catalog.things.by_code(kind).is_some_and(|kind| kind.role == Role::Landmark);
                if scene.map.layer(LayerId::Entities(sort)).hidden
                    || !is_landmark && (!large_enough(side) || !is_known(cell))
                {
                    continue;
                }
                let half = f64::from(side) / 2.0;
                let centre = pane.lattice_to_screen(
                    pane.projection().array_to_lattice(cell.shifted(shift)).point(half, half),
                );
                let foot = centre + vec2(0.0, side as f32 * pane.cell_size() * 0.42);
                if pane.rect.expand(40.0).contains(foot) {
                    feet.push((Reverse(side), id, foot));
                }
            }
        }
        feet.sort_unstable_by_key(|&(side, id, _)| (side, id));
        let mut taken: Vec<Rect> = Vec::new();
        for (entity, foot) in feet
            .into_iter()
            .take(MAX_NAMES)
            .filter_map(|(_, id, foot)| Some((self.listed.get(id)?, foot)))
        {
            let tag = Tag::new(painter, foot, Align2::CENTER_TOP, entity.name.clone());
            if !taken.iter().any(|rect| rect.intersects(tag.rect)) {
                taken.push(tag.rect);
                tag.paint(painter, TAG);
            }
        }
    }
}
