//! Working out what a map's rules put on its tile layers.
//!
//! A rule sees the results of the rules before it on its own layer and of all those on the layers below. Of any
//! other layer it sees only what was painted. So rules cannot loop.

use rustc_hash::FxHashMap;

use super::WeightedTiles;
use super::candidates::TileTurn;
use super::rule_matching::Work;
use super::survey::SQUARE;
use crate::grid::Projection;
use crate::grid::Turn;
use crate::grid::{Cell, CellRect, CellWindow, Grid, Lattice};
use crate::storage::{Access, InPassing, Meter, Plane, ReadError};
use crate::world::BarrierKind;
use crate::world::PlaneId;
use crate::world::{BarrierMark, Sort};
use crate::world::{
    Catalog, Condition, Gid, LayerId, Map, RuleValue, TileRule, Tiling, Transformations,
};

/// A rule whose result would depend on cells further away than this, through the rules that it reads, is not applied.
pub const MAX_RULE_REACH: u32 = 32;

/// A condition, with its names looked up.
#[derive(Clone, Copy)]
pub(super) struct Test {
    /// An index into [`RuleBook::sources`].
    pub source: usize,
    pub step: Lattice,
    /// The bits of a value that count, the least that they may be, and how much more.
    pub mask: u32,
    pub least: u32,
    pub spread: u32,
    pub is_negated: bool,
    /// It looks at a [`crate::world::HeightMark`], and not at the value itself.
    pub is_relative: bool,
    /// The side of the cell, if it looks for a wall there.
    wall: Option<usize>,
}

impl Test {
    fn turned(self, turn: Turn, projection: Projection) -> Self {
        let (step, topology) = (turn.apply(self.step), projection.topology());
        let edge = self.wall.and_then(|edge| {
            (0..topology.edges().len())
                .find(|&own| topology.step_across(own) == turn.apply(topology.step_across(edge)))
        });
        let mask = edge.map(|edge| BarrierMark::of(BarrierKind::Wall, edge, projection));
        mask.map_or(Self { step, ..self }, |mask| Self { step, mask, least: mask, ..self })
    }

    fn radius(&self) -> u32 {
        self.step.u.abs().max(self.step.v.abs()) as u32
    }
}

/// A rule as it is, or mirrored.
pub(super) struct Form {
    pub tests: Vec<Test>,
    pub tiles: Vec<(Lattice, WeightedTiles)>,
}

pub(super) struct Step<'a> {
    pub rule: &'a TileRule,
    /// Its place among its layer's rules.
    pub number: usize,
    /// The index in [`RuleBook::sources`] of its layer.
    pub target: usize,
    /// Empty if it can never apply.
    pub forms: Vec<Form>,
    /// How far from its middle it puts tiles.
    pub spread: u32,
}

/// The rules of a map, from the bottom layer, ready to be applied.
pub struct RuleBook<'a> {
    map: &'a Map,
    catalog: &'a Catalog,
    grid: Grid,
    /// The layers that they read or fill, each with how far away a cell can change its results. `None` is a name
    /// that no layer has.
    sources: Vec<(Option<LayerId>, u32)>,
    steps: Vec<Step<'a>>,
    /// The layer and the place of each rule that would pass [`MAX_RULE_REACH`].
    pub too_far: Vec<(LayerId, usize)>,
    /// The same for each that names something which has gone, with that in words.
    pub dangling: Vec<(LayerId, usize, String)>,
}

/// What the rules have made of one layer.
pub(crate) struct RuleResults {
    /// For each cell of the window, with those that were painted.
    pub gids: Vec<u32>,
    /// The place among the layer's rules of the one that drew each cell, counted from 1, or 0.
    pub drawn_by: Vec<u16>,
    /// Whether each rule has matched.
    pub matched: Vec<bool>,
}

