//! The table of the records of each sort of entity, which every reader and writer goes through.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::common::{FlatRow, IntoEntity, SortRecord};
use super::each;
use super::object::ObjectRecord;
use crate::format::Cause;
use crate::world::{Body, Catalog, Entity, Placement, Sort};

/// Gives the table to another macro, in the order of files. A line has the key of the list, the sort, its
/// record, and the part of a body that the record is made from. `O` is a format version's record of an object.
macro_rules! with_sorts {
    ($then:ident) => {
        $then! {
            structures: Structures, $crate::format::records::structure::StructureRecord, Body::Structure => &();
            units: Units, $crate::format::records::unit::UnitRecord, Body::Unit(unit) => unit;
            rooms: Rooms, $crate::format::records::room::RoomRecord, Body::Room(room) => room;
            things: Things, $crate::format::records::thing::ThingRecord, Body::Thing { height } => height;
            barriers: Barriers, $crate::format::records::passages::BarrierRecord, Body::Barrier(barrier) => barrier;
            links: Links, $crate::format::records::passages::LinkRecord, Body::Link(link) => link;
            objects: Objects, O, Body::Object(object) => object;
        }
    };
}
pub(crate) use with_sorts;

type O = ObjectRecord;

macro_rules! define {
    ($($list:ident: $sort:ident, $record:ty, $pattern:pat => $body:expr;)*) => {
        pub const SORTS_IN_FILES: &[Sort] = &[$(Sort::$sort),*];

        /// The entities of one row or one region.
        #[derive(Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct EntityRecords<O = ObjectRecord> {
            $(#[serde(skip_serializing_if = "Vec::is_empty")] pub $list: Vec<$record>,)*
        }

        // Derived, it would ask for a default object.
        impl<O> Default for EntityRecords<O> {
            fn default() -> Self {
                Self { $($list: Vec::new()),* }
            }
        }

        impl EntityRecords {
            pub fn of(entities: &[&Entity], catalog: &Catalog) -> Self {
                let mut records = Self::default();
                for entity in entities {
                    match &entity.body {
                        $($pattern => records.$list.push(<$record>::of(entity, $body, catalog)),)*
                    }
                }
                records
            }

            pub fn write_lists<E>(&self, writer: &mut impl ListWriter<E>) -> Result<(), E> {
                $(writer.write_list(Sort::$sort, stringify!($list), &self.$list)?;)*
                Ok(())
            }
        }

        impl<O: IntoEntity> EntityRecords<O> {
            pub fn into_model(self, catalog: &Catalog) -> Result<Vec<Entity>, Cause> {
                let mut entities = Vec::new();
                $(entities.extend(each(stringify!($list), self.$list, |own| own.into_entity(catalog))?);)*
                Ok(entities)
            }
        }

        /// The names of the columns that only this sort has in the flat export.
        pub fn flat_columns(sort: Sort) -> &'static [&'static str] {
            match sort {
                $(Sort::$sort => <$record>::COLUMNS,)*
            }
        }

        /// In the order of [`flat_columns`].
        pub fn flat_row(row: FlatRow) -> Vec<u32> {
            match &row.entity.body {
                $($pattern => <$record>::columns($body, row),)*
            }
        }

        /// What is said of an entity for scripts, beside what every sort has.
        pub fn entity_details(entity: &Entity, rules: Placement) -> Value {
            match &entity.body {
                $($pattern => <$record>::details(entity, $body, rules),)*
            }
        }
    };
}
with_sorts!(define);

pub trait ListWriter<E> {
    fn write_list(&mut self, sort: Sort, key: &str, records: &[impl Serialize]) -> Result<(), E>;
}
