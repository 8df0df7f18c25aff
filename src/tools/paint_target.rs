//! From the cells that a tool covers to what happens to them: symmetry, the selection, locks, scatter
//! and falloff are the same for every painting tool.

use std::collections::BTreeMap;

use super::gesture::GestureInputs;
use super::height_brush::{HeightAction, SculptPath};
use super::place_tool::{copies, place_all};
use super::{Context, Ghost, GhostStyle, Operation, PaletteTab, Settings, Tool};
use crate::auto_tile::RimPlace;
use crate::edit::{BrushedRims, EditError};
use crate::grid::{Cell, CellSet, Grid, LatticePoint, Shape};
use crate::storage::{Meter, ReadError};
use crate::world::{Catalog, Code, LayerId, PlaneId, Refusal};

/// The most steps of strength from a soft brush's rim to its middle.
const SOFT_STEPS: u32 = 8;
/// So few would show as terraces on a hill.
const SOFT_STEPS_OF_HEIGHT: u32 = 32;

#[derive(Default)]
pub(super) struct PaintTarget {
    pub ghost: Ghost,
    /// For a soft brush, the ever smaller parts of the ghost that are painted ever more strongly.
    cores: Vec<CellSet>,
    /// The smallest terrain brush paints these edges and corners, and not whole cells.
    places: Option<Vec<RimPlace>>,
    /// What it covers before symmetry, where each partner goes to another owner.
    original: Option<CellSet>,
    pub path: SculptPath,
}

impl PaintTarget {
    pub fn new(context: Context, settings: &Settings, cells: CellSet) -> Result<Self, ReadError> {
        let (rules, erasing) = (context.rules(), settings.tool() == Tool::Eraser);
        let style = match settings.tab {
            _ if erasing => GhostStyle::Remove,
            PaletteTab::Height if settings.draws_a_ramp() => GhostStyle::Preview,
            PaletteTab::Height => GhostStyle::Outline,
            _ if settings.scatters() || is_soft(context, settings) => GhostStyle::Preview,
            PaletteTab::Routes | PaletteTab::Tiles => GhostStyle::Preview,
            PaletteTab::Terrain if rules.map.is_auto_tiled() => GhostStyle::Preview,
            _ if settings.paints_amounts(rules.catalog)
                && settings.operation == Operation::Subtract =>
            {
                GhostStyle::Remove
            }
            _ => GhostStyle::Paint,
        };
        let mut reached = partnered(context, settings, &cells);
        if !context.selection.is_empty() {
            reached = reached.intersection(context.selection);
        }
        let outside =
            (reached.is_empty() && !cells.is_empty()).then_some(Refusal::OutsideSelection);
        if let refusal @ Some(_) = rules.refuse_layer(settings.layer_id()).or(outside) {
            return Ok(Self {
                ghost: Ghost { refusal, ..Ghost::new(GhostStyle::Outline, cells) },
                ..Self::default()
            });
        }
        if let Some(terrain) = settings.only_on {
            reached =
                rules.map.plane(PlaneId::Terrain).matching(&reached, |code| code == terrain.0)?;
        }
        let swaps_owners = settings.pattern.is_some()
            && matches!(settings.tab, PaletteTab::Territory | PaletteTab::Regions);
        Ok(Self {
            ghost: Ghost::new(style, reached),
            original: swaps_owners.then_some(cells),
            ..Self::default()
        })
    }

    /// What the brush covers on its way from one point to another.
    pub fn swept(
        context: Context,
        settings: &Settings,
        grid: Grid,
        [from, to]: [LatticePoint; 2],
    ) -> Result<Self, ReadError> {
        if !settings.uses_brush_size() {
            let cells = grid
                .projection
                .topology()
                .thin_line(grid.projection.cell_at(from), grid.projection.cell_at(to))
                .filter_map(|at| grid.lattice_to_cell(at));
            return Self::new(context, settings, cells.collect());
        }
        let map = context.rules().map;
        if settings.brush_size == 1
            && settings.pattern.is_none()
            && !settings.scatters()
            && grid == map.grid()
            && let Some((brush, _)) = settings.terrain_brush(map)
        {
            let mut places = RimPlace::along([from, to], brush.matching, grid.projection);
            let cells_of = |place: &RimPlace| {
                place.sharers(brush.matching).filter_map(|own| grid.lattice_to_cell(own.cell))
            };
            let target = Self::new(context, settings, places.iter().flat_map(cells_of).collect())?;
            places.retain(|place| cells_of(place).any(|cell| target.ghost.cells.contains(cell)));
            return Ok(Self { places: Some(places), ..target });
        }
        let sweep = |size| {
            Shape::block(settings.tip, grid.projection.anchor_near(from, size), size)
                .swept(grid, grid.projection.anchor_near(to, size))
        };
        Self::softened(context, settings, settings.brush_size, |inset| {
            sweep(settings.brush_size - 2 * inset)
        })
    }

