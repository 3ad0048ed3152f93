//! The project's variables, which its formulas name and a game may set.

use super::Project;
use crate::{
    Error,
    params::{
        Problem, Properties, Property,
        Step::{Field, Item},
        Variables,
        formula::quoted_text,
        ron_text,
        words::unknown,
    },
};

impl Project {
    /// Sets one of the project's `variables`, as in `set_variable("wealth", "10")`.
    ///
    /// The value is a number, `true` or `false`, or a formula. A variable that holds a text takes any text. With
    /// [a level chosen](Self::set_level), it may also be a variable of that level's stack.
    ///
    /// # Errors
    /// If there is no such variable, or the value cannot be worked out. The project is then unchanged.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let all = Properties::from_iter(
            self.variables.clone().into_iter().chain(self.stack_variables().unwrap_or_default()),
        );
        let (known, old) = (all.keys().map(String::as_str), all.get(name).cloned());
        let old = old.ok_or_else(|| Error::invalid(unknown("variable", name, known)))?;
        let new = match (&old, quoted_text(value)) {
            (Property::Text(formula), None) if quoted_text(formula).is_some() => {
                Property::Text(format!("'{value}'"))
            }
            _ => ron_text::deserialize(value).unwrap_or_else(|_| Property::Text(value.into())),
        };
        let before = self.variables_at(self.depth).1;
        self.home_of_variable(name).insert(name.into(), new);
        let mut problems = self.variables_at(self.depth).1.into_iter();
        problems.find(|problem| !before.contains(problem)).map_or(Ok(()), |problem| {
            self.home_of_variable(name).insert(name.into(), old);
            Err(Error::invalid(problem.message))
        })
    }

    /// The values of the project's variables at a depth, and the problems of those that have none.
    pub(crate) fn variables_at(&self, depth: u32) -> (Variables, Vec<Problem>) {
        let (width, height) = self.size;
        let given =
            [("depth", depth), ("floors", self.floors), ("width", width), ("height", height)];
        let (variables, problems) = Variables::new(given).with(&self.variables);
        let problem = |(index, cause)| Problem {
            names_its_subject: true,
            ..Problem::new([Field("variables"), Item(index)], format!("variable {cause}"))
        };
        let mut problems = Vec::from_iter(problems.into_iter().map(problem));
        let (Some((_, stack)), Some(own)) = (self.chosen_level(), self.stack_variables()) else {
            return (variables, problems);
        };
        let (variables, of_stack) = variables.with(&own);
        let path = [Field("stacks"), Item(stack), Field("variables")];
        problems
            .extend(of_stack.into_iter().map(|it| Problem { path: path.into(), ..problem(it) }));
        (variables, problems)
    }
}
