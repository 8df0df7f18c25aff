//! Files that are brought into a world: tilesets, pictures, templates, classes and stamps.

use std::path::{Path, PathBuf};

use super::{Failure, Purpose};
use crate::edit::{Draft, EditError};
use crate::format::{self, Existing, tiled};
use crate::gui::dialogs::HeightChoice;
use crate::gui::dialogs::{NewMap, NewTileset, Picture, TilesetChoice};
use crate::gui::panels::dock::Side;
use crate::gui::{App, Editor};
use crate::tools::ObjectForm;
use crate::world::{IdSource, Image};

fn image_of(path: &Path) -> Result<Image, Failure> {
    Ok(Image::new(format::art_source(path), format::open_picture(path)?.dimensions().into()))
}

impl App {
    /// Reads a file in the background, and then makes one step of it.
    fn bring_in<T: Send + 'static>(
        &mut self,
        label: &'static str,
        read: impl FnOnce() -> Result<T, Failure> + Send + 'static,
        change: impl FnOnce(&mut Draft, T) -> Result<(), EditError> + Send + 'static,
    ) {
        self.in_background(
            "Opening…",
            |_| read(),
            move |app, read| {
                if let Some(editor) = app.editor_mut() {
                    editor.session.try_change(label, |draft| change(draft, read));
                }
            },
        );
    }

    pub(super) fn use_art_file(&mut self, purpose: Purpose, path: PathBuf) {
        let (source, name) = (
            format::art_source(&path),
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        );
        match purpose {
            Purpose::Sheet(id) => self.bring_in(
                "Change a tileset's picture",
                move || image_of(&path),
                move |draft, image| draft.set_sheet(id, source, image.size.unwrap_or_default()),
            ),
            Purpose::TilePicture(id, number) => self.bring_in(
                "Set a tile's picture",
                move || image_of(&path),
                move |draft, image| draft.set_tile_picture(id, number, image),
            ),
            Purpose::ImageLayer(Some(id)) => self.bring_in(
                "Change a layer's picture",
                move || image_of(&path),
                move |draft, image| {
                    draft.change_layer(id, |layer| layer.image = Some(image));
                    Ok(())
                },
            ),
            Purpose::ImageLayer(None) => {
                self.preferences.dock.reveal(Side::Layers);
                self.bring_in(
                    "Add an image layer",
                    move || image_of(&path),
                    move |draft, image| {
                        draft.add_image_layer(&name, image, &mut IdSource::random()).map(drop)
                    },
                );
            }
            Purpose::Template => {
                let read =
                    move || Ok(tiled::read_template(&path).map_err(|cause| cause.opening(&path))?);
                self.in_background(
                    "Opening…",
                    move |_| read(),
                    move |app, (template, tileset)| {
                        let Some(editor) = app.editor_mut() else { return };
                        editor.session.try_change("Use a template", |draft| {
                            draft.add_template(&source, template, tileset.map(Into::into).as_ref())
                        });
                        editor.toolbox.settings.objects.template = Some(source);
                        editor.toolbox.settings.draw_objects(ObjectForm::Template);
                    },
                );
            }
            Purpose::Classes => self.bring_in(
                "Take classes from a project",
                move || Ok(tiled::read_types(&path)?),
                move |draft, types| {
                    draft.remark =
                        types.is_empty().then(|| format!("{source} has no classes and no enums"));
                    draft.import_types(&types);
                    Ok(())
                },
            ),
            Purpose::OpenStamps => self.bring_in(
                "Import stamps",
                move || Ok(format::load(&path)?),
                move |draft, world| {
                    if draft.import_stamps(&world, &mut IdSource::random())? == 0 {
                        draft.remark = Some(format!("{source} has no stamps"));
                    }
                    Ok(())
                },
            ),
            Purpose::SaveStamps => self.share_stamps(path),
            _ => self.in_background(
                "Opening…",
                move |context| Ok(TilesetChoice::open(context, &path)?),
                |app, choice| match &mut app.new_map {
                    Some(dialog) => dialog.use_tileset(choice),
                    None => app.open_dialog(NewTileset::new(choice)),
                },
            ),
        }
    }

    fn share_stamps(&mut self, path: PathBuf) {
        let Some((world, own_file)) = self.editor().map(|editor| {
            (editor.session.world().clone(), editor.document().origin().map(format::art_source))
        }) else {
            return;
        };
        let write = move |_: &_| -> Result<_, Failure> {
            if own_file == Some(format::art_source(&path)) {
                return Err(format!(
                    "{} is this world's own file. Choose another name.",
                    path.display()
                )
                .into());
            }
            format::refuse_to_replace_what_it_uses(&world, &path)?;
            let library = world
                .with_only(world.stamps().map(|(_, map, _)| map))
                .ok_or("This world has no stamps")?;
            format::save(&library, &path, Existing::Replace)?;
            Ok(path)
        };
        self.in_background("Saving…", write, |app, path| {
            if let Some(editor) = app.editor_mut() {
                editor.session.messages.say(format!("Saved {}", path.display()));
            }
        });
    }

    /// A tileset is for the shown map if that has tiles or the tileset can draw its terrain, and otherwise for a
    /// new one. A picture may be terrain or heights instead.
    pub(in crate::gui) fn offer_dropped_art(&mut self, path: PathBuf) {
        let map = self
            .editor()
            .map(Editor::map)
            .filter(|map| self.new_map.is_none() && !map.is_of_rooms());
        let has_tiles = map.map(|map| map.tiling.is_some());
        let read = move |context: &_| {
            let picture = format::is_a_picture(&path)
                .then(|| Ok::<_, Failure>((Picture::open(&path)?, HeightChoice::open(&path)?)))
                .transpose()?;
            Ok((TilesetChoice::open(context, &path)?, picture))
        };
        self.in_background("Opening…", read, move |app, (choice, picture)| {
            if has_tiles.is_some_and(|has_tiles| {
                has_tiles && choice.is_likely() || choice.opened.tileset.draws_a_map()
            }) {
                return app.open_dialog(NewTileset::new(choice));
            }
            app.new_map.get_or_insert_with(NewMap::default).offer(choice, picture);
        });
    }
}
