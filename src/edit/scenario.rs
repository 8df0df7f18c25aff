//! Changes that make a map a scenario: territory, owners, ways of moving, and new land or deposits.

use super::adopt::adopt_movement;
use super::{Draft, EditError};
use crate::analysis::{NearestOwners, starts};
use crate::generate::{self, NewWorldError, Recipe};
use crate::grid::{CellSet, Symmetry};
use crate::world::{Catalog, Code, LayerId, List, Map, PlaneId, Refusal, Region, Sort};

impl Draft {
    /// Fails if any of these layers is locked.
    pub(super) fn check_planes(
        &self,
        mut planes: impl Iterator<Item = PlaneId>,
    ) -> Result<(), Refusal> {
        planes
            .find_map(|id| self.rules().refuse_named_layer(LayerId::Plane(id)))
            .map_or(Ok(()), Err)
    }

    fn selected_or_all(&self) -> CellSet {
        if self.selection.is_empty() {
            self.map().all_cells()
        } else {
            CellSet::clone(&self.selection)
        }
    }

    /// Gives land that is nobody's to the owner whose city is nearest, up to `reach` in cost. It keeps to the selection.
    pub fn grow_territory(&mut self, reach: u32) -> Result<(), EditError> {
        self.check_planes([PlaneId::Territory].into_iter())?;
        let nearest = NearestOwners::grown(self.catalog(), self.map(), reach)?;
        if nearest.cells().is_empty() {
            return Err(Refusal::Invalid("Nobody owns a city or a player start yet".into()).into());
        }
        let (cells, before) = (
            nearest.cells().intersection(&self.selected_or_all()),
            self.map().plane(PlaneId::Territory).clone(),
        );
        self.map_mut().plane_mut(PlaneId::Territory).paint_from(
            &cells,
            &before,
            |_, cell, old| Ok(if old == 0 { nearest.owner(cell).0 } else { old }),
        )?;
        self.add_optional_fields();
        Ok(())
    }

    pub fn ensure_owners(&mut self, count: usize) {
        if self.catalog().owners.len() < count {
            self.world.catalog_mut().ensure_owners(count);
        }
    }

    /// Gives each start that is nobody's to an owner that has none, row by row.
    pub fn give_starts_owners(&mut self) -> Result<(), EditError> {
        self.rules().refuse_named_layer(LayerId::Entities(Sort::Things)).map_or(Ok(()), Err)?;
        let mut all = Vec::from_iter(
            starts(self.catalog(), self.map()).map(|own| (own.position.cell, own.id, own.owner)),
        );
        all.sort_by_key(|(cell, ..)| (cell.y, cell.x));
        self.ensure_owners(all.len());
        let free = Vec::from_iter(
            self.catalog().owners.codes().filter(|&code| all.iter().all(|own| own.2 != Some(code))),
        );
        for ((_, id, _), owner) in all.iter().filter(|own| own.2.is_none()).zip(free) {
            self.map_mut().entities.update(*id, |start| start.owner = Some(owner));
        }
        Ok(())
    }

    /// Adds the ways of moving that `model` has. A kind of unit that has none gets its namesake's, or the first that suits it.
    pub fn adopt_movements(&mut self, model: &Catalog) -> Result<(), EditError> {
        let catalog = self.world.catalog_mut();
        for code in model.movements.codes() {
            adopt_movement(model, code, catalog)?;
        }
        let unset = catalog.units.iter().filter(|kind| kind.movement.is_none());
        for unit in Vec::from_iter(unset.cloned()) {
            let medium = catalog.movement_of(unit.code).medium;
            let namesakes = model.units.by_name(&unit.name).and_then(|kind| {
                catalog.movements.by_name(model.movements.name_of(kind.movement?))
            });
            let movement = namesakes
                .into_iter()
                .chain(catalog.movements.iter())
                .find(|own| own.medium == medium)
                .map(|own| own.code);
            if let Some(kind) = catalog.units.traits_mut(unit.code) {
                kind.movement = movement;
            }
        }
        Ok(())
    }

