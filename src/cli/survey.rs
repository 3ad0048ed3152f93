//! `levelloom survey`.

use std::io::Write;

use crate::{
    Error, ErrorKind,
    engine::Numbers,
    engine::batch,
    files::Overwrite,
    survey::{Report, Survey, Tally, summary},
};

use super::{CommandError, args, progress};

pub fn run(request: &args::SurveyArgs, output: &mut dyn Write) -> Result<(), CommandError> {
    let project = request.recipe.project()?;
    let one_depth = request.recipe.depth.map(|depth| Numbers::counting(depth.into(), 1));
    let depths = request.depths.clone().or(one_depth);
    let survey = Survey::of(&project, request.seeds.clone(), depths, request.bot)
        .map_err(|error| Error::invalid(format!("--depths: {error}")))?;
    let begin = |path: &std::path::PathBuf| {
        // Check against the full project, since the survey's copy may have left out the attack
        // file.
        project.refuse_to_overwrite(Some(&request.recipe.project), path)?;
        Report::begin(path, &survey, Overwrite::forced(request.force))
    };
    let mut reports = request.output.iter().map(begin).collect::<Result<Vec<_>, Error>>()?;
    let mut tally = Tally::new(&survey);
    progress::of_batch(
        survey.series.count(),
        survey.series.noun(),
        batch::jobs_for(&project, request.jobs),
        |index| survey.row(index),
        |_, row, _| {
            tally.add(&row);
            Ok(reports.iter_mut().try_for_each(|report| report.add(&row, &tally))?)
        },
    )?;
    reports.into_iter().try_for_each(|report| report.finish(&tally))?;
    // Report failed seeds before an output error, since a closed pipe counts as success.
    let printed = summary(&survey.project.name, &tally, output);
    if tally.runs.failed > 0 {
        let cause = tally
            .groups()
            .first()
            .map(|group| format!(". {}: {}", tally.headline(group), group.example));
        let message = format!(
            "{} of {} seeds failed{}",
            tally.runs.failed,
            tally.runs.count,
            cause.unwrap_or_default()
        );
        return Err(Error::new(ErrorKind::Unmet, message).into());
    }
    if let Some(verdict_faults) = tally.runs.verdict_faults().filter(|_| request.strict) {
        let message = format!("--strict: of {} seeds, {verdict_faults}", tally.runs.count);
        return Err(Error::new(ErrorKind::Unmet, message).into());
    }
    Ok(printed?)
}

#[test]
fn a_report_never_overwrites_the_attack_file() {
    use clap::Parser;
    let folder = tempfile::tempdir().unwrap();
    let [project, attacks] = ["my.ron", "attacks.json"].map(|name| folder.path().join(name));
    std::fs::write(&project, r#"(play: (attack_file: "attacks.json"))"#).unwrap();
    std::fs::write(&attacks, "[]").unwrap();
    let [project, report] = [&project, &attacks].map(|path| path.to_str().unwrap());
    let words = ["levelloom", "survey", project, "--seeds", "0..1", "-o", report];
    let Some(args::CliCommand::Survey(request)) = args::Arguments::parse_from(words).command else {
        panic!("this is a survey")
    };
    let Err(CommandError::Error(refusal)) = run(&request, &mut Vec::new()) else {
        panic!("the report was written")
    };
    assert!(refusal.to_string().ends_with("the project reads it"), "{refusal}");
    assert_eq!(std::fs::read_to_string(&attacks).unwrap(), "[]");
}
