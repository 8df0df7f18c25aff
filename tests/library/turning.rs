//! Flips and turns carry all that has a direction, and are never blocked by an old problem.

use strum::VariantArray;
use tilewright::art::TileArt;
use tilewright::edit::{EditError, Parts};
use tilewright::grid::{Cell, Lattice, Projection, Topology, Turn, WorldPos, Wrap};
use tilewright::render::TileLayerRenderer;
use tilewright::tools::Tool;
use tilewright::world::{BarrierKind, Bearing, Body, Entity, EntityId, Sort, Stacking, World};

use crate::studio::{Studio, as_json, block, grid, sample};
use crate::tiled::Files;

fn turn_all(studio: &mut Studio, turn: Turn) -> Result<(), EditError> {
    studio.select(studio.map().all_cells());
    studio.edit(|draft| draft.move_selected(Lattice::default(), turn, &Parts::ALL))
}

/// The exits that lead along a line of the grid, on one floor, and whether each points that way.
fn straight_exits(studio: &Studio) -> Vec<bool> {
    let map = studio.map();
    let exits = map.entities.all(Sort::Rooms).flat_map(|from| {
        from.room().unwrap().exits().filter_map(move |(side, exit)| {
            let to = map.entities.get(exit.to)?.position;
            let [a, b] = [from.position.cell, to.cell].map(|cell| map.grid().cell_to_lattice(cell));
            let step = Lattice::new((b.u - a.u).signum(), (b.v - a.v).signum());
            (to.floor == 0 && from.position.floor == 0)
                .then_some(map.projection.step(side.direction()?) == step)
        })
    });
    exits.collect()
}

#[test]
fn the_manors_exits_and_interiors_turn_with_its_rooms() {
    let manor = sample("manor.json");
    assert!(manor.all(Sort::Rooms).any(|(_, room)| manor.interior_of(room).is_some()));
    for turn in Topology::Square.turns() {
        let mut studio = Studio::of(manor.clone());
        let cells = studio
            .rules()
            .standing_on(&studio.map().all_cells(), 0)
            .into_iter()
            .map(|entity| entity.position.cell);
        studio.select(cells.collect());
        let before = straight_exits(&studio);
        studio.edit(|draft| draft.move_selected(Lattice::default(), turn, &Parts::ALL)).unwrap();
        assert!(straight_exits(&studio) == before && before.len() > 10);
        assert_eq!(studio.problems(), [""; 0]);
        studio
            .edit(|draft| draft.move_selected(Lattice::default(), turn.inverse(), &Parts::ALL))
            .unwrap();
        let interiors = |world: &World| {
            Vec::from_iter(world.maps().map(|map| {
                (
                    map.size(),
                    map.plane(tilewright::world::PlaneId::Terrain).rows(0..map.size().height()),
                )
            }))
        };
        assert_eq!(interiors(studio.world()), interiors(&manor));
    }
}

#[test]
fn a_turned_copy_of_a_room_is_entered_by_its_own_turned_door() {
    let mut studio = Studio::of_rooms();
    studio.drag([(2, 2), (3, 2)]);
    let hall = crate::rooms::room(&studio, 2, 2).id;
    let size = tilewright::grid::Size::clamped(6, 4);
    studio.edit(|draft| {
        draft.add_interior(hall, size, crate::studio::terrain("Grass"));
        draft.change_room(hall, |room| {
            room.interior.as_mut().unwrap().entrances[Bearing::E as usize] = Some(Cell::new(5, 0))
        });
    });
    studio.paste(studio.copy(&block(2..4, 2..3)).turned(Turn::CLOCKWISE), (10, 10));

    let copy = crate::rooms::room(&studio, 10, 9);
    let inside = studio.world().interior_of(&copy).unwrap();
    assert_eq!([studio.exits(10, 9), studio.exits(10, 10), studio.exits(2, 2)], ["S", "N", "E"]);
    assert_eq!([1, inside].map(|map| studio.world().map(map).size().to_string()), ["6×4", "4×6"]);
    assert_eq!(
        copy.room().unwrap().interior.as_ref().unwrap().entrances[Bearing::S as usize],
        Some(Cell::new(3, 5))
    );
}

#[test]
fn a_one_way_leads_the_other_way_after_a_flip() {
    let mut studio = Studio::new(grid(2, 1, Projection::Overhead, Wrap::None));
    studio.fence(BarrierKind::OneWay, (0, 0), (1, 0));
    turn_all(&mut studio, Turn::left_to_right(Projection::Overhead)).unwrap();
    assert_eq!([studio.exits(0, 0), studio.exits(1, 0)], ["", "W"]);
}

