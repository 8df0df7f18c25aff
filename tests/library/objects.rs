//! Drawing, choosing and reshaping objects with the tools.

use strum::VariantArray;
use tilewright::edit::{Restacking, Stamp};
use tilewright::grid::{Cell, CellSet, Pattern, Projection, Turn, Wrap};
use tilewright::render::{Handle, TileLayerRenderer};
use tilewright::tools::{Context, ObjectForm, Pointer, Referring, Snap, Tool};
use tilewright::world::{ArtSource, EntityId, IdSource, Instance, Property, Shape, Sort};

use crate::studio::{Studio, as_binary, as_json, block, read};

/// Draws one with a drag along `path`, and returns it.
pub fn draw(studio: &mut Studio, form: ObjectForm, path: &[(i64, i64)]) -> EntityId {
    studio.toolbox.settings.draw_objects(form);
    studio.drag(path.iter().copied());
    studio.follow_the_map();
    studio.toolbox.marks.objects[0]
}

pub fn instance(studio: &Studio, id: EntityId) -> Instance<'_> {
    studio.map().tiling.as_ref().unwrap().instance(studio.map().entities.get(id).unwrap()).unwrap()
}

fn place(studio: &Studio, id: EntityId) -> [f64; 2] {
    let (tiling, own) = (studio.map().tiling.as_ref().unwrap(), instance(studio, id));
    tiling.coordinates(tiling.made_for, own.entity.position.cell, own.object)
}

fn cells(studio: &Studio, id: EntityId) -> CellSet {
    instance(studio, id).cells(studio.map().grid())
}

/// Drags a handle of the chosen object by some of the map's pixels on screen.
fn drag_handle(studio: &mut Studio, handle: Handle, by: [f64; 2]) {
    let (picker, projection) =
        (studio.tool(Tool::Move).toolbox.picker.clone().unwrap(), studio.map().projection);
    let tiles = TileLayerRenderer::new(studio.map(), &picker.art, studio.map().grid()).unwrap();
    let handles = tiles
        .frame_of(studio.toolbox.marks.objects[0], Default::default())
        .unwrap()
        .handles(picker.reach);
    let from = handles.into_iter().find(|(own, _)| *own == handle).unwrap().1;
    let [from, to] = [from, tiles.stepped(from, by)].map(|at| Pointer {
        projection,
        at: projection.world_to_lattice(at),
        shift: false,
        command: false,
    });
    studio.toolbox.press(Context::new(&studio.history), from).unwrap();
    let draft = studio.toolbox.release(Context::new(&studio.history), to).unwrap().unwrap();
    studio.history.commit(draft);
}

#[test]
fn a_rectangle_snaps_to_the_cells_exactly_and_is_one_step() {
    for (projection, at, size) in [
        (Projection::Overhead, [96.0, 128.0], [96.0, 64.0]),
        (Projection::Angled, [48.0, 64.0], [48.0, 32.0]),
    ] {
        let mut studio = Studio::of_tiles(projection, Wrap::None);
        let id = draw(&mut studio, ObjectForm::Rectangle, &[(5, 5), (2, 3)]);
        assert_eq!((place(&studio, id), instance(&studio, id).size()), (at, size));
        assert_eq!((cells(&studio, id), studio.history.position()), (block(3..6, 4..6), 1));
        assert_eq!(as_json(&read(as_binary(studio.world())).unwrap()), as_json(studio.world()));
    }
}

#[test]
fn a_point_a_click_and_a_tile_land_on_the_cell_under_the_pointer_in_every_projection() {
    for &projection in Projection::VARIANTS {
        let mut studio = Studio::of_tiles(projection, Wrap::None);
        for form in [ObjectForm::Point, ObjectForm::Rectangle, ObjectForm::Ellipse] {
            let id = draw(&mut studio, form, &[(7, 9)]);
            assert_eq!(cells(&studio, id), block(7..8, 9..10), "{projection} {form}");
        }
        let id = draw(&mut studio, ObjectForm::Tile, &[(7, 9)]);
        assert_eq!(cells(&studio, id), block(7..8, 9..10), "{projection}");
    }
}

