//! The designer's own kinds and fields.

use tilewright::edit::CatalogEntry;
use tilewright::format;
use tilewright::grid::Cell;
use tilewright::ram::{Contents, Estimate};
use tilewright::tools::Tool;
use tilewright::world::{Code, FieldValues, Kinds, LayerId, LayerState, List, PlaneId, Rgb};

use crate::studio::{Studio, as_binary, as_json, block, read, terrain};

fn with_field(values: FieldValues) -> (Studio, Code) {
    let mut studio = Studio::plain();
    let field = studio.edit(|draft| {
        let code = draft.add_kind(List::Fields).unwrap();
        draft.change_kind(List::Fields, code, |catalog| {
            catalog.fields.traits_mut(code).unwrap().values = values
        });
        code
    });
    (studio, field)
}

fn two_choices() -> FieldValues {
    let mut choices = Kinds::default();
    ["Cursed", "Blessed"].iter().for_each(|name| _ = choices.add(name, Rgb::WHITE));
    FieldValues::Choice(choices)
}

#[test]
fn a_field_is_painted_saved_and_counted_in_ram() {
    for (values, painted, bits) in
        [(FieldValues::Flag, 1, 8), (FieldValues::Number, 500, 32), (two_choices(), 2, 8)]
    {
        let (mut studio, field) = with_field(values);
        *studio.choose(Tool::Fill, "New field").toolbox.settings.choice_mut() = Code(2);
        studio.click((3, 3));
        studio.set_layer(
            LayerId::Plane(PlaneId::Field(field)),
            LayerState { hidden: true, locked: true, opacity: 0.07 },
        );
        let reread = read(as_binary(&read(as_json(studio.world())).unwrap())).unwrap();
        assert_eq!(reread.map(0).plane(PlaneId::Field(field)).get(Cell::new(19, 19)), Ok(painted));
        assert!(as_json(&reread) == as_json(studio.world()));
        let contents = Contents::of(&reread.catalog, reread.map(0));
        assert_eq!(
            Estimate::new(&reread.game_memory, &contents, contents.load).cell.packed_bits,
            296 + bits
        );
    }
}

#[test]
fn a_value_that_a_field_cannot_hold_is_refused_with_its_place() {
    let text = as_json(with_field(two_choices()).0.world()).replacen(
        "\"New field\": 0",
        "\"New field\": 3",
        1,
    );
    assert!(read(text).unwrap_err().to_string().contains("rows[0].fields.New field"));
}

#[test]
fn deleting_a_kind_in_use_hands_its_uses_to_the_replacement() {
    let mut studio = Studio::plain();
    for name in ["Hills", "Ore", "Stone", "Village", "Archers"] {
        studio.choose(Tool::Brush, name).sized(1).click((2, 2));
    }
    let (before, catalog) = (as_json(studio.world()), studio.world().catalog.clone());
    let steps = studio.history.position();
    for (list, doomed, heir) in [
        (List::Terrains, "Hills", Some("Plains")),
        (List::Materials, "Ore", Some("Stone")),
        (List::Structures, "Village", Some("Watchtower")),
        (List::Units, "Archers", None),
        (List::Owners, "Red", None),
    ] {
        let code =
            |name| catalog.list(list).names().into_iter().find(|(_, own)| *own == name).unwrap().0;
        let entry = CatalogEntry::Kind(list, code(doomed));
        assert_eq!(entry.uses(studio.world()), Ok(1), "{doomed}");
        studio.edit(|draft| draft.delete_kind(entry, heir.map(code))).unwrap();
    }
    let saved = Studio::of(read(as_json(studio.world())).unwrap());
    assert_eq!((saved.cells_of("Plains"), saved.amount("Stone", 2, 2)), (block(2..3, 2..3), 1000));
    assert_eq!(saved.standing(), ["Watchtower at (2, 2)"]);
    assert_eq!(
        saved.world().catalog.terrains.by_name("Snow").unwrap().code,
        terrain("Snow"),
        "no code is renumbered"
    );
    studio.history.go_to(steps);
    assert!(as_json(studio.world()) == before);
}

#[test]
fn a_world_with_every_kind_deleted_still_saves_and_takes_clicks() {
    let mut studio = Studio::plain();
    for &list in <List as strum::VariantArray>::VARIANTS {
        for (code, _) in format::starter_catalog().list(list).names() {
            studio.edit(|draft| draft.delete_kind(CatalogEntry::Kind(list, code), None)).unwrap();
        }
    }
    let steps = studio.history.position();
    for &layer in <tilewright::tools::PaletteTab as strum::VariantArray>::VARIANTS
        .iter()
        .filter(|layer| layer.list().is_some())
    {
        studio.toolbox.settings.tab = layer;
        studio.hover((3, 3));
        studio.click((3, 3));
    }
    assert_eq!(studio.history.position(), steps);
    assert!(as_json(&read(as_binary(studio.world())).unwrap()) == as_json(studio.world()));
}

#[test]
fn a_saved_catalog_opens_as_it_was() {
    let (folder, (studio, _)) = (tempfile::tempdir().unwrap(), with_field(two_choices()));
    let path = folder.path().join("catalog.json");
    format::save_catalog(&studio.world().catalog, &path).unwrap();
    assert_eq!(format::open_catalog(&path).unwrap(), studio.world().catalog);
}

#[test]
fn what_stood_on_a_deleted_terrain_may_stand_on_its_replacement() {
    let mut studio = Studio::plain();
    studio.choose(Tool::Brush, "Village").click((1, 1));
    let [grass, water] = ["Grass", "Deep water"].map(crate::studio::terrain);
    let offered =
        CatalogEntry::Kind(List::Terrains, water).likeliest_replacement(&studio.world().catalog);
    assert_eq!(offered, Some(crate::studio::terrain("Shallow water")));
    assert_ne!(
        CatalogEntry::Kind(List::Terrains, grass).likeliest_replacement(&studio.world().catalog),
        Some(water)
    );
    studio
        .edit(|draft| draft.delete_kind(CatalogEntry::Kind(List::Terrains, grass), Some(water)))
        .unwrap();
    assert_eq!((studio.standing().len(), studio.problems()), (1, vec![]));
}
