//! Territory, regions and their owners.

use tilewright::format::{self, json};
use tilewright::grid::{Cell, CellSet, Pattern};
use tilewright::tools::{PaletteTab, Tool};
use tilewright::world::{Catalog, Code, Cost, List, PlaneId, Rgb};

use crate::studio::{Studio, as_binary, as_json, block, read};
use crate::tiled::Files;

pub fn land_of(studio: &Studio, owner: u32) -> CellSet {
    studio.cells_where(|map, cell| map.plane(PlaneId::Territory).get(cell) == Ok(owner))
}

fn region(studio: &Studio, name: &str) -> CellSet {
    let code = studio.world().catalog.regions.by_name(name).unwrap().code;
    studio.cells_where(|map, cell| map.plane(PlaneId::Region(code)).get(cell) == Ok(1))
}

fn paint(studio: &mut Studio, tab: PaletteTab, kind: Code, corners: [(i64, i64); 2]) {
    studio.toolbox.settings.choose(tab, kind);
    studio.tool(Tool::Rectangle).drag(corners);
}

fn add_region(studio: &mut Studio, name: &str, owner: Option<Code>, corners: [(i64, i64); 2]) {
    let code = studio.edit(|draft| {
        let code = draft.add_kind(List::Regions).unwrap();
        draft.change_kind(List::Regions, code, |catalog| {
            catalog.list_mut(List::Regions).rename(code, name).unwrap();
            catalog.regions.traits_mut(code).unwrap().owner = owner;
        });
        code
    });
    paint(studio, PaletteTab::Regions, code, corners);
}

#[test]
fn territory_and_overlapping_regions_come_back_from_every_format() {
    let mut studio = Studio::plain();
    paint(&mut studio, PaletteTab::Territory, Code(2), [(1, 1), (4, 3)]);
    add_region(&mut studio, "Marches", None, [(2, 2), (8, 8)]);
    add_region(&mut studio, "Vale", Some(Code(1)), [(6, 6), (9, 9)]);
    let world = studio.world();
    for back in [
        read(as_json(world)).unwrap(),
        read(as_binary(world)).unwrap(),
        Files::new().through(world, 0, "a.tmx"),
    ] {
        let back = Studio::of(back);
        assert_eq!(land_of(&back, 2), block(1..5, 1..4));
        assert_eq!(
            [region(&back, "Marches"), region(&back, "Vale")],
            [block(2..9, 2..9), block(6..10, 6..10)]
        );
        assert!(back.world().catalog.regions == world.catalog.regions);
    }
}

#[test]
fn regions_that_two_branches_add_are_both_kept() {
    let base = Studio::plain();
    let [ours, theirs] = [("North", 0, 1), ("South", 15, 2)].map(|(name, y, owner)| {
        let mut studio = Studio::of(base.world().clone());
        add_region(&mut studio, name, None, [(0, y), (3, y + 1)]);
        paint(&mut studio, PaletteTab::Territory, Code(owner), [(0, y), (0, y)]);
        studio
    });
    let merged = json::merge([base.world(), ours.world(), theirs.world()]).unwrap();
    assert_eq!(merged.conflicts, [""; 0]);
    let merged = Studio::of(merged.world);
    assert_eq!(
        [region(&merged, "North"), region(&merged, "South")],
        [block(0..4, 0..2), block(0..4, 15..17)]
    );
    assert_eq!(
        [land_of(&merged, 1), land_of(&merged, 2)],
        [block(0..1, 0..1), block(0..1, 15..16)]
    );
}

#[test]
fn symmetry_gives_territory_regions_and_starts_to_the_other_owner() {
    let mut studio = Studio::plain();
    studio.toolbox.settings.pattern = Some(Pattern::HalfTurn);
    paint(&mut studio, PaletteTab::Territory, Code(1), [(0, 0), (2, 2)]);
    add_region(&mut studio, "Home", Some(Code(1)), [(0, 0), (4, 4)]);
    studio.choose(Tool::Brush, "Player start").click((1, 1));
    assert_eq!(
        [land_of(&studio, 1), land_of(&studio, 2)],
        [block(0..3, 0..3), block(17..20, 17..20)]
    );
    assert_eq!(
        [region(&studio, "Home"), region(&studio, "Home (Blue)")],
        [block(0..5, 0..5), block(15..20, 15..20)]
    );
    assert_eq!(
        studio.standing(),
        ["Player start (Red) at (1, 1)", "Player start (Blue) at (18, 18)"]
    );
    let costs = Vec::from_iter(studio.balance(6).standings[0].regions.iter().map(|own| own.1));
    assert_eq!(costs, [Some(Cost(0)), Some(Cost::of_steps(14))]);
}

#[test]
fn territory_grows_from_cities_and_spares_what_is_owned() {
    let mut studio = Studio::plain();
    assert!(studio.edit(|draft| draft.grow_territory(8)).is_err());
    for (owner, x) in [(1, 4), (2, 14)] {
        studio.choose(Tool::Brush, "Village").toolbox.settings.owner = Some(Code(owner));
        studio.click((x, 4));
    }
    paint(&mut studio, PaletteTab::Territory, Code(3), [(5, 5), (5, 5)]);
    studio.edit(|draft| draft.grow_territory(8)).unwrap();
    let owner = |(x, y)| studio.map().plane(PlaneId::Territory).get(Cell::new(x, y)).unwrap();
    assert_eq!([(8, 4), (9, 4), (10, 4), (5, 5), (4, 19)].map(owner), [1, 0, 2, 3, 0]);
}

/// As CIELAB, for an eye that mixes the linear channels so.
fn seen(colour: Rgb, eye: [[f64; 3]; 3]) -> [f64; 3] {
    let mixed = |rows: [[f64; 3]; 3], own: [f64; 3]| {
        rows.map(|row| (0..3).map(|at| row[at] * own[at]).sum::<f64>().clamp(0.0, 1.0))
    };
    let linear = colour.0.map(|own| match f64::from(own) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let to_white = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let [x, y, z] = mixed(to_white, mixed(eye, linear))
        .map(|own| if own > 0.008856 { own.cbrt() } else { 7.787 * own + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

#[test]
fn sixteen_owners_differ_for_colour_blind_eyes_too() {
    let mut catalog = Catalog::clone(&format::starter_catalog());
    catalog.ensure_owners(16);
    // Normal sight, then Machado, Oliveira and Fernandes's (2009) protanopia, deuteranopia and tritanopia.
    for eye in [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
        [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
        [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
    ] {
        for (index, own) in catalog.owners.iter().enumerate() {
            for other in catalog.owners.iter().take(index) {
                let [a, b] = [own, other].map(|kind| seen(kind.colour, eye));
                let difference = (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f64>().sqrt();
                assert!(difference > 15.0, "{} and {}: {difference}", own.name, other.name);
            }
        }
    }
}
