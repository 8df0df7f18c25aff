//! Looking at a map in another projection, and making that its own.

use eframe::egui::{Key, Modifiers, PointerButton};
use tilewright::grid::{Cell, Projection};

use crate::commands::Folder;
use crate::desk::Desk;

#[test]
fn looking_in_another_projection_changes_nothing() {
    let mut desk = Desk::with_sample("Earth");
    for (button, projection) in
        [("Layered isometric", Projection::Layered), ("Angled isometric", Projection::Angled)]
    {
        desk.click(button);
        assert_eq!(
            (desk.editor().canvas.camera().projection, desk.map().projection),
            (projection, Projection::Overhead)
        );
        assert!(desk.shows("Only a view") && !desk.shows("problems"));
    }
    desk.key(Key::F1);
    assert!(!desk.shows("Only a view") && desk.steps_done() == 0);
    assert!(!desk.editor().document().has_unsaved_changes());
}

#[test]
fn painting_follows_the_view_and_an_export_the_maps_own_projection() {
    let (mut desk, folder) = (Desk::on_grass(), Folder::new());
    desk.key(Key::F3);
    desk.click("Desert");
    desk.drag_with(PointerButton::Primary, &[desk.place_in(Projection::Layered, 10, 10)]);
    assert_eq!(desk.editor().canvas.hovered_cell(), Some(Cell::new(10, 10)));
    // On diamonds in rows, these share an edge with it and a corner with it.
    assert_eq!([desk.terrain(9, 9), desk.terrain(11, 9)], ["Desert", "Grass"]);

    desk.will_choose(folder.path("a.tmx"));
    desk.menu("File", "Export for Tiled (.tmx)…");
    assert!(desk.shows("Exported overhead, the map's own"));
    assert_eq!(folder.json("info a.tmx")["projection"], "overhead");
}

#[test]
fn the_bar_makes_it_the_maps_own_in_either_way_as_one_step() {
    for (way, keeps_size) in [("Keep every cell", true), ("Keep the shape", false)] {
        let mut desk = Desk::on_grass();
        let size = desk.map().size();
        desk.key(Key::F3);
        desk.clicks(&["Make it layered isometric…", way]);
        assert_eq!(
            (desk.map().projection, desk.map().size() == size),
            (Projection::Layered, keeps_size)
        );
        assert!(desk.steps_done() == 1 && !desk.shows("Only a view"));
        desk.keys(Modifiers::COMMAND, Key::Z);
        assert_eq!(desk.editor().canvas.camera().projection, Projection::Overhead);
    }
}

#[test]
fn a_flip_is_from_left_to_right_in_the_projection_in_view() {
    let mut desk = Desk::on_grass();
    desk.enter("Brush size", "1");
    desk.click("Desert");
    desk.paint(&[(3, 20)]);
    desk.key(Key::F2);
    desk.keys(Modifiers::COMMAND, Key::A);
    desk.key(Key::X);
    assert_eq!(desk.terrain(20, 3), "Desert");
}

#[test]
fn no_texture_is_larger_than_the_card_takes() {
    const LARGEST: usize = 4096;
    let mut desk = Desk::with_largest_texture(LARGEST);
    desk.click("Wardens' Cross");
    let textures = desk.harness.ctx.tex_manager();
    let sides =
        Vec::from_iter(textures.read().allocated().flat_map(|(_, texture)| texture.resolution));
    assert!(
        sides.iter().all(|&side| side <= LARGEST) && sides.iter().any(|&side| side >= LARGEST / 2),
        "{sides:?}"
    );
}
