//! What is left of an element once the model has taken all that it knows.

use super::element::Element;
use super::xml;
use crate::format::Cause;
use crate::world::{ArtSource, Extra};

impl Element {
    /// Its text is the element as XML, with the index of each file in place of its path.
    pub fn into_extra(mut self) -> Extra {
        if self.is_bare() {
            return Extra::default();
        }
        let mut files = Vec::new();
        self.relocate(&mut |file| {
            let index = ArtSource::File(files.len().to_string().into());
            files.push(std::mem::replace(file, index));
        });
        Extra::new(xml::Style::COMPACT.text_of(&self), files)
    }

    /// Adds what was left, without changing any attribute that it has by now.
    pub fn with_extra(mut self, extra: &Extra) -> Self {
        let Some(mut left) = (!extra.is_empty()).then(|| xml::parse(extra.text()).ok()).flatten()
        else {
            return self;
        };
        left.relocate(&mut |file| {
            let index = file.to_string().parse::<usize>().ok();
            if let Some(found) = index.and_then(|index| extra.files().get(index)) {
                file.clone_from(found);
            }
        });
        for (name, value) in left.attributes {
            if self.get(&name).is_none() {
                self.attributes.push((name, value));
            }
        }
        for child in left.children {
            let is_a_list = matches!(&*child.tag, "properties" | "wangsets" | "animation");
            if is_a_list && self.child(&child.tag).is_some() {
                self.child_mut(&child.tag).children.extend(child.children);
            } else {
                self.children.push(child);
            }
        }
        self.text += &left.text;
        self
    }
}

/// Fails if an export could not use it, as after a slip in a text editor.
pub fn check_extra(extra: &Extra) -> Result<(), Cause> {
    if extra.is_empty() { Ok(()) } else { xml::parse(extra.text()).map(drop) }
}
