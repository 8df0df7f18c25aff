//! The designer's own classes and enums, and where the value of a property comes from.

use std::collections::BTreeMap;

use strum::Display;

use super::{
    Catalog, Choice, ClassValue, Colour, Entity, EnumValue, Map, Properties, Property, Tile,
};

/// The classes and enums of a world. No two have one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomTypes {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
}

/// Gives all that has it some properties, with their defaults.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub name: String,
    /// Of its objects' outlines.
    pub colour: Colour,
    pub members: Vec<Member>,
}

/// One property of a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    /// Its type is the member's.
    pub default: Property,
    /// The least and the most that a number may be.
    pub range: Option<[f64; 2]>,
}

/// No number that is read or typed is NaN.
impl Eq for Member {}

/// A list of words, of which a property holds one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub values: Vec<String>,
    /// A value is stored as its index, and not as its word.
    pub is_numbered: bool,
    /// Any number of its values can be chosen: as bits, or as words with commas between them.
    pub is_flags: bool,
}

/// Where the value of a property comes from. Each overrides those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum PropertyOrigin {
    Class,
    Kind,
    Tile,
    Template,
    Own,
}

/// A property as a game should see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ResolvedProperty<'a> {
    pub name: &'a str,
    pub value: &'a Property,
    pub origin: PropertyOrigin,
    /// Where it would come from otherwise.
    pub overrides: Option<PropertyOrigin>,
    /// That of the class's member.
    pub range: Option<[f64; 2]>,
}

impl Class {
    /// With no members.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), colour: Colour([160, 160, 164, 255]), members: Vec::new() }
    }

    /// Letter case counts.
    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }

    /// A value of this class in which nothing is set.
    pub fn value(&self) -> Property {
        Property::Class(ClassValue { name: self.name.clone(), members: Properties::new() }.into())
    }
}

impl Enum {
    /// The indices of the values that a property holds.
    pub fn chosen(&self, choice: &Choice) -> Vec<usize> {
        let is_chosen = |(index, value): &(usize, &String)| match (choice, self.is_flags) {
            (Choice::Named(word), false) => word == *value,
            (Choice::Named(words), true) => words.split(',').any(|word| word == *value),
            (Choice::Numbered(number), false) => *number == *index as i64,
            (Choice::Numbered(bits), true) => {
                bits.checked_shr(*index as u32).is_some_and(|bits| bits & 1 == 1)
            }
        };
        self.values.iter().enumerate().filter(is_chosen).map(|(index, _)| index).collect()
    }

    /// The inverse of [`Self::chosen`].
    pub fn value(&self, chosen: &[usize]) -> Property {
        let words = chosen.iter().filter_map(|&index| self.values.get(index).cloned());
        let choice = match (self.is_numbered, self.is_flags) {
            (false, _) => Choice::Named(Vec::from_iter(words).join(",")),
            (true, false) => Choice::Numbered(chosen.first().map_or(0, |&index| index as i64)),
            (true, true) => Choice::Numbered(
                chosen
                    .iter()
                    .filter_map(|&index| 1_i64.checked_shl(index as u32))
                    .fold(0, |all, bit| all | bit),
            ),
        };
        Property::Enum(EnumValue { name: self.name.clone(), choice }.into())
    }

    /// What a new property of this type holds.
    pub fn first_value(&self) -> Property {
        self.value(if self.is_flags { &[] } else { &[0] })
    }
}

impl CustomTypes {
    /// True if there is no class and no enum.
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.enums.is_empty()
    }

    /// Letter case counts.
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.name == name)
    }

    /// Letter case counts.
    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        self.enums.iter().find(|own| own.name == name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.classes.iter().map(|own| &*own.name).chain(self.enums.iter().map(|own| &*own.name))
    }

    /// Takes each of `other`, in place of one of the same name.
    pub(crate) fn take_over(&mut self, other: &Self) {
        self.classes.retain(|own| other.names().all(|name| name != own.name));
        self.enums.retain(|own| other.names().all(|name| name != own.name));
        self.classes.extend(other.classes.iter().cloned());
        self.enums.extend(other.enums.iter().cloned());
    }

    /// Whether a class is among its own members, or theirs.
    pub(crate) fn contains_itself(&self, class: &Class) -> bool {
        let inner = |name: &&str| {
            let members = self.class(name).into_iter().flat_map(|own| &own.members);
            members.filter_map(|member| match &member.default {
                Property::Class(value) => Some(value.name.as_str()),
                _ => None,
            })
        };
        pathfinding::directed::bfs::bfs_loop(&class.name.as_str(), inner).is_some()
    }

    /// The members of a class in their order, and then by name what else `sources` have. Each of those
    /// overrides the ones before it.
    pub fn resolve<'a>(
        &'a self,
        class: &str,
        sources: impl IntoIterator<Item = (&'a Properties, PropertyOrigin)>,
    ) -> Vec<ResolvedProperty<'a>> {
        let members = self.class(class).into_iter().flat_map(|class| &class.members);
        let mut resolved =
            Vec::from_iter(members.map(|Member { name, default, range }| ResolvedProperty {
                name,
                value: default,
                origin: PropertyOrigin::Class,
                overrides: None,
                range: *range,
            }));
        let mut others = BTreeMap::new();
        for (properties, origin) in sources {
            for (name, value) in properties.iter() {
                match resolved.iter_mut().find(|own| own.name == name).or(others.get_mut(name)) {
                    Some(known) => {
                        *known = ResolvedProperty {
                            value,
                            origin,
                            overrides: Some(known.origin),
                            ..*known
                        }
                    }
                    None => {
                        _ = others.insert(
                            name,
                            ResolvedProperty { name, value, origin, overrides: None, range: None },
                        )
                    }
                }
            }
        }
        resolved.extend(others.into_values());
        resolved
    }

    /// A tile's own value, or else its class's.
    pub(crate) fn property_of_tile<'a>(
        &'a self,
        tile: &'a Tile,
        name: &str,
    ) -> Option<&'a Property> {
        tile.properties.get(name).or_else(|| Some(&self.class(&tile.class)?.member(name)?.default))
    }
}

impl Map {
    /// That of an object, or else of an entity's kind. May be empty.
    pub fn class_of<'a>(&'a self, entity: &'a Entity, catalog: &'a Catalog) -> &'a str {
        match self.tiling.as_ref().and_then(|tiling| tiling.instance(entity)) {
            Some(instance) => instance.class(),
            None => catalog.custom_of(entity).map_or("", |custom| &custom.class),
        }
    }

    /// An entity's own properties, with all that its template, its tile or kind, and its class give it.
    pub fn properties_of<'a>(
        &'a self,
        entity: &'a Entity,
        catalog: &'a Catalog,
    ) -> Vec<ResolvedProperty<'a>> {
        let class = self.class_of(entity, catalog);
        if let Some(instance) = self.tiling.as_ref().and_then(|tiling| tiling.instance(entity)) {
            return catalog.types.resolve(class, instance.property_sources());
        }
        let of_kind =
            catalog.custom_of(entity).map(|custom| (&custom.properties, PropertyOrigin::Kind));
        catalog
            .types
            .resolve(class, of_kind.into_iter().chain([(&entity.properties, PropertyOrigin::Own)]))
    }
}