    /// A shape that is `width` cells across where it is narrowest. `inset` gives it with so many cells off each side.
    pub fn softened(
        context: Context,
        settings: &Settings,
        width: u32,
        inset: impl Fn(u32) -> CellSet,
    ) -> Result<Self, ReadError> {
        let mut target = Self::new(context, settings, inset(0))?;
        if is_soft(context, settings) {
            let rings = width.div_ceil(2);
            let steps = rings.min(if settings.tab == PaletteTab::Height {
                SOFT_STEPS_OF_HEIGHT
            } else {
                SOFT_STEPS
            });
            let cores =
                (1..steps).map(|step| partnered(context, settings, &inset(step * rings / steps)));
            target.cores = cores.map(|core| core.intersection(&target.ghost.cells)).collect();
        }
        Ok(target)
    }

    /// `painted` has the cells that the gesture has been over at each strength, so that going over one
    /// twice adds an amount once.
    pub fn apply(
        &self,
        mut inputs: GestureInputs,
        painted: &mut Vec<CellSet>,
    ) -> Result<(), EditError> {
        if self.ghost.refusal.is_some() {
            return Ok(());
        }
        let (context, settings) = (inputs.context, inputs.settings);
        if let Some(((brush, terrain), LayerId::Plane(plane))) =
            settings.terrain_brush(context.rules().map).zip(Some(settings.layer_id()))
        {
            let whole = by_kind(
                context,
                settings,
                if self.places.is_some() { CellSet::default() } else { self.ghost.cells.clone() },
            );
            let (cells, places) = (
                &whole.into_iter().next().unwrap_or_default().1,
                self.places.as_deref().unwrap_or_default(),
            );
            return inputs.draft.brush_terrain(
                plane,
                &brush,
                BrushedRims { cells, places },
                (terrain, settings.scatter.seed),
            );
        }
        if let Some(original) = &self.original {
            return self.apply_by_owner(&mut inputs, original);
        }
        let steps = self.cores.len() + 1;
        painted.resize(steps, CellSet::default());
        for (step, (cells, painted)) in
            std::iter::once(&self.ghost.cells).chain(&self.cores).zip(painted).enumerate()
        {
            let fresh = cells.difference(painted);
            if !fresh.is_empty() {
                *painted = painted.union(&fresh);
                if settings.tab == PaletteTab::Height {
                    // What is further in gets its turn at a greater strength.
                    let ring =
                        self.cores.get(step).map_or(fresh.clone(), |core| fresh.difference(core));
                    self.path.apply(&mut inputs, &ring, (step + 1) as f32 / steps as f32)?;
                    continue;
                }
                let meter = Meter::start(if settings.scatters() {
                    fresh.len() * u64::from(settings.scatter.density) / 100
                } else {
                    0
                });
                for (kind, cells) in bands(fresh, inputs.settings)
                    .into_iter()
                    .flat_map(|band| by_kind(context, settings, band))
                {
                    meter.advance(cells.len())?;
                    ink(&mut inputs, kind, &cells, [step + 1, steps])?;
                }
            }
        }
        Ok(())
    }

