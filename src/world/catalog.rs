//! The kinds of things that a world can hold. All of it is data, saved with the world.

use strum::{Display, EnumString, VariantArray};

use super::{
    AnyKinds, Art, ArtRef, Code, Custom, CustomTypes, FileVisitor, Kinds, Movement, NamesFiles,
    PlaneCount, PlaneId, PlaneRole, Rgb, Scale,
};
use crate::storage::Progress;

/// The longest side of a structure's footprint.
pub const MAX_FOOTPRINT: u32 = 8;
/// The most choices that a field has.
pub const MAX_CHOICES: usize = Code::MAX.0 as usize;

/// A kind of ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// How it looks from far away.
    pub colour: Rgb,
    pub art: Art,
    /// Its art is drawn in shades of its colour.
    pub tinted: bool,
    pub passable: bool,
    pub blocks_sight: bool,
    /// Water lies under all land, and a shoreline is drawn where the two meet.
    pub water: bool,
    /// It is built, so its edges are straight and do not blend.
    pub crisp: bool,
    /// Where the generator puts it; `None` for nowhere.
    pub habitat: Option<Habitat>,
}

impl Terrain {
    /// Dry, open ground in shades of one colour.
    pub fn plain(colour: Rgb) -> Self {
        Self {
            colour,
            art: Art::builtin("plains"),
            tinted: true,
            passable: true,
            blocks_sight: false,
            water: false,
            crisp: false,
            habitat: None,
        }
    }

    /// For one of which only the name is known.
    pub fn of_its_own_colour(name: &str) -> Self {
        let [red, green, blue, _] = crc32fast::hash(name.as_bytes()).to_le_bytes();
        Self::plain(Rgb([red, green, blue].map(|share| 80 + share / 2)))
    }
}

/// The height and the climate at which the generator puts a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habitat {
    pub level: Level,
    /// Both from 0 to 100.
    pub warmth: u8,
    pub moisture: u8,
}

/// How high the generator's land is, from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Level {
    Ocean,
    Shallows,
    Shore,
    Lowland,
    Upland,
    Peaks,
}

/// A raw material, of which each cell has an amount.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material {
    pub colour: Rgb,
    pub art: Art,
    /// Its art is drawn in shades of its colour.
    pub tinted: bool,
    /// The amount from which a deposit looks as rich as it can.
    pub rich: u32,
    /// The terrains in which the generator puts it.
    pub found_in: Vec<Code>,
}

/// A road, a river or a railway: a cell has it or not, and cells that have it join up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub colour: Rgb,
    pub style: RouteStyle,
}

/// What a route is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RouteStyle {
    /// It is drawn under the others, which bridge it.
    River,
    /// A dirt road.
    Road,
    /// A track, on ballast of the route's colour.
    Railway,
}

impl Route {
    /// Any other route makes its cells passable, as a bridge or a pass does.
    pub fn is_a_river(&self) -> bool {
        self.style == RouteStyle::River
    }
}

/// A value of the designer's own, which every cell has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellField {
    pub colour: Rgb,
    pub values: FieldValues,
}

/// What a field's cells can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldValues {
    Flag,
    Number,
    /// A cell holds a choice's code, or 0. Each choice has its colour.
    Choice(Kinds<Rgb>),
}

impl CellField {
    /// `None` unless it is a choice.
    pub fn choices(&self) -> Option<&Kinds<Rgb>> {
        match &self.values {
            FieldValues::Choice(choices) => Some(choices),
            _ => None,
        }
    }

    /// `None` unless it is a choice.
    pub fn choices_mut(&mut self) -> Option<&mut Kinds<Rgb>> {
        match &mut self.values {
            FieldValues::Choice(choices) => Some(choices),
            _ => None,
        }
    }

    /// Both are flags, both numbers or both choices.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.values) == std::mem::discriminant(&other.values)
    }
}

/// What all structures of a kind have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StructureKind {
    pub art: Art,
    /// The heading that it is listed under.
    pub category: String,
    /// The side of its square footprint.
    pub footprint: u32,
    /// `None` allows any terrain.
    pub allowed_terrain: Option<Vec<Code>>,
    pub garrison: bool,
    /// Its owner's reach is measured from it.
    pub city: bool,
}

impl StructureKind {
    pub(crate) fn stands_on(&self, terrain: Code) -> bool {
        self.allowed_terrain.as_ref().is_none_or(|allowed| allowed.contains(&terrain))
    }
}

/// What all units of a kind have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnitKind {
    pub art: Art,
    /// One of the catalog's. See [`Catalog::movement_of`].
    pub movement: Option<Code>,
    /// It goes on water, unless its movement says otherwise.
    pub naval: bool,
}

/// What a kind of thing is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Role {
    /// Can be picked up, and can be a lock's key.
    Item,
    Character,
    /// Where walking begins, and what the checks measure from.
    Start,
    /// A named point that can be walked to.
    Landmark,
    /// A trace, such as scent.
    Mark,
    /// Furniture and the like.
    Object,
}

