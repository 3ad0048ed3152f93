use crate::{
    analysis::PlayOrder,
    grid::Layer,
    level::{Note, Tone},
    params::{Names, params},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
    progression::{Reach, Route},
};

params! {
    /// Makes a field of each cell's place in the order of play, from 0 at the start to 1 at the exit. It follows
    /// the solver's route, with its keys and its backtracking.
    pub struct OrderOfPlay {
        /// The field to write.
        into: String = "order".into() => names(Names::NewField),
    }
}

impl Pass for OrderOfPlay {
    fn summary(&self) -> String {
        format!("→ {}", self.into)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start, Prerequisite::Exit]);
    }

    fn field(&self) -> Option<&str> {
        Some(&self.into)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let route = Route::of(&Reach::of(&cx.map));
        let order = route.as_ref().map(|route| PlayOrder::of(&cx.map, route));
        let place = |cell| order.as_ref().and_then(|order| order.place(cell)).unwrap_or(0.0);
        cx.map.set_field(&self.into, Layer::from_fn(cx.map.grid, place));
        let route =
            route.ok_or_else(|| Shortfall::new("no route leads to the exit, so the field is 0"))?;
        cx.map.milestone(|_| {
            Note::new("Follow the route from the start to the exit")
                .join(Tone::Chosen, route.moves().map(|step| [step.from, step.to]))
        });
        Ok(())
    }

    fn keywords(&self) -> &'static str {
        "pacing progress difficulty curve"
    }
}