#[test]
fn each_snap_has_its_own_step_and_ctrl_turns_it_off() {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    studio.within = [0.1, 0.7];
    for (snap, command, at) in [
        (Snap::Cells, false, [48.0, 48.0]),
        (Snap::HalfCells, false, [32.0, 48.0]),
        (Snap::Pixels, false, [35.0, 54.0]),
        (Snap::Cells, true, [35.0, 54.0]),
    ] {
        (studio.toolbox.settings.snap, studio.command) = (snap, command);
        let id = draw(&mut studio, ObjectForm::Point, &[(1, 1)]);
        assert_eq!(place(&studio, id), at);
    }
}

#[test]
fn a_path_is_clicked_point_by_point_and_its_points_are_edited() {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    studio.toolbox.settings.draw_objects(ObjectForm::Polyline);
    for at in [(1, 1), (5, 1), (5, 5), (5, 5)] {
        assert_eq!(studio.history.position(), 0);
        studio.click(at);
    }
    let id = studio.toolbox.marks.objects[0];
    assert_eq!(
        *instance(&studio, id).shape(),
        Shape::Polyline(vec![[0.0, 0.0], [128.0, 0.0], [128.0, 128.0]])
    );
    drag_handle(&mut studio, Handle::NewPoint(0), [2.0, 30.0]);
    drag_handle(&mut studio, Handle::Point(3), [-30.0, 0.0]);
    studio.within = [0.5; 2];
    studio.pick((5, 1));
    assert_eq!(
        *instance(&studio, id).shape(),
        Shape::Polyline(vec![[0.0, 0.0], [64.0, 32.0], [96.0, 128.0]])
    );
}

#[test]
fn handles_resize_and_turn_an_object_on_squares_and_on_diamonds() {
    for (projection, by) in
        [(Projection::Overhead, [-33.0, 2.0]), (Projection::Angled, [-17.0, -7.0])]
    {
        let mut studio = Studio::of_tiles(projection, Wrap::None);
        let id = draw(&mut studio, ObjectForm::Rectangle, &[(3, 3), (7, 5)]);
        drag_handle(&mut studio, Handle::Resize([-1, -1]), by);
        assert_eq!(cells(&studio, id), block(3..8, 4..6), "{projection}");
    }
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    let id = draw(&mut studio, ObjectForm::Rectangle, &[(3, 3), (7, 5)]);
    drag_handle(&mut studio, Handle::Rotate, [60.0, 38.0]);
    assert_eq!((instance(&studio, id).rotation(), cells(&studio, id)), (90.0, block(5..7, 3..7)));
}

#[test]
fn a_box_chooses_objects_which_then_move_together_and_over_a_seam() {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::Horizontal);
    let ids = [(16, 2), (18, 3), (5, 9)].map(|at| draw(&mut studio, ObjectForm::Rectangle, &[at]));
    studio.tool(Tool::Move).drag([(14, 0), (19, 5)]);
    studio.drag([(16, 2), (19, 2)]);
    assert_eq!(ids.map(|id| place(&studio, id)), [[608.0, 64.0], [32.0, 96.0], [160.0, 288.0]]);
    studio.tool(Tool::Eraser).click((5, 9));
    assert_eq!(studio.map().entities.count(Sort::Objects), 2);
}

#[test]
fn symmetry_adds_a_mirrored_partner() {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    studio.toolbox.settings.pattern = Some(Pattern::EastWest);
    draw(&mut studio, ObjectForm::Rectangle, &[(1, 1), (4, 2)]);
    assert_eq!(cells(&studio, studio.toolbox.marks.objects[1]), block(15..18, 2..3));
}

