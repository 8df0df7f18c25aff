//! Painting, ordering and carrying tile layers and objects.

use tilewright::edit::Stamp;
use tilewright::grid::{Cell, Projection, Turn};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{
    ArtSource, Code, Gid, IdSource, Image, LayerId, PlaneId, Slicing, Sort, Tileset,
};

use crate::studio::{Studio, as_binary, as_json, read};
use crate::tiled::{Files, tiles, tmx};

const FLIPPED: u32 = 1 << 31;

fn studio(files: &Files) -> Studio {
    let layers = r#"<layer id="1" name="Low"><data encoding="csv">1,1,2,0</data></layer><group id="2" name="Group"><layer id="3" name="High"/></group>
        <objectgroup id="4" name="Things"><object id="7" name="Well" gid="4" x="0.1" y="8.7" width="8" height="8"/></objectgroup>"#;
    let mut studio = Studio::of(files.open("a.tmx", tmx(layers)).unwrap());
    studio.toolbox.settings.choose(PaletteTab::Tiles, Code(1));
    studio.sized(1);
    studio
}

#[test]
fn tools_paint_pick_and_erase_tiles_and_both_formats_keep_them() {
    let mut studio = studio(&Files::new());
    studio.toolbox.settings.tile = Gid(3);
    studio.tool(Tool::Fill).click((0, 0));
    studio.pick((0, 1));
    studio.tool(Tool::Brush).click((1, 1));
    studio.tool(Tool::Eraser).click((0, 1));
    assert_eq!(tiles(studio.world(), 1), [3, 3, 0, 2]);

    let text = as_json(studio.world());
    assert_eq!(as_json(&read(text.clone()).unwrap()), text);
    assert_eq!(as_json(&read(as_binary(studio.world())).unwrap()), text);
}

#[test]
fn a_stamp_from_the_palette_flips_its_tiles_and_lands_on_the_chosen_layer() {
    let mut studio = studio(&Files::new());
    let stamp =
        Stamp::of_tiles(studio.world(), studio.history.focus(), Code(3), &[Gid(3), Gid(4)], 2)
            .unwrap();
    studio.paste(stamp.turned(Turn::left_to_right(Projection::Overhead)), (0, 0));
    assert_eq!(
        [tiles(studio.world(), 1), tiles(studio.world(), 3)],
        [[1, 1, 2, 0], [4 | FLIPPED, 3 | FLIPPED, 0, 0]]
    );
}

#[test]
fn a_paste_brings_its_layers_tilesets_and_objects_to_another_map() {
    let (files, other) = (Files::new(), Files::new());
    let (from, mut into) = (studio(&files), Studio::of(other.open("b.tmx", tmx("")).unwrap()));
    (0..2).for_each(|_| into.paste(from.copy(&from.map().all_cells()), (1, 1)));

    let tiling = into.map().tiling.as_ref().unwrap();
    assert_eq!(
        Vec::from_iter(into.map().layers.iter().map(|layer| &layer.name)),
        ["Low", "Things"]
    );
    assert_eq!(Vec::from_iter(tiling.tilesets.iter().map(|set| set.first)), [1, 5]);
    assert_eq!(tiles(into.world(), into.map().layers[0].id.code().unwrap().0), [5, 5, 6, 0]);
    let objects =
        into.map().entities.all(Sort::Objects).map(|entity| &entity.object().unwrap().data);
    assert_eq!(
        Vec::from_iter(objects.map(|object| (object.tile(), object.number)))
            .into_iter()
            .collect::<std::collections::HashSet<_>>(),
        [(Some(Gid(8)), 1), (Some(Gid(8)), 2)].into()
    );
}

#[test]
fn a_layer_is_raised_through_a_group_and_lowered_back() {
    let mut studio = studio(&Files::new());
    let order = |studio: &Studio| {
        String::from_iter(
            studio
                .map()
                .layers
                .iter()
                .map(|layer| format!("{}{} ", ">".repeat(layer.depth), layer.name)),
        )
    };
    let steps = [
        "Low Group >High Things ",
        "Group >Low >High Things ",
        "Group >High >Low Things ",
        "Group >High Low Things ",
        "Group >High Things Low ",
    ];
    for (upward, expected) in steps[1..]
        .iter()
        .map(|step| (true, step))
        .chain(steps[..4].iter().rev().map(|step| (false, step)))
    {
        let low = LayerId::Plane(PlaneId::Tiles(Code(1)));
        let place = studio.map().layers.next_place(low, upward).unwrap();
        studio.edit(|draft| draft.move_layer(low, place)).unwrap();
        assert_eq!(order(&studio), *expected);
    }
    studio.edit(|draft| {
        [LayerId::Group(Code(2)), LayerId::Objects(Code(4))]
            .map(|id| draft.delete_layer(id).unwrap())
    });
    assert_eq!((order(&studio).as_str(), studio.map().entities.total()), ("Low ", 0));
    assert!(!studio.map().plane(PlaneId::Tiles(Code(1))).is_blank());
}

#[test]
fn an_object_keeps_its_exact_place_and_follows_a_move() {
    let mut studio = studio(&Files::new());
    let place = |studio: &Studio| {
        let entity = studio.map().entities.iter().next().unwrap();
        (
            entity.position.cell,
            studio.map().tiling.as_ref().unwrap().coordinates(
                Projection::Overhead,
                entity.position.cell,
                entity.object().unwrap(),
            ),
        )
    };
    assert_eq!(place(&studio), (Cell::new(0, 1), [0.1, 8.7]));
    let id = studio.map().entities.iter().next().unwrap().id;
    studio.edit(|draft| draft.change_object(id, |_, at| *at = [900.5, -3.0])).unwrap();
    assert_eq!(place(&studio), (Cell::new(1, 0), [900.5, -3.0]));
}

#[test]
fn the_widest_tile_and_the_last_id_of_a_layer_leave_a_world_that_opens() {
    let mut studio = Studio::plain();
    let (strip, source) = ([20_000, 33], ArtSource::from_path("strip.png"));
    studio
        .edit(|draft| {
            let (sheet, slicing) = (Some(Image::new(source, strip)), Slicing::plain(strip));
            draft.add_tileset(
                &Tileset { sheet, slicing, ..Tileset::default() },
                strip,
                &mut IdSource::seeded(1),
            )
        })
        .unwrap();
    studio.change(|map| map.tiling_mut().next_layer_number = u32::MAX);
    studio.edit(|draft| draft.add_tile_layer(&mut IdSource::seeded(2))).unwrap();
    assert_eq!(
        crate::studio::read(crate::studio::as_json(studio.world()))
            .unwrap()
            .map(0)
            .tile_layers()
            .count(),
        2
    );
}
