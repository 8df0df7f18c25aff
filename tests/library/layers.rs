//! Which layers a map has, what is taken by layer, and the tilesets that maps share.

use tilewright::edit::Parts;
use tilewright::grid::{Lattice, Turn};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{
    ArtSource, Code, Gid, IdSource, Image, LayerId, Map, PlaneId, Slicing, Tileset,
};

use crate::studio::{Studio, block};
use crate::tiled::{Files, tiles, tmx};

fn outermost(studio: &Studio) -> Vec<&str> {
    let layers = studio.map().layers.iter().filter(|layer| layer.depth == 0);
    layers.map(|layer| layer.title(&studio.world().catalog)).collect()
}

pub fn add_tileset(studio: &mut Studio, name: &str) -> Gid {
    let (source, mut ids) = (ArtSource::from_path(&format!("{name}.png")), studio.toolbox.ids());
    studio
        .edit(|draft| {
            let (sheet, slicing) = (Some(Image::new(source, [16, 16])), Slicing::plain([8, 8]));
            draft.add_tileset(
                &Tileset { name: name.into(), sheet, slicing, ..Tileset::default() },
                [8, 8],
                &mut ids,
            )
        })
        .unwrap()
}

#[test]
fn a_map_has_only_the_layers_that_it_uses() {
    let mut studio = Studio::plain();
    assert_eq!(outermost(&studio), ["Terrain", "Materials", "Structures", "Units"]);
    studio.choose(Tool::Brush, "Road").click((1, 1));
    assert_eq!(outermost(&studio), ["Terrain", "Road", "Materials", "Structures", "Units"]);

    let files = Files::new();
    let mut studio = Studio::of(files.open("a.tmx", tmx(r#"<layer name="Ground"/>"#)).unwrap());
    assert_eq!(outermost(&studio), ["Ground"]);
    studio.choose(Tool::Brush, "Ore").click((1, 1));
    assert_eq!(outermost(&studio), ["Ground", "Ore"]);
}

#[test]
fn a_tent_moves_with_its_hidden_collision_and_without_its_ground() {
    let layer = |id, more| {
        format!(r#"<layer id="{id}" {more}><data encoding="csv">{id},0,0,0</data></layer>"#)
    };
    let files = Files::new();
    let text =
        tmx(&[layer(1, ""), layer(2, ""), layer(3, r#"visible="0""#), layer(4, r#"visible="0""#)]
            .concat());
    let mut studio = Studio::of(files.open("a.tmx", text).unwrap());
    let mut parts = Parts::ALL;
    for (id, is_taken) in [(1, false), (3, true)] {
        parts.choose(studio.map().key, LayerId::Plane(PlaneId::Tiles(Code(id))), is_taken);
    }
    studio.select(block(0..1, 0..1));
    studio.edit(|draft| draft.move_selected(Lattice::new(1, 0), Turn::NONE, &parts)).unwrap();
    assert_eq!(
        [1, 2, 3, 4].map(|id| tiles(studio.world(), id)),
        [[1, 0, 0, 0], [0, 2, 0, 0], [0, 3, 0, 0], [4, 0, 0, 0]]
    );
}

#[test]
fn maps_share_tilesets_and_each_keeps_its_own_numbers() {
    let mut studio = Studio::plain();
    assert_eq!(["Land", "Sea"].map(|name| add_tileset(&mut studio, name)), [Gid(1), Gid(5)]);
    let sea = studio.world().tilesets().iter().last().unwrap().id;
    studio.add_map("Port", false);
    assert_eq!(studio.edit(|draft| draft.use_tileset(sea, &mut IdSource::seeded(1))), Ok(Gid(1)));
    let firsts = |map: &Map| {
        Vec::from_iter(map.tiling.as_ref().unwrap().tilesets.iter().map(|set| set.first))
    };
    assert_eq!(Vec::from_iter(studio.world().maps().map(firsts)), [vec![1, 5], vec![1]]);
    assert_eq!(studio.world().tilesets().iter().count(), 2);
}

#[test]
fn the_brush_lets_go_of_a_tile_whose_tileset_is_undone() {
    let mut studio = Studio::plain();
    add_tileset(&mut studio, "Land");
    studio.toolbox.settings.tile = add_tileset(&mut studio, "Sea");
    studio.toolbox.settings.turn_to(PaletteTab::Tiles);
    studio.history.undo();
    studio.follow_the_map();
    assert_eq!(studio.toolbox.settings.tile, Gid(1));
}
