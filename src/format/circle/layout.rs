//! Places rooms on floors, so that each exit points toward the room that it leads to.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::grid::Projection;
use crate::world::Bearing;

/// Making way moves half of the rooms, so in a larger group a room takes the nearest free place instead.
const MAX_MOVED: usize = 2000;
/// Between two groups of rooms that no exit joins.
const GAP: i32 = 2;

/// A column, a row and a floor.
pub type Place = [i32; 3];

fn step(bearing: Bearing) -> Place {
    let flat = bearing.direction().map(|way| Projection::Overhead.step(way)).unwrap_or_default();
    [
        flat.u as i32,
        flat.v as i32,
        i32::from(bearing == Bearing::Up) - i32::from(bearing == Bearing::Down),
    ]
}

fn moved(from: Place, by: Place) -> Place {
    [0, 1, 2].map(|axis| from[axis] + by[axis])
}

/// Rooms that exits join.
#[derive(Default)]
struct Group {
    rooms: Vec<usize>,
    taken: FxHashSet<Place>,
}

impl Group {
    fn nearest_free(&self, wanted: Place) -> Place {
        let rings = (1..).flat_map(|far: i32| {
            (-far..=far).flat_map(move |along| {
                [[along, -far, 0], [along, far, 0], [-far, along, 0], [far, along, 0]]
            })
        });
        rings
            .map(|by| moved(wanted, by))
            .find(|place| !self.taken.contains(place))
            .unwrap_or(wanted)
    }

    /// Returns a free place one `by` from `from`. If that is taken, a row or a column is opened there, which
    /// makes some exits longer and turns none.
    fn make_way(&mut self, from: Place, by: Place, places: &mut [Option<Place>]) -> Place {
        let wanted = moved(from, by);
        if !self.taken.contains(&wanted) {
            return wanted;
        }
        let Some(axis) =
            (0..2).find(|&axis| by[axis] != 0).filter(|_| self.rooms.len() <= MAX_MOVED)
        else {
            return self.nearest_free(wanted);
        };
        self.taken.clear();
        for &room in &self.rooms {
            if let Some(place) = &mut places[room] {
                place[axis] += if (place[axis] - from[axis]) * by[axis] > 0 { by[axis] } else { 0 };
                self.taken.insert(*place);
            }
        }
        wanted
    }
}

/// `exits` has each room's, with the index of the room that it leads to. No column or row is negative.
pub fn places(exits: &[Vec<(Bearing, usize)>]) -> Vec<Place> {
    // Each with whether it can be trusted: it is level, and has an exit back the opposite way.
    let mut neighbours = vec![Vec::new(); exits.len()];
    for (from, own) in exits.iter().enumerate() {
        for &(bearing, to) in own {
            let is_trusted =
                bearing.direction().is_some() && exits[to].contains(&(bearing.opposite(), from));
            neighbours[from].push((to, step(bearing), is_trusted));
            neighbours[to].push((from, step(bearing.opposite()), is_trusted));
        }
    }
    let (mut places, mut groups) = (vec![None; exits.len()], Vec::new());
    for first in 0..exits.len() {
        // The trusted exits are all followed before any other.
        let (mut group, mut waiting) =
            (Group::default(), [VecDeque::from([(first, None)]), VecDeque::new()]);
        while let Some((room, way)) = waiting.iter_mut().find_map(VecDeque::pop_front) {
            if places[room].is_some() {
                continue;
            }
            let from = way.and_then(|(from, by): (usize, Place)| Some((places[from]?, by)));
            let place = from.map_or([0; 3], |(from, by)| group.make_way(from, by, &mut places));
            places[room] = Some(place);
            group.rooms.push(room);
            group.taken.insert(place);
            for &(to, by, is_trusted) in &neighbours[room] {
                waiting[usize::from(!is_trusted)].push_back((to, Some((room, by))));
            }
        }
        groups.extend((!group.rooms.is_empty()).then_some(group.rooms));
    }
    side_by_side(places.into_iter().flatten().collect(), groups)
}

/// In rows, the largest group first.
fn side_by_side(mut places: Vec<Place>, mut groups: Vec<Vec<usize>>) -> Vec<Place> {
    groups.sort_by_key(|rooms| std::cmp::Reverse(rooms.len()));
    let row_width = 3 * places.len().isqrt() as i32;
    let (mut corner, mut bottom) = ([0, 0], 0);
    for rooms in groups {
        let [[left, right], [top, foot]] = [0, 1].map(|axis| {
            let along = || rooms.iter().map(|&room| places[room][axis]);
            [along().min().unwrap_or(0), along().max().unwrap_or(0)]
        });
        if corner[0] > row_width {
            corner = [0, bottom + GAP];
        }
        for room in rooms {
            places[room] = moved(places[room], [corner[0] - left, corner[1] - top, 0]);
        }
        (corner[0], bottom) = (corner[0] + right - left + GAP, bottom.max(corner[1] + foot - top));
    }
    places
}