/// The middle and the extent of each object as it is drawn, about the middle of the map.
fn outlines(world: &World) -> Vec<[i64; 4]> {
    let map = world.map(0);
    let (tiling, middle) =
        (map.tiling.as_ref().unwrap(), map.projection.world_bounds(map.size()).centre());
    let art = TileArt::of(map).unwrap();
    let tiles = TileLayerRenderer::new(map, &art, map.grid()).unwrap();
    let outline = |entity: &Entity| {
        let centre = map.projection.array_to_world(entity.position.cell.into());
        let points = tiles
            .contour(tiling.instance(entity).unwrap(), centre, &tiles.layers().next().unwrap())
            .points;
        let along = |axis: fn(&WorldPos) -> f64| {
            points.iter().map(move |point| axis(point) - axis(&middle))
        };
        let axes: [fn(&WorldPos) -> f64; 2] = [|at| at.x, |at| at.y];
        let [x, y] = axes.map(|axis| along(axis).sum::<f64>() / points.len() as f64);
        let [width, height] = axes.map(|axis| {
            along(axis).fold(f64::MIN, f64::max) - along(axis).fold(f64::MAX, f64::min)
        });
        [x, y, width, height].map(|length| (10.0 * length).round() as i64)
    };
    map.entities.all(Sort::Objects).map(outline).collect()
}

#[test]
fn tileds_objects_are_drawn_mirrored_and_turned() {
    let map = r#"<map orientation="orthogonal" width="6" height="6" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="Land" tilewidth="8" tileheight="8"><image source="land.png" width="16" height="16"/></tileset>
        <objectgroup id="1" name="Things">
        <object id="1" x="1" y="2" width="20" height="6"/>
        <object id="2" x="9" y="22" width="12" height="4" rotation="30"><ellipse/></object>
        <object id="3" x="30" y="5"><polygon points="0,0 10,2 3,9"/></object>
        <object id="4" gid="2" x="17" y="40" width="16" height="8"/>
        <object id="5" x="41" y="43"><point/></object></objectgroup></map>"#;
    let files = Files::new();
    let world = files.open("a.tmx", map).unwrap();
    for turn in Topology::Square.turns() {
        let mut studio = Studio::of(world.clone());
        turn_all(&mut studio, turn).unwrap();
        let expected = outlines(&world).into_iter().map(|[x, y, width, height]| {
            let [middle, extent] =
                [Lattice::new(x, y), Lattice::new(width, height)].map(|vector| turn.apply(vector));
            [middle.u, middle.v, extent.u.abs(), extent.v.abs()]
        });
        assert_eq!(outlines(studio.world()), Vec::from_iter(expected), "{turn:?}");
    }
}

/// Two towns on one cell, one on water, a city that sticks out, and units that may not stack.
fn with_problems() -> Studio {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Deep water").click((10, 10));
    let catalog = studio.world().catalog.clone();
    let small = catalog.structures.by_name("Town").unwrap().code;
    let large = catalog.structures.iter().find(|kind| kind.footprint > 1).unwrap().code;
    studio.change(|map| {
        for (id, (kind, x, y)) in
            (1..).zip([(small, 2, 2), (small, 2, 2), (small, 10, 10), (large, 19, 5)])
        {
            map.entities.insert(Entity::new(
                EntityId(id),
                Cell::new(x, y),
                Body::Structure,
                kind,
                None,
            ));
        }
    });
    for _ in 0..2 {
        studio.choose(Tool::Brush, "Infantry").click((6, 15));
    }
    studio.change(|map| map.stacking = Stacking::Never);
    assert_eq!(studio.problems().len(), 5);
    studio
}

#[test]
fn an_old_problem_blocks_no_flip_and_no_paste() {
    for turn in Topology::Square.turns() {
        let mut studio = with_problems();
        turn_all(&mut studio, turn).unwrap();
        assert!(
            studio.standing().len() == 6 && studio.problems().len() >= 4,
            "{:?}",
            studio.problems()
        );
    }
    let mut studio = with_problems();
    studio.paste(studio.copy(&block(2..3, 2..3)), (15, 15));
    assert_eq!(studio.standing().len(), 8);
}

#[test]
fn an_old_problem_blocks_no_change_of_kind() {
    let mut studio = with_problems();
    let village = studio.world().catalog.structures.by_name("Village").unwrap().code;
    studio
        .edit(|draft| {
            draft.change_entities(&[EntityId(1), EntityId(3)], |entity| entity.kind = village)
        })
        .unwrap();
}

#[test]
fn an_old_problem_is_no_licence_for_a_new_one() {
    let mut studio = with_problems();
    studio.choose(Tool::Brush, "Village").click((5, 2));
    studio.select(block(2..3, 2..3));
    let before = as_json(studio.world());
    let mut draft = studio.history.draft("Move");
    assert!(draft.move_selected(Lattice::new(3, 0), Turn::NONE, &Parts::ALL).is_err());
    assert!(
        studio.history.draft("Move").move_entity(EntityId(1), Cell::new(10, 11).into()).is_err()
    );
    assert_eq!(as_json(studio.world()), before);
}

#[test]
fn bearings_turn_in_every_projection() {
    for &projection in Projection::VARIANTS {
        let mut studio = Studio::of_rooms();
        studio.change(|map| map.projection = projection);
        studio.drag([(8, 8), (9, 8)]);
        studio.select(block(8..10, 8..9));
        studio
            .edit(|draft| {
                draft.move_selected(
                    Lattice::default(),
                    Turn::left_to_right(projection),
                    &Parts::ALL,
                )
            })
            .unwrap();
        assert_eq!(straight_exits(&studio), [true; 2]);
    }
}
