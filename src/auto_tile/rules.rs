//! Working out what a map's rules put on its tile layers.
//!
//! A rule sees the results of the rules before it on its own layer and of all those on the layers below. Of any
//! other layer it sees only what was painted. So rules cannot loop.

use rustc_hash::FxHashMap;

use super::WeightedTiles;
use super::candidates::TileTurn;
use super::survey::SQUARE;
use crate::grid::{Cell, CellRect, CellWindow, Grid, Lattice, Noise, UnwrappedRect, scramble};
use crate::storage::{Access, InPassing, Meter, Plane, ReadError};
use crate::world::{
    Catalog, Condition, Gid, LayerId, Map, Patches, RuleValue, TileRule, Tiling, Transformations,
};

/// A rule whose result would depend on cells further away than this, through the rules that it reads, is not applied.
pub const MAX_RULE_REACH: u32 = 32;

/// A condition, with its names looked up.
#[derive(Clone, Copy)]
struct Test {
    /// An index into [`RuleBook::sources`].
    source: usize,
    step: Lattice,
    /// The bits of a value that count, the least that they may be, and how much more.
    mask: u32,
    least: u32,
    spread: u32,
    is_negated: bool,
}

/// A rule as it is, or mirrored.
struct Form {
    tests: Vec<Test>,
    tiles: Vec<(Lattice, WeightedTiles)>,
}

struct Step<'a> {
    rule: &'a TileRule,
    /// Its place among its layer's rules.
    number: usize,
    /// The index in [`RuleBook::sources`] of its layer.
    target: usize,
    /// Empty if it can never apply.
    forms: Vec<Form>,
    /// How far from its middle it puts tiles.
    spread: u32,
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
        };
        let Some(tiling) = map.tiling.as_deref() else { return book };
        let mut layers = FxHashMap::default();
        for (_, layer) in map.tile_layers().filter(|(_, layer)| !layer.rules.is_empty()) {
            let target = book.source(Some(layer.id));
            for (number, rule) in layer.rules.iter().enumerate().filter(|(_, rule)| rule.is_on) {
                let tests = rule.conditions.iter().map(|condition| {
                    let layer = *layers
                        .entry(&condition.layer)
                        .or_insert_with(|| map.layer_called(&condition.layer, catalog));
                    book.test(condition, layer, tiling)
                });
                let mut tests = Vec::from_iter(tests);
                // What must be there is the likelier to fail.
                tests.sort_by_key(|test| test.is_negated);
                let spread = rule.tiles.iter().map(|(at, _)| at.radius()).max().unwrap_or(0);
                let looks = tests.iter().map(|test| {
                    test.step.u.abs().max(test.step.v.abs()) as u32 + book.sources[test.source].1
                });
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
                found.map_or(NEVER, |(code, _)| [u32::MAX, code.0, 0])
            }
        };
        Test {
            source: self.source(layer),
            step: condition.at.step(),
            mask,
            least,
            spread,
            is_negated: condition.is_negated,
        }
    }

    /// How many lattice steps away a change to one cell can change a result.
    pub fn reach(&self) -> u32 {
        self.sources.iter().map(|(_, reach)| *reach).max().unwrap_or(0)
    }

    /// A layer's values: those of its cells, or the kind or the tile of what stands on each.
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
            self.grid.copies(&window.widened(self.catalog.largest_footprint()).inner())
        {
            for entity in
                self.map.entities.within(seen).filter(|entity| Some(LayerId::of(entity)) == layer)
            {
                let tile =
                    self.map.tiling.as_ref().and_then(|tiling| tiling.instance(entity)?.gid());
                let anchor = projection.array_to_lattice(entity.position.cell.shifted(shift));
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

    /// For every cell of `window`, its border too.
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
        let mut is_needed = vec![false; self.sources.len()];
        is_needed[target] = true;
        let mut steps = Vec::new();
        for step in self.steps[..=last].iter().rev() {
            if is_needed[step.target] {
                step.forms
                    .iter()
                    .flat_map(|form| &form.tests)
                    .for_each(|test| is_needed[test.source] = true);
                steps.push(step);
            }
        }
        let wide = window.widened(self.sources[target].1 + 2);
        // All are asked for before any miss is reported.
        let read = self.sources.iter().zip(is_needed).map(|((layer, _), is_needed)| {
            if is_needed { self.read::<A>(*layer, &wide) } else { Ok(Vec::new()) }
        });
        let values = Vec::from_iter(read).into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut work = Work {
            window: &wide,
            drawn_by: values.iter().map(|own| vec![0; own.len()]).collect(),
            values,
        };
        let mut results = RuleResults { gids: Vec::new(), drawn_by: Vec::new(), matched };
        for step in steps.into_iter().rev() {
            let has_matched = work.apply(step, &window.inner());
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

    /// The places of a layer's rules that are applied and match nowhere. It may have to read the whole map.
    pub fn idle(&self, layer: LayerId) -> Result<Vec<usize>, ReadError> {
        let own = self.steps.iter().filter(|step| self.sources[step.target].0 == Some(layer));
        let mut idle =
            Vec::from_iter(own.filter(|own| !own.forms.is_empty()).map(|own| own.number));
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
        tests: tests
            .iter()
            .map(|test| Test { step: turn.lattice.apply(test.step), ..*test })
            .collect(),
        tiles: tiles
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| {
                (
                    turn.lattice.apply(alike[0].0.step()),
                    alike.iter().map(|(_, gid)| (gid.turned(turn.picture), weight(*gid))).collect(),
                )
            })
            .collect(),
    };
    TileTurn::all(allowed, grid.projection.cell_shape()).into_iter().map(form).collect()
}

/// The layers of a window while rules are applied to them. Only the cells far enough from its sides come out right.
struct Work<'a> {
    window: &'a CellWindow,
    /// By source.
    values: Vec<Vec<u32>>,
    drawn_by: Vec<Vec<u16>>,
}

