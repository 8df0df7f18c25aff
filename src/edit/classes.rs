//! Changes to classes and enums, which all that uses them follows.

use std::sync::Arc;

use super::{Draft, EditError};
use crate::world::{
    Class, CustomTypes, Enum, LooseObject, Member, Properties, Property, Refusal, Tileset, World,
    unused_name,
};

/// What the uses of a type must follow.
enum Revision<'a> {
    RenameType {
        old: &'a str,
        new: &'a str,
    },
    RenameMember {
        class: &'a str,
        old: &'a str,
        new: &'a str,
    },
    Retype {
        class: &'a str,
        member: &'a str,
        like: &'a Property,
        types: &'a CustomTypes,
    },
    /// `moved` gives the new index of each old value that is left.
    ChangeEnum {
        old: &'a Enum,
        new: &'a Enum,
        moved: &'a dyn Fn(usize) -> Option<usize>,
    },
}

/// The same value in the type of `like`, if it means anything there.
fn converted(value: &Property, like: &Property, types: &CustomTypes) -> Option<Property> {
    let words = match value {
        Property::Enum(own) if let Some(known) = types.enumeration(&own.name) => {
            Vec::from_iter(known.chosen(&own.choice).into_iter().map(|index| &*known.values[index]))
                .join(",")
        }
        Property::File(file) => file.as_ref().map(ToString::to_string).unwrap_or_default(),
        other => other.to_string(),
    };
    let number = match value {
        Property::Flag(flag) => Some(f64::from(*flag)),
        _ => words.trim().parse().ok().filter(|number: &f64| number.is_finite()),
    };
    Some(match like {
        Property::Text(_) => Property::Text(words),
        Property::Integer(_) => Property::Integer(number?.round() as i64),
        Property::Number(_) => Property::Number(number?),
        Property::Flag(_) => {
            Property::Flag(words.parse().ok().or(number.map(|number| number != 0.0))?)
        }
        Property::Colour(_) => Property::Colour(Some(words.parse().ok()?)),
        Property::File(_) => {
            Property::File(Some(crate::world::ArtSource::from_path(value.as_text()?)))
        }
        Property::Enum(wanted) => {
            let known = types.enumeration(&wanted.name)?;
            known.value(&[known
                .values
                .iter()
                .position(|own| own.eq_ignore_ascii_case(words.trim()))?])
        }
        Property::List(_) => Property::List(vec![value.clone()]),
        Property::Reference(_) | Property::Class(_) => return None,
    })
}

