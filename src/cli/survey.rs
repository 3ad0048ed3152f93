//! `levelloom survey`.

use std::io::Write;

use super::{Failure, args, batch};
use crate::{
    Error, ErrorKind,
    survey::{Report, Survey, Tally, summary},
};

pub fn run(request: &args::Survey, output: &mut dyn Write) -> Result<(), Failure> {
    let survey = Survey::of(&request.recipe.project()?, request.bot);
    let begin = |path: &std::path::PathBuf| {
        survey.project.refuse_to_overwrite(Some(&request.recipe.project), path)?;
        Report::begin(path, &survey)
    };
    let mut reports = request.output.iter().map(begin).collect::<Result<Vec<_>, Error>>()?;
    let mut tally = Tally::new(&survey);
    batch::run(
        request.seeds.clone(),
        request.jobs,
        |seed| survey.row(seed),
        |_, row, _| {
            tally.add(&row);
            Ok(reports.iter_mut().try_for_each(|report| report.add(&row, &tally))?)
        },
    )?;
    reports.into_iter().try_for_each(|report| report.finish(&tally))?;
    // The verdict comes first, or a closed pipe would pass for success.
    let printed = summary(&survey.project.name, &tally, output);
    if tally.failed > 0 {
        let cause = tally
            .groups()
            .first()
            .map(|group| format!(". {}: {}", tally.headline(group), group.example));
        let message = format!(
            "{} of {} seeds failed{}",
            tally.failed,
            tally.seeds,
            cause.unwrap_or_default()
        );
        return Err(Error::new(ErrorKind::Unmet, message).into());
    }
    Ok(printed?)
}
