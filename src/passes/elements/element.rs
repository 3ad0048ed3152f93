use super::placing::place_all;
use crate::{
    level::Tile,
    params::{
        Names, Span, Step, params,
        words::{spaced, title},
    },
    passes::{Cx, Editor, Library, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Places a Map Element that is defined as data: a built-in one, or the project's own.
    pub struct Element {
        /// Which element.
        name: String = String::new() => names(Names::Element),
        /// How many instances.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 8),
    }
}

impl Pass for Element {
    fn summary(&self) -> String {
        format!("{} × {}", self.count, spaced(&self.name))
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start, Prerequisite::Exit]);
        let problems =
            scope.library.definition(&self.name).map(|definition| definition.problems(scope));
        if let Some(problem) = problems.into_iter().flatten().next() {
            scope.report([Step::Field("name")], problem.message);
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let definition = cx
            .library
            .definition(&self.name)
            .ok_or_else(|| Shortfall::new("there is no such element"))?;
        let wanted = cx.count_to_make(self.count);
        place_all(cx, wanted, "instance", |_| definition.clone())
    }

    fn needed_tiles(&self, library: Library) -> Vec<Tile> {
        let contents = library.definition(&self.name).into_iter().flat_map(|it| it.contents());
        let laid = contents.filter(|content| library.resolve(&content.what).is_none());
        laid.filter_map(|content| library.shared_obstacles().find(|tile| tile.name == content.what))
            .cloned()
            .collect()
    }

    fn custom_title(&self) -> Option<String> {
        (!self.name.is_empty()).then(|| title(&self.name))
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        Some(Editor::ElementDefinition(&mut self.name))
    }
}
