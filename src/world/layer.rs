//! One layer of a map: what it holds, and how that is shown.

use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::{
    Catalog, Code, Colour, Entity, Extra, FileVisitor, Image, NamesFiles, PlaneId, Properties,
    Sort, TileRule,
};

/// Names a layer by what it holds. A map has at most one layer of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LayerId {
    Plane(PlaneId),
    /// Of any sort but objects.
    Entities(Sort),
    Objects(Code),
    Image(Code),
    Group(Code),
    /// The group that the layer of a raw material goes in when it is added.
    Materials,
    Underlay,
}

impl LayerId {
    /// The layer of the terrain.
    pub const TERRAIN: Self = Self::Plane(PlaneId::Terrain);

    /// Those that need no code of their own, in the order in which they start, from the bottom.
    pub(crate) fn standard(catalog: &Catalog) -> impl Iterator<Item = Self> {
        let sorts = Sort::VARIANTS.iter().copied().filter(|&sort| sort != Sort::Objects);
        let planes = catalog.planes().map(Self::Plane);
        planes.chain([Self::Materials]).chain(sorts.map(Self::Entities)).chain([Self::Underlay])
    }

    /// The layer that an entity is in.
    pub fn of(entity: &Entity) -> Self {
        entity.object().map_or(Self::Entities(entity.sort()), |object| Self::Objects(object.layer))
    }

    /// A map can have any number of tile, object and image layers and groups. Each has a code.
    pub fn code(self) -> Option<Code> {
        match self {
            Self::Plane(PlaneId::Tiles(code))
            | Self::Objects(code)
            | Self::Image(code)
            | Self::Group(code) => Some(code),
            _ => None,
        }
    }

    /// Another layer of the same kind. One that has no code stays as it is.
    pub(crate) fn with_code(self, code: Code) -> Self {
        match self {
            Self::Plane(PlaneId::Tiles(_)) => Self::Plane(PlaneId::Tiles(code)),
            Self::Objects(_) => Self::Objects(code),
            Self::Image(_) => Self::Image(code),
            Self::Group(_) => Self::Group(code),
            other => other,
        }
    }

    pub(crate) fn is_group(self) -> bool {
        matches!(self, Self::Group(_) | Self::Materials)
    }

    /// Whether it is a tile layer.
    pub fn is_tiles(self) -> bool {
        matches!(self, Self::Plane(PlaneId::Tiles(_)))
    }

    /// Whether it can be the collision layer.
    pub(crate) fn can_block(self) -> bool {
        matches!(self, Self::Plane(_) | Self::Objects(_))
            && !matches!(self, Self::Plane(PlaneId::Terrain | PlaneId::Height | PlaneId::Ramp))
    }

    /// Whether the designer chooses if what it holds lies flat or stands.
    pub(crate) fn can_be_upright(self) -> bool {
        self.is_tiles() || matches!(self, Self::Objects(_))
    }

    /// What such a layer is called unless it has a name of its own.
    pub fn name(self, catalog: &Catalog) -> &str {
        match self {
            Self::Plane(plane) => catalog.plane_name(plane),
            Self::Entities(sort) => sort.into(),
            Self::Objects(_) => "Objects",
            Self::Image(_) => "Image",
            Self::Group(_) => "Group",
            Self::Materials => "Materials",
            Self::Underlay => "Underlay",
        }
    }
}

/// The switches of a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerState {
    pub hidden: bool,
    pub locked: bool,
    /// From 0 to 1.
    pub opacity: f64,
}

impl Default for LayerState {
    fn default() -> Self {
        Self { hidden: false, locked: false, opacity: 1.0 }
    }
}

impl LayerState {
    /// From 0 to 1; `None` if it is not drawn at all.
    pub(crate) fn shown(self) -> Option<f32> {
        (!self.hidden).then_some(self.opacity as f32)
    }

    /// What cannot be seen is not changed either.
    pub(crate) fn is_editable(self) -> bool {
        !self.hidden && !self.locked
    }
}

/// How a layer's colours mix with those under it, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum BlendMode {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

/// One entry of a map's [`super::Layers`].
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub id: LayerId,
    /// If it is empty, a layer that has no code goes by what it holds.
    pub name: String,
    /// How many groups it is in.
    pub depth: usize,
    /// Its own, whatever its groups are.
    pub state: LayerState,
    /// In the map's pixels.
    pub offset: [f64; 2],
    /// Multiplies its colours.
    pub tint: Colour,
    /// Its tiles or objects are sorted in depth with all else that stands.
    pub upright: bool,
    /// Nobody can walk where it holds anything, even while it is hidden.
    pub is_collision: bool,
    /// Of a tile layer: they fill the cells that have not been painted.
    pub rules: Arc<[TileRule]>,
    /// Of a tile layer: each of its tiles takes the place of the auto-tile under it.
    pub holds_pins: bool,
    pub blend: BlendMode,
    pub class: String,
    pub properties: Properties,
    /// Its id in a Tiled file, or 0. Those count up, so two branches would pick the same.
    pub number: u32,
    /// Of an object layer: the colour of its outlines.
    pub colour: Option<Colour>,
    /// Of an object layer: objects are drawn in their order, and not from the top down.
    pub keeps_order: bool,
    /// Of an image layer.
    pub image: Option<Image>,
    /// Whether that repeats across, and down.
    pub repeats: [bool; 2],
    pub extra: Extra,
}

impl Layer {
    /// Shown and unlocked, with no name of its own.
    pub fn new(id: LayerId) -> Self {
        Self {
            id,
            name: String::new(),
            depth: 0,
            state: LayerState::default(),
            offset: [0.0; 2],
            tint: Colour::WHITE,
            upright: false,
            is_collision: false,
            rules: Arc::default(),
            holds_pins: false,
            blend: BlendMode::default(),
            class: String::new(),
            properties: Properties::new(),
            number: 0,
            colour: None,
            keeps_order: false,
            image: None,
            repeats: [false; 2],
            extra: Extra::default(),
        }
    }

    /// What the designer knows it as.
    pub fn title<'a>(&'a self, catalog: &'a Catalog) -> &'a str {
        if self.name.is_empty() && self.id.code().is_none() {
            self.id.name(catalog)
        } else {
            &self.name
        }
    }

    /// Whether what it holds is sorted in depth. The terrain's trees are too, though its ground is flat.
    pub(crate) fn stands(&self) -> bool {
        match self.id {
            LayerId::Entities(_) | LayerId::Plane(PlaneId::Material(_)) => true,
            id => self.upright && id.can_be_upright(),
        }
    }
}

impl NamesFiles for Layer {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        self.image.visit_files(visit);
        self.properties.visit_files(visit);
        self.extra.visit_files(visit);
    }
}
