//! The `import` command.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    path::Path,
};

use clap::{ValueEnum, builder::PossibleValue};

use crate::{
    Error,
    engine::Generator,
    files::{Files, Output, OutputKind, Overwrite, folder_of},
    import::{Imported, View},
    params::FileContents,
    project::{NewImport, Project},
};

use super::{CommandError, tell};

impl ValueEnum for View {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Side, Self::Above]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.word()).help(self.help()))
    }
}

pub fn run(
    map: &Path,
    level: &str,
    view: Option<View>,
    target: Option<&Path>,
    force: bool,
    output: &mut dyn Write,
) -> Result<(), CommandError> {
    let mut new = Project::importing_level(map, level, view)?;
    let has_terminal = io::stdin().is_terminal() && io::stderr().is_terminal();
    if !new.choice.is_clear
        && has_terminal
        && let Some(view) = ask(map, new.choice.view, io::stdin().lock(), io::stderr())?
    {
        new = Project::importing_level(map, level, Some(view))?;
    }
    let NewImport { mut project, summary, choice, world } = new;
    tell("note", &format!("{}: {summary}", map.display()));
    if let Some(world) = world {
        let command = format!("levelloom import {} --world", world.display());
        tell(
            "note",
            &format!("this is one level of a world; `{command}` proves them all together"),
        );
    }
    let (chosen, other) = (choice.view, choice.view.other());
    let advice =
        format!("if it is seen {}, import it with `--view {}`", other.phrase(), other.word());
    if !choice.is_clear {
        tell(
            "warning",
            &format!("the view is unclear, and the map is read {}; {advice}", chosen.phrase()),
        );
    } else if view.is_none() && !choice.reason.is_empty() {
        tell("note", &advice);
    }
    for warning in Generator::plain().run(&project).warnings() {
        tell("warning", &warning.to_string());
    }
    let Some(target) = target else { return Ok(write!(output, "{}", project.text())?) };
    project.refuse_to_overwrite(None, target)?;
    project.rebase_links(Path::new(""), folder_of(target));
    let text = project.text_for(target, "")?;
    Ok(Output::save(target, OutputKind::Project, Overwrite::forced(force), &text)?)
}

/// Asks from where a map is seen until the answer is a view, or the input ends.
fn ask(
    map: &Path,
    likelier: View,
    input: impl BufRead,
    mut prompt: impl Write,
) -> io::Result<Option<View>> {
    let mut answers = input.lines();
    loop {
        write!(
            prompt,
            "Is {} seen from the side or from above? [{}] ",
            map.display(),
            likelier.word()
        )?;
        let Some(answer) = answers.next().transpose()? else { return Ok(None) };
        let answer = answer.trim().to_lowercase();
        let is_meant =
            |view: &View| view.word().starts_with(&answer) || answer.ends_with(view.word());
        if let Some(view) = [likelier, likelier.other()].into_iter().find(is_meant) {
            return Ok(Some(view));
        }
    }
}

pub fn list_cells(map: &Path, level: &str, output: &mut dyn Write) -> Result<(), CommandError> {
    let imported = Imported::read(&Files::Disk, map).map_err(Error::invalid)?;
    let refusal = |cause| Error::invalid(format!("cannot import {}: {cause}", map.display()));
    let reading = imported.choose_cells(level);
    let tiles = Project::default().tile_set();
    let topmost = imported.interpret(&reading, &[], &tiles).map_err(refusal)?;
    for row in topmost.ground().map_err(refusal)?.sources.rows() {
        let names = Vec::from_iter(row.iter().map(|&source| topmost.source(source).name.as_str()));
        writeln!(output, "{}", names.join("\t"))?;
    }
    Ok(())
}

#[test]
fn the_question_is_repeated_until_it_is_answered() {
    for (typed, view, times) in [
        ("s\n", Some(View::Side), 1),
        ("\n", Some(View::Above), 1),
        ("yes\nFrom the side\n", Some(View::Side), 2),
        ("", None, 1),
    ] {
        let mut prompt = Vec::new();
        let answer = ask(Path::new("a.tmx"), View::Above, typed.as_bytes(), &mut prompt).unwrap();
        let question = "Is a.tmx seen from the side or from above? [above] ";
        assert_eq!((answer, String::from_utf8(prompt).unwrap()), (view, question.repeat(times)));
    }
}