impl Role {
    pub(crate) fn heading(self) -> &'static str {
        ["Items", "Characters", "Player starts", "Landmarks", "Marks", "Objects"][self as usize]
    }
}

/// What all things of a kind have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThingKind {
    pub art: Art,
    pub role: Role,
    pub blocks_movement: bool,
    pub blocks_sight: bool,
    pub gives_cover: bool,
}

/// A player, or a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub colour: Rgb,
}

/// A named part of a map. It may overlap others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Of its outline, unless it has an owner.
    pub colour: Rgb,
    pub owner: Option<Code>,
}

/// One of a catalog's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum List {
    #[default]
    Terrains,
    Materials,
    Routes,
    Fields,
    Structures,
    Units,
    Things,
    Owners,
    Regions,
    Movements,
}

impl List {
    /// The plane that a kind has to itself, if those of this list have one.
    pub fn plane(self, code: Code) -> Option<PlaneId> {
        let mut roles = PlaneRole::VARIANTS.iter().map(|role| role.description());
        roles
            .find(|role| role.count == PlaneCount::ForEachKind(self))
            .map(|role| (role.plane)(code))
    }

    pub(crate) fn capacity(self) -> usize {
        if self.plane(Code::NONE).is_some() { 256 } else { Code::MAX.0 as usize }
    }
}

/// The kinds of terrain, material, structure and so on that a world's maps are made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    /// Where two meet, the later in this list is drawn over the earlier.
    pub terrains: Kinds<Terrain>,
    pub materials: Kinds<Material>,
    pub routes: Kinds<Route>,
    pub fields: Kinds<CellField>,
    pub structures: Kinds<StructureKind>,
    pub units: Kinds<UnitKind>,
    pub things: Kinds<ThingKind>,
    pub owners: Kinds<Owner>,
    pub regions: Kinds<Region>,
    pub movements: Kinds<Movement>,
    /// For each of [`super::Unit::QUALITIES`], whether the game does without it.
    pub unused_qualities: [bool; 4],
    pub types: CustomTypes,
}

impl Catalog {
    /// The class and the properties of an entity's kind, if it has a kind.
    pub fn custom_of(&self, entity: &super::Entity) -> Option<&Custom> {
        self.list(entity.sort().list()?).custom(entity.kind)
    }

    /// Shows `visit` the class and the properties of every kind.
    pub(crate) fn visit_kinds(&mut self, mut visit: impl FnMut(&mut Custom)) {
        for &list in List::VARIANTS {
            let list = self.list_mut(list);
            for code in Vec::from_iter((0..).map_while(|index| list.code_at(index))) {
                if let Some(custom) = list.custom_mut(code) {
                    visit(custom);
                }
            }
        }
    }

    /// One of its lists, whatever its kinds are.
    pub fn list(&self, list: List) -> &dyn AnyKinds {
        match list {
            List::Terrains => &self.terrains,
            List::Materials => &self.materials,
            List::Routes => &self.routes,
            List::Fields => &self.fields,
            List::Structures => &self.structures,
            List::Units => &self.units,
            List::Things => &self.things,
            List::Owners => &self.owners,
            List::Regions => &self.regions,
            List::Movements => &self.movements,
        }
    }

    /// One of its lists, whatever its kinds are.
    pub fn list_mut(&mut self, list: List) -> &mut dyn AnyKinds {
        match list {
            List::Terrains => &mut self.terrains,
            List::Materials => &mut self.materials,
            List::Routes => &mut self.routes,
            List::Fields => &mut self.fields,
            List::Structures => &mut self.structures,
            List::Units => &mut self.units,
            List::Things => &mut self.things,
            List::Owners => &mut self.owners,
            List::Regions => &mut self.regions,
            List::Movements => &mut self.movements,
        }
    }

    /// Takes the names that its kinds have in a later state of the same catalog.
    pub(crate) fn follow_renames(&mut self, later: &Self) {
        self.terrains.follow_renames(&later.terrains);
        self.materials.follow_renames(&later.materials);
        self.routes.follow_renames(&later.routes);
        self.fields.follow_renames(&later.fields);
        self.structures.follow_renames(&later.structures);
        self.units.follow_renames(&later.units);
        self.things.follow_renames(&later.things);
        self.owners.follow_renames(&later.owners);
        self.regions.follow_renames(&later.regions);
        self.movements.follow_renames(&later.movements);
    }

    /// `None` if the list has no such code.
    pub fn name_of(&self, list: List, code: Code) -> Option<&str> {
        self.list(list).names().into_iter().find_map(|(own, name)| (own == code).then_some(name))
    }

    /// The terrain of this name. "none" is no terrain, unless one is called that.
    pub(crate) fn terrain_or_none(&self, name: &str) -> Result<Code, String> {
        match self.terrains.code_of(name, "terrain") {
            Err(_) if name.eq_ignore_ascii_case("none") => Ok(Code::NONE),
            found => found,
        }
    }

