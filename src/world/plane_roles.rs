//! The roles that a plane can have, in one table that saving, merging, copying and the inspector go through.

use strum::VariantArray;

use super::{AnyKinds, Catalog, Code, FieldValues, List, Rgb, Scale};

/// Names one of a map's planes, each of which has a number for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlaneId {
    /// Terrain codes.
    Terrain,
    /// Amounts of one raw material.
    Material(Code),
    /// 1 where a road or a river runs.
    Route(Code),
    Field(Code),
    /// Levels from 0 to [`super::MAX_HEIGHT`].
    Height,
    /// 1 where a cell slopes to meet its neighbours.
    Ramp,
    /// The code of the owner of each cell.
    Territory,
    /// 1 on the cells of one region.
    Region(Code),
    /// The [`super::Gid`]s of the tile layer with this code.
    Tiles(Code),
}

/// In the order in which files hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum PlaneRole {
    Terrain,
    Material,
    Route,
    Field,
    Height,
    Ramp,
    Territory,
    Region,
    Tiles,
}

/// How many planes of a role a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaneCount {
    One,
    ForEachKind(List),
    ForEachLayer,
}

pub struct RoleDescription {
    /// What a file's key for such a plane starts with.
    pub noun: &'static str,
    /// The name of such a plane, or of the group of those that are each a kind's.
    pub title: &'static str,
    pub count: PlaneCount,
    pub plane: fn(Code) -> PlaneId,
    pub scale: fn(&Catalog, Code) -> Scale<'_>,
    /// The colour that stands for a value.
    pub colour: fn(&Catalog, Code, u32) -> Option<Rgb>,
    /// Where its layer starts among the others, from the bottom.
    pub rank: fn(&Catalog, Code) -> u8,
    /// A stamp's cells that hold 0 let what is under them show.
    pub is_clear_at_zero: bool,
    /// The sum of its values means something.
    pub is_summed: bool,
    /// Files, panels and the game's cell leave it out until it is painted.
    pub is_optional: bool,
}

impl PlaneRole {
    pub const RANK_OF_TILES: u8 = 4;
    pub const RANK_OF_MATERIALS: u8 = 5;

    pub(crate) const fn description(self) -> RoleDescription {
        match self {
            Self::Terrain => RoleDescription {
                noun: "terrain",
                title: "Terrain",
                count: PlaneCount::One,
                plane: |_| PlaneId::Terrain,
                scale: |catalog, _| Scale::Named(catalog.terrains.names()),
                colour: |catalog, _, value| Some(catalog.terrains.by_code(Code(value))?.colour),
                rank: |_, _| 0,
                is_clear_at_zero: true,
                is_summed: false,
                is_optional: false,
            },
            Self::Material => RoleDescription {
                noun: "material",
                title: "Materials",
                count: PlaneCount::ForEachKind(List::Materials),
                plane: PlaneId::Material,
                scale: |_, _| Scale::Amount,
                colour: |catalog, code, _| Some(catalog.materials.by_code(code)?.colour),
                rank: |_, _| Self::RANK_OF_MATERIALS,
                is_clear_at_zero: false,
                is_summed: true,
                is_optional: false,
            },
            Self::Route => RoleDescription {
                noun: "route",
                title: "Routes",
                count: PlaneCount::ForEachKind(List::Routes),
                plane: PlaneId::Route,
                scale: |_, _| Scale::Flag,
                colour: |catalog, code, _| Some(catalog.routes.by_code(code)?.colour),
                // Roads bridge rivers.
                rank: |catalog, code| {
                    if catalog.routes.by_code(code).is_some_and(|route| route.is_a_river()) {
                        1
                    } else {
                        2
                    }
                },
                is_clear_at_zero: false,
                is_summed: true,
                is_optional: false,
            },
            Self::Field => RoleDescription {
                noun: "field",
                title: "Fields",
                count: PlaneCount::ForEachKind(List::Fields),
                plane: PlaneId::Field,
                scale: field_scale,
                colour: field_colour,
                rank: |_, _| 3,
                is_clear_at_zero: false,
                is_summed: false,
                is_optional: false,
            },
            Self::Height => RoleDescription {
                noun: "height",
                title: "Height",
                count: PlaneCount::One,
                plane: |_| PlaneId::Height,
                scale: |_, _| Scale::Height,
                colour: |_, _, _| None,
                rank: |_, _| 0,
                is_clear_at_zero: false,
                is_summed: false,
                is_optional: true,
            },
            Self::Ramp => RoleDescription {
                noun: "ramp",
                title: "Ramp",
                plane: |_| PlaneId::Ramp,
                scale: |_, _| Scale::Flag,
                ..Self::Height.description()
            },
            Self::Territory => RoleDescription {
                noun: "territory",
                title: "Territory",
                plane: |_| PlaneId::Territory,
                scale: |catalog, _| Scale::Named(catalog.owners.names()),
                colour: |catalog, _, value| Some(catalog.owners.by_code(Code(value))?.colour),
                is_optional: true,
                count: PlaneCount::One,
                ..Self::Field.description()
            },
            Self::Region => RoleDescription {
                noun: "region",
                title: "Regions",
                count: PlaneCount::ForEachKind(List::Regions),
                plane: PlaneId::Region,
                scale: |_, _| Scale::Flag,
                colour: |catalog, code, _| catalog.region_colour(code),
                ..Self::Territory.description()
            },
            Self::Tiles => RoleDescription {
                noun: "tiles",
                title: "Tiles",
                count: PlaneCount::ForEachLayer,
                plane: PlaneId::Tiles,
                scale: |_, _| Scale::Amount,
                colour: |_, _, _| None,
                rank: |_, _| Self::RANK_OF_TILES,
                is_clear_at_zero: true,
                is_summed: false,
                is_optional: false,
            },
        }
    }