impl<'a> RuleBook<'a> {
    /// `grid` may be the map's in another projection.
    pub fn new(map: &'a Map, catalog: &'a Catalog, grid: Grid) -> Self {
        let mut book = Self {
            map,
            catalog,
            grid,
            sources: Vec::new(),
            steps: Vec::new(),
            too_far: Vec::new(),
            dangling: Vec::new(),
        };
        let Some(tiling) = map.tiling.as_deref() else { return book };
        let mut layers = FxHashMap::default();
        for (_, layer) in map.tile_layers().filter(|(_, layer)| !layer.rules.is_empty()) {
            let target = book.source(Some(layer.id));
            for (number, rule) in layer.rules.iter().enumerate().filter(|(_, rule)| rule.is_on) {
                let mut gone = rule
                    .tiles
                    .iter()
                    .find(|(_, tile)| tile.on(tiling).is_none())
                    .map(|_| "a tile".to_owned());
                let tests = rule.conditions.iter().map(|condition| {
                    let layer = *layers
                        .entry(&condition.layer)
                        .or_insert_with(|| map.layer_called(&condition.layer, catalog));
                    let test = book.test(condition, layer, tiling);
                    match &condition.value {
                        _ if layer.is_none() => {
                            gone = Some(format!("the layer {}", condition.layer))
                        }
                        _ if test.mask != 0 => {}
                        RuleValue::Named(name) => gone = Some(name.clone()),
                        _ => gone = Some("a tile".into()),
                    }
                    test
                });
                let mut tests = Vec::from_iter(tests);
                book.dangling.extend(gone.map(|gone| (layer.id, number, gone)));
                // What must be there is the likelier to fail.
                tests.sort_by_key(|test| test.is_negated);
                let spread = rule.tiles.iter().map(|(at, _)| at.radius()).max().unwrap_or(0);
                let looks = tests.iter().map(|test| test.radius() + book.sources[test.source].1);
                // A stamp gives way to another that would overlap it.
                let reach = looks.max().unwrap_or(0) + 3 * spread;
                let forms = if reach <= MAX_RULE_REACH {
                    book.sources[target].1 = book.sources[target].1.max(reach);
                    forms(rule, &tests, tiling, grid)
                } else {
                    book.too_far.push((layer.id, number));
                    Vec::new()
                };
                book.steps.push(Step { rule, number, target, forms, spread });
            }
        }
        book
    }

    fn source(&mut self, layer: Option<LayerId>) -> usize {
        self.sources.iter().position(|(own, _)| *own == layer).unwrap_or_else(|| {
            self.sources.push((layer, 0));
            self.sources.len() - 1
        })
    }

    fn test(&mut self, condition: &Condition, layer: Option<LayerId>, tiling: &Tiling) -> Test {
        const NEVER: [u32; 3] = [0, 1, 0];
        let is_of_barriers = layer == Some(LayerId::Entities(Sort::Barriers));
        let [mask, least, spread] = match &condition.value {
            RuleValue::Anything => [u32::MAX, 1, u32::MAX - 1],
            RuleValue::AtLeast(least) => [u32::MAX, *least, u32::MAX - least],
            RuleValue::Tile(tile) => {
                tile.on(tiling).map_or(NEVER, |gid| [Gid::MAX_NUMBER, gid.number(), 0])
            }
            RuleValue::Named(name) => {
                let names =
                    layer.map(|layer| Map::names_in(layer, self.catalog)).unwrap_or_default();
                let found = names
                    .iter()
                    .find(|(_, own)| own == name)
                    .or(names.iter().find(|(_, own)| own.eq_ignore_ascii_case(name)));
                found.map_or(NEVER, |(code, _)| {
                    [if is_of_barriers { code.0 } else { u32::MAX }, code.0, 0]
                })
            }
        };
        Test {
            source: self.source(layer),
            step: condition.at.step(),
            mask,
            least,
            spread,
            is_negated: condition.is_negated,
            is_relative: layer == Some(LayerId::Plane(PlaneId::Height))
                && matches!(condition.value, RuleValue::Named(_)),
            wall: BarrierMark::wall_edge(mask, self.grid.projection).filter(|_| is_of_barriers),
        }
    }

    /// How many lattice steps away a change to one cell can change a result.
    pub fn reach(&self) -> u32 {
        self.sources.iter().map(|(_, reach)| *reach).max().unwrap_or(0)
    }

