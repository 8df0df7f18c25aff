//! A part of a Tiled file, in the shape of its XML. What we do not edit is carried in this form, whole.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::str::FromStr;

use compact_str::{CompactString, ToCompactString};

use super::ArtSource;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    pub tag: CompactString,
    pub attributes: Vec<(CompactString, CompactString)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl ToCompactString) -> Self {
        self.set(name, value);
        self
    }

    /// With this `x` and `y`.
    pub fn at(self, at: [f64; 2]) -> Self {
        let [x, y] = at.map(|along| {
            if along == f64::from(along as i32) {
                (along as i32).to_compact_string()
            } else {
                format_args!("{along}").to_compact_string()
            }
        });
        self.with("x", x).with("y", y)
    }

    /// Whether XML allows a tag or an attribute to be called this.
    pub fn is_name(name: &str) -> bool {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-.:".contains(letter))
    }

    /// 1 if it has no children.
    pub fn depth(&self) -> usize {
        1 + self.children.iter().map(Self::depth).max().unwrap_or(0)
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// `None` if it is absent, or no such number.
    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    /// 0 unless it is a finite number.
    pub fn length(&self, name: &str) -> f64 {
        self.number(name).filter(|length: &f64| length.is_finite()).unwrap_or(0.0)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| !matches!(value.trim(), "0" | "false"))
    }

    pub fn set(&mut self, name: &str, value: impl ToCompactString) {
        match self.attributes.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = value.to_compact_string(),
            None => self.attributes.push((name.into(), value.to_compact_string())),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<CompactString> {
        let at = self.attributes.iter().position(|(own, _)| own == name)?;
        Some(self.attributes.remove(at).1)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn take_children(&mut self, wanted: impl Fn(&Self) -> bool) -> Vec<Self> {
        self.children.extract_if(.., |child| wanted(child)).collect()
    }

    /// Tiled's custom properties.
    pub fn properties(&self) -> impl Iterator<Item = &Self> {
        self.all("properties").flat_map(|list| &list.children)
    }

    pub fn properties_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.children
            .iter_mut()
            .filter(|child| child.tag == "properties")
            .flat_map(|list| &mut list.children)
    }

    /// The value of the custom property of this name.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties().find(|property| property.get("name") == Some(name)).map(Self::value)
    }

    /// Of a property. One of several lines is its text.
    pub fn value(&self) -> &str {
        self.get("value").unwrap_or(&self.text)
    }

    /// `kind` is Tiled's name for its type.
    pub fn add_property(&mut self, name: &str, kind: &str, value: impl ToCompactString) {
        if self.child("properties").is_none() {
            self.children.insert(0, Self::new("properties"));
        }
        let property = Self::new("property").with("name", name);
        let property = if kind == "string" { property } else { property.with("type", kind) };
        if let Some(list) = self.children.iter_mut().find(|child| child.tag == "properties") {
            list.children.push(property.with("value", value));
        }
    }

    /// Gives a property this value, or removes it. One that is there keeps its type.
    pub fn set_property(&mut self, name: &str, value: Option<(&str, String)>) {
        let is_it = |property: &Self| property.get("name") == Some(name);
        let found = self.properties_mut().find(|property| is_it(property));
        match (found, value) {
            (Some(property), Some((_, value))) => {
                property.text.clear();
                property.set("value", value);
            }
            (None, Some((kind, value))) => self.add_property(name, kind, value),
            (_, None) => self.drop_properties(is_it),
        }
    }

    pub fn drop_properties(&mut self, is_doomed: impl Fn(&Self) -> bool) {
        self.children.retain_mut(|list| {
            list.tag != "properties" || {
                list.children.retain(|property| !is_doomed(property));
                !list.children.is_empty()
            }
        });
    }

    /// The attribute that holds a path, if it has one.
    fn path_attribute(&self) -> Option<&'static str> {
        let name = match self.tag.as_str() {
            "image" | "tileset" => "source",
            "object" => "template",
            "export" => "target",
            "property" | "item" if self.get("type") == Some("file") => "value",
            _ => return None,
        };
        // Tiled's own pictures start with a colon. An address in a property is the designer's text.
        let is_a_path = |path: &str| {
            !(path.is_empty() || path.starts_with(':') || name == "value" && path.contains("://"))
        };
        self.get(name).is_some_and(is_a_path).then_some(name)
    }

    /// Adds each file that it reads from. The target of Tiled's own export is none.
    pub(super) fn list_files(&self, files: &mut BTreeSet<ArtSource>) {
        let attribute = self.path_attribute().filter(|_| self.tag != "export");
        files.extend(attribute.and_then(|name| self.get(name)).map(file_source));
        self.children.iter().for_each(|child| child.list_files(files));
    }

    pub fn names_a_file(&self) -> bool {
        self.path_attribute().is_some() || self.children.iter().any(Self::names_a_file)
    }

    /// Changes each path in it.
    pub fn relocate(&mut self, relocate: &impl Fn(&mut ArtSource)) {
        if let Some(name) = self.path_attribute() {
            let mut source = file_source(self.get(name).unwrap_or_default());
            relocate(&mut source);
            self.set(name, source);
        }
        self.children.iter_mut().for_each(|child| child.relocate(relocate));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let texts = self
            .attributes
            .iter()
            .flat_map(|(name, value)| [name, value])
            .filter(|text| text.is_heap_allocated());
        texts.map(CompactString::capacity).sum::<usize>()
            + self.text.capacity()
            + self.attributes.capacity() * size_of::<(CompactString, CompactString)>()
            + self.children.capacity() * size_of::<Self>()
            + self.children.iter().map(Self::heap_bytes).sum::<usize>()
    }
}

/// A path as a Tiled file has it.
pub fn file_source(path: &str) -> ArtSource {
    if path.contains("://") {
        ArtSource::Url(path.into())
    } else {
        ArtSource::File(PathBuf::from(path.replace('\\', "/")))
    }
}