    /// The planes that each map has: terrain, materials, routes, fields, heights, ramps, territory and regions.
    pub fn planes(&self) -> impl Iterator<Item = PlaneId> {
        PlaneRole::VARIANTS.iter().flat_map(|role| role.planes(self))
    }

    /// Such as "Terrain" or "Ore".
    pub fn plane_name(&self, plane: PlaneId) -> &str {
        let role = plane.description();
        match role.count {
            PlaneCount::ForEachKind(list) => self.list(list).name_of(plane.role().1),
            PlaneCount::One | PlaneCount::ForEachLayer => role.title,
        }
    }

    /// Does `work`, with the plane's name beside the progress bar.
    pub(crate) fn working_on<T>(&self, plane: PlaneId, work: impl FnOnce() -> T) -> T {
        Progress::announce(self.plane_name(plane));
        work()
    }

    /// What a plane's values mean.
    pub fn scale(&self, plane: PlaneId) -> Scale<'_> {
        (plane.description().scale)(self, plane.role().1)
    }

    /// The colour that stands for a value of a plane.
    pub(crate) fn colour(&self, plane: PlaneId, value: u32) -> Option<Rgb> {
        (plane.description().colour)(self, plane.role().1, value)
    }

    /// `None` for the lists whose kinds have no art.
    pub fn art(&self, list: List, code: Code) -> Option<&Art> {
        Some(match list {
            List::Terrains => &self.terrains.by_code(code)?.art,
            List::Materials => &self.materials.by_code(code)?.art,
            List::Structures => &self.structures.by_code(code)?.art,
            List::Units => &self.units.by_code(code)?.art,
            List::Things => &self.things.by_code(code)?.art,
            List::Routes | List::Fields | List::Owners | List::Regions | List::Movements => {
                return None;
            }
        })
    }

    /// `None` for the lists whose kinds have no art.
    pub fn art_mut(&mut self, list: List, code: Code) -> Option<&mut Art> {
        Some(match list {
            List::Terrains => &mut self.terrains.traits_mut(code)?.art,
            List::Materials => &mut self.materials.traits_mut(code)?.art,
            List::Structures => &mut self.structures.traits_mut(code)?.art,
            List::Units => &mut self.units.traits_mut(code)?.art,
            List::Things => &mut self.things.traits_mut(code)?.art,
            List::Routes | List::Fields | List::Owners | List::Regions | List::Movements => {
                return None;
            }
        })
    }

    pub(crate) fn art_references(&self) -> impl Iterator<Item = &ArtRef> {
        (self.terrains.iter().map(|kind| &kind.art))
            .chain(self.materials.iter().map(|kind| &kind.art))
            .chain(self.structures.iter().map(|kind| &kind.art))
            .chain(self.units.iter().map(|kind| &kind.art))
            .chain(self.things.iter().map(|kind| &kind.art))
            .flat_map(Art::references)
    }

    pub(crate) fn art_references_mut(&mut self) -> impl Iterator<Item = &mut ArtRef> {
        (self.terrains.all_traits_mut().map(|kind| &mut kind.art))
            .chain(self.materials.all_traits_mut().map(|kind| &mut kind.art))
            .chain(self.structures.all_traits_mut().map(|kind| &mut kind.art))
            .chain(self.units.all_traits_mut().map(|kind| &mut kind.art))
            .chain(self.things.all_traits_mut().map(|kind| &mut kind.art))
            .flat_map(Art::references_mut)
    }

    pub(crate) fn things_for(&self, role: Role) -> impl Iterator<Item = (Code, &str)> {
        self.things
            .iter()
            .filter(move |kind| kind.role == role)
            .map(|kind| (kind.code, kind.name.as_str()))
    }

    /// The side of the square that a kind of structure covers.
    pub fn footprint(&self, structure: Code) -> u32 {
        self.structures.by_code(structure).map_or(1, |kind| kind.footprint)
    }

    pub(crate) fn largest_footprint(&self) -> u32 {
        self.structures.iter().map(|kind| kind.footprint).max().unwrap_or(1)
    }

    pub(crate) fn owner_colour(&self, owner: Option<Code>) -> Rgb {
        const UNOWNED: Rgb = Rgb([186, 176, 160]);
        owner.and_then(|owner| self.owners.by_code(owner)).map_or(UNOWNED, |owner| owner.colour)
    }
}

impl NamesFiles for Catalog {
    fn visit_files(&mut self, visit: &mut FileVisitor) {
        for art in self.art_references_mut() {
            art.source.visit_files(visit);
        }
        self.visit_kinds(|custom| custom.properties.visit_files(visit));
        for member in self.types.classes.iter_mut().flat_map(|class| &mut class.members) {
            member.default.visit_files(visit);
        }
    }
}
