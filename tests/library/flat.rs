//! The flat export's bytes. What a C compiler makes of them is tested with the programs.

use std::fs;

use strum::VariantArray;
use tilewright::format::flat;
use tilewright::grid::{Projection, Wrap};
use tilewright::ram::{Contents, Estimate, Preset};
use tilewright::storage::Paint;
use tilewright::tools::Tool;
use tilewright::world::{
    CellLayout, Code, Field, FieldSource, FieldWidth, LayoutChoice, Packing, PlaneId,
};

use crate::studio::{Studio, block, grid, sample};

#[test]
fn the_file_is_as_large_as_the_panel_says() {
    let (folder, mut world) = (tempfile::tempdir().unwrap(), sample("wardens-cross.json"));
    for preset in Preset::VARIANTS {
        world.game_memory_mut().layout = preset.layout(&world.catalog);
        flat::export(&world, 0, &folder.path().join("a.bin")).unwrap();
        let contents = Contents::of(&world.catalog, world.map(0));
        assert_eq!(
            fs::metadata(folder.path().join("a.bin")).unwrap().len(),
            Estimate::new(&world.game_memory, &contents, contents.load).cell_array
        );
    }
}

#[test]
fn bits_go_low_first_and_one_too_many_names_the_cell() {
    let (folder, mut studio) =
        (tempfile::tempdir().unwrap(), Studio::new(grid(3, 1, Projection::Overhead, Wrap::None)));
    let (path, ore) = (folder.path().join("a.bin"), PlaneId::Material(Code(1)));
    let fields = vec![
        Field::new("ore", FieldSource::Plane(ore), FieldWidth::Bits(3)),
        Field::new("structure", FieldSource::Structure, FieldWidth::Bits(2)),
    ];
    studio.edit(|draft| {
        crate::unchecked::unchecked(draft, |world, _| {
            world.game_memory_mut().layout =
                LayoutChoice::Fixed(CellLayout { packing: Packing::Bits, fields })
        })
    });
    studio.choose(Tool::Brush, "Village").click((1, 0));
    studio.change(|map| map.paint(ore, &block(0..3, 0..1), Paint::Set(5)).unwrap());
    let remarks = flat::export(studio.world(), 0, &path).unwrap().remarks;
    let packed = (5_u16 | (5 | 1 << 3) << 5 | 5 << 10).to_le_bytes();
    assert_eq!(fs::read(&path).unwrap(), packed);
    assert!(remarks[0].ends_with("left out: Terrain"));

    studio.change(|map| map.paint(ore, &block(2..3, 0..1), Paint::Set(8)).unwrap());
    let error = flat::export(studio.world(), 0, &path).unwrap_err().to_string();
    assert!(
        error.contains("cell (2, 0): 8 does not fit the 3 bits of the field \"ore\""),
        "{error}"
    );
    assert_eq!(fs::read(&path).unwrap(), packed);
}

#[test]
fn a_header_that_somebody_wrote_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.h"), "int mine;").unwrap();
    assert!(
        flat::export(Studio::plain().world(), 0, &folder.path().join("map.bin"))
            .unwrap_err()
            .to_string()
            .contains("map.h")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
