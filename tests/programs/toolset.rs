//! Selecting, pasting, inspecting and reshaping, through the window.

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton};
use tilewright::grid::{Cell, Projection, Size};
use tilewright::tools::Tool;
use tilewright::world::{Entity, Property, Sort};

use crate::desk::Desk;

fn units_at(desk: &Desk, x: u32, y: u32) -> Vec<&Entity> {
    desk.map().entities.at(Cell::new(x, y).into()).collect()
}

/// Returns the text that went to the system's clipboard.
fn copy(desk: &mut Desk) -> String {
    desk.harness.event(Event::Copy);
    desk.harness.step();
    let texts =
        desk.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
    texts.unwrap()
}

#[test]
fn a_selection_is_pasted_into_another_tab_and_foreign_text_is_not() {
    let mut desk = Desk::on_grass();
    desk.click("Snow");
    desk.paint(&[(5, 5)]);
    desk.select((4, 4), (6, 6));
    let text = copy(&mut desk);
    desk.clicks(&["Samples and recent maps", "Earth"]);
    desk.look_at(0, 140, 0.4);

    desk.harness.event(Event::Paste("a shopping list".into()));
    desk.settle();
    assert!(desk.shows("The clipboard holds nothing") && desk.steps_done() == 0);
    desk.harness.event(Event::Paste(text));
    desk.settle();
    desk.paint(&[(0, 140)]);
    assert_eq!(
        [(799, 140), (799, 139), (2, 140)].map(|(x, y)| desk.terrain(x, y)),
        ["Snow", "Grass", "Deep water"]
    );
}

#[test]
fn a_captured_stamp_is_turned_stored_and_recalled() {
    let mut desk = Desk::on_grass();
    desk.click("Snow");
    desk.enter("Brush size", "1");
    desk.paint(&[(7, 5)]);
    desk.drag_with(PointerButton::Secondary, &[desk.place(5, 5), desk.place(7, 5)]);
    desk.key(Key::Z);
    desk.keys(Modifiers::COMMAND, Key::Num4);
    desk.key(Key::Escape);
    assert_eq!(desk.editor().toolbox.settings.tool(), Tool::Brush);
    desk.key(Key::Num4);
    desk.paint(&[(20, 20)]);
    assert_eq!([desk.terrain(20, 21), desk.terrain(21, 20)], ["Snow", "Grass"]);
}

#[test]
fn the_inspector_edits_many_units_at_once_and_refuses_a_number_out_of_range() {
    let mut desk = Desk::on_grass();
    desk.key(Key::U);
    [(5, 5), (6, 5), (20, 20)].into_iter().for_each(|at| desk.paint(&[at]));
    desk.select((4, 4), (8, 8));
    desk.click("Inspector");
    desk.enter("Morale of the unit", "256");
    assert!(desk.shows("Enter a whole number from 0 to 255"));
    let morale = |desk: &Desk| {
        [(5, 5), (6, 5), (20, 20)].map(|(x, y)| units_at(desk, x, y)[0].unit().unwrap().morale)
    };
    assert_eq!(morale(&desk), [128; 3]);

    let steps = desk.steps_done();
    desk.enter("Morale of the unit", "9");
    desk.enter("Name of the unit", "The Guard");
    desk.enter("Ore here", "1,200");
    desk.click("Add a property to the unit");
    desk.type_text("elite");
    desk.click("Flag");
    assert_eq!((morale(&desk), desk.steps_done()), ([9, 9, 128], steps + 4));
    let guard = units_at(&desk, 6, 5)[0];
    assert_eq!(
        (guard.name.as_str(), guard.properties.get("elite").unwrap()),
        ("The Guard", &Property::Flag(true))
    );
    desk.click("Totals");
    assert!(desk.shows("Ore 30,000") && desk.shows("Red 0 2"));
}

