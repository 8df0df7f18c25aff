//! The entities of one square of a map, found by place with few visits to memory.

use std::sync::Arc;

use super::{Entity, Position, Sort};

/// The side of a block, whose cells are numbered by a byte.
pub(super) const SIDE: u32 = 16;

/// A cell's number, a floor and a sort: what is searched by, kept beside each entity's address.
type Key = (u8, i16, Sort);

#[derive(Clone, Debug, Default)]
pub(super) struct EntityBucket {
    /// A bit for each cell that holds anything, and one for each of those that may hold a structure.
    occupied: [u64; 4],
    built: [u64; 4],
    /// By key, and then units from the bottom of the stack, and then by id.
    entries: Vec<(Key, Arc<Entity>)>,
}

fn number(Position { cell, .. }: Position) -> u8 {
    (cell.y % SIDE * SIDE + cell.x % SIDE) as u8
}

impl EntityBucket {
    pub fn iter(&self) -> impl Iterator<Item = &Entity> {
        self.entries.iter().map(|(_, entity)| entity.as_ref())
    }

    /// Those of one place whose sort is `last` or comes before it.
    #[inline]
    pub fn at(&self, position: Position, last: Sort) -> impl Iterator<Item = &Entity> {
        let (cell, floor) = (number(position), position.floor);
        let (word, bit) = (usize::from(cell / 64), 1 << (cell % 64));
        let wanted = if last == Sort::Structures { &self.built } else { &self.occupied };
        let rest = if wanted[word] & bit == 0 {
            &[]
        } else {
            // Each occupied cell before it has at least one entry, and mostly just one.
            let before = self.occupied[..word].iter().map(|cells| cells.count_ones()).sum::<u32>()
                + (self.occupied[word] & (bit - 1)).count_ones();
            let after =
                self.occupied.iter().map(|cells| cells.count_ones()).sum::<u32>() - before - 1;
            let possible = &self.entries[before as usize..self.entries.len() - after as usize];
            &possible
                [possible.partition_point(|&((own, level, _), _)| (own, level) < (cell, floor))..]
        };
        rest.iter()
            .take_while(move |(key, _)| *key <= (cell, floor, last))
            .map(|(_, entity)| entity.as_ref())
    }

    pub fn insert(&mut self, entity: Arc<Entity>) {
        let key = (number(entity.position), entity.position.floor, entity.sort());
        let in_stack = |entity: &Entity| (entity.unit().map(|unit| unit.order), entity.id);
        let at = self.entries.partition_point(|(own, held)| {
            own.cmp(&key).then_with(|| in_stack(held).cmp(&in_stack(&entity))).is_lt()
        });
        self.occupied[usize::from(key.0 / 64)] |= 1 << (key.0 % 64);
        self.built[usize::from(key.0 / 64)] |= u64::from(entity.is_structure()) << (key.0 % 64);
        self.entries.insert(at, (key, entity));
    }

    pub fn remove(&mut self, entity: &Arc<Entity>) {
        let cell = number(entity.position);
        self.entries.retain(|(_, held)| !Arc::ptr_eq(held, entity));
        if self.entries.binary_search_by_key(&cell, |(key, _)| key.0).is_err() {
            self.occupied[usize::from(cell / 64)] &= !(1 << (cell % 64));
            self.built[usize::from(cell / 64)] &= !(1 << (cell % 64));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn heap_bytes(&self) -> u64 {
        (self.entries.capacity() * size_of::<(Key, Arc<Entity>)>()) as u64
    }
}
