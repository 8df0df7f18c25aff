//! Saving into the files that a team keeps for Tiled: maps, tilesets, templates, a project and a world.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use tilewright::document::{Document, Outcome, Request};
use tilewright::edit::{Draft, EditError, Stamp};
use tilewright::world::{AnimationFrame, ArtSource, Gid, IdSource, Property, Sort, StampEntry};

use crate::studio::block;
use crate::tiled::Files;

const TILESET: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r
<tileset version=\"1.8\" name=\"Land\" tilewidth=\"8\" tileheight=\"8\" tilecount=\"4\" columns=\"2\">\r
 <image source=\"land.png\" width=\"16\" height=\"16\"/>\r
 <!-- Keep me. -->\r
 <tile id=\"3\" type=\"Chest\"/>\r
</tileset>\r
";
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" nextlayerid="3" nextobjectid="2">
 <tileset firstgid="1" source="land.tsx"/>
 <layer id="1" name="Ground" width="2" height="2">
  <data encoding="csv">
1,2,
3,4
</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" gid="4" x="8" y="8" width="8" height="8"/>
 </objectgroup>
</map>
"#;
const PROJECT: &str = r##"{
    "folders": ["."],
    "propertyTypes": [
        {
            "id": 4,
            "members": [
                {
                    "name": "gold",
                    "type": "int",
                    "value": 5
                }
            ],
            "name": "Chest",
            "type": "class"
        }
    ]
}
"##;
const WORLD: &str = r#"{
    "maps": [
        { "fileName": "west.tmx", "x": 0, "y": 0 },
        { "fileName": "gone.tmx", "x": 0, "y": 16 }
    ],
    "patterns": [{ "regexp": "east-(\\d+)-(\\d+)", "multiplierX": 16, "multiplierY": 16 }],
    "type": "world"
}
"#;

struct Team {
    files: Files,
    document: Document,
}

impl Team {
    fn opening(name: &str) -> Self {
        let files = Files::new();
        for (name, text) in [
            ("land.tsx", TILESET),
            ("west.tmx", MAP),
            ("east-1-0.tmx", MAP),
            ("game.tiled-project", PROJECT),
            ("all.world", WORLD),
        ] {
            fs::write(files.0.path().join(name), text).unwrap();
        }
        Self {
            document: Document::open(&files.0.path().join(name), Arc::new(|| ())).unwrap(),
            files,
        }
    }

    fn texts(&self) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.files.0.path()).unwrap().flatten();
        entries
            .filter_map(|entry| {
                Some((
                    entry.file_name().into_string().ok()?,
                    fs::read_to_string(entry.path()).ok()?,
                ))
            })
            .collect()
    }

    /// Saves a change, and returns each line that is new, after its file's name.
    fn save(
        &mut self,
        change: impl FnOnce(&mut Draft) -> Result<(), EditError>,
    ) -> Result<Vec<String>, String> {
        let (before, mut draft) = (self.texts(), self.document.history.draft("Change"));
        change(&mut draft).unwrap();
        self.document.history.commit(draft);
        self.document.write(Request::new(self.document.path().unwrap().into(), None));
        let outcome = std::iter::repeat_with(|| self.document.poll()).flatten().next().unwrap().1;
        if let Outcome::Failed(error) = outcome {
            return Err(error.to_string());
        }
        let mut lines = Vec::new();
        for (name, text) in self.texts() {
            let is_new = |line: &&str| {
                before
                    .get(&name)
                    .is_none_or(|old| old.split_inclusive('\n').all(|own| own != *line))
            };
            lines.extend(
                text.split_inclusive('\n')
                    .filter(is_new)
                    .map(|line| format!("{name}: {}", line.trim())),
            );
        }
        Ok(lines)
    }

    fn reopened(&self) -> Document {
        Document::open(self.document.path().unwrap(), Arc::new(|| ())).unwrap()
    }
}

#[test]
fn an_edited_tileset_changes_only_its_own_file_and_only_there() {
    let mut team = Team::opening("west.tmx");
    assert_eq!(team.save(|_| Ok(())), Ok(vec![]));
    let frames = vec![AnimationFrame { tile: 1, milliseconds: 90 }];
    let lines = team
        .save(|draft| draft.change_tiles(&[Gid(1)], |_, tile| tile.animation = frames.clone()))
        .unwrap();
    assert_eq!(
        lines,
        [
            r#"<tile id="0">"#,
            "<animation>",
            r#"<frame tileid="1" duration="90"/>"#,
            "</animation>",
            "</tile>"
        ]
        .map(|line| format!("land.tsx: {line}"))
    );
    let text = &team.texts()["land.tsx"];
    assert!(
        text.contains("Keep me.") && text.matches('\n').count() == text.matches("\r\n").count()
    );
    team.save(|draft| draft.change_tiles(&[Gid(1)], |_, tile| tile.animation.clear())).unwrap();
    assert_eq!(team.texts()["land.tsx"], TILESET);
}

