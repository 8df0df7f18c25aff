//! The C header.

use strum::VariantArray;

use super::names::{Identifiers, string};
use super::tables::{SIGNED, Table};
use super::{FlatLayout, Member, Tables};
use crate::grid::{Direction, Unwrapped};
use crate::world::{
    BarrierKind, Catalog, Code, FieldSource, List, Map, Packing, PlaneId, Scale, Slope,
};

const TEMPLATE: &str = include_str!("header.h.in");

/// What the template has after the prefix.
const FIXED: [&str; 9] =
    ["h_included", "aligned", "assert", "cell", "index", "bits", "neighbour", "read", "text"];

pub fn is_ours(text: &[u8]) -> bool {
    TEMPLATE.lines().next().is_some_and(|first| String::from_utf8_lossy(text).contains(first))
}

/// The parts of the header. `$map` and `$MAP` in them stand for its prefix.
#[derive(Default)]
struct HeaderSections {
    identifiers: Identifiers,
    constants: String,
    members: String,
    records: String,
    assertions: String,
    accessors: String,
    names: String,
}

pub fn text(
    stem: &str,
    catalog: &Catalog,
    map: &Map,
    layout: &FlatLayout,
    tables: &Tables,
) -> String {
    let mut parts = HeaderSections::default();
    FIXED.iter().for_each(|name| _ = parts.identifiers.after("", name));
    let (size, grid) = (map.size(), map.grid());
    let sizes = [
        ("width", size.width().into()),
        ("height", size.height().into()),
        ("wraps x", grid.wraps_x().into()),
        ("wraps y", grid.wraps_y().into()),
    ];
    let bytes =
        [("cell bits", layout.size.bits()), ("cells bytes", layout.size.array_bytes(size.cells()))];
    sizes.into_iter().chain(bytes).for_each(|(name, value)| parts.define("", name, value));
    if map.has_relief() {
        parts.define("", "height step", map.height_step().into());
        parts.define("", "sea level", map.relief.sea_level.into());
        parts.define("", "max climb", map.relief.max_climb.into());
    }
    Direction::VARIANTS.iter().for_each(|&way| parts.define("", way.label(), way as u64));
    parts.add_tables(tables);
    parts.add_cell(layout);
    parts.add_kinds(catalog, map);

    let steps = [0, 1].map(|line| {
        let steps = Direction::VARIANTS
            .iter()
            .map(|&way| map.projection.neighbour(Unwrapped { x: line, y: line }, way));
        format!(
            "        {{{}}},\n",
            Vec::from_iter(steps.map(|to| format!("{{{}, {}}}", to.x - line, to.y - line)))
                .join(", ")
        )
    });
    let directions: u32 = map.projection.directions().iter().map(|&way| 1 << way as u32).sum();
    let arrangement = match layout.size.packing {
        Packing::Struct => "The file is an array of these.",
        Packing::Bits => "The file packs these with no gaps, low bit first.",
    };
    let prefix = Identifiers::default().alone(stem, "map");
    let HeaderSections { constants, members, records, assertions, accessors, names, .. } = parts;
    let filled = [
        ("$constants", constants.as_str()),
        ("$arrangement", arrangement),
        ("$members", &members),
        ("$records", &records),
        ("$assertions", &assertions),
        ("$accessors", &accessors),
        ("$steps", &steps.concat()),
        ("$directions", &format!("{directions:#04x}")),
        ("$parity", if map.projection.is_by_columns() { "x" } else { "y" }),
        ("$names", &names),
        ("$map", &prefix),
        ("$MAP", &prefix.to_uppercase()),
    ];
    filled
        .into_iter()
        .fold(TEMPLATE.into(), |text: String, (gap, filling)| text.replace(gap, filling))
}

impl HeaderSections {
    fn define(&mut self, start: &str, name: &str, value: u64) {
        self.constants += &format!(
            "#define $MAP_{} {value}\n",
            self.identifiers.after(start, name).to_uppercase()
        );
    }

    fn assert(&mut self, condition: &str) {
        self.assertions += &format!("$MAP_ASSERT({condition});\n");
    }

