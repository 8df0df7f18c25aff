//! A piece of a map that can be turned and put down elsewhere, in this world or another.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt::Adoption;
use super::adopt_tiles::{TileAdoption, turned_tile};
use super::clip::Clip;
use super::landing::Landing;
use super::objects::follow_references;
use super::rejoin::Landed;
use super::turn_objects::turn_object;
use super::{Draft, EditError, Focus, Parts};
use crate::grid::{
    Cell, CellSet, Grid, Lattice, Motion, Projection, Size, Span, Turn, Unwrapped, UnwrappedRect,
    Wrap,
};
use crate::storage::ReadError;
use crate::storage::{Plane, Progress};
use crate::world::MAX_HEIGHT;
use crate::world::{
    Catalog, Code, Gid, IdSource, Layer, LayerId, Map, MapKey, Placement, PlaneId, Position,
    Refusal, RuleOffset, Sort, TileRef, World,
};

#[derive(Clone, Debug)]
pub struct Stamp {
    pub(super) clip: Arc<Clip>,
    pub(super) turn: Turn,
    /// For tiles from a palette, the layer that they are painted on.
    pub(super) onto: Option<Code>,
    /// The layers that were chosen when it was copied.
    pub parts: Parts,
    /// How many levels higher it lands than it was.
    pub(super) rise: i32,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip) && (self.turn, self.onto) == (other.turn, other.onto)
    }
}

/// How a stamp is put down.
pub struct Pasting<'a> {
    pub parts: &'a Parts,
    /// Nothing lands outside this, unless it is empty.
    pub within: &'a CellSet,
    /// With `None` the entities keep their ids, as when they are moved.
    pub ids: Option<&'a mut IdSource>,
    /// Changes the owner of each entity, of territory and of regions.
    pub owner: &'a dyn Fn(&Catalog, Code) -> Code,
    /// How it has just been put down under symmetry. An entity on a mirror is its own partner, and lands once.
    pub partners: &'a [Motion],
}

impl Stamp {
    /// A structure or a barrier comes along whole if any of it stands on `cells`.
    /// `None` if there are no cells.
    pub fn copy(world: &World, focus: Focus, cells: &CellSet) -> Option<Self> {
        let (catalog, map) = (&*world.catalog, world.map(focus.map));
        let (grid, rules) = (map.grid(), Placement { catalog, map });
        let UnwrappedRect { x, y } = grid.bounds_of(cells)?;
        let (origin, back) =
            (Unwrapped { x: x.start, y: y.start }, Unwrapped { x: -x.start, y: -y.start });
        let in_shape = |cell: Cell| Some(grid.cell_to_lattice(grid.cell(cell.shifted(back))?));
        let entities = rules.standing_on(cells, focus.floor).into_iter().filter_map(|entity| {
            // Its anchor may be outside the shape, so go by a part of it that is inside.

            let anchor = grid.cell_to_lattice(entity.position.cell);
            entity.steps(catalog, grid).find_map(|step| {
                let inside =
                    grid.lattice_to_cell(anchor + step).filter(|&cell| cells.contains(cell))?;
                Some((entity.clone(), in_shape(inside)? - step))
            })
        });
        let middle = Unwrapped { x: (x.end - x.start) / 2, y: (y.end - y.start) / 2 };
        let shape = cells.shifted(back, grid);
        let clip = Clip {
            entities: entities.collect(),
            world: world.clone(),
            focus,
            cells: cells.clone(),
            shape,
            origin,
            handle: grid.projection.array_to_lattice(middle),
        };
        Some(Self {
            clip: Arc::new(clip),
            turn: Turn::NONE,
            onto: None,
            parts: Parts::ALL,
            rise: 0,
        })
    }

