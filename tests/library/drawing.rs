//! Draw lists and pictures.

use strum::VariantArray;
use tilewright::art::ArtView;
use tilewright::art::{ArtSet, SpriteId};
use tilewright::grid::{Projection, Unwrapped, WorldPos, Wrap};
use tilewright::render::{Frame, Rasteriser, Scene, picture};
use tilewright::storage::Blocking;
use tilewright::tools::Tool;
use tilewright::world::Sort;

use crate::studio::{Studio, grid, terrain};

fn sprites(studio: &Studio) -> Vec<SpriteId> {
    let (map, art) = (studio.map(), ArtSet::shared(&studio.world().catalog));
    let area = map.projection.world_bounds(map.size()).expanded(200.0);
    let list = Scene::new(map, &art).draw_list::<Blocking>(&area).unwrap();
    list.quads.iter().map(|quad| quad.sprite).collect()
}

#[test]
fn a_large_building_is_drawn_between_what_is_behind_it_and_what_is_before_it() {
    let mut studio = Studio::new(grid(12, 12, Projection::Angled, Wrap::None));
    // The city covers 4 to 6 each way. The archers are behind its far side, yet past its anchor.
    for (name, at) in [("Cavalry", (7, 4)), ("City", (5, 5)), ("Archers", (6, 3))] {
        studio.choose(Tool::Brush, name).click(at);
    }
    let (catalog, drawn) = (&studio.world().catalog, sprites(&studio));
    let art = ArtSet::shared(catalog);
    let turn = |sort, kind| {
        let piece = art.entity(sort, kind, ArtView::Diamond).unwrap();
        drawn.iter().position(|&sprite| sprite == piece.body.sprite).unwrap()
    };
    let unit = |name| turn(Sort::Units, catalog.units.by_name(name).unwrap().code);
    let city = turn(Sort::Structures, catalog.structures.by_name("City").unwrap().code);
    assert!(unit("Archers") < city && city < unit("Cavalry"));
}

#[test]
fn a_stack_shows_its_count_and_a_deposit_its_richness() {
    let mut studio = Studio::new(grid(6, 6, Projection::Overhead, Wrap::None));
    let art = ArtSet::shared(&studio.world().catalog);
    (0..3).for_each(|_| studio.choose(Tool::Brush, "Infantry").click((2, 2)));
    assert_eq!(sprites(&studio).last(), Some(&art.gallery.digit(3).unwrap().body.sprite));

    let looks = [10, 500, 1000].map(|amount| {
        *studio.toolbox.settings.amount_mut() = amount;
        studio.choose(Tool::Brush, "Ore").sized(1).click((4, 4));
        sprites(&studio)
    });
    assert!(looks[0] != looks[1] && looks[1] != looks[2] && looks[0] != looks[2]);
}

#[test]
fn each_copy_of_a_wrapping_map_looks_the_same_near_and_far() {
    for &projection in Projection::VARIANTS {
        let mut studio = Studio::new(grid(32, 32, projection, Wrap::Both));
        studio.choose(Tool::Brush, "Shallow water").sized(5).click((3, 3));
        studio.choose(Tool::Brush, "Forest").click((0, 10));
        studio.choose(Tool::Brush, "City").click((0, 10));
        let art = ArtSet::shared(&studio.world().catalog);
        for scale in [0.25, 1.0 / 32.0] {
            let [here, there] = [(0, 4), (-64, 100)].map(|(x, y)| {
                let centre = projection.array_to_world(Unwrapped { x, y });
                let corner = WorldPos { x: centre.x - 511.0, y: centre.y - 507.0 };
                let frame = Frame { stretch: 1.0, corner, scale, size: [256; 2] };
                Rasteriser::default().paint::<Blocking>(&Scene::new(studio.map(), &art), &frame)
            });
            assert!(here == there, "{projection} at {scale}");
        }
    }
}

#[test]
fn a_picture_keeps_to_its_size_and_has_no_holes() {
    let mut studio = Studio::new(grid(40, 20, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Rectangle, "Deep water").drag([(0, 0), (19, 19)]);
    let art = ArtSet::shared(&studio.world().catalog);
    let sea = studio.world().catalog.terrains.by_code(terrain("Deep water")).unwrap().colour.0;
    for (limit, width) in [(16_384, 2560), (1000, 1000), (100, 100)] {
        let drawn = picture(&Scene::new(studio.map(), &art), limit).unwrap();
        assert_eq!(drawn.dimensions(), (width, width / 2));
        assert!(drawn.pixels().all(|pixel| pixel.0[3] == 255));
        let pixel = drawn.get_pixel(width / 8, width / 4).0;
        assert!((0..3).all(|channel| pixel[channel].abs_diff(sea[channel]) < 24), "{pixel:?}");
    }
}