    /// The region that is to `owner`'s choice what `region` is to its own owner, such as "Home (Blue)" for "Home". One
    /// that is nobody's is its own partner. `None` if there is none, unless it `may_add` one.
    pub fn partner_region(
        &mut self,
        region: Code,
        owner: &dyn Fn(&Catalog, Code) -> Code,
        may_add: bool,
    ) -> Result<Option<Code>, Refusal> {
        let catalog = self.world.catalog.clone();
        let Some((kind, own)) =
            catalog.regions.by_code(region).and_then(|kind| Some((kind, kind.owner?)))
        else {
            return Ok(Some(region));
        };
        let (partner, suffix) =
            (owner(&catalog, own), |owner| format!(" ({})", catalog.owners.name_of(owner)));
        let stem = kind.name.strip_suffix(&suffix(own)).unwrap_or(&kind.name);
        let name = format!("{stem}{}", suffix(partner));
        let twin = catalog.regions.iter().find(|other| {
            other.owner == Some(partner) && (other.name == stem || other.name == name)
        });
        if partner == own || twin.is_some() || !may_add {
            return Ok(if partner == own { Some(region) } else { twin.map(|twin| twin.code) });
        }
        let code = super::kinds::add_kind(&mut self.world, List::Regions)?;
        self.change_kind(List::Regions, code, |catalog| {
            // If a region of another owner has the name, this one keeps the name that it was given.
            _ = catalog.list_mut(List::Regions).rename(code, &name);
            catalog
                .list_mut(List::Regions)
                .custom_mut(code)
                .into_iter()
                .for_each(|custom| custom.clone_from(&kind.custom));
            catalog
                .regions
                .traits_mut(code)
                .into_iter()
                .for_each(|new| *new = Region { owner: Some(partner), ..kind.traits });
        });
        Ok(Some(code))
    }

    /// `change` may change the deposits and `others`.
    fn regenerate(
        &mut self,
        others: &[PlaneId],
        change: impl FnOnce(&mut Map, &Catalog) -> Result<(), NewWorldError>,
    ) -> Result<(), EditError> {
        let catalog = self.world.catalog.clone();
        self.check_planes(
            catalog.materials.codes().map(PlaneId::Material).chain(others.iter().copied()),
        )?;
        change(self.map_mut(), &catalog).map_err(|error| match error {
            NewWorldError::Read(error) => error.into(),
            other => Refusal::Invalid(other.to_string()).into(),
        })
    }

    /// On the selection, or else on the whole map.
    pub fn scatter_deposits(
        &mut self,
        recipe: Recipe,
        symmetry: Option<&Symmetry>,
    ) -> Result<(), EditError> {
        let cells = self.selected_or_all();
        self.regenerate(&[], |map, catalog| {
            Ok(generate::scatter_deposits(map, catalog, &cells, recipe, symmetry)?)
        })
    }

    /// On the whole map, the same for each player.
    pub fn lay_fair_deposits(&mut self, recipe: Recipe) -> Result<(), EditError> {
        self.regenerate(&[], |map, catalog| {
            generate::lay_fair_deposits(map, catalog, recipe.richness, recipe.seed)
        })
    }

    /// On the selection, or else on the whole map.
    pub fn reroll_land(
        &mut self,
        recipe: Recipe,
        symmetry: Option<&Symmetry>,
    ) -> Result<(), EditError> {
        let (cells, planes) =
            (self.selected_or_all(), [PlaneId::Terrain, PlaneId::Height, PlaneId::Ramp]);
        let planes = &planes[..if self.map().has_relief() { 3 } else { 1 }];
        self.regenerate(planes, |map, catalog| {
            Ok(generate::reroll_land(map, catalog, &cells, recipe, symmetry)?)
        })
    }
}