    /// Gives each copy of `original` to the territory or the region of that copy's owner.
    fn apply_by_owner(
        &self,
        inputs: &mut GestureInputs,
        original: &CellSet,
    ) -> Result<(), EditError> {
        let (settings, grid) = (inputs.settings, inputs.context.own_grid());
        // Where copies overlap, the original has the last word.
        for (motion, partner) in Vec::from_iter(copies(settings, grid)).into_iter().rev() {
            let owner = |catalog: &Catalog, owner| {
                partner.map_or(owner, |(pattern, number)| {
                    catalog.partner_owner(pattern, number, owner)
                })
            };
            let kind = match settings.tab {
                PaletteTab::Regions => inputs.draft.partner_region(
                    settings.kind(),
                    &owner,
                    settings.tool() != Tool::Eraser,
                )?,
                _ => Some(owner(inputs.draft.catalog(), settings.kind())),
            };
            let cells = grid.cell_set(motion.spans(original, grid.projection, grid.projection));
            if let Some(kind) = kind {
                ink(inputs, kind, &cells.intersection(&self.ghost.cells), [1, 1])?;
            }
        }
        Ok(())
    }
}

fn is_soft(context: Context, settings: &Settings) -> bool {
    if settings.tab == PaletteTab::Height {
        return settings.soft
            && settings.tool() != Tool::Eraser
            && settings.heights.action != HeightAction::Ramp;
    }
    let sized = settings.tool() != Tool::Eraser && settings.uses_brush_size();
    settings.soft && sized && settings.paints_amounts(&context.world.catalog)
}

fn partnered(context: Context, settings: &Settings, cells: &CellSet) -> CellSet {
    settings
        .symmetry(context.own_grid())
        .map_or_else(|| cells.clone(), |symmetry| symmetry.completed(cells))
}

/// Scattering lists each cell, so it goes a few rows at a time.
fn bands(cells: CellSet, settings: &Settings) -> Vec<CellSet> {
    if !settings.scatters() {
        return vec![cells];
    }
    cells
        .spans()
        .chunk_by(|a, b| a.y / 64 == b.y / 64)
        .map(|band| band.iter().cloned().collect())
        .collect()
}

fn by_kind(context: Context, settings: &Settings, cells: CellSet) -> Vec<(Code, CellSet)> {
    if !settings.scatters() || settings.tool() == Tool::Eraser {
        return vec![(settings.kind(), cells)];
    }
    let (symmetry, mut kinds) =
        (settings.symmetry(context.own_grid()), BTreeMap::<Code, Vec<Cell>>::new());
    for cell in cells.cells() {
        if let Some(kind) =
            settings.scatter.roll(cell, symmetry.as_ref(), settings.tab, settings.kind())
        {
            kinds.entry(kind).or_default().push(cell);
        }
    }
    kinds.into_iter().map(|(kind, cells)| (kind, cells.into_iter().collect())).collect()
}

/// `strength` is a fraction: so many steps out of so many.
fn ink(
    inputs: &mut GestureInputs,
    kind: Code,
    cells: &CellSet,
    strength: [usize; 2],
) -> Result<(), EditError> {
    let (context, settings) = (inputs.context, inputs.settings);
    match settings.tab.id(kind) {
        layer if !context.rules().map.layer(layer).is_editable() => {}
        LayerId::Plane(plane @ PlaneId::Tiles(_))
            if let Some(block) =
                settings.block.as_ref().filter(|_| settings.tool() != Tool::Eraser) =>
        {
            let symmetry = settings.symmetry(context.own_grid());
            let mixed = block.mix(
                context.rules().map.tiling.as_deref(),
                settings.scatter.seed,
                symmetry.as_ref(),
            );
            inputs.draft.brush_with(plane, cells, |cell, old| {
                let gid = if settings.mixes_tiles { mixed(cell) } else { block.pattern_at(cell) };
                if gid.number() == 0 { old } else { gid.0 }
            })?;
        }
        LayerId::Plane(plane) => {
            let paint = settings.paint(&context.world.catalog, plane, kind);
            let before = context.rules().map.plane(plane);
            inputs.draft.brush(plane, cells, paint, before, strength.map(|steps| steps as i64))?;
        }
        layer if settings.tool() == Tool::Eraser => {
            inputs.draft.remove_entities(cells, |entity| LayerId::of(entity) == layer)?
        }
        _ => {
            let symmetry = settings.symmetry(context.own_grid());
            // Each is placed together with its partners. One that may not stand there is passed over.
            for cell in cells.cells().filter(|&cell| {
                symmetry.as_ref().is_none_or(|symmetry| symmetry.leader(cell) == cell)
            }) {
                let anchor = context.own_grid().cell_to_lattice(cell);
                place_all(context, settings, inputs.draft, inputs.ids, kind, anchor)?;
            }
        }
    }
    Ok(())
}
