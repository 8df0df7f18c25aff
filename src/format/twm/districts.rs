//! Entities are stored by districts: squares that are smaller where the map is more crowded.

use crate::grid::{Cell, CellRect, Size};
use crate::world::Entity;

const MAX_ENTITIES: usize = 512;
const LEAST_SIDE: u32 = 16;

pub(super) struct Square {
    pub corner: Cell,
    pub side: u32,
}

impl Square {
    pub fn cells(&self) -> CellRect {
        let Cell { x, y } = self.corner;
        CellRect { x: x..x.saturating_add(self.side), y: y..y.saturating_add(self.side) }
    }
}

/// The districts that are not empty, so ordered that neighbours tend to be together.
pub(super) fn divide(entities: Vec<&Entity>, size: Size) -> Vec<(Square, Vec<&Entity>)> {
    let whole = Square {
        corner: Cell::default(),
        side: size.width().max(size.height()).next_power_of_two(),
    };
    let (mut districts, mut undivided) = (Vec::new(), vec![(whole, entities)]);
    while let Some((square, entities)) = undivided.pop() {
        if entities.len() <= MAX_ENTITIES || square.side <= LEAST_SIDE {
            districts.extend((!entities.is_empty()).then_some((square, entities)));
            continue;
        }
        let (Cell { x, y }, side) = (square.corner, square.side / 2);
        let mut quarters = [(0, 0), (side, 0), (0, side), (side, side)]
            .map(|(dx, dy)| (Square { corner: Cell::new(x + dx, y + dy), side }, Vec::new()));
        for entity in entities {
            // One that lies off the map goes with the nearest cell.
            let cell = entity.position.cell;
            let [east, south] = [
                cell.x.min(size.width() - 1) >= x + side,
                cell.y.min(size.height() - 1) >= y + side,
            ];
            quarters[usize::from(east) + 2 * usize::from(south)].1.push(entity);
        }
        undivided.extend(quarters.into_iter().rev());
    }
    districts
}