    /// Rows of tiles, `columns` to a row, for a tile layer of the map in `focus`.
    pub fn of_tiles(
        world: &World,
        focus: Focus,
        layer: Code,
        gids: &[Gid],
        columns: u32,
    ) -> Option<Self> {
        let (own, size) =
            (world.map(focus.map), Size::clamped(columns, gids.len() as u32 / columns.max(1)));
        let mut map = own.emptied(Grid { size, projection: own.projection, wrap: Wrap::None });
        let lone = PlaneId::Tiles(layer);
        map.key = MapKey::fresh();
        map.layers =
            vec![Layer { name: "Tiles".into(), ..Layer::new(LayerId::Plane(lone)) }].into();
        let tiles = Plane::from_fn(size, map.chunk_edge(), |cell| {
            gids.get(size.location(cell) as usize).map_or(0, |gid| gid.0)
        });
        map.set_plane(lone, tiles.ok()?);
        let piece = World::new(world.catalog.clone(), (*world.game_memory).clone(), map);
        Some(Self {
            onto: Some(layer),
            ..Self::copy(&piece, Focus::default(), &size.rect().into())?
        })
    }

    /// Changes only a stamp of tiles from a palette.
    pub fn aim_at(&mut self, layer: Code) {
        self.onto = self.onto.and(Some(layer));
    }

    pub fn is_from_a_palette(&self) -> bool {
        self.onto.is_some()
    }

    /// Its topmost tiles, each with the step to it from its middle. It has none if it is too
    /// large for a rule.
    pub fn tiles_for_a_rule(&self) -> Vec<(RuleOffset, TileRef)> {
        let (map, middle) = (self.source(), self.clip.middle(Turn::NONE));
        let fits = self.clip.rim().all(|at| RuleOffset::of(at - middle).is_some());
        let tiles = self.clip.shape.cells().take_while(|_| fits).filter_map(|in_shape| {
            let at = map.grid().cell_to_lattice(in_shape);
            let (cell, tiling) = (self.clip.cell_at(at)?, map.tiling.as_ref()?);
            let mut gids =
                map.tile_layers().rev().map(|(code, _)| map.plane(PlaneId::Tiles(code)).get(cell));
            let tile = gids.find_map(|gid| {
                TileRef::of(turned_tile(Gid(gid.ok()?), self.turn, map.projection), tiling)
            })?;
            Some((RuleOffset::of(self.turn.apply(at - middle))?, tile))
        });
        tiles.collect()
    }

    /// The map that it was copied from, as it was then.
    pub fn source(&self) -> &Map {
        self.clip.map()
    }

    pub fn cell_count(&self) -> u64 {
        self.clip.cells.len()
    }

    /// Turned as `other` is.
    pub fn turned_like(&self, other: &Self) -> Self {
        Self { turn: other.turn, ..self.clone() }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        Self { turn: self.turn.then(turn), ..self.clone() }
    }

    /// With its lowest cell at `level`, and all the others moved alike.
    pub fn resting_on(&self, level: u8) -> Result<Self, ReadError> {
        let lowest =
            self.source().plane(PlaneId::Height).tally(&self.clip.cells)?.into_keys().next();
        Ok(Self { rise: i32::from(level) - lowest.unwrap_or(0) as i32, ..self.clone() })
    }

    /// Puts its middle on a cell.
    pub fn centred_on(&self, at: Lattice) -> Motion {
        Motion::carrying(self.clip.handle, at, self.turn)
    }

    /// Turns it where it was copied, and moves it `by` from there. The middle of the box round it stays
    /// put, however that has to be rounded, so that turning it back leaves no drift.
    pub fn displaced(&self, by: Lattice) -> Motion {
        let origin = self.clip.map().projection.array_to_lattice(self.clip.origin);
        let shift = origin + by + self.clip.middle(Turn::NONE) - self.clip.middle(self.turn);
        Motion { turn: self.turn, shift }
    }

    /// The cells that it covers after `motion`.
    pub fn cells(&self, motion: Motion, grid: Grid) -> CellSet {
        grid.cell_set(motion.spans(&self.clip.shape, self.clip.map().projection, grid.projection))
    }

    /// Where `motion` takes a place that was copied. `None` for any other, and for one that goes off `grid`.
    pub(super) fn carried(&self, at: Position, motion: Motion, grid: Grid) -> Option<Cell> {
        let Clip { cells, focus, origin, .. } = &*self.clip;
        let (own, back) = (self.clip.map().grid(), Unwrapped { x: -origin.x, y: -origin.y });
        let in_shape = own
            .cell(at.cell.shifted(back))
            .filter(|_| at.floor == focus.floor && cells.contains(at.cell))?;
        grid.lattice_to_cell(motion.apply(own.cell_to_lattice(in_shape)))
    }

