//! Tiled's `image` elements, to and from ours.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::element::{Element, parse_colour};
use crate::world::{Image, ImageSource};

impl Element {
    /// One that names no picture stays in the element.
    pub fn take_image(&mut self) -> Option<Image> {
        let image = image_of(self.child("image")?.clone())?;
        self.take_child("image");
        Some(image)
    }
}

fn image_of(mut element: Element) -> Option<Image> {
    let source = match element.take_path("source") {
        Some(file) => ImageSource::File(file),
        None => {
            let text = element.take_child("data")?.text;
            let digits = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
            ImageSource::Embedded(BASE64_STANDARD.decode(digits).ok()?.into())
        }
    };
    let size = element.number("width").zip(element.number("height")).map(<[u32; 2]>::from);
    if size.is_some() {
        element.take("width");
        element.take("height");
    }
    let transparent = element.take_as("trans", parse_colour).map(|colour| colour.rgb());
    let size = size.filter(|size| !size.contains(&0));
    Some(Image { source, size, transparent, extra: element.into_extra() })
}

pub fn of_image(image: &Image) -> Element {
    let data = match &image.source {
        ImageSource::File(_) | ImageSource::A2(..) => None,
        ImageSource::Embedded(bytes) => Some(Element {
            text: BASE64_STANDARD.encode(bytes),
            ..Element::new("data").with("encoding", "base64")
        }),
    };
    Element::new("image")
        .with_some("source", image.file())
        .with_some("trans", image.transparent.map(|colour| colour.to_string().split_off(1)))
        .with_some("width", image.size.map(|[width, _]| width))
        .with_some("height", image.size.map(|[_, height]| height))
        .holding(data)
        .with_extra(&image.extra)
}