#[test]
fn a_stack_is_reordered_and_its_top_unit_dragged_away() {
    let mut desk = Desk::on_grass();
    desk.key(Key::U);
    for kind in ["Archers", "Cavalry"] {
        desk.click(kind);
        desk.paint(&[(5, 5)]);
    }
    desk.key(Key::V);
    desk.paint(&[(5, 5)]);
    desk.click("Raise Archers (Red)");
    desk.paint(&[(5, 5), (9, 9)]);
    assert_eq!(units_at(&desk, 9, 9)[0].kind_name(desk.editor().session.catalog()), "Archers");
}

#[test]
fn the_list_the_minimap_and_go_to_each_move_the_view() {
    let mut desk = Desk::with_sample("Earth");
    let middle = |desk: &Desk| {
        let camera = desk.editor().canvas.camera();
        desk.map().grid().cell(camera.projection.world_to_array(camera.centre)).unwrap()
    };
    desk.click("Find");
    desk.enter("Search this map", "city PARIS");
    desk.click("Paris, City");
    assert!(
        desk.shows("1 found")
            && desk.map().grid().steps_between(middle(&desk), Cell::new(405, 91)) <= 2
    );

    desk.command("go to");
    desk.type_text("900, 5");
    desk.key(Key::Enter);
    assert!(desk.shows("x runs from 0 to 799"));
    desk.enter("Cell to go to", "(12, 34)");
    assert_eq!(middle(&desk), Cell::new(12, 34));

    let (minimap, steps) = (desk.rect_of("Minimap"), desk.steps_done());
    desk.drag_with(PointerButton::Primary, &[minimap.lerp_inside([0.1, 0.1]), minimap.center()]);
    assert!(
        desk.map().grid().steps_between(middle(&desk), Cell::new(400, 200)) <= 5
            && desk.steps_done() == steps
    );
}

#[test]
fn a_locked_layer_is_not_painted_and_a_problem_leads_to_its_cell() {
    let mut desk = Desk::on_grass();
    desk.key(Key::C);
    desk.paint(&[(25, 25)]);
    desk.key(Key::T);
    desk.clicks(&["Deep water", "Layers", "Lock Terrain"]);
    desk.paint(&[(25, 25)]);
    assert_eq!(desk.terrain(25, 25), "Grass");
    desk.click("Unlock Terrain");
    desk.paint(&[(25, 25)]);
    desk.clicks(&["1 problem", "cannot stand on Deep water"]);
    assert!(desk.place(25, 25).distance(desk.rect_of("Map").center()) < 1.0);
}

#[test]
fn resizing_shows_its_cost_and_its_losses_first() {
    let mut desk = Desk::on_grass();
    desk.key(Key::C);
    desk.paint(&[(30, 3)]);
    desk.menu("Map", "Resize…");
    desk.enter("New width", "10");
    desk.enter("New height", "1000");
    desk.click("NW");
    assert!(desk.shows("480 kB in your game") && desk.shows("Cuts off 1 structure."));
    desk.click("Resize");
    assert_eq!(
        (desk.map().size(), desk.map().entities.count(Sort::Structures)),
        (Size::clamped(10, 1000), 0)
    );

    desk.keys(Modifiers::COMMAND, Key::Z);
    desk.command("convert layout");
    desk.click("Convert");
    assert_eq!((desk.map().projection, desk.map().size().width()), (Projection::Layered, 16));
    assert_eq!(desk.map().entities.count(Sort::Structures), 1);
}

#[test]
fn a_generated_map_is_the_one_that_the_command_line_makes() {
    let (mut desk, folder) = (Desk::new(), crate::commands::Folder::new());
    desk.click("Generate a map…");
    for (field, text) in [("Seed", "41"), ("Land", "70"), ("Structures to place", "30")] {
        desk.enter(field, text);
    }
    desk.click("Create");
    desk.will_choose(folder.path("window.twm"));
    desk.keys(Modifiers::COMMAND, Key::S);
    folder.run(
        "generate line.twm --size 64x64 --projection angled --seed 41 --land 70 --structures 30 --relief 50 --rivers 50",
    );
    assert!(folder.bytes("window.twm") == folder.bytes("line.twm"));
}
