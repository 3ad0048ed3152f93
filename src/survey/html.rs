//! A survey as one page that needs no other file and runs no script.

use std::io::{self, Write};

use base64::Engine;

use super::{
    Axis, HEAT_MAPS, LevelRow, Survey, Table, Tally, table::DEPTHS_ON_A_PAGE, totals::Distribution,
};
use crate::{
    art::Picture,
    engine::Series,
    escape::xml,
    params::{
        Span,
        words::{capitalised, counted, title},
    },
    render::inks,
};

/// How many accepted levels get a thumbnail, and how many that failed.
const THUMBNAILS: [usize; 2] = [48, 12];
/// The measures of the density plot, and how many levels it shows.
const PLOTTED: [&str; 2] = ["rooms", "path_length"];
const MOST_POINTS: usize = 20_000;

pub struct HtmlReport {
    name: String,
    plotted: [usize; 2],
    thumbnails: [Vec<String>; 2],
    points: Vec<[f32; 2]>,
}

fn image(picture: &Picture, alt: &str) -> io::Result<String> {
    let mut bytes = Vec::new();
    picture.encode(&mut bytes)?;
    Ok(format!(
        r#"<img alt="{alt}" src="data:image/png;base64,{}">"#,
        base64::prelude::BASE64_STANDARD.encode(bytes)
    ))
}

impl HtmlReport {
    pub fn new(survey: &Survey) -> Self {
        let index_of = |name| {
            survey.measures().iter().position(|measure| measure.name == name).unwrap_or_default()
        };
        Self {
            name: xml(&survey.project.name),
            plotted: PLOTTED.map(index_of),
            thumbnails: Default::default(),
            points: Vec::new(),
        }
    }

    pub fn add(&mut self, row: &LevelRow, tally: &Tally) -> io::Result<()> {
        let (list, [rooms, moves]) =
            (usize::from(!row.sample.is_ok), self.plotted.map(|index| row.sample.values[index]));
        if row.sample.is_ok && self.points.len() < MOST_POINTS {
            self.points.push([rooms, moves]);
        }
        if self.thumbnails[list].len() < THUMBNAILS[list] {
            let label = capitalised(&tally.series.label(row.sample.index));
            let image = image(&row.miniature.picture(), &label)?;
            let facts =
                format!("{}, {}", counted(rooms as u32, "room"), counted(moves as u32, "move"));
            self.thumbnails[list]
                .push(format!("<figure>{label}{image}<small>{facts}</small></figure>"));
        }
        Ok(())
    }

