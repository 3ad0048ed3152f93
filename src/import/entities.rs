//! Makes entities of a map's objects.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    interpretation::Interpretation,
    limits::Budget,
    locks,
    mechanism::MechanismFields,
    model::{Maker, Object},
    reading::Use,
    stance::Stance,
};
use crate::{
    grid::{Cell, Touch},
    level::{Ability, Entity, EntityId, EntityKind, Footprint, PerEntity, Role},
};

/// The most entities that may be made of tiles, or of the cells of wide doors.
pub const MOST_MADE: usize = 1 << 20;

pub struct Entities {
    /// Their links are indices into this list. Their cells are unchecked, and may even be beyond the
    /// edge.
    pub list: PerEntity<Entity>,
    /// What was unclear about the locks and the portals.
    pub(super) warnings: Vec<String>,
}

impl Interpretation<'_> {
    /// `is_open` says which cells an entity can stand on.
    pub fn entities(&self, is_open: impl Fn(Cell) -> bool) -> Result<Entities, String> {
        let role_of = |object| self.use_of(object).and_then(Use::role);
        let objects = self.map.objects.iter().enumerate();
        let kept = Vec::from_iter(objects.filter_map(|(at, it)| Some((at, it, role_of(it)?))));
        let ids =
            BTreeMap::from_iter(kept.iter().enumerate().map(|(id, it)| (it.0, EntityId::new(id))));
        let entity = |&(_, object, role): &(_, &Object, _)| {
            self.entity(object, role, &ids).map_err(|cause| format!("{}: {cause}", object.title))
        };
        let mut list = kept.iter().map(entity).collect::<Result<PerEntity<_>, _>>()?;
        let openness = |cell| self.map.grid().contains(cell).then(|| is_open(cell));
        for (entity, (_, object, _)) in list.iter_mut().zip(&kept).filter(|_| self.has_roles()) {
            let above = entity.cell.shifted(0, -1);
            let is_on_ground = [entity.cell, above].map(openness) == [Some(false), Some(true)];
            if object.is_on_top_edge && is_on_ground && !entity.is_in_doorway() {
                entity.cell = above;
            }
        }
        self.add_painted(&mut list)?;
        let mut warnings = locks::link(&mut list);
        self.take_levers_off_walls(&mut list, &is_open);
        warnings.extend(self.open_portals(&mut list, &ids, &is_open)?);
        let mut budget = Budget::of_cells("its doors");
        for (id, &(_, object, _)) in (0..).map(EntityId::new).zip(&kept) {
            if list[id].is_in_doorway() || list[id].is_keyless_lock() {
                let cells = object.outline.cells_however_thin(&self.map.projection, &mut budget)?;
                self.widen(&mut list, id, cells.into_iter().filter(|&it| is_open(it)).collect())?;
            }
        }
        Ok(Entities { list, warnings })
    }

    fn entity(
        &self,
        object: &Object,
        role: Role,
        ids: &BTreeMap<usize, EntityId>,
    ) -> Result<Entity, String> {
        // An `Item` that is read as a key is no longer called an item.
        let is_former_kind =
            |name: &String| object.kind.is_some_and(|it| it != role.kind() && it.name() == name);
        let name = object.name.clone().filter(|it| !is_former_kind(it));
        let mut entity = Entity::new(role, object.cell);
        entity.name = name.unwrap_or(entity.name);
        if !role.kind().is_mechanism() {
            entity.role = role.narrowed_by(&entity.name);
        }
        for (name, other) in &object.references {
            let other = ids.get(other).copied();
            match name.as_str() {
                "door" if role.opens_as_one() => entity.door = other,
                "leader" if self.map.maker == Maker::Us => entity.leader = other,
                name if name == "key" || name.starts_with("opened_by") => {
                    entity.opened_by.extend(other)
                }
                _ => entity.links.extend(other),
            }
        }
        if !entity.opened_by.is_empty() && entity.role.kind() == EntityKind::Prop {
            entity.role = Role::Gate;
        }
        entity.properties.clone_from(&object.properties);
        let grants = object.properties.get("grants").filter(|_| role.kind() == EntityKind::Item);
        if let Some(grants @ [_, ..]) =
            grants.and_then(|it| Ability::all_in(&it.to_string())).as_deref()
        {
            entity.grants = grants.into();
            entity.properties.remove("grants");
        }
        entity.restore_mark();
        Stance::apply(object, &mut entity, self.map)?;
        if role.kind().is_mechanism() {
            let fields = match &object.mechanism {
                Some(fields) => fields.clone(),
                None => MechanismFields::take(
                    &mut entity.properties,
                    object.origin.unwrap_or(self.map.projection.origin),
                )?,
            };
            fields.apply(&mut entity, self.map.grid())?;
        }
        Ok(entity)
    }

    /// Adds the entities that are painted as cells.
    fn add_painted(&self, list: &mut PerEntity<Entity>) -> Result<(), String> {
        for (index, layer) in self.map.layers.iter().enumerate() {
            let role_of = |source| Some((source, self.painted_object(index, source)?.1?.role()?));
            let roles = BTreeMap::from_iter(layer.counts.iter().filter_map(|it| role_of(it.0)));
            if roles.is_empty() {
                continue;
            }
            for (cell, source) in layer.drawn() {
                let Some(&role) = roles.get(&source) else { continue };
                let mut entity = Entity::new(role, cell);
                MechanismFields::default().apply(&mut entity, self.map.grid())?;
                push(list, entity)?;
            }
        }
        Ok(())
    }

    /// A lever on a wall is worked from the floor beside it. That is below it if there is a choice, since
    /// a wall that is seen from above shows its lower face.
    fn take_levers_off_walls(&self, list: &mut PerEntity<Entity>, is_open: impl Fn(Cell) -> bool) {
        let grid = self.map.grid();
        let is_lever = |it: &&mut Entity| it.kind() == EntityKind::Prop && !it.links.is_empty();
        for lever in list.iter_mut().filter(is_lever) {
            if grid.contains(lever.cell) && !is_open(lever.cell) {
                let beside = grid.neighbours(lever.cell, Touch::Edges).filter(|&it| is_open(it));
                lever.cell = beside.max_by_key(|cell| cell.y).unwrap_or(lever.cell);
            }
        }
    }

    /// Makes a door stand on each of these cells.
    fn widen(
        &self,
        list: &mut PerEntity<Entity>,
        id: EntityId,
        mut cells: BTreeSet<Cell>,
    ) -> Result<(), String> {
        let (grid, own) = (self.map.grid(), list[id].cell);
        let Some(first) = cells.take(&own).or_else(|| cells.pop_first()) else { return Ok(()) };
        if !grid.contains(own) {
            list[id].cell = first;
        }
        list[id].move_to(grid, first);
        let (head, mut parts) = (list[id].clone(), BTreeSet::from([list[id].door.unwrap_or(id)]));
        for cell in cells {
            let (mut part, next) = (head.clone(), list.next_key());
            part.move_to(grid, cell);
            head.opened_by.iter().for_each(|&opener| list[opener].links.push(next));
            push(list, part)?;
            parts.insert(next);
        }
        Footprint::join(list, parts);
        Ok(())
    }
}

pub(super) fn push(list: &mut PerEntity<Entity>, entity: Entity) -> Result<(), String> {
    if list.len() >= MOST_MADE {
        return Err(format!("it has more than {MOST_MADE} objects"));
    }
    list.push(entity);
    Ok(())
}
