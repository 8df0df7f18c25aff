//! Classes and enums, and what inherits from them.

use tilewright::format::tiled;
use tilewright::grid::{Projection, Wrap};
use tilewright::tools::{ObjectForm, Tool};
use tilewright::world::{ArtSource, Entity, Gid, Image, List, Member, Property, Sort};

use crate::objects::draw;
use crate::studio::{Studio, as_binary, as_json, read};
use crate::tiled::Files;

fn add_member(studio: &mut Studio, class: &str, name: &str, default: Property) {
    studio.edit(|draft| {
        if draft.catalog().types.class(class).is_none() {
            draft.add_class(class);
        }
        draft
            .change_class(class, |own| {
                own.members.push(Member { name: name.into(), default, range: None })
            })
            .unwrap();
    });
}

fn described(studio: &Studio, sort: Sort) -> Vec<String> {
    let entity = studio.map().entities.all(sort).next().unwrap();
    let properties = studio.map().properties_of(entity, &studio.world().catalog);
    properties.iter().map(|own| format!("{}={} from {}", own.name, own.value, own.origin)).collect()
}

fn set(studio: &mut Studio, sort: Sort, name: &str, value: Property) {
    let id = studio.map().entities.all(sort).next().unwrap().id;
    studio
        .edit(|draft| {
            draft.change_entities(&[id], |own: &mut Entity| {
                _ = own.properties.insert(name.into(), value.clone())
            })
        })
        .unwrap();
}

/// A level with a tile object, which is a Guard by its tile.
fn with_a_guard() -> Studio {
    let mut studio = Studio::of_tiles(Projection::Overhead, Wrap::None);
    add_member(&mut studio, "Guard", "hp", Property::Integer(30));
    studio
        .edit(|draft| draft.change_tiles(&[Gid(1)], |_, tile| tile.class = "Guard".into()))
        .unwrap();
    draw(&mut studio, ObjectForm::Tile, &[(2, 2)]);
    studio
}

#[test]
fn a_unit_inherits_from_its_kind_and_that_from_its_class() {
    let mut studio = Studio::plain();
    add_member(&mut studio, "Soldier", "hit points", Property::Integer(10));
    add_member(&mut studio, "Soldier", "speed", Property::Number(1.5));
    studio.choose(Tool::Brush, "Infantry").click((3, 3));
    let code = studio.toolbox.settings.kind();
    studio.edit(|draft| {
        draft.change_kind(List::Units, code, |catalog| {
            let custom = catalog.list_mut(List::Units).custom_mut(code).unwrap();
            custom.class = "Soldier".into();
            custom.properties.insert("hit points".into(), Property::Integer(30));
        })
    });
    assert_eq!(
        described(&studio, Sort::Units),
        ["hit points=30 from kind", "speed=1.5 from class"]
    );
    set(&mut studio, Sort::Units, "speed", Property::Number(2.0));
    for bytes in [as_binary(studio.world()), as_json(studio.world()).into()] {
        assert_eq!(
            described(&Studio::of(read(bytes).unwrap()), Sort::Units),
            ["hit points=30 from kind", "speed=2 from own"]
        );
    }
}

#[test]
fn uses_follow_a_member_or_a_class_that_is_renamed_or_retyped() {
    let mut studio = with_a_guard();
    set(&mut studio, Sort::Objects, "hp", Property::Integer(12));
    studio.edit(|draft| draft.rename_member("Guard", "hp", " health ")).unwrap();
    studio.edit(|draft| draft.rename_type("Guard", "Sentry")).unwrap();
    studio
        .edit(|draft| draft.retype_member("Sentry", "health", &Property::Text(String::new())))
        .unwrap();
    let entity = studio.map().entities.iter().next().unwrap();
    assert_eq!(entity.properties.get("health"), Some(&Property::Text("12".into())));
    assert_eq!(
        (studio.map().class_of(entity, &studio.world().catalog), studio.problems()),
        ("Sentry", vec![])
    );

    // What cannot be converted is kept, and is listed.
    set(&mut studio, Sort::Objects, "health", Property::Text("plenty".into()));
    studio.edit(|draft| draft.retype_member("Sentry", "health", &Property::Integer(0))).unwrap();
    assert_eq!(described(&studio, Sort::Objects), ["health=plenty from own"]);
    assert!(studio.problems()[0].contains("its class wants: Whole number"));
}