#[test]
fn objects_are_flipped_together_and_restacked() {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    let ids = [(1, 1), (4, 2), (6, 3)].map(|at| draw(&mut studio, ObjectForm::Rectangle, &[at]));
    studio
        .edit(|draft| draft.turn_objects(&ids, Turn::left_to_right(Projection::Overhead)))
        .unwrap();
    assert_eq!(
        ids.map(|id| instance(&studio, id).entity.position.cell),
        [Cell::new(6, 1), Cell::new(3, 2), Cell::new(1, 3)]
    );
    for (how, orders) in [
        (Restacking::Raise, [1, 0, 2]),
        (Restacking::ToTheTop, [2, 0, 1]),
        (Restacking::ToTheBottom, [0, 1, 2]),
    ] {
        studio.edit(|draft| draft.restack_objects(&ids[..1], how)).unwrap();
        assert_eq!(ids.map(|id| instance(&studio, id).object.order), orders);
    }
}

#[test]
fn a_reference_is_picked_follows_copies_and_is_a_problem_once_broken() {
    let mut studio = Studio::of_tiles(Projection::Angled, Wrap::None);
    let ids = [(1, 1), (4, 2)].map(|at| draw(&mut studio, ObjectForm::Rectangle, &[at]));
    studio.toolbox.marks.referring = Some(Referring::Waiting);
    studio.click((4, 2));
    assert_eq!(studio.toolbox.marks.referring.take(), Some(Referring::To(2)));
    studio
        .edit(|draft| {
            draft.change_entities(&ids[..1], |own| {
                _ = own.properties.insert("opens".into(), Property::Reference(2))
            })
        })
        .unwrap();

    studio
        .edit(|draft| draft.duplicate_objects(&ids, [0.0, 64.0], &mut IdSource::seeded(3)))
        .unwrap();
    studio
        .paste(Stamp::of_objects(studio.world(), studio.history.focus(), &ids).unwrap(), (10, 10));
    studio.edit(|draft| draft.delete_entities(&ids[1..])).unwrap();
    let mut targets = Vec::from_iter(
        studio
            .map()
            .entities
            .iter()
            .filter_map(|own| Some(own.properties.get("opens")?.to_string())),
    );
    targets.sort();
    assert_eq!(targets, ["object 2", "object 4", "object 6"]);
    assert!(
        matches!(&studio.problems()[..], [only] if only.contains("refers to object 2, which is gone"))
    );
}

#[test]
fn a_template_is_made_placed_overridden_updated_and_detached() {
    let (mut studio, file) =
        (Studio::of_tiles(Projection::Overhead, Wrap::None), ArtSource::from_path("chest.tx"));
    let set_gold = |studio: &mut Studio, id, gold| {
        studio
            .edit(|draft| {
                draft.change_entities(&[id], |own| {
                    _ = own.properties.insert("gold".into(), Property::Integer(gold))
                })
            })
            .unwrap()
    };
    let first = draw(&mut studio, ObjectForm::Tile, &[(1, 1)]);
    set_gold(&mut studio, first, 5);
    studio.edit(|draft| draft.make_template(first, &file)).unwrap();
    studio.toolbox.settings.objects.template = Some(file.clone());
    let [follower, overridden, detached] =
        [(3, 1), (5, 1), (7, 1)].map(|at| draw(&mut studio, ObjectForm::Template, &[at]));
    set_gold(&mut studio, overridden, 9);
    studio.edit(|draft| draft.detach_objects(&[detached])).unwrap();
    set_gold(&mut studio, first, 6);
    studio.edit(|draft| draft.make_template(first, &file)).unwrap();

    let gold = |studio: &Studio, id| {
        let own =
            studio.map().properties_of(instance(studio, id).entity, &studio.world().catalog)[0];
        format!("{} {}", own.value, own.origin)
    };
    assert_eq!(
        [first, follower, overridden, detached].map(|id| gold(&studio, id)),
        ["6 template", "6 template", "9 own", "5 own"]
    );
    assert_eq!(
        (place(&studio, follower), cells(&studio, follower)),
        ([96.0, 64.0], block(3..4, 1..2))
    );
    studio.edit(|draft| draft.reset_objects(&[overridden])).unwrap();
    assert_eq!(gold(&studio, overridden), "6 template");
}
