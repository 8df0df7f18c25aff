//! A part of a Tiled file, in the shape of its XML, whichever dialect it came in.

use std::str::FromStr;

use smol_str::{SmolStr, ToSmolStr};

use crate::world::{ArtSource, Colour};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    pub tag: SmolStr,
    pub attributes: Vec<(SmolStr, SmolStr)>,
    pub children: Vec<Element>,
    pub text: String,
}

/// The names that a map of many objects is mostly made of, which need be neither checked nor copied.
#[inline]
pub fn common_name(name: &[u8]) -> Option<SmolStr> {
    Some(SmolStr::new_static(match name {
        b"object" => "object",
        b"properties" => "properties",
        b"property" => "property",
        b"id" => "id",
        b"gid" => "gid",
        b"x" => "x",
        b"y" => "y",
        b"width" => "width",
        b"height" => "height",
        b"name" => "name",
        b"type" => "type",
        b"value" => "value",
        _ => return None,
    }))
}

#[inline]
fn name_of(name: &str) -> SmolStr {
    common_name(name.as_bytes()).unwrap_or_else(|| name.into())
}

pub fn integer_text(integer: impl itoa::Integer) -> SmolStr {
    SmolStr::new_inline(itoa::Buffer::new().format(integer))
}

/// As Tiled spells it: with no fraction if it is whole.
pub fn number_text(number: f64) -> SmolStr {
    if number == f64::from(number as i32) {
        integer_text(number as i32)
    } else {
        format_args!("{number}").to_smolstr()
    }
}

/// `#AARRGGBB` or `#RRGGBB`, with or without the sign.
pub fn parse_colour(text: &str) -> Option<Colour> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Colour([red, green, blue, 255])),
        8 => Some(Colour([red, green, blue, alpha])),
        _ => None,
    }
}