    pub fn write(&self, tally: &Tally, output: &mut dyn Write) -> io::Result<()> {
        let (name, style) = (&self.name, include_str!("report.css"));
        writeln!(output, "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">")?;
        writeln!(
            output,
            "<meta name=\"viewport\" content=\"width=device-width\"><title>{name}: a survey</title>"
        )?;
        writeln!(output, "<style>\n{style}</style>\n<h1>{name}</h1>")?;
        let overview = tally.overview();
        let class = if tally.runs.sound() < tally.runs.count { "failed" } else { "note" };
        writeln!(
            output,
            "<p class=\"{class}\">{overview}. The tables and plots leave out those that failed the requirements.</p>"
        )?;
        for group in tally.groups() {
            let is_serious = group.example.fails.is_some() || group.example.is_verdict;
            let class = if is_serious { "failed" } else { "warning" };
            let seeds = group.first_seeds(usize::MAX);
            let (headline, cause) = (xml(&tally.headline(group)), xml(&group.example.to_string()));
            writeln!(
                output,
                "<details><summary><b class=\"{class}\">{headline}</b>: {cause}</summary>Seeds {seeds}</details>"
            )?;
        }

        let mut heat_maps = Vec::new();
        for (index, (name, _)) in HEAT_MAPS.iter().enumerate() {
            let Some((picture, most)) = tally.heat_map(index) else { continue };
            let image = image(&picture, name)?;
            heat_maps.push(format!(
                "<figure>{name}{image}<small>Brightest: {:.1}% of levels</small></figure>",
                100.0 * most
            ));
        }
        let histograms = tally.levels.spreads.iter().chain([&tally.levels.attempts]);
        let histograms = Vec::from_iter(histograms.filter_map(|it| histogram(it, &tally.series)));
        for (heading, class, cards) in [
            ("Totals", "tables", &Vec::from_iter(tally.tables(DEPTHS_ON_A_PAGE).iter().map(table))),
            ("Metrics of a level", "cards", &histograms),
            ("Path length against rooms", "density", &Vec::from_iter(self.density(tally))),
            ("Where things fall", "cards maps", &heat_maps),
            ("The first levels that failed, as first tried", "cards sheet", &self.thumbnails[1]),
            ("The first levels", "cards sheet", &self.thumbnails[0]),
        ] {
            if !cards.is_empty() {
                writeln!(
                    output,
                    "<h2>{heading}</h2>\n<div class=\"{class}\">\n{}\n</div>",
                    cards.join("\n")
                )?;
            }
        }
        writeln!(output, "</html>")
    }

    fn density(&self, tally: &Tally) -> Option<String> {
        let axis = |index: usize| {
            Some(Axis::new(
                tally.levels.spreads[index].range()?,
                tally.levels.spreads[index].measure.unit,
                30,
            ))
        };
        let (across, up) = (axis(self.plotted[0])?, axis(self.plotted[1])?);
        let mut counts = vec![0_u32; across.bins * up.bins];
        self.points.iter().for_each(|&[x, y]| counts[up.bin(y) * across.bins + across.bin(x)] += 1);
        let (most, width, height) =
            (*counts.iter().max()? as f32, 360.0 / across.bins as f32, 220.0 / up.bins as f32);
        let square = |(index, &count): (usize, &u32)| {
            let (x, y) = (
                40.0 + (index % across.bins) as f32 * width,
                220.0 - (index / across.bins + 1) as f32 * height,
            );
            let colour = inks::heat((count as f32 / most).sqrt());
            format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"><title>{count}</title></rect>"#
            )
        };
        let squares: String = counts.iter().enumerate().map(square).collect();
        let (Span(left, right), Span(low, high)) = (across.whole(), up.whole());
        Some(format!(
            r#"<figure><svg viewBox="-8 0 408 238" shape-rendering="crispEdges">{squares}<text x="40" y="235">{left}</text><text x="220" y="235" text-anchor="middle">rooms</text><g text-anchor="end"><text x="400" y="235">{right}</text><text x="35" y="220">{low}</text><text x="35" y="114">moves</text><text x="35" y="10">{high}</text></g></svg><small>Brighter is more levels, of the first {}.</small></figure>"#,
            self.points.len()
        ))
    }
}

fn table(Table { title, headings, rows }: &Table) -> String {
    let headings = String::from_iter(headings.iter().map(|it| format!("<th>{it}")));
    let rows = String::from_iter(rows.iter().map(|(name, cells)| {
        let cells = String::from_iter(cells.iter().map(|it| format!("<td>{it}")));
        format!("\n<tr><td>{}{cells}", xml(name))
    }));
    format!("<figure><table><tr><th>{}{headings}{rows}</table></figure>", capitalised(title))
}

fn histogram(distribution: &Distribution, series: &Series) -> Option<String> {
    let (measure, [(least, lowest), (most, highest)]) = (distribution.measure, distribution.ends?);
    let axis = Axis::new(Span(least, most), measure.unit, 30);
    let (shares, width) = (distribution.shares(&axis), 260.0 / axis.bins as f32);
    let tallest = shares.iter().copied().fold(0.0, f32::max);
    let bar = |(bin, share): (usize, &f32)| {
        // A rare value still gets a bar that can be seen.
        let height = if *share > 0.0 { (70.0 * share / tallest).max(1.5) } else { 0.0 };
        let (thick, values) = ((width - 1.0).min(40.0), axis.range(Span(bin, bin)));
        let (x, y) = ((bin as f32 + 0.5) * width - thick / 2.0, 70.0 - height);
        format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{thick:.1}" height="{height:.1}"><title>{values}: {:.2}%</title></rect>"#,
            100.0 * share
        )
    };
    let (bars, Span(left, right)) =
        (String::from_iter(shares.iter().enumerate().map(bar)), axis.whole());
    let facts = match [least, distribution.median(), most].map(|value| measure.show(value)) {
        [only, ..] if least == most => format!("Always {only}."),
        [least, median, most] => format!(
            "From {least} ({}) to {most} ({}); the median is {median}.",
            series.label(lowest),
            series.label(highest)
        ),
    };
    Some(format!(
        r#"<figure><b>{}</b><small>{}</small><svg viewBox="0 0 260 86">{bars}<text y="84">{left}</text><text x="260" y="84" text-anchor="end">{right}</text></svg><small>{facts}</small></figure>"#,
        title(measure.name),
        xml(measure.help)
    ))
}
