//! Painting with mirrors and rotations.

use proptest::prelude::*;
use tilewright::grid::{CellSet, Pattern, Projection, Symmetry, Wrap};
use tilewright::tools::Tool;

use crate::cases::{any_of, grids, moves, seeded};
use crate::studio::{Studio, grid};

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn partners_get_the_same_paint_and_the_shaded_cells_are_those_without_one(
        grid in grids(18), pattern in any_of::<Pattern>(), centre in [0.0..18.0, 0.0..18.0], gesture in moves(18), scatter: bool,
    ) {
        let mut studio = Studio::new(grid);
        gesture.choose(&mut studio);
        let settings = &mut studio.choose(if gesture.tool.paints() { gesture.tool } else { Tool::Brush }, "Snow").toolbox.settings;
        (settings.pattern, settings.centre, settings.scatter.on) = (Some(pattern), Some(centre), scatter);
        let Some(symmetry) = settings.symmetry(grid) else { return Ok(()) };
        studio.drag(gesture.path.iter().map(|at| (at.x, at.y)));

        let (snow, mut lonely) = (studio.cells_of("Snow"), Vec::new());
        for cell in grid.size.rect().cells() {
            for motion in &symmetry.motions {
                match grid.lattice_to_cell(motion.apply(grid.cell_to_lattice(cell))) {
                    Some(partner) => prop_assert_eq!(snow.contains(cell), snow.contains(partner), "{} {}", cell, partner),
                    None => lonely.push(cell),
                }
            }
        }
        prop_assert_eq!(symmetry.unpartnered(), lonely.into_iter().collect::<CellSet>());
    }
}

#[test]
fn each_copy_of_a_town_goes_to_the_next_owner() {
    let mut studio = Studio::plain();
    studio.toolbox.settings.pattern = Some(Pattern::QuarterTurns);
    studio.choose(Tool::Brush, "Town").click((2, 5));
    let owners = &studio.world().catalog.owners;
    let town = |player: usize, at: (u32, u32)| format!("Town ({}) at {at:?}", owners[player].name);
    assert_eq!(
        studio.standing(),
        [town(1, (13, 2)), town(0, (2, 5)), town(2, (16, 13)), town(3, (5, 16))]
    );
}

#[test]
fn if_one_copy_cannot_stand_none_is_placed() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Deep water").sized(1).click((17, 5));
    studio.toolbox.settings.pattern = Some(Pattern::EastWest);
    studio.choose(Tool::Brush, "Village").click((2, 5));
    assert_eq!(studio.standing(), [""; 0]);
}

#[test]
fn a_turn_that_the_wrap_does_not_allow_is_not_offered() {
    let allowed = |width, wrap, pattern| {
        Symmetry::new(pattern, grid(width, 20, Projection::Overhead, wrap), [10.0; 2]).is_some()
    };
    assert!(
        allowed(20, Wrap::Both, Pattern::QuarterTurns)
            && allowed(30, Wrap::Horizontal, Pattern::FourMirrors)
    );
    assert!(
        !allowed(30, Wrap::Both, Pattern::QuarterTurns)
            && !allowed(20, Wrap::Horizontal, Pattern::Diagonal)
    );
}

#[test]
fn a_unit_that_is_stamped_on_the_mirror_lands_once() {
    let mut studio = Studio::new(grid(9, 9, Projection::Overhead, Wrap::None));
    studio.choose(Tool::Brush, "Archers").click((0, 0));
    studio.toolbox.settings.pattern = Some(Pattern::EastWest);
    studio.paste(studio.copy(&crate::studio::block(0..1, 0..1)), (4, 2));
    studio.click((3, 5));
    assert_eq!(
        studio.standing()[1..],
        ["Archers (Red) at (4, 2)", "Archers (Red) at (3, 5)", "Archers (Blue) at (5, 5)"]
    );
}