impl Revision<'_> {
    fn name(&self, name: &mut String) {
        if let Self::RenameType { old, new } = *self
            && name == old
        {
            *name = new.into();
        }
    }

    /// For the properties of something whose class is `of`.
    fn members(&self, of: &str, properties: &mut Properties) {
        match *self {
            // A property that has the new name already would be lost.
            Self::RenameMember { class, old, new }
                if class == of && !properties.contains_key(new) =>
            {
                if let Some(value) = properties.remove(old) {
                    properties.insert(new.into(), value);
                }
            }
            // One that cannot be converted is kept, and is listed as a problem.
            Self::Retype { class, member, like, types } if class == of => {
                if let Some(value) = properties.get_mut(member)
                    && let Some(new) = converted(value, like, types)
                {
                    *value = new;
                }
            }
            _ => {}
        }
    }

    fn value(&self, value: &mut Property) {
        value.visit_all(&mut |value| match (&mut *value, self) {
            (Property::Class(own), _) => {
                self.members(&own.name.clone(), &mut own.members);
                self.name(&mut own.name);
            }
            (Property::Enum(own), Self::ChangeEnum { old, new, moved }) if own.name == old.name => {
                let chosen = old.chosen(&own.choice);
                let mut kept = Vec::from_iter(chosen.iter().filter_map(|&index| moved(index)));
                kept.truncate(if new.is_flags { usize::MAX } else { 1 });
                if !chosen.is_empty() || old.is_flags {
                    *value = if kept.is_empty() { new.first_value() } else { new.value(&kept) };
                }
            }
            (Property::Enum(own), _) => self.name(&mut own.name),
            _ => {}
        });
    }

    fn properties(&self, of: &str, properties: &mut Properties) {
        self.members(of, properties);
        properties.iter_mut().for_each(|(_, value)| self.value(value));
    }

    fn owner(&self, class: &mut String, properties: &mut Properties) {
        self.properties(class, properties);
        self.name(class);
    }

    /// `of_tile` is the class that it has unless it says otherwise.
    fn loose_object(&self, object: &mut LooseObject, of_tile: &str) {
        self.properties(object.data.class.as_deref().unwrap_or(of_tile), &mut object.properties);
        object.data.class.iter_mut().for_each(|class| self.name(class));
    }

    fn apply(&self, world: &mut World) {
        let before = world.clone();
        for (index, old) in before.maps().enumerate() {
            let mut map = old.clone();
            self.owner(&mut map.class, &mut map.properties);
            map.layers.edit(|layers| {
                layers.iter_mut().for_each(|own| self.owner(&mut own.class, &mut own.properties))
            });
            for entity in old
                .entities
                .iter()
                .filter(|own| !own.properties.is_empty() || own.object().is_some())
            {
                map.entities.update(entity.id, |own| {
                    self.properties(old.class_of(entity, &before.catalog), &mut own.properties);
                    if let Some(class) =
                        own.object_mut().and_then(|object| object.data.class.as_mut())
                    {
                        self.name(class);
                    }
                });
            }
            if let Some(tiling) = &old.tiling {
                for template in map.tiling_mut().templates.values_mut() {
                    let tile = template.data.tile().and_then(|gid| tiling.tile(gid));
                    self.loose_object(template, tile.map_or("", |tile| &tile.class));
                }
            }
            if !map.is_same(old) {
                *world.map_mut(index) = map;
            }
        }
        for old in before.tilesets().iter() {
            let mut tileset = Tileset::clone(old);
            self.owner(&mut tileset.class, &mut tileset.properties);
            for tile in tileset.tiles.values_mut() {
                self.owner(&mut tile.class, &mut tile.properties);
                tile.collision.iter_mut().for_each(|shape| self.loose_object(shape, ""));
            }
            if tileset != **old {
                world.set_tileset(Arc::new(tileset));
            }
        }
        let catalog = world.catalog_mut();
        catalog.visit_kinds(|custom| self.owner(&mut custom.class, &mut custom.properties));
        for class in &mut catalog.types.classes {
            self.name(&mut class.name);
            class.members.iter_mut().for_each(|member| self.value(&mut member.default));
        }
        catalog.types.enums.iter_mut().for_each(|own| self.name(&mut own.name));
    }
}

fn invalid(reason: String) -> EditError {
    Refusal::Invalid(reason).into()
}

/// Without the spaces round it.
fn free_name<'a, 'b>(
    name: &'a str,
    mut taken: impl Iterator<Item = &'b str>,
) -> Result<&'a str, EditError> {
    match name.trim() {
        "" => Err(invalid("A name cannot be blank".into())),
        name if taken.any(|other| other == name) => {
            Err(invalid(format!("There is a “{name}” already")))
        }
        name => Ok(name),
    }
}

impl Draft {
    fn types_mut(&mut self) -> &mut CustomTypes {
        &mut self.world.catalog_mut().types
    }

    fn unused_type_name(&self, name: &str) -> String {
        unused_name(name, |name| self.catalog().types.names().any(|own| own == name))
    }

    /// Returns its name, which has a number after it if this one is taken.
    pub fn add_class(&mut self, name: &str) -> String {
        let (name, [red, green, blue]) = (
            self.unused_type_name(name),
            super::fresh_colour(self.catalog().types.classes.len()).0,
        );
        self.types_mut().classes.push(Class {
            colour: crate::world::Colour([red, green, blue, 255]),
            ..Class::new(&name)
        });
        name
    }