    /// A layer's values: those of its cells, the kind or the tile of what stands on each, or its barriers' marks.
    fn read<A: Access>(
        &self,
        layer: Option<LayerId>,
        window: &CellWindow,
    ) -> Result<Vec<u32>, A::Error> {
        if let Some(LayerId::Plane(plane)) = layer {
            return self.map.plane(plane).sample::<A>(&window.columns, &window.rows, 1);
        }
        let (mut values, projection) = (vec![0; window.len()], self.grid.projection);
        for (seen, shift) in
            self.grid.copies(&window.widened(self.catalog.largest_footprint() + 2).inner())
        {
            for entity in
                self.map.entities.within(seen).filter(|entity| Some(LayerId::of(entity)) == layer)
            {
                let tile =
                    self.map.tiling.as_ref().and_then(|tiling| tiling.instance(entity)?.gid());
                let anchor = projection.array_to_lattice(entity.position.cell.shifted(shift));
                if let Some(barrier) = entity.barrier() {
                    let own = self.map.grid().in_projection(projection);
                    let side = barrier.side(entity.position.cell, own);
                    for (side, step) in side.into_iter().flat_map(|side| {
                        let (topology, count) =
                            (projection.topology(), projection.topology().edges().len());
                        [
                            (side, Lattice::default()),
                            ((side + count / 2) % count, topology.step_across(side)),
                        ]
                    }) {
                        if let Some(index) =
                            window.index(projection.lattice_to_array(anchor + step))
                        {
                            values[index] |= BarrierMark::of(barrier.kind, side, projection);
                        }
                    }
                    continue;
                }
                let covered = entity
                    .steps(self.catalog, self.grid)
                    .filter_map(|step| window.index(projection.lattice_to_array(anchor + step)));
                for index in covered {
                    values[index] = tile.map_or(entity.kind.0.max(1), |gid| gid.0);
                }
            }
        }
        Ok(values)
    }

    /// Only those of the inner cells of `window` are right.
    pub(crate) fn results<A: Access>(
        &self,
        layer: LayerId,
        window: &CellWindow,
    ) -> Result<RuleResults, A::Error> {
        let target = self.sources.iter().position(|(own, _)| *own == Some(layer));
        let last = self.steps.iter().rposition(|step| Some(step.target) == target);
        let matched = vec![false; self.map.layers.find(layer).map_or(0, |own| own.rules.len())];
        let Some((target, last)) = target.zip(last) else {
            return Ok(RuleResults {
                gids: self.read::<A>(Some(layer), window)?,
                drawn_by: vec![0; window.len()],
                matched,
            });
        };
        // How far round the window each source must be right, going back from the last rule.
        let mut margins = vec![None; self.sources.len()];
        margins[target] = Some(0);
        let mut steps = Vec::new();
        for step in self.steps[..=last].iter().rev() {
            let Some(margin) = margins[step.target].map(|own: u32| own + 3 * step.spread) else {
                continue;
            };
            for test in step.forms.iter().flat_map(|form| &form.tests) {
                margins[test.source] = margins[test.source].max(Some(margin + test.radius()));
            }
            steps.push((step, margin));
        }
        let wide = window.widened(
            margins
                .iter()
                .flatten()
                .copied()
                .chain(steps.iter().map(|(_, margin)| *margin))
                .max()
                .unwrap_or(0),
        );
        // All are asked for before any miss is reported.
        let read = self.sources.iter().zip(margins).map(|((layer, _), margin)| {
            if margin.is_some() { self.read::<A>(*layer, &wide) } else { Ok(Vec::new()) }
        });
        let values = Vec::from_iter(read).into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut work = Work {
            window: &wide,
            drawn_by: values.iter().map(|own| vec![0; own.len()]).collect(),
            values,
        };
        let mut results = RuleResults { gids: Vec::new(), drawn_by: Vec::new(), matched };
        for (step, margin) in steps.into_iter().rev() {
            let has_matched = work.apply(step, &window.inner_and_around(margin), &window.inner());
            if step.target == target {
                results.matched[step.number] = has_matched;
            }
        }
        for row in 0..window.rows.len() {
            let start = wide.index(window.at(0, row)).unwrap_or(0);
            results.gids.extend(&work.values[target][start..][..window.width()]);
            results.drawn_by.extend(&work.drawn_by[target][start..][..window.width()]);
        }
        Ok(results)
    }

