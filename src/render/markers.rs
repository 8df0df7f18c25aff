//! The symbols and names that keep places legible however far away the map is.
//!
//! Lengths on the screen are in points. `cell` is always the side of a cell in points.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::art::Symbol;
use crate::grid::{CELL_PIXELS, Cell, Grid, Unwrapped, WorldPos, WorldRect};
use crate::world::{Catalog, Code, Entity, LayerId, Map, PlaneId, Role, Sort};

/// With cells of this size or more, nothing has a symbol.
const LEAST_LEGIBLE: f32 = 17.0;
/// With cells smaller than this, the map is seen from far away.
const FAR: f32 = 7.0;
/// What is not a city or a landmark is named once it is this large.
const LEAST_NAMED: f32 = 14.0;

/// Symbols keep this far apart, and further where there are so many that they would hide the land.
const SPACING: f32 = 11.0;
const SPACING_IN_A_CROWD: f32 = 52.0;
/// With fewer square points of map than this for each symbol, it is crowded.
const ROOM_FOR_A_SYMBOL: f64 = 700.0;
/// From the middle of a symbol to its rim, and to the name under it.
const SYMBOL_RADIUS: f32 = 7.0;

/// A view has a name for each so many square points at most, and for each so many from far away.
const ROOM_FOR_A_NAME: [f32; 2] = [12_000.0, 28_000.0];
const MAX_NAMES: usize = 80;
const MAX_NAME_LETTERS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    /// The anchor of its footprint.
    pub cell: Cell,
    pub footprint: u32,
    pub owner: Option<Code>,
    /// `None` while its art can be made out.
    pub symbol: Option<Symbol>,
    /// Empty if it is not to be named at this zoom.
    pub name: String,
    pub is_a_landmark: bool,
}

/// The markers of a map at one zoom, the most important first.
#[derive(Debug, Default)]
pub struct Markers(Vec<Marker>);

/// The symbol that an entity has from far away.
fn symbol_of(entity: &Entity, catalog: &Catalog) -> Option<Symbol> {
    match entity.sort() {
        Sort::Structures => Some(match catalog.structures.by_code(entity.kind)? {
            kind if !kind.city => Symbol::Building,
            kind if kind.footprint == 1 => Symbol::Village,
            kind if kind.footprint == 2 => Symbol::Town,
            _ => Symbol::City,
        }),
        Sort::Units => Some(Symbol::Unit),
        _ => match entity.thing(catalog)?.role {
            Role::Start => Some(Symbol::Start),
            Role::Landmark => Some(Symbol::Landmark),
            _ => None,
        },
    }
}

/// The size of art below which it gets its symbol.
fn least_legible(symbol: Symbol) -> f32 {
    match symbol {
        // They must stand out among the symbols of the units round them.
        Symbol::City | Symbol::Town => 30.0,
        Symbol::Building => FAR,
        Symbol::Start | Symbol::Landmark | Symbol::Village | Symbol::Unit => LEAST_LEGIBLE,
    }
}

/// Of a footprint.
fn centre(Grid { projection, .. }: Grid, anchor: Unwrapped, side: u32) -> WorldPos {
    projection.lattice_to_world(
        projection.topology().footprint_centre(projection.array_to_lattice(anchor), side),
    )
}

/// The places that symbols have taken, by the square of a grid that each is in.
struct Taken {
    squares: FxHashMap<[i32; 2], Vec<[f64; 2]>>,
    spacing: f64,
}

impl Taken {
    /// Returns whether there was room.
    fn take(&mut self, at: WorldPos) -> bool {
        let at = [at.x / self.spacing, at.y / self.spacing];
        let [x, y] = at.map(|along| along.floor() as i32);
        let near = [0, -1, 1].into_iter().flat_map(|dy| [0, -1, 1].map(|dx| [x + dx, y + dy]));
        let mut others = near.filter_map(|square| self.squares.get(&square)).flatten();
        let is_free =
            !others.any(|other| (other[0] - at[0]).powi(2) + (other[1] - at[1]).powi(2) < 1.0);
        if is_free {
            self.squares.entry([x, y]).or_default().push(at);
        }
        is_free
    }
}

impl Markers {
    /// Rounds the side of a cell, so that zooming changes the markers only now and then.
    pub fn step_of(cell: f32) -> f32 {
        if cell >= LEAST_LEGIBLE {
            LEAST_LEGIBLE
        } else {
            ((cell.log2() * 4.0).floor() / 4.0).exp2()
        }
    }

