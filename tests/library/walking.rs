//! The ruler's paths, and the balance between owners.

use proptest::prelude::*;
use tilewright::analysis::PlayerStanding;
use tilewright::grid::{Cell, Direction, Projection, Wrap};
use tilewright::tools::Tool;
use tilewright::walk::{Walking, Way};
use tilewright::world::Code;

use crate::cases::{grids, places, seeded};
use crate::studio::{Studio, grid};

fn steps(studio: &Studio, from: Cell, to: Cell) -> Option<usize> {
    match Walking::new(&studio.world().catalog, studio.map()).shortest(from, to).unwrap() {
        Way::Path(path) => Some(path.len() - 1),
        _ => None,
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_ruler_agrees_with_a_plain_search(grid in grids(14), lakes in prop::collection::vec(places(14), 0..90), to in places(14)) {
        let mut studio = Studio::new(grid);
        lakes.iter().for_each(|at| studio.choose(Tool::Brush, "Deep water").sized(1).click((at.x, at.y)));
        let (grass, from, to) = (studio.cells_of("Grass"), Cell::default(), grid.cell(to).unwrap_or_default());
        let ways = <Direction as strum::VariantArray>::VARIANTS;
        let mut reached = Vec::from_iter(grass.contains(from).then_some((from, 0)));
        for index in 0.. {
            let Some(&(cell, distance)) = reached.get(index) else { break };
            let open = |way: usize| grid.neighbour(cell, ways[way % 8]).filter(|&next| grass.contains(next));
            for (way, direction) in ways.iter().enumerate() {
                let has_room = grid.projection.edge_directions().contains(direction) || open(way + 1).or(open(way + 7)).is_some();
                let next = open(way).filter(|&next| has_room && reached.iter().all(|(seen, _)| *seen != next));
                reached.extend(next.map(|next| (next, distance + 1)));
            }
        }
        prop_assert_eq!(steps(&studio, from, to), reached.iter().find(|(cell, _)| *cell == to).map(|(_, distance)| *distance));
    }
}

#[test]
fn a_strait_parts_two_owners_until_a_road_bridges_it() {
    let mut studio = Studio::new(grid(21, 9, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Rectangle, "Deep water").drag([(10, 0), (10, 8)]);
    studio.choose(Tool::Rectangle, "Ore").drag([(4, 4), (9, 4)]);
    studio.choose(Tool::Brush, "Village").click((2, 4));
    studio.toolbox.settings.owner = Some(Code(2));
    studio.click((18, 4));
    let standings = |studio: &Studio| {
        let rival = |own: &PlayerStanding| own.nearest_rival().map(|(owner, _)| owner);
        Vec::from_iter(studio.balance(3).standings.iter().map(|own| (own.materials[0], rival(own))))
    };
    assert_eq!(standings(&studio), [(1000, None), (0, None)]);
    studio.choose(Tool::Brush, "Road").click((10, 0));
    assert_eq!(standings(&studio), [(1000, Some(Code(2))), (0, Some(Code(1)))]);
    assert_eq!(steps(&studio, Cell::new(9, 4), Cell::new(11, 4)), Some(8));
}