    /// The rule that has drawn a cell of a layer, if one has.
    pub fn drawn_by<A: Access>(
        &self,
        layer: LayerId,
        cell: Cell,
    ) -> Result<Option<&'a TileRule>, A::Error> {
        let window = CellWindow::new(self.grid, CellRect::of(cell).unwrapped(), [1, 1]);
        let number =
            self.results::<A>(layer, &window)?.drawn_by[window.index(cell.into()).unwrap_or(0)];
        Ok(self
            .map
            .layers
            .find(layer)
            .and_then(|layer| layer.rules.get(usize::from(number).checked_sub(1)?)))
    }

    /// The places of a layer's rules that are sound and match nowhere. It may have to read the whole map.
    pub fn idle(&self, layer: LayerId) -> Result<Vec<usize>, ReadError> {
        let own = self.steps.iter().filter(|step| self.sources[step.target].0 == Some(layer));
        let mut idle =
            Vec::from_iter(own.filter(|own| !own.forms.is_empty()).map(|own| own.number));
        idle.retain(|&number| self.dangling.iter().all(|own| (own.0, own.1) != (layer, number)));
        let meter = Meter::start(self.grid.size.cells());
        for square in self.grid.size.rect().squares(SQUARE) {
            if idle.is_empty() {
                break;
            }
            meter.advance(square.area())?;
            let window = CellWindow::new(self.grid, square.unwrapped(), [1, 1]);
            let matched = self.results::<InPassing>(layer, &window)?.matched;
            idle.retain(|&number| !matched[number]);
        }
        Ok(idle)
    }

    /// All of a layer, with what its rules put on it.
    pub fn baked(&self, layer: LayerId) -> Result<Plane, ReadError> {
        Plane::build(
            self.grid.size,
            self.map.chunk_edge(),
            |_| None,
            |cells| {
                let window = CellWindow::new(self.grid, cells.unwrapped(), [1, 1]);
                let (gids, mut inner) =
                    (self.results::<InPassing>(layer, &window)?.gids, Vec::new());
                window.for_each(&window.inner(), [], |cell, []| inner.push(gids[cell.index]));
                Ok(inner)
            },
        )
    }
}

fn forms(rule: &TileRule, tests: &[Test], tiling: &Tiling, grid: Grid) -> Vec<Form> {
    let allowed = Transformations {
        flips_across: rule.mirrors[0],
        flips_down: rule.mirrors[1],
        ..Transformations::default()
    };
    let mut tiles =
        Vec::from_iter(rule.tiles.iter().filter_map(|(at, tile)| Some((*at, tile.on(tiling)?))));
    tiles.sort_by_key(|(at, _)| *at);
    let weight = |gid| tiling.tile(gid).and_then(|tile| tile.weight).unwrap_or(1.0);
    let form = |turn: TileTurn| Form {
        tests: tests.iter().map(|test| test.turned(turn.lattice, grid.projection)).collect(),
        tiles: tiles
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| {
                (
                    turn.lattice.apply(alike[0].0.step()),
                    alike.iter().map(|(_, gid)| (turn.tile(*gid), weight(*gid))).collect(),
                )
            })
            .collect(),
    };
    TileTurn::all(allowed, grid.projection.cell_shape()).into_iter().map(form).collect()
}

/// A map with what its rules draw painted on its layers, and no rules.
pub fn with_rules_baked(original: &Map, catalog: &Catalog) -> Result<Map, ReadError> {
    let (rules, mut map) = (RuleBook::new(original, catalog, original.grid()), original.clone());
    for (code, layer) in original.tile_layers().filter(|(_, layer)| !layer.rules.is_empty()) {
        map.set_plane(PlaneId::Tiles(code), rules.baked(layer.id)?);
        map.layers.change(layer.id, |own| own.rules = Default::default());
    }
    Ok(map)
}