    /// Looks at every entity and every region of the map. The choice is the same wherever the view is, so panning changes none.
    pub fn choose(catalog: &Catalog, map: &Map, grid: Grid, cell: f32) -> Self {
        let is_shown = |sort| !map.is_of_rooms() && !map.layer(LayerId::Entities(sort)).hidden;
        let sorts = Vec::from_iter(
            [Sort::Structures, Sort::Units, Sort::Things]
                .into_iter()
                .filter(|&sort| is_shown(sort)),
        );
        let entities = map
            .entities
            .iter()
            .filter(|entity| entity.position.floor == 0 && sorts.contains(&entity.sort()));
        let mut found = Vec::from_iter(entities.filter_map(|entity| {
            let (rank, footprint) = (symbol_of(entity, catalog), entity.footprint(catalog));
            let size = footprint as f32 * cell;
            let symbol = rank.filter(|&own| size < least_legible(own));
            let is_named = !entity.name.is_empty()
                && entity.sort() != Sort::Units
                && (size >= LEAST_NAMED || rank.is_some_and(|rank| rank <= Symbol::Village));
            let order = (rank.is_none(), rank, !is_named, Reverse(footprint));
            (symbol.is_some() || is_named).then_some((order, entity, symbol, is_named))
        }));
        found.sort_by_key(|(order, ..)| *order);

        let room = grid.size.cells() as f64 * f64::from(cell).powi(2);
        let symbols = found.iter().filter(|(_, _, symbol, _)| symbol.is_some()).count();
        let is_crowded = symbols > 1000 && symbols as f64 * ROOM_FOR_A_SYMBOL > room;
        let spacing = if is_crowded { SPACING_IN_A_CROWD } else { SPACING };
        let mut taken = Taken {
            squares: FxHashMap::default(),
            spacing: f64::from(spacing / cell) * CELL_PIXELS,
        };
        let markers = found.into_iter().filter_map(
            |((_, rank, _, Reverse(footprint)), entity, symbol, is_named)| {
                let has_room = symbol.is_none()
                    || taken.take(centre(grid, entity.position.cell.into(), footprint));
                // A map has few starts, and each of them matters.
                (has_room || symbol == Some(Symbol::Start) && !is_crowded).then(|| Marker {
                    cell: entity.position.cell,
                    footprint,
                    owner: entity.owner,
                    symbol,
                    name: if is_named {
                        entity.name.chars().take(MAX_NAME_LETTERS).collect()
                    } else {
                        String::new()
                    },
                    is_a_landmark: rank == Some(Symbol::Landmark),
                })
            },
        );
        let regions = Self::regions(catalog, map).filter_map(|region| {
            let (cell, name) =
                (super::borders::label_place(map, region)?, catalog.regions.name_of(region));
            let name = name.chars().take(MAX_NAME_LETTERS).collect();
            Some(Marker {
                cell,
                footprint: 1,
                owner: None,
                symbol: None,
                name,
                is_a_landmark: false,
            })
        });
        Self(regions.chain(markers).collect())
    }

    /// Those that get a label.
    pub fn regions(catalog: &Catalog, map: &Map) -> impl Iterator<Item = Code> {
        catalog.regions.codes().filter(|&code| {
            !map.plane(PlaneId::Region(code)).is_blank()
                && !map.layer(LayerId::Plane(PlaneId::Region(code))).hidden
        })
    }

    /// Those in `area`, each with its centre, once for each copy of the map. The most important are first.
    pub fn within(&self, grid: Grid, area: &WorldRect) -> Vec<(&Marker, WorldPos)> {
        let copies = Vec::from_iter(grid.copies(&grid.projection.cells_under(area)));
        let seen = self.0.iter().flat_map(|marker| {
            let copies = copies.iter().filter(|(cells, _)| cells.contains(marker.cell));
            copies.map(move |(_, shift)| {
                (marker, centre(grid, marker.cell.shifted(*shift), marker.footprint))
            })
        });
        seen.collect()
    }
}

/// A box on the screen.
#[derive(Clone, Copy)]
struct Bounds {
    corner: [f32; 2],
    size: [f32; 2],
}

impl Bounds {
    fn is_within(self, gap: f32, other: Self) -> bool {
        (0..2).all(|axis| {
            self.corner[axis] - gap < other.corner[axis] + other.size[axis]
                && other.corner[axis] - gap < self.corner[axis] + self.size[axis]
        })
    }
}

/// Chooses the names to write in a view that is `extent` large, and returns each with its top left corner.
/// `shown` has each marker's place in the view. `letter` returns a name as it will be drawn, and its size.
pub fn place_names<T>(
    shown: &[(&Marker, [f32; 2])],
    cell: f32,
    extent: [f32; 2],
    mut letter: impl FnMut(&str) -> Option<(T, [f32; 2])>,
) -> Vec<(T, [f32; 2])> {
    let is_far = cell < FAR;
    let most = ((extent[0] * extent[1] / ROOM_FOR_A_NAME[usize::from(is_far)]) as usize)
        .clamp(4, MAX_NAMES);
    let gap = if is_far { 10.0 } else { 1.0 };
    let (mut names, mut symbols, mut placed) = (Vec::<Bounds>::new(), Vec::new(), Vec::new());
    for &(marker, [x, y]) in
        shown.iter().filter(|(marker, _)| !marker.name.is_empty()).take(4 * most)
    {
        let below = (0.42 * marker.footprint as f32 * cell).max(if marker.symbol.is_some() {
            SYMBOL_RADIUS + 1.0
        } else {
            0.0
        });
        let own = Bounds {
            corner: [x - SYMBOL_RADIUS, y - SYMBOL_RADIUS],
            size: [2.0 * SYMBOL_RADIUS; 2],
        };
        // Lettering is slow, so what cannot fit is not measured.
        let is_hemmed_in = names
            .iter()
            .any(|name| name.is_within(gap, Bounds { corner: [x, y + below], size: [1.0, 16.0] }));
        if !is_hemmed_in && let Some((lettered, size)) = letter(&marker.name) {
            let is_in_view = (0.0..extent[0]).contains(&x);
            let left = if is_in_view {
                (x - size[0] / 2.0).min(extent[0] - size[0]).max(0.0)
            } else {
                x - size[0] / 2.0
            };
            let bounds = Bounds { corner: [left, y + below], size };
            // No name covers another, nor the symbol of a place that has been named.
            if !names.iter().any(|name| name.is_within(gap, bounds))
                && !symbols.iter().any(|symbol| bounds.is_within(0.0, *symbol))
            {
                names.push(bounds);
                symbols.extend(marker.symbol.map(|_| own));
                placed.push((lettered, bounds.corner));
            }
        }
        if placed.len() == most {
            break;
        }
    }
    placed
}
