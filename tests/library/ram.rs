//! What a map costs a game.

use tilewright::format;
use tilewright::grid::{Projection, Size, Wrap};
use tilewright::ram::{Bytes, CellSize, Contents, Estimate, Load, Preset};
use tilewright::tools::Tool;
use tilewright::world::{GameMemory, PointerWidth, References};

use crate::studio::{Studio, grid};

fn game(preset: Preset) -> GameMemory {
    let catalog = format::starter_catalog();
    GameMemory { layout: preset.layout(&catalog), ..GameMemory::classic(&catalog) }
}

fn contents(studio: &Studio) -> Contents {
    Contents::of(&studio.world().catalog, studio.map())
}

fn meadow() -> Studio {
    Studio::new(grid(100, 100, Projection::Overhead, Wrap::None))
}

fn estimate(game: &GameMemory, width: u32, height: u32) -> Estimate {
    let load =
        Load { size: Size::clamped(width, height), structures: 0, units: 0, rooms: 0, exits: 0 };
    Estimate::new(game, &contents(&meadow()), load)
}

#[test]
fn the_textbook_figures_come_out() {
    let dense = |preset, width, height| Bytes(estimate(&game(preset), width, height).dense());
    assert_eq!(dense(Preset::TwentyBytes, 100, 100).exact(), "200,000 bytes");
    assert_eq!(dense(Preset::TwentyBytes, 500, 250).decimal(), "2.5 MB");
    assert_eq!(dense(Preset::TwentyBytes, 1000, 1000).decimal(), "20 MB");
    assert_eq!(Bytes(CellSize::whole_bytes(4).array_bytes(128 * 128)).binary(), "64 KiB");
    assert_eq!(dense(Preset::OneByte, 16_384, 16_384).binary(), "256 MiB");
    assert_eq!(dense(Preset::OneByte, 16_384, 16_384).decimal(), "268 MB");
    assert_eq!([Bytes(999_999).decimal(), Bytes(999_999).binary()], ["1 MB", "977 KiB"]);
}

#[test]
fn the_classic_cell_is_padded_as_a_c_compiler_pads_it() {
    for (pointers, references, bytes, bits) in [
        (PointerWidth::Bits32, References::Pointers, 32, 232),
        (PointerWidth::Bits64, References::Pointers, 48, 296),
        (PointerWidth::Bits64, References::Indices, 28, 200),
    ] {
        let cell =
            estimate(&GameMemory { pointers, references, ..game(Preset::Classic) }, 1, 1).cell;
        assert_eq!((cell.struct_bytes, cell.packed_bits), (bytes, bits));
    }
}

#[test]
fn the_packed_layout_grows_with_what_is_painted() {
    let mut studio = meadow();
    let bits = |studio: &Studio| {
        let contents = contents(studio);
        Estimate::new(&game(Preset::Fitted), &contents, contents.load).cell.bits()
    };
    assert_eq!(bits(&studio), 3, "grass has the code 7");
    studio.choose(Tool::Brush, "Ore").click((5, 5));
    assert_eq!(bits(&studio), 3 + 9, "500 takes nine bits");
    studio.choose(Tool::Brush, "City").click((5, 5));
    assert_eq!(bits(&studio), 3 + 9 + 1);
}

#[test]
fn an_empire_is_summed_dense_sparse_and_paged() {
    let empire = Estimate::new(&game(Preset::Classic), &contents(&meadow()), Load::empire());
    let records = 46_000 * 48;
    assert_eq!((empire.structures, empire.units), (36_000 * 48, 10_000 * 48));
    assert_eq!(empire.dense(), 320_000 * 48 + records);
    assert_eq!(empire.sparse(), 320_000 + 46_000 * 12 + records);
    assert_eq!(empire.paged(), 64 * 32 * 32 * 48 + records);
}

#[test]
fn too_many_records_for_16_bit_indices_are_pointed_out() {
    let game = GameMemory { references: References::Indices, ..game(Preset::Classic) };
    let overflows = contents(&meadow()).overflows(&game, Load { units: 65_536, ..Load::empire() });
    let found: Vec<_> = overflows.iter().map(|over| (over.field.as_str(), over.needed)).collect();
    assert_eq!(found, [("units", 17)]);
}

#[test]
fn the_largest_map_within_a_budget_keeps_the_proportions() {
    let largest = |budget| {
        estimate(&game(Preset::TwentyBytes), 1, 1).largest_within(budget, Size::clamped(2, 1))
    };
    assert_eq!(largest(2_500_000), Some(Size::clamped(500, 250)));
    assert_eq!(largest(2_499_999), Some(Size::clamped(499, 249)));
    assert_eq!(largest(19), None);
}

fn left_out(world: &tilewright::world::World) -> Vec<tilewright::world::PlaneId> {
    let contents = world.maps().map(|map| Contents::of(&world.catalog, map));
    contents
        .flat_map(|contents| {
            contents.left_out_of(&contents.layout(&world.game_memory, contents.load))
        })
        .collect()
}

#[test]
fn the_cell_of_a_sample_or_a_new_world_holds_all_that_is_painted() {
    for sample in tilewright::document::Sample::all() {
        assert_eq!(left_out(&sample.load().unwrap()), [], "{sample:?}");
    }
    let mut studio = crate::studio::Studio::plain();
    for route in ["Road", "River", "Railway"] {
        studio.choose(tilewright::tools::Tool::Brush, route).drag([(1, 1), (5, 5)]);
    }
    for (pointers, bytes) in [(PointerWidth::Bits32, 32), (PointerWidth::Bits64, 48)] {
        let game = GameMemory { pointers, ..(*studio.world().game_memory).clone() };
        let contents = Contents::of(&studio.world().catalog, studio.map());
        assert_eq!(CellSize::of(&contents.layout(&game, contents.load), &game).struct_bytes, bytes);
    }
    let before = studio.world().game_memory.clone();
    let layer = studio
        .edit(|draft| draft.add_tile_layer(&mut tilewright::world::IdSource::seeded(1)))
        .unwrap();
    studio.change(|map| {
        map.paint(
            tilewright::world::PlaneId::Tiles(layer.code().unwrap()),
            &map.all_cells(),
            tilewright::storage::Paint::Set(1),
        )
        .unwrap()
    });
    assert_eq!(left_out(studio.world()), []);
    studio.edit(|draft| draft.delete_layer(layer)).unwrap();
    assert_eq!(studio.world().game_memory, before);
}