    /// The planes of this role that every map of a catalog has.
    pub fn planes(self, catalog: &Catalog) -> impl Iterator<Item = PlaneId> {
        let RoleDescription { count, plane, .. } = self.description();
        let codes = (0..).map_while(move |index| match count {
            PlaneCount::One => (index == 0).then_some(Code::NONE),
            PlaneCount::ForEachKind(list) => catalog.list(list).code_at(index),
            PlaneCount::ForEachLayer => None,
        });
        codes.map(plane)
    }
}

impl PlaneId {
    /// With the code of its kind or its layer, if there can be several of that role.
    pub(crate) fn role(self) -> (PlaneRole, Code) {
        match self {
            Self::Terrain => (PlaneRole::Terrain, Code::NONE),
            Self::Material(code) => (PlaneRole::Material, code),
            Self::Route(code) => (PlaneRole::Route, code),
            Self::Field(code) => (PlaneRole::Field, code),
            Self::Height => (PlaneRole::Height, Code::NONE),
            Self::Ramp => (PlaneRole::Ramp, Code::NONE),
            Self::Territory => (PlaneRole::Territory, Code::NONE),
            Self::Region(code) => (PlaneRole::Region, code),
            Self::Tiles(code) => (PlaneRole::Tiles, code),
        }
    }

    pub(crate) fn is_optional(self) -> bool {
        self.description().is_optional
    }

    /// It is drawn as a colour or an outline over the map, which a game draws in its own way if at all.
    pub(crate) fn is_an_overlay(self) -> bool {
        matches!(self, Self::Field(_) | Self::Territory | Self::Region(_))
    }

    /// The heights or the ramps.
    pub(crate) fn is_of_relief(self) -> bool {
        matches!(self, Self::Height | Self::Ramp)
    }

    pub(crate) fn description(self) -> RoleDescription {
        self.role().0.description()
    }
}

fn field_scale(catalog: &Catalog, code: Code) -> Scale<'_> {
    match catalog.fields.by_code(code).map(|field| &field.values) {
        Some(FieldValues::Choice(choices)) => Scale::Named(choices.names()),
        Some(FieldValues::Number) => Scale::Amount,
        Some(FieldValues::Flag) | None => Scale::Flag,
    }
}

fn field_colour(catalog: &Catalog, code: Code, value: u32) -> Option<Rgb> {
    let field = catalog.fields.by_code(code)?;
    field.choices().map_or(Some(field.colour), |choices| Some(choices.by_code(Code(value))?.traits))
}
