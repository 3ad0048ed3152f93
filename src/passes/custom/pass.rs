//! The pass of the stack that runs one of a game's own.

use super::{PassContext, PassInfo, registry};
use crate::{
    params::{Properties, Property, Shown, Step::Field, params, words},
    passes::{AnyPass, Cx, Editor, Pass, Prerequisite, Scope, Shortfall},
};

params! {
    /// Runs a pass that your game has registered.
    pub struct Custom {
        /// The name under which the game registers it.
        [always] name: String = String::new() => shown(Shown::WithProblem),
        /// Its settings. Any that is left out has the game's default.
        settings: Properties = Properties::new() => shown(Shown::WithProblem),
    }
}

impl Custom {
    /// Each registered pass, with its settings at their defaults.
    pub fn registered() -> impl Iterator<Item = AnyPass> {
        let named =
            |info: &PassInfo| Self { name: info.name.clone(), settings: info.settings.clone() };
        registry::all().into_iter().map(move |it| AnyPass::Custom(named(&it.info)))
    }

    pub(in crate::passes) fn title(&self) -> Option<String> {
        (!self.name.is_empty()).then(|| words::title(&self.name))
    }

    pub(in crate::passes) fn about(&self) -> Option<&'static str> {
        Some(&registry::find(&self.name)?.info.about)
    }

    fn why_unregistered(&self) -> String {
        let known = registry::all();
        if known.is_empty() {
            return format!(
                "the pass `{}` is not registered; only a program that has called \
                 `levelloom::register_pass` for it can run it",
                self.name
            );
        }
        words::unknown("registered pass", &self.name, known.iter().map(|it| it.info.name.as_str()))
    }
}

/// Why a value does not suit a setting that has this default, if it does not.
fn why_unsuited(value: &Property, default: &Property) -> Option<&'static str> {
    match (default, value) {
        (Property::Flag(_), Property::Flag(_))
        | (Property::Whole(_), Property::Whole(_))
        | (Property::Real(_), Property::Whole(_) | Property::Real(_))
        | (Property::Text(_), Property::Text(_))
        | (Property::List(_), Property::List(_)) => None,
        (Property::Flag(_), _) => Some("true or false"),
        (Property::Whole(_), _) => Some("a whole number"),
        (Property::Real(_), _) => Some("a number"),
        (Property::Text(_), _) => Some("text in double quotes"),
        (Property::List(_), _) => Some("a list in square brackets"),
    }
}

impl Pass for Custom {
    fn summary(&self) -> String {
        words::joined(self.settings.iter().map(|(name, value)| format!("{name} {value}")), ", ")
    }

    fn check(&self, scope: &mut Scope) {
        // Only running the pass would show whether it gives these, so later passes may count on them.
        for given in [Prerequisite::Floor, Prerequisite::Start, Prerequisite::Exit] {
            scope.gives(given);
        }
        let Some(info) = registry::find(&self.name).map(|it| &it.info) else {
            return scope.report([Field("name")], self.why_unregistered());
        };
        info.fields.iter().for_each(|field| scope.gives_field(field));
        info.tags.iter().for_each(|tag| scope.gives_tag(tag));
        for (name, value) in &self.settings {
            let fault = match info.settings.get(name) {
                Some(default) => why_unsuited(value, default).map(|it| format!("`{name}` is {it}")),
                None => Some(words::unknown("setting", name, info.settings.keys().map(|it| &**it))),
            };
            fault.into_iter().for_each(|fault| scope.report([Field("settings")], fault));
        }
    }

    fn editor(&mut self) -> Option<Editor<'_>> {
        let defaults = &registry::find(&self.name)?.info.settings;
        Some(Editor::Settings { defaults, values: &mut self.settings })
    }

    fn lays_drawn_tiles(&self) -> bool {
        true
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let registered = registry::find(&self.name).expect("names are checked before a pass runs");
        let Cx { map, rng, library } = cx;
        let mut context = PassContext {
            map,
            rng,
            library: *library,
            info: &registered.info,
            settings: &self.settings,
        };
        registered.pass.run(&mut context).map_err(Shortfall)
    }
}