    /// Like [`Self::add_class`].
    pub fn add_enum(&mut self, name: &str, values: Vec<String>) -> String {
        let name = self.unused_type_name(name);
        self.types_mut().enums.push(Enum { name: name.clone(), values, ..Enum::default() });
        name
    }

    /// Each takes the place of one of the same name.
    pub fn import_types(&mut self, types: &CustomTypes) {
        self.types_mut().take_over(types);
    }

    /// What has it keeps the name, and the values that it has set.
    pub fn delete_type(&mut self, name: &str) {
        self.types_mut().classes.retain(|own| own.name != name);
        self.types_mut().enums.retain(|own| own.name != name);
    }

    pub fn rename_type(&mut self, old: &str, new: &str) -> Result<(), EditError> {
        let new = free_name(new, self.catalog().types.names().filter(|own| *own != old))?;
        Revision::RenameType { old, new }.apply(&mut self.world);
        Ok(())
    }

    /// For what no use has to follow: its colour, and its members' order, defaults and ranges. Members may
    /// be added and removed. Fails if it would contain itself.
    pub fn change_class(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Class),
    ) -> Result<(), EditError> {
        let was_endless = |types: &CustomTypes| {
            types.class(name).is_some_and(|class| types.contains_itself(class))
        };
        let before = was_endless(&self.catalog().types);
        if let Some(class) = self.types_mut().classes.iter_mut().find(|own| own.name == name) {
            change(class);
            class.name = name.into();
        }
        if was_endless(&self.catalog().types) && !before {
            return Err(invalid(format!("The class {name} would contain itself")));
        }
        Ok(())
    }

    fn change_member(
        &mut self,
        class: &str,
        name: &str,
        change: impl FnOnce(&mut Member),
    ) -> Result<(), EditError> {
        self.change_class(class, |class| {
            class.members.iter_mut().find(|own| own.name == name).map_or((), change)
        })
    }

    pub fn rename_member(&mut self, class: &str, old: &str, new: &str) -> Result<(), EditError> {
        let members = self.catalog().types.class(class).into_iter().flat_map(|own| &own.members);
        let new = free_name(new, members.map(|own| &*own.name).filter(|own| *own != old))?;
        Revision::RenameMember { class, old, new }.apply(&mut self.world);
        self.change_member(class, old, |member| member.name = new.into())
    }

    /// Gives a member the type of `like`, and converts its default and every value that is set.
    pub fn retype_member(
        &mut self,
        class: &str,
        member: &str,
        like: &Property,
    ) -> Result<(), EditError> {
        let types = &self.catalog().types.clone();
        self.change_member(class, member, |own| {
            own.default = converted(&own.default, like, types).unwrap_or_else(|| like.clone());
            own.range = own.range.filter(|_| like.as_number().is_some());
        })?;
        Revision::Retype { class, member, like, types }.apply(&mut self.world);
        Ok(())
    }

    /// Puts `new` in the place of the enum with its name. Each value keeps its index, but for the one at
    /// `removed` and those after it.
    pub fn change_enum(&mut self, new: Enum, removed: Option<usize>) -> Result<(), EditError> {
        for (index, value) in new.values.iter().enumerate() {
            free_name(value, new.values[..index].iter().map(|own| &**own))?;
        }
        let Some(own) = self.types_mut().enums.iter_mut().find(|own| own.name == new.name) else {
            return Ok(());
        };
        let old = std::mem::replace(own, new.clone());
        let moved = |index| {
            (Some(index) != removed)
                .then(|| index - usize::from(removed.is_some_and(|gone| gone < index)))
        };
        Revision::ChangeEnum { old: &old, new: &new, moved: &moved }.apply(&mut self.world);
        Ok(())
    }
}