/// A place where a rule holds.
struct Match {
    index: usize,
    form: usize,
    /// Random, and the same on each copy of the cell.
    bits: u64,
}

impl Work<'_> {
    /// How far away a step is for the cells of a row: those in even columns, and those in odd ones.
    fn offsets(&self, row: usize, step: Lattice) -> [isize; 2] {
        self.window.offsets(row, [step]).map(|[offset]| offset)
    }

    /// Whether a cell passes the rule's chance, its period and its patches. Then its random bits.
    fn admits(
        &self,
        rule: &TileRule,
        noise: Option<&Noise>,
        column: usize,
        row: usize,
    ) -> Option<u64> {
        let (window, bits) =
            (self.window, scramble(rule.seed.into(), self.window.hash(column, row).into()));
        let cell = Cell::new(window.columns[column]?, window.rows[row]?);
        let is_in_step = || {
            let Lattice { u, v } = window.grid.cell_to_lattice(cell);
            (0..2).all(|axis| {
                ([u, v][axis] - i64::from(rule.phase[axis]))
                    .rem_euclid(rule.period[axis].max(1).into())
                    == 0
            })
        };
        let is_in_a_patch = |(noise, patches): (&Noise, Patches)| {
            let size = window.grid.size;
            let value = noise
                .at([cell.x as f32 / size.width() as f32, cell.y as f32 / size.height() as f32]);
            // About the share of the map where the noise is lower.
            100.0 / (1.0 + (-6.5 * value).exp()) < f32::from(patches.cover)
        };
        (bits % 100 < rule.chance.into()
            && (rule.period == [1; 2] || is_in_step())
            && noise.zip(rule.patches).is_none_or(is_in_a_patch))
        .then_some(bits)
    }

    fn matches(&self, Step { rule, forms, .. }: &Step) -> Vec<Match> {
        let (window, grid, mut found) = (self.window, self.window.grid, Vec::new());
        let noise = rule.patches.map(|patches| {
            let ([columns, rows], size) = (grid.projection.period(), grid.size);
            let extent = [size.width() as f32 * rows as f32 / columns as f32, size.height() as f32]
                .map(|side| side / ((rows * columns) as f32).sqrt());
            Noise::new(rule.seed.into(), extent, 1.5 * f32::from(patches.size), 1, 1.0)
        });
        let placed = |row: usize| {
            let of_form = |form: &Form| {
                Vec::from_iter(form.tests.iter().map(|test| {
                    (*test, &self.values[test.source][..], self.offsets(row, test.step))
                }))
            };
            Vec::from_iter(forms.iter().map(of_form))
        };
        let placed = [placed(0), placed(1)];
        for row in window.inner_rows() {
            for column in window.inner_columns() {
                let index = row * window.width() + column;
                let holds = |(test, values, offsets): &(Test, &[u32], [isize; 2])| {
                    let value = values
                        .get(index.wrapping_add_signed(offsets[column % 2]))
                        .copied()
                        .unwrap_or(0);
                    ((value & test.mask).wrapping_sub(test.least) <= test.spread) != test.is_negated
                };
                if let Some(form) = placed[row % 2].iter().position(|tests| tests.iter().all(holds))
                    && let Some(bits) = self.admits(rule, noise.as_ref(), column, row)
                {
                    found.push(Match { index, form, bits });
                }
            }
        }
        found
    }

    /// The cells that a match puts tiles on, each with the tiles to choose from.
    fn footprint<'s>(
        &self,
        step: &'s Step,
        found: &Match,
    ) -> impl Iterator<Item = (usize, &'s WeightedTiles)> {
        let (row, column, index) =
            (found.index / self.window.width(), found.index % self.window.width(), found.index);
        let cells = step.forms[found.form].tiles.iter().map(move |(at, tiles)| {
            match *at == Lattice::default() {
                true => (index, tiles),
                false => (index.wrapping_add_signed(self.offsets(row, *at)[column % 2]), tiles),
            }
        });
        cells.filter(|(index, _)| *index < self.window.len())
    }

    /// Returns whether it has matched among `counted`.
    fn apply(&mut self, step: &Step, counted: &UnwrappedRect) -> bool {
        let (mut found, window) = (self.matches(step), self.window);
        let has_matched = found
            .iter()
            .map(|own| window.at(own.index % window.width(), own.index / window.width()))
            .any(|at| counted.x.contains(&at.x) && counted.y.contains(&at.y));
        if step.spread > 0 {
            // Of stamps that would overlap, only the luckiest is put down, and so none is ever cut.
            let mut claims = vec![0; window.len()];
            for own in &found {
                self.footprint(step, own)
                    .for_each(|(index, _)| claims[index] = own.bits.max(claims[index]));
            }
            found.retain(|own| {
                self.footprint(step, own).all(|(index, _)| claims[index] == own.bits)
            });
        }
        let (mut values, mut drawn_by) = (
            std::mem::take(&mut self.values[step.target]),
            std::mem::take(&mut self.drawn_by[step.target]),
        );
        for own in &found {
            for (index, tiles) in self.footprint(step, own) {
                let is_painted = values[index] != 0 && drawn_by[index] == 0;
                if !is_painted && (step.spread == 0 || window.is_on_the_map(index)) {
                    (values[index], drawn_by[index]) =
                        (tiles.pick(scramble(own.bits, 1)).0, step.number as u16 + 1);
                }
            }
        }
        (self.values[step.target], self.drawn_by[step.target]) = (values, drawn_by);
        has_matched
    }
}
