use crate::{
    level::{Entity, Note, Tone},
    params::{
        Names, Step, params,
        words::{counted, percent, spaced},
    },
    passes::{Cx, Pass, Scope, Shortfall},
};

params! {
    /// Puts the keys and items that earlier passes placed into containers, such as chests. Each stays one entity,
    /// on its own cell.
    pub struct Containers {
        /// The names or the kinds of what goes into one.
        things: Vec<String> = vec!["key".into(), "small_key".into(), "item".into()] => names(Names::Entity),
        /// The prop that they lie in.
        container: String = "chest".into() => names(Names::Container),
        /// How likely each is to get one.
        chance: f32 = 1.0 => share(),
    }
}

impl Pass for Containers {
    fn summary(&self) -> String {
        format!("{} in a {}", percent(self.chance), spaced(&self.container))
    }

    fn check(&self, scope: &mut Scope) {
        if self.container.is_empty() {
            scope.report([Step::Field("container")], "name a prop, such as `chest`");
        }
        for (index, name) in self.things.iter().enumerate() {
            if scope
                .library
                .resolve(name)
                .and_then(|it| it.entity())
                .is_some_and(|it| !it.can_lie_in_a_container())
            {
                scope.report(
                    [Step::Field("things"), Step::Item(index)],
                    format!(
                        "only a key or an item can lie in a container, and `{name}` is neither"
                    ),
                );
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (mut entities, mut cells) = (cx.map.entities().clone(), Vec::new());
        let is_listed = |it: &Entity| it.entry_in(&self.things, |name| name).is_some();
        for entity in &mut entities {
            let is_bare = entity.can_lie_in_a_container()
                && entity.container.is_none()
                && cx.map.can_move(entity);
            if is_bare && is_listed(entity) && cx.rng.chance(self.chance) {
                entity.container = cx.library.container(&self.container);
                cells.push(entity.cell);
            }
        }
        cx.map.set_entities(entities);
        cx.map.milestone(|_| {
            Note::new(format!("Fill {}", counted(cells.len(), &spaced(&self.container))))
                .mark(Tone::Chosen, cells)
        });
        Ok(())
    }

    fn keywords(&self) -> &'static str {
        "chest barrel loot box"
    }
}