/// The inverse of [`parse_colour`].
pub fn colour_text(colour: Colour) -> String {
    match colour.0 {
        [.., 255] => colour.to_string(),
        [red, green, blue, alpha] => format!("#{alpha:02x}{red:02x}{green:02x}{blue:02x}"),
    }
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: name_of(tag), ..Self::default() }
    }

    pub fn with(mut self, name: &str, value: impl ToSmolStr) -> Self {
        self.set(name, value);
        self
    }

    pub fn with_some(mut self, name: &str, value: Option<impl ToSmolStr>) -> Self {
        if let Some(value) = value {
            self.set(name, value);
        }
        self
    }

    /// Leaves out the value that a reader would take anyway.
    pub fn with_unless<T: ToSmolStr + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        self.with_some(name, (value != usual).then_some(value))
    }

    /// Sets `name` to 1 if `flag` holds.
    pub fn with_flag(self, name: &str, flag: bool) -> Self {
        self.with_some(name, flag.then_some(1))
    }

    /// Like [`Self::with_unless`], in Tiled's spelling.
    pub fn with_number(self, name: &str, number: f64, usual: f64) -> Self {
        self.with_some(name, (number != usual).then(|| number_text(number)))
    }

    /// Sets its `x` and `y`.
    pub fn at(self, [x, y]: [f64; 2]) -> Self {
        self.with("x", number_text(x)).with("y", number_text(y))
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// `None` if it would hold nothing.
    pub fn wrapping(tag: &str, children: impl IntoIterator<Item = Self>) -> Option<Self> {
        Some(Self::new(tag).holding(children)).filter(|wrapper| !wrapper.children.is_empty())
    }

    /// Whether XML allows a tag or an attribute to be called this.
    pub fn is_name(name: &str) -> bool {
        name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-.:".contains(letter))
    }

    /// It has nothing but its tag.
    pub fn is_bare(&self) -> bool {
        self.attributes.is_empty() && self.children.is_empty() && self.text.is_empty()
    }

    /// 1 if it has no children.
    pub fn depth(&self) -> usize {
        1 + self.children.iter().map(Self::depth).max().unwrap_or(0)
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

    pub fn set(&mut self, name: &str, value: impl ToSmolStr) {
        match self.attributes.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = value.to_smolstr(),
            None => self.attributes.push((name_of(name), value.to_smolstr())),
        }
    }

    pub fn take(&mut self, name: &str) -> Option<SmolStr> {
        let at = self.attributes.iter().position(|(own, _)| own == name)?;
        Some(self.attributes.remove(at).1)
    }

    /// An attribute that `read` does not understand is left where it is.
    pub fn take_as<T>(&mut self, name: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let at = self.attributes.iter().position(|(own, _)| own == name)?;
        read(self.attributes[at].1.trim()).inspect(|_| _ = self.attributes.remove(at))
    }

    pub fn take_parsed<T: FromStr>(&mut self, name: &str) -> Option<T> {
        self.take_as(name, |text| text.parse().ok())
    }

    pub fn take_number(&mut self, name: &str) -> Option<f64> {
        self.take_as(name, |text| text.parse().ok().filter(|number: &f64| number.is_finite()))
    }

    pub fn take_flag(&mut self, name: &str) -> Option<bool> {
        self.take_as(name, |text| Some(!matches!(text, "0" | "false")))
    }

    /// Empty if it is absent.
    pub fn take_text(&mut self, name: &str) -> String {
        self.take(name).unwrap_or_default().into()
    }

    /// `None` if it is absent or empty.
    pub fn take_path(&mut self, name: &str) -> Option<ArtSource> {
        self.take(name).filter(|path| !path.is_empty()).map(|path| ArtSource::from_path(&path))
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// Adds one at the end if there is none.
    pub fn child_mut(&mut self, tag: &str) -> &mut Self {
        let at = self.children.iter().position(|child| child.tag == tag).unwrap_or_else(|| {
            self.children.push(Self::new(tag));
            self.children.len() - 1
        });
        &mut self.children[at]
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn take_children(&mut self, wanted: impl Fn(&Self) -> bool) -> Vec<Self> {
        self.children.extract_if(.., |child| wanted(child)).collect()
    }

    pub fn take_child(&mut self, tag: &str) -> Option<Self> {
        let at = self.children.iter().position(|child| child.tag == tag)?;
        Some(self.children.remove(at))
    }

    /// Takes each child with this tag that `read` understands.
    pub fn take_all<T>(&mut self, tag: &str, mut read: impl FnMut(&Self) -> Option<T>) -> Vec<T> {
        let mut found = Vec::new();
        self.children.retain(|child| {
            let value = (child.tag == tag).then(|| read(child)).flatten();
            value.map(|value| found.push(value)).is_none()
        });
        found
    }

    /// Like [`Self::take_all`], within the children called `wrapper`. One that is left bare goes too.
    pub fn take_wrapped<T>(
        &mut self,
        [wrapper, tag]: [&str; 2],
        mut read: impl FnMut(&Self) -> Option<T>,
    ) -> Vec<T> {
        let mut found = Vec::new();
        self.children.retain_mut(|list| {
            if list.tag == wrapper {
                found.extend(list.take_all(tag, &mut read));
            }
            list.tag != wrapper || !list.is_bare()
        });
        found
    }

    /// Of a property. One of several lines is its text.
    pub fn value(&self) -> &str {
        self.get("value").unwrap_or(&self.text)
    }

    /// Tiled's custom properties.
    pub fn properties(&self) -> impl Iterator<Item = &Self> {
        self.all("properties").flat_map(|list| &list.children)
    }

    /// `kind` is Tiled's name for its type.
    pub fn add_property(&mut self, name: &str, kind: &str, value: impl ToSmolStr) {
        if self.child("properties").is_none() {
            self.children.insert(0, Self::new("properties"));
        }
        let property = Self::new("property").with("name", name).with_unless("type", kind, "string");
        self.child_mut("properties").children.push(property.with("value", value));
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
        let path = self.get(name).filter(|path| !path.is_empty())?;
        // An address in a property is the designer's text.
        (name != "value" || matches!(ArtSource::from_path(path), ArtSource::File(_)))
            .then_some(name)
    }

    /// Changes each path in it.
    pub fn relocate(&mut self, relocate: &mut impl FnMut(&mut ArtSource)) {
        if let Some(name) = self.path_attribute() {
            let mut source = ArtSource::from_path(self.get(name).unwrap_or_default());
            relocate(&mut source);
            self.set(name, source);
        }
        for child in &mut self.children {
            child.relocate(relocate);
        }
    }
}