#[test]
fn uses_follow_an_enum_whose_values_are_renamed_removed_or_numbered() {
    let mut studio = with_a_guard();
    studio.edit(|draft| draft.add_enum("Mood", ["calm", "wary", "angry"].map(String::from).into()));
    let mut mood = studio.world().catalog.types.enums[0].clone();
    set(&mut studio, Sort::Objects, "mood", mood.value(&[2]));
    mood.values[2] = "furious".into();
    studio.edit(|draft| draft.change_enum(mood.clone(), None)).unwrap();
    assert_eq!(described(&studio, Sort::Objects)[1], "mood=furious from own");
    mood.values.remove(0);
    mood.is_numbered = true;
    studio.edit(|draft| draft.change_enum(mood, Some(0))).unwrap();
    assert_eq!(described(&studio, Sort::Objects)[1], "mood=1 from own");
}

#[test]
fn a_value_out_of_its_range_is_a_problem() {
    let mut studio = with_a_guard();
    set(&mut studio, Sort::Objects, "hp", Property::Integer(120));
    studio
        .edit(|draft| {
            draft.change_class("Guard", |class| class.members[0].range = Some([1.0, 99.0]))
        })
        .unwrap();
    assert!(studio.problems()[0].contains("is 120, which is not from 1 to 99"));
}

#[test]
fn a_class_that_contains_itself_is_refused_or_listed() {
    let mut studio = with_a_guard();
    let guard = studio.world().catalog.types.classes[0].value();
    add_member(&mut studio, "Squad", "leader", guard);
    let squad = Member {
        name: "squad".into(),
        default: studio.world().catalog.types.classes[1].value(),
        range: None,
    };
    let refused = studio
        .history
        .draft("")
        .change_class("Guard", |class| class.members.push(squad))
        .unwrap_err();
    assert_eq!(refused.to_string(), "The class Guard would contain itself");

    let files = Files::new();
    let project = r#"{"folders":["."],"propertyTypes":[{"id":1,"name":"Loop","type":"class","members":[{"name":"next","type":"class","propertyType":"Loop","value":{}}]}]}"#;
    std::fs::write(files.0.path().join("game.tiled-project"), project).unwrap();
    let opened = Studio::of(files.open("a.tmx", crate::tiled::tmx("")).unwrap());
    assert!(opened.problems()[0].contains("The class Loop contains itself"));
}

#[test]
fn an_export_offers_its_classes_in_a_project() {
    let (mut studio, files) = (with_a_guard(), Files::new());
    studio.edit(|draft| draft.add_enum("Mood", vec!["calm".into(), "a \"<wild>\" one".into()]));
    let mood = studio.world().catalog.types.enums[0].value(&[1]);
    add_member(&mut studio, "Guard", "mood", mood);
    let sheet = ArtSource::File(files.0.path().join("land.png"));
    let id = studio.world().tilesets().iter().next().unwrap().id;
    studio
        .edit(|draft| {
            draft.change_tileset(id, |own| own.sheet = Some(Image::new(sheet, [128, 96])))
        })
        .unwrap();
    image::RgbaImage::new(128, 96).save(files.0.path().join("land.png")).unwrap();
    let back = files.through(studio.world(), 0, "a.tmx");
    let offered = tiled::read_types(&files.0.path().join("a.tiled-project")).unwrap();
    assert_eq!([&offered, &back.catalog.types], [&studio.world().catalog.types; 2]);
}
