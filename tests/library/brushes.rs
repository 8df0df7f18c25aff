//! Scatter, replace-only, soft falloff, and roads.

use tilewright::grid::{Form, Projection, Topology, Wrap};
use tilewright::tools::{Operation, PaletteTab, Tool};
use tilewright::world::{Code, PlaneId};

use crate::studio::{Studio, block, grid, terrain};

#[test]
fn scatter_keeps_to_its_density_and_weights_however_often_it_passes() {
    let mut studio = Studio::new(grid(100, 100, Projection::Layered, Wrap::None));
    let scatter = &mut studio.toolbox.settings.scatter;
    (scatter.on, scatter.density) = (true, 40);
    scatter.mix = vec![
        (PaletteTab::Terrain, terrain("Forest"), 3),
        (PaletteTab::Terrain, terrain("Hills"), 1),
    ];
    studio.choose(Tool::Brush, "Forest").sized(400).drag([(10, 10), (90, 90), (10, 10)]);
    let [forest, hills] = ["Forest", "Hills"].map(|name| studio.cells_of(name).len());
    assert!((2800..3200).contains(&forest) && (900..1100).contains(&hills), "{forest} {hills}");
}

#[test]
fn only_the_chosen_terrain_is_painted_over() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Rectangle, "Hills").drag([(2, 2), (5, 5)]);
    studio.toolbox.settings.only_on = Some(terrain("Hills"));
    studio.choose(Tool::Rectangle, "Snow").drag([(4, 0), (19, 19)]);
    assert_eq!(studio.cells_of("Snow"), block(4..6, 2..6));
}

#[test]
fn a_soft_brush_fades_to_its_rim_and_adding_saturates() {
    let mut studio = Studio::plain();
    let settings = &mut studio.toolbox.settings;
    (settings.soft, settings.tip, *settings.amount_mut(), settings.operation) =
        (true, Form::Square, 400, Operation::Add);
    studio.choose(Tool::Brush, "Ore").sized(7).drag([(10, 5), (10, 15), (10, 5)]);
    assert_eq!([10, 11, 12, 13, 14].map(|x| studio.amount("Ore", x, 10)), [400, 300, 200, 100, 0]);
    *studio.toolbox.settings.amount_mut() = u32::MAX;
    studio.click((10, 10));
    assert_eq!(studio.amount("Ore", 10, 10), u32::MAX);
}

#[test]
fn a_road_joins_across_a_corner_only_where_no_edge_leads_there() {
    let joined = |ways: &[usize]| Topology::Square.joins(|way| ways.contains(&way));
    assert_eq!(
        [joined(&[1]), joined(&[0, 1]), joined(&[0, 1, 2, 5]), joined(&[7, 0])],
        [0b10, 0b1, 0b10_0101, 0b1]
    );
}

#[test]
fn a_road_is_one_cell_wide_and_leaves_the_terrain_alone() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Line, "Road").sized(9).drag([(2, 2), (7, 7)]);
    let road =
        studio.cells_where(|map, cell| map.plane(PlaneId::Route(Code(1))).get(cell) == Ok(1));
    assert!(road.len() == 6 && road.cells().all(|cell| cell.x == cell.y));
    assert_eq!(studio.cells_of("Grass").len(), 400);
}
