//! The window in which classes and enums are defined.

use eframe::egui::{Button, Context, Grid, Popup, ScrollArea, Ui};

use super::command::Orders;
use super::files::Purpose;
use super::properties::{PropertyForm, type_buttons};
use super::widgets;
use crate::document::Session;
use crate::world::{Class, CustomTypes, Enum, Member, Property, unused_name};

const LIST_WIDTH: f32 = 160.0;
const FORM_WIDTH: f32 = 480.0;
const HEIGHT: f32 = 300.0;

#[derive(Default)]
pub struct ClassesWindow {
    pub open: bool,
    /// The name of the class or the enum whose form is shown.
    shown: String,
    /// The name of a field that has just been added, and is to be typed over.
    fresh: Option<String>,
}

impl ClassesWindow {
    pub fn show(&mut self, context: &Context, session: &mut Session, orders: &mut Orders) {
        let (mut open, catalog) = (self.open, session.catalog().clone());
        let types = &catalog.types;
        widgets::tool_window(context, "Classes and enums", &mut open).resizable(false).show(context, |ui| {
            if types.names().all(|name| name != self.shown) {
                self.shown = types.names().next().unwrap_or_default().into();
            }
            let scroll = || ScrollArea::vertical().auto_shrink(false).min_scrolled_height(HEIGHT).max_height(HEIGHT);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(LIST_WIDTH);
                    scroll().id_salt("list").show(ui, |ui| self.list(ui, types));
                });
                ui.add_space(6.0);
                ui.vertical(|ui| {
                    ui.set_width(FORM_WIDTH);
                    scroll().id_salt("form").show(ui, |ui| match (types.class(&self.shown), types.enumeration(&self.shown)) {
                        (Some(class), _) => self.class_form(ui, session, class, PropertyForm::new("class", types, orders)),
                        (_, Some(own)) => self.enum_form(ui, session, own),
                        _ => drop(ui.weak("A class gives properties, with their defaults, to every object, tile, layer, map or kind that has it. An enum is a list of words to choose from.")),
                    });
                });
            });
            ui.horizontal(|ui| self.buttons(ui, session, orders));
        });
        self.open = open;
    }

    fn list(&mut self, ui: &mut Ui, types: &CustomTypes) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let classes = types.classes.iter().map(|own| (&own.name, "class"));
        for (name, note) in classes.chain(types.enums.iter().map(|own| (&own.name, "enum"))) {
            if widgets::list_row(ui, name, note, *name == self.shown).clicked() {
                self.shown.clone_from(name);
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, session: &mut Session, orders: &mut Orders) {
        let mut added = None;
        if ui
            .add(widgets::labelled_button(ui, "plus", "Class"))
            .accessible_name("Add a class")
            .clicked()
        {
            added = session.try_change("Add a class", |draft| Ok(draft.add_class("New class")));
        }
        if ui
            .add(widgets::labelled_button(ui, "plus", "Enum"))
            .accessible_name("Add an enum")
            .clicked()
        {
            added = session
                .try_change("Add an enum", |draft| Ok(draft.add_enum("New enum", Vec::new())));
        }
        if !self.shown.is_empty()
            && widgets::icon_button(ui, "trash", &format!("Delete {}", self.shown), false).clicked()
        {
            session
                .change(format!("Delete {}", self.shown), |draft| draft.delete_type(&self.shown));
        }
        if let Some(name) = added {
            (self.shown, self.fresh) = (name, Some("Name of the type".into()));
        }
        if widgets::ends(ui, |_| (), |ui| ui.button("Take from a Tiled project…")).clicked() {
            orders.later(|app| app.ask_for_file(Purpose::Classes));
        }
    }

    fn name_field(&mut self, ui: &mut Ui, field: &str, name: &str, width: f32) -> Option<String> {
        let (response, entered) = widgets::entered_text(ui, field, name, width);
        if self.fresh.take_if(|fresh| fresh == field).is_some() {
            widgets::select_text(ui, &response, name);
        }
        entered
    }

    fn rename(&mut self, ui: &mut Ui, session: &mut Session, old: &str) {
        ui.weak("Name");
        if let Some(new) =
            ui.push_id(old, |ui| self.name_field(ui, "Name of the type", old, 200.0)).inner
            && session
                .try_change(format!("Rename {old}"), |draft| draft.rename_type(old, &new))
                .is_some()
        {
            self.shown = new.trim().into();
        }
    }

    fn class_form(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        before: &Class,
        mut form: PropertyForm,
    ) {
        let mut class = before.clone();
        ui.horizontal(|ui| {
            self.rename(ui, session, &before.name);
            let mut colour = class.colour.rgb();
            widgets::colour(ui, "Colour of the class", &mut colour);
            class.colour.0[..3].copy_from_slice(&colour.0);
        });
        widgets::caption(ui, "Members");
        let mut removed = None;
        for (index, member) in class.members.iter_mut().enumerate() {
            ui.push_id((&before.name, index), |ui| {
                ui.horizontal(|ui| {
                    self.member_fields(ui, session, (&before.name, index), member, &mut form);
                    if widgets::ends(
                        ui,
                        |_| (),
                        |ui| {
                            widgets::icon_button(
                                ui,
                                "trash",
                                &format!("Delete “{}”", member.name),
                                false,
                            )
                        },
                    )
                    .clicked()
                    {
                        removed = Some(index);
                    }
                });
                range_fields(ui, member);
                if matches!(member.default, Property::Class(_) | Property::List(_)) {
                    let inner = Grid::new("inner").show(ui, |ui| {
                        form.inner_rows(ui, &default_field(member), &member.default, 1)
                    });
                    member.default = inner.inner.unwrap_or(member.default.clone());
                }
            });
        }
        if let Some(index) = removed {
            class.members.remove(index);
        }
        let add = ui.add(widgets::labelled_button(ui, "plus", "Add a member"));
        if let Some(default) =
            Popup::menu(&add).show(|ui| type_buttons(ui, form.types)).and_then(|popup| popup.inner)
        {
            class.members.push(Member {
                name: unused_name("member", |name| before.member(name).is_some()),
                default,
                range: None,
            });
            self.fresh = Some(format!("Name of member {}", class.members.len()));
        }
        if class != *before {
            let name = self.shown.clone();
            // It may have been renamed in this very frame.
            session.try_adjust(format!("Change {name}"), |draft| {
                draft.change_class(&name, |own| *own = class)
            });
        }
    }

    fn member_fields(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        (class, index): (&str, usize),
        member: &mut Member,
        form: &mut PropertyForm,
    ) {
        let old = member.name.clone();
        if let Some(new) =
            self.name_field(ui, &format!("Name of member {}", index + 1), &old, 130.0)
            && session
                .try_change(format!("Rename “{old}”"), |draft| {
                    draft.rename_member(class, &old, &new)
                })
                .is_some()
        {
            member.name = new.trim().into();
        }
        let button = ui
            .add_sized([116.0, 22.0], Button::new(member.default.type_name()).truncate())
            .accessible_name(format!("Type of “{old}”"));
        if let Some(like) = Popup::menu(&button)
            .show(|ui| type_buttons(ui, form.types))
            .and_then(|popup| popup.inner)
        {
            session.try_change(format!("Change the type of “{old}”"), |draft| {
                draft.retype_member(class, &member.name, &like)
            });
        }
        if let Some(value) =
            form.value_field(ui, &default_field(member), Some(&member.default), member.range)
        {
            member.default = value;
        }
        if let Some(number) = member.default.as_number() {
            let mut has_a_range = member.range.is_some();
            has_a_range ^=
                widgets::icon_button(ui, "ruler", &format!("Give “{old}” a range"), has_a_range)
                    .clicked();
            member.range =
                has_a_range.then(|| member.range.unwrap_or([number.min(0.0), number.max(100.0)]));
        }
    }

    fn enum_form(&mut self, ui: &mut Ui, session: &mut Session, before: &Enum) {
        let (mut new, mut removed) = (before.clone(), None);
        ui.horizontal(|ui| self.rename(ui, session, &before.name));
        ui.horizontal(|ui| {
            ui.checkbox(&mut new.is_flags, "Several can be chosen");
            ui.checkbox(&mut new.is_numbered, "Saved as a number");
        });
        widgets::caption(ui, "Values");
        for (index, value) in before.values.iter().enumerate() {
            ui.push_id(&before.name, |ui| {
                ui.horizontal(|ui| {
                    if let Some(word) =
                        self.name_field(ui, &format!("Value {}", index + 1), value, 200.0)
                    {
                        new.values[index] = word.trim().into();
                    }
                    if widgets::icon_button(ui, "trash", &format!("Delete “{value}”"), false)
                        .clicked()
                    {
                        removed = Some(index);
                    }
                })
            });
        }
        if let Some(index) = removed {
            new.values.remove(index);
        }
        if ui.add(widgets::labelled_button(ui, "plus", "Add a value")).clicked() {
            new.values.push(unused_name("value", |word| new.values.iter().any(|own| own == word)));
            self.fresh = Some(format!("Value {}", new.values.len()));
        }
        if new != *before {
            new.name.clone_from(&self.shown);
            session.try_change(format!("Change {}", new.name), |draft| {
                draft.change_enum(new, removed)
            });
        }
    }
}

fn default_field(member: &Member) -> String {
    format!("Default of “{}”", member.name)
}

fn range_fields(ui: &mut Ui, Member { name, range, .. }: &mut Member) {
    let Some([least, most]) = range else { return };
    ui.horizontal(|ui| {
        ui.add_space(230.0);
        ui.weak("from");
        widgets::length(ui, &format!("Least “{name}”"), least);
        ui.weak("to");
        widgets::length(ui, &format!("Most “{name}”"), most);
        *most = most.max(*least);
    });
}