    /// The first of the chosen entities that `motion` takes off its own map. It reads no cell.
    pub(super) fn falls_off(&self, motion: Motion, parts: &Parts) -> Option<Refusal> {
        let (clip, Placement { catalog, map }) = (&*self.clip, self.clip.rules());
        let moving =
            clip.entities.iter().filter(|(entity, _)| parts.removes(map, LayerId::of(entity)));
        let mut lost = moving.filter(|(entity, anchor)| {
            clip.moved(entity.clone(), *anchor, motion, (catalog, map.grid())).is_none()
        });
        lost.next().map(|(entity, _)| Refusal::OffMap(entity.title(catalog).into()))
    }

    /// Returns why each plane and entity that could not land did not. Cells with no terrain or no tile are transparent.
    pub fn paste(
        &self,
        draft: &mut Draft,
        motion: Motion,
        pasting: Pasting,
    ) -> Result<Vec<Refusal>, EditError> {
        let Pasting { parts, within, mut ids, owner, partners } = pasting;
        let clip = &*self.clip;
        let mut adoption = Adoption::new(clip, parts, &mut draft.world)?;
        for (from, onto) in &mut adoption.planes {
            if let PlaneId::Region(region) = onto {
                let is_used = clip.map().plane(*from).sum(&clip.cells)? > 0;
                // Where it has nothing to put, it must not clear what its partners have put.
                *region = draft.partner_region(*region, owner, is_used)?.unwrap_or(Code::NONE);
            }
        }
        adoption.planes.retain(|(_, onto)| *onto != PlaneId::Region(Code::NONE));
        let (catalog, grid) = (draft.world.catalog.clone(), draft.map().grid());
        let floor = draft.focus.floor;
        let known_layers = Vec::from_iter(draft.map().tile_planes());
        // What is moved has its layers already, and needs no new code.
        let mut unused = IdSource::seeded(0);
        let tiles = TileAdoption::new(
            clip,
            parts,
            draft,
            self.onto,
            ids.as_deref_mut().unwrap_or(&mut unused),
        )?;
        let map = draft.map_mut();
        let planes = Vec::from_iter(adoption.planes.iter().copied().chain(tiles.planes()));
        let refuse_layer = |map: &Map, [from, onto]: [LayerId; 2]| {
            let rules = Placement { catalog: &catalog, map };
            if parts.insists_on(clip.map(), from) {
                rules.refuse_named_layer(onto)
            } else {
                rules.refuse_layer(onto)
            }
        };
        let owners = clip.map().plane(PlaneId::Territory).tally(&clip.cells)?.into_keys();
        let owners =
            FxHashMap::from_iter(owners.map(|code| {
                (code, owner(&catalog, Code(adoption.value(PlaneId::Territory, code))).0)
            }));
        let (mut refusals, mut landed) = (Vec::new(), Vec::new());
        for &(from, onto) in planes.iter().filter(|_| ids.is_some()) {
            if let Some(refusal) = refuse_layer(map, [from, onto].map(LayerId::Plane))
                && clip.map().plane(from).sum(&clip.cells)? > 0
            {
                refusals.push(refusal);
            }
        }
        for (cells, lap) in self.laps(motion, grid) {
            let cells = if within.is_empty() { cells } else { cells.intersection(within) };
            let source = |cell: Cell| {
                clip.cell_at(
                    motion.inverse().apply(grid.projection.array_to_lattice(cell.shifted(lap))),
                )
            };
            for &(from, onto) in &planes {
                if refuse_layer(map, [from, onto].map(LayerId::Plane)).is_some()
                    || clip.map().plane(from).is_blank() && map.plane(onto).is_blank()
                {
                    continue;
                }
                Progress::announce(catalog.plane_name(onto));
                let is_clear_at_zero = from.description().is_clear_at_zero;
                map.plane_mut(onto).paint_from(
                    &cells,
                    clip.map().plane(from),
                    |model, cell, old| {
                        Ok(match source(cell).map_or(Ok(0), |cell| model.get(cell))? {
                            0 if is_clear_at_zero => old,
                            gid if matches!(from, PlaneId::Tiles(_)) => {
                                turned_tile(tiles.gid(Gid(gid)), motion.turn, grid.projection).0
                            }
                            height if from == PlaneId::Height => {
                                height.saturating_add_signed(self.rise).min(MAX_HEIGHT.into())
                            }
                            code @ 1.. if from == PlaneId::Territory => owners[&code],
                            value => adoption.value(from, value),
                        })
                    },
                )?;
            }
        }

        let mut companions = FxHashSet::default();
        for (original, anchor) in &clip.entities {
            let mut adopted = adoption.entity(original);
            if let Some(tiling) = &clip.map().tiling {
                turn_object(&mut adopted, motion.turn, tiling);
                tiles.adopt(&mut adopted, map, ids.is_some());
            }
            if !parts.carries(clip.map(), LayerId::of(original)) {
                continue;
            }
            if let Some(refusal) = refuse_layer(map, [original, &adopted].map(LayerId::of)) {
                // What is moved has stayed where it was.
                refusals.extend(ids.is_some().then_some(refusal));
                continue;
            }
            let moved = |entity, motion| clip.moved(entity, *anchor, motion, (&catalog, grid));
            let twins = Vec::from_iter(
                partners.iter().filter_map(|&partner| moved(adopted.clone(), partner)),
            );
            let Some(mut entity) = moved(adopted, motion) else {
                refusals.push(Refusal::OffMap(original.title(&clip.world.catalog).into()));
                continue;
            };
            if twins.contains(&entity) {
                continue;
            }
            entity.position.floor = floor;
            entity.owner = entity.owner.map(|own| owner(&catalog, own));
            entity.id = ids.as_deref_mut().map_or(entity.id, |ids| map.entities.unused_id(ids));
            let mut inside = Placement { catalog: &catalog, map }
                .cells_of(&entity)
                .map(|cell| within.is_empty() || within.contains(cell));
            // The walls round a selection stand half outside it.
            let is_inside = if entity.sort() == Sort::Barriers {
                inside.any(|is| is)
            } else {
                inside.all(|is| is)
            };
            let id = entity.id;
            let landing = Landing { source: clip.rules(), original, companions: &companions };
            let refusal = if is_inside {
                landing.put(entity, map, &catalog)?
            } else {
                Some(Refusal::OutsideSelection)
            };
            if refusal.is_none() {
                landed.push((original, id));
                companions.insert(id);
            }
            refusals.extend(refusal);
        }
        let numbers = FxHashMap::from_iter(landed.iter().filter_map(|&(original, id)| {
            Some((original.object()?.data.number, map.entities.get(id)?.object()?.data.number))
        }));
        for &(_, id) in landed
            .iter()
            .filter(|(original, _)| !numbers.is_empty() && !original.properties.is_empty())
        {
            map.entities.update(id, |entity| follow_references(entity, &numbers));
        }
        if let Some(ids) = ids {
            let landed =
                Landed { clip, copies: &landed, carried: &|at| self.carried(at, motion, grid) };
            refusals.extend(landed.rejoin(draft, ids)?);
        }
        let rooms = landed.iter().filter(|(original, _)| original.room().is_some());
        draft.turn_rooms(
            &Vec::from_iter(rooms.map(|&(_, id)| id)),
            motion.turn,
            self.projection(),
        )?;
        draft.add_fields_for_tile_layers(&known_layers);
        draft.add_optional_fields();
        Ok(refusals)
    }

    /// The cells that it covers on each copy of the map, and how far that copy is shifted.
    fn laps(&self, motion: Motion, grid: Grid) -> Vec<(CellSet, Unwrapped)> {
        let mut laps = std::collections::BTreeMap::<_, Vec<Span>>::new();
        for span in motion.spans(&self.clip.shape, self.clip.map().projection, grid.projection) {
            for (seen, shift) in grid.copies(&UnwrappedRect { x: span.x, y: span.y..span.y + 1 }) {
                laps.entry((shift.y, shift.x))
                    .or_default()
                    .push(Span { y: seen.y.start, x: seen.x });
            }
        }
        laps.into_iter()
            .map(|((y, x), spans)| (spans.into_iter().collect(), Unwrapped { x, y }))
            .collect()
    }

    pub fn projection(&self) -> Projection {
        self.clip.map().projection
    }
}