    fn add_tables(&mut self, tables: &Tables) {
        let mut offset = 0;
        for Table { sort, columns, stride, count, .. } in &tables.tables {
            let (noun, spare) =
                (self.identifiers.after("", sort.noun()), stride - 4 * columns.len());
            let list = self.identifiers.after("", &format!("{noun}s"));
            self.define(&list, "count", *count as u64);
            let members = columns.iter().map(|name| {
                format!("    {}int32_t {name};\n", if SIGNED.contains(name) { "" } else { "u" })
            });
            let members = String::from_iter(
                members.chain((spare > 0).then(|| format!("    uint8_t spare[{spare}];\n"))),
            );
            self.records += &format!("typedef struct $map_{noun} {{\n{members}}} $map_{noun};\n");
            self.records += &format!(
                "static inline const $map_{noun} *$map_{list}(const void *entities) {{\n    return (const $map_{noun} *)(const void *)((const char *)entities + {offset});\n}}\n\n"
            );
            self.assert(&format!("sizeof($map_{noun}) == {stride}"));
            offset += stride * count;
        }
        self.records += &format!(
            "static inline const char *$map_text(const void *entities, uint32_t name) {{\n    return (const char *)entities + {offset} + name;\n}}\n"
        );
        self.define("", "entities bytes", (offset + tables.text_bytes()) as u64);
    }

    fn add_cell(&mut self, layout: &FlatLayout) {
        let (mut members, mut read) = (Identifiers::default(), String::new());
        for Member { field, first_bit, bits, offset, bytes } in &layout.members {
            let name = members.alone(&field.name, "field");
            // A 32-bit compiler aligns 8 bytes to 4, and so would pad less than the file does.
            let alignment = if *bytes == 8 && field.source != FieldSource::Padding {
                "$MAP_ALIGNED "
            } else {
                ""
            };
            self.assert(&format!("offsetof($map_cell, {name}) == {offset}"));
            if field.source == FieldSource::Padding {
                self.members += &format!("    uint8_t {name}[{bytes}];\n");
                read += &format!("    for (int at = 0; at < {bytes}; at++) cell.{name}[at] = 0;\n");
                continue;
            }
            let (kind, get) =
                (format!("uint{}_t", 8 * bytes), self.identifiers.after("get", &name));
            self.members += &format!("    {alignment}{kind} {name};\n");
            self.accessors += &format!(
                "static inline {kind} $map_{get}(const void *cells, uint32_t x, uint32_t y) {{\n    return ({kind})$map_bits(cells, $map_index(x, y), {first_bit}, {bits});\n}}\n"
            );
            read += &format!("    cell.{name} = $map_{get}(cells, x, y);\n");
        }
        self.assert(&format!("sizeof($map_cell) == {}", layout.size.struct_bytes));
        self.accessors += &format!(
            "static inline $map_cell $map_read(const void *cells, uint32_t x, uint32_t y) {{\n    $map_cell cell;\n{read}    return cell;\n}}\n"
        );
    }

    fn add_kinds(&mut self, catalog: &Catalog, map: &Map) {
        let lists = [
            ("terrain", List::Terrains),
            ("structure", List::Structures),
            ("unit", List::Units),
            ("thing", List::Things),
            ("owner", List::Owners),
        ];
        let mut all =
            Vec::from_iter(lists.map(|(noun, list)| (noun.to_owned(), catalog.list(list).names())));
        all.push((
            "barrier".into(),
            (1..).map(Code).zip(BarrierKind::all(Code::NONE).map(|kind| kind.name())).collect(),
        ));
        let layers = map.layers.iter().filter_map(|layer| Some((layer.id.code()?, &*layer.name)));
        all.extend(map.tiling.is_some().then(|| ("layer".into(), layers.collect())));
        for field in catalog.fields.iter() {
            if let Scale::Named(choices) = catalog.scale(PlaneId::Field(field.code)) {
                all.push((format!("field {}", field.name), choices));
            }
        }
        let namers =
            Vec::from_iter(all.iter().map(|(noun, _)| self.identifiers.after("name of", noun)));
        Slope::VARIANTS
            .iter()
            .for_each(|&slope| self.define("slope", &slope.to_string(), slope as u64));
        for ((noun, kinds), namer) in all.into_iter().zip(namers) {
            self.constants += "\n";
            self.names += &format!(
                "static inline const char *$map_{namer}(uint64_t code) {{\n    switch (code) {{\n"
            );
            for (code, name) in kinds {
                self.define(&noun, name, code.0.into());
                self.names += &format!("    case {}: return {};\n", code.0, string(name));
            }
            self.names += "    default: return \"\";\n    }\n}\n";
        }
    }
}
