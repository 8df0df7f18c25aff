//! Named values of the designer's own, which anything can carry.

use litemap::LiteMap;
use std::fmt;

use super::{ArtSource, Colour, FileVisitor, NamesFiles};

/// A value of the designer's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    /// `None` if it is not set.
    Colour(Option<Colour>),
    /// `None` if it is not set.
    File(Option<ArtSource>),
    /// The number of an object on the same map, or 0 for none.
    Reference(u32),
    Enum(Box<EnumValue>),
    Class(Box<ClassValue>),
    List(Vec<Property>),
}

/// One of the values of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnumValue {
    /// The enum's.
    pub name: String,
    pub choice: Choice,
}

/// An enum is stored either way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Named(String),
    Numbered(i64),
}

/// A value that has members.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassValue {
    /// The class's. Empty if the file did not say.
    pub name: String,
    /// Only those that are set.
    pub members: Properties,
}

/// By name. A sorted list, as most things have only one or two.
pub type Properties = LiteMap<String, Property>;

/// No number that is read or typed is NaN.
impl Eq for Property {}

/// The class and the properties of a kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Custom {
    pub class: String,
    pub properties: Properties,
}

impl Property {
    /// `None` unless it is a whole or a decimal number.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(integer) => Some(integer as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Such as "Whole number", or the name of its enum or class.
    pub fn type_name(&self) -> &str {
        match self {
            Self::Flag(_) => "Flag",
            Self::Integer(_) => "Whole number",
            Self::Number(_) => "Decimal number",
            Self::Text(_) => "Text",
            Self::Colour(_) => "Colour",
            Self::File(_) => "File",
            Self::Reference(_) => "Object",
            Self::List(_) => "List",
            Self::Enum(value) => &value.name,
            Self::Class(value) => &value.name,
        }
    }

    /// The number of each object that it refers to, at any depth.
    pub(crate) fn references(&self) -> Vec<u32> {
        match self {
            Self::Reference(number @ 1..) => vec![*number],
            Self::Class(class) => class.members.values().flat_map(Self::references).collect(),
            Self::List(items) => items.iter().flat_map(Self::references).collect(),
            _ => Vec::new(),
        }
    }

    /// Shows `visit` itself, and then each value inside it.
    pub(crate) fn visit_all(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Class(class) => {
                class.members.iter_mut().for_each(|(_, inner)| inner.visit_all(visit))
            }
            Self::List(items) => items.iter_mut().for_each(|inner| inner.visit_all(visit)),
            _ => {}
        }
    }

    /// `None` unless it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn names_a_file(&self) -> bool {
        match self {
            Self::File(file) => file.is_some(),
            Self::Class(class) => class.members.values().any(Self::names_a_file),
            Self::List(items) => items.iter().any(Self::names_a_file),
            _ => false,
        }
    }

    fn heap_bytes(&self) -> u64 {
        match self {
            Self::Text(text) => text.capacity() as u64,
            Self::Class(class) => property_bytes(&class.members),
            Self::List(items) => {
                size_of_val(&items[..]) as u64 + items.iter().map(Self::heap_bytes).sum::<u64>()
            }
            _ => 0,
        }
    }
}

impl NamesFiles for Property {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        match self {
            // An address in a property is the designer's own text.
            Self::File(Some(file @ ArtSource::File(_))) => file.visit_files(visit),
            Self::Class(class) => class.members.visit_files(visit),
            Self::List(items) => items.visit_files(visit),
            _ => {}
        }
    }
}

/// For people to read.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Integer(integer) => integer.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Colour(Some(colour)) => colour.fmt(f),
            Self::File(Some(file)) => file.file_name().fmt(f),
            Self::Colour(None) | Self::File(None) | Self::Reference(0) => f.write_str("none"),
            Self::Reference(number) => write!(f, "object {number}"),
            Self::Enum(value) => match &value.choice {
                Choice::Named(name) => name.fmt(f),
                Choice::Numbered(number) => number.fmt(f),
            },
            Self::Class(class) => {
                let members = class.members.iter().map(|(name, value)| format!("{name}: {value}"));
                write!(f, "{{{}}}", Vec::from_iter(members).join(", "))
            }
            Self::List(items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}

pub(super) fn property_bytes(properties: &Properties) -> u64 {
    let each = properties.iter().map(|(name, value)| name.capacity() as u64 + value.heap_bytes());
    each.sum::<u64>() + (properties.len() * size_of::<(String, Property)>()) as u64
}