#[test]
fn a_tileset_that_a_colleague_has_changed_is_not_replaced() {
    let mut team = Team::opening("west.tmx");
    fs::write(team.files.0.path().join("land.tsx"), TILESET.replace("Chest", "Strongbox")).unwrap();
    let before = team.texts();
    let error = team
        .save(|draft| draft.change_tiles(&[Gid(1)], |_, tile| tile.weight = Some(2.0)))
        .unwrap_err();
    assert!(error.contains("land.tsx, which another program has changed"), "{error}");
    assert_eq!(team.texts(), before);
}

#[test]
fn a_save_that_one_of_its_files_refuses_writes_none() {
    for locked in ["land.tsx", "west.tmx"] {
        let mut team = Team::opening("west.tmx");
        let (folder, before) = (team.files.0.path().to_owned(), team.texts());
        let mut permissions = folder.join(locked).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.join(locked), permissions).unwrap();
        let id = team.document.world().map(0).entities.iter().next().unwrap().id;
        let error = team.save(|draft| {
            draft.make_template(id, &ArtSource::File(folder.join("chest.tx")))?;
            draft.change_tiles(&[Gid(1)], |_, tile| tile.weight = Some(2.0))
        });
        assert!(error.unwrap_err().ends_with(&format!("{locked}: the file is read-only")));
        assert_eq!(team.texts(), before);
    }
}

#[test]
fn classes_come_from_the_project_and_go_back_to_it() {
    let mut team = Team::opening("west.tmx");
    let world = team.document.world();
    assert_eq!(
        *world.map(0).properties_of(world.map(0).entities.iter().next().unwrap(), &world.catalog)
            [0]
        .value,
        Property::Integer(5)
    );
    let lines = team
        .save(|draft| {
            draft.change_class("Chest", |class| class.members[0].default = Property::Integer(7))
        })
        .unwrap();
    assert_eq!(lines, [r#"game.tiled-project: "value": 7"#]);
}

#[test]
fn a_new_template_gets_a_file_and_one_that_has_gone_is_listed() {
    let mut team = Team::opening("west.tmx");
    let (id, path) = (
        team.document.world().map(0).entities.iter().next().unwrap().id,
        team.files.0.path().join("chest.tx"),
    );
    let lines = team.save(|draft| draft.make_template(id, &ArtSource::File(path.clone()))).unwrap();
    assert!(
        lines.contains(&r#"chest.tx: <tileset firstgid="1" source="land.tsx"/>"#.into()),
        "{lines:?}"
    );
    assert_eq!(
        lines.last().unwrap(),
        r#"west.tmx: <object id="1" template="chest.tx" x="8" y="8"/>"#
    );
    fs::remove_file(path).unwrap();
    let world = team.reopened().world().clone();
    assert_eq!(world.map(0).entities.count(Sort::Objects), 1);
    assert!(
        crate::studio::Studio::of(world)
            .problems()
            .iter()
            .any(|problem| problem.contains("chest.tx"))
    );
}

#[test]
fn stamps_are_kept_beside_a_tiled_map() {
    let mut team = Team::opening("west.tmx");
    let stamp = Stamp::copy(team.document.world(), Default::default(), &block(0..2, 0..2)).unwrap();
    let entry = StampEntry { name: "Yard".into(), weight: 1, key: Some(3) };
    let lines = team
        .save(|draft| draft.store_stamp(&stamp, entry.clone(), &mut IdSource::seeded(1)))
        .unwrap();
    assert!(lines.iter().all(|line| line.starts_with("west.tmx.stamps.json")), "{lines:?}");
    team.document = team.reopened();
    assert_eq!(Vec::from_iter(team.document.world().stamps().map(|(.., own)| own)), [&entry]);
    assert_eq!(
        (team.document.world().tilesets().iter().count(), team.document.has_unsaved_changes()),
        (1, false)
    );
    assert_eq!(team.save(|_| Ok(())), Ok(vec![]));
}

#[test]
fn a_world_file_opens_as_one_world_and_each_map_is_saved_into_its_own_file() {
    let mut team = Team::opening("all.world");
    let world = team.document.world();
    let places = world.maps().map(|map| (map.name.as_str(), map.place.as_ref().unwrap().at));
    assert_eq!(
        (Vec::from_iter(places), world.tilesets().iter().count()),
        (vec![("west", [0, 0]), ("east-1-0", [16, 0])], 1)
    );
    assert!(crate::studio::Studio::of(world.clone()).problems()[0].contains("gone.tmx"));
    let lines = team.save(|draft| {
        draft.set_map_place(Some([-16, 0]));
        draft.turn_to_map(1);
        let plane = draft.map().tile_planes().next().unwrap();
        draft.paint(plane, &block(0..1, 0..1), 4)
    });
    assert_eq!(
        lines.unwrap(),
        [r#"all.world: { "fileName": "west.tmx", "x": -16, "y": 0 },"#, "east-1-0.tmx: 4,2,"]
    );
}
