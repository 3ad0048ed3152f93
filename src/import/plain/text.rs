//! A text with a glyph for each cell.

use std::collections::{BTreeMap, BTreeSet};

use super::{layer, lines};
use crate::{
    import::{
        NamedLevel,
        model::{Maker, Source, SourceMap},
    },
    level::EntityKind,
};

/// The name of the level that is the whole of a text in which some lines look like titles.
const WHOLE: &str = "every line";

/// The whole text is the first level. If it has titles or comments, each map between them is one too.
pub fn from_text(text: &str) -> Result<Vec<NamedLevel>, String> {
    let lines = lines(text);
    let (mut whole, is_prose) = (map_of(&lines)?, prose(&lines));
    let is_row = |&line: &usize| !is_prose[line] && !lines[line].trim().is_empty();
    let rows = Vec::from_iter((0..lines.len()).filter(is_row));
    let Some(first) = is_prose.iter().position(|&it| it) else {
        return Ok(vec![(String::new(), Ok(whole))]);
    };
    whole.warnings.push(format!(
        "line {} looks like a title or a comment, and is read as cells; set `reading.level` to `map 1`",
        first + 1
    ));
    let level = |(number, rows): (usize, &[usize])| {
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        let map = map_of(&lines[first..=last]);
        (
            format!("map {number}"),
            map.map(|it| SourceMap { lines: Some((first + 1, last + 1)), ..it }),
        )
    };
    let maps = (1..).zip(rows.chunk_by(|a, b| a + 1 == *b)).map(level);
    Ok([(WHOLE.into(), Ok(whole))].into_iter().chain(maps).collect())
}

/// Strips a text of its titles, its comments and the maps that are not wanted, for a bundle. If that would
/// change the name or the cells of a wanted map, the text stays whole.
pub fn with_only(text: &str, wanted: &BTreeSet<usize>) -> String {
    let wanted_maps = |text: &str| -> Option<BTreeMap<usize, String>> {
        let (levels, lines) = (from_text(text).ok()?, lines(text));
        let rows = |&index: &usize| {
            let (first, last) = levels.get(index)?.1.as_ref().ok()?.lines?;
            Some((index, lines[first - 1..last].join("\n")))
        };
        wanted.iter().map(rows).collect()
    };
    let shortened = || {
        let maps = wanted_maps(text)?;
        let titled = |index| format!("; map\n{}\n", maps.get(&index).map_or("#", String::as_str));
        let short = String::from_iter((1..=*wanted.last()?).map(titled));
        (wanted_maps(&short)? == maps).then_some(short)
    };
    shortened().unwrap_or_else(|| text.into())
}

fn map_of(lines: &[&str]) -> Result<SourceMap, String> {
    let glyphs = layer(lines.iter().map(|line| line.chars().map(|it| (it != ' ').then_some(it))))?;
    let source = |glyph: char| {
        let entity =
            [EntityKind::Start, EntityKind::Exit].into_iter().find(|it| it.glyph() == glyph);
        Source { entity, ..Source::named(glyph) }
    };
    let mut map = SourceMap::from_keys(Maker::Plain, &glyphs, source)?;
    // An entity stands on whatever a dot becomes, even in a text that has none.
    if map.sources.iter().any(|it| it.entity.is_some())
        && map.sources.iter().all(|it| it.name != ".")
    {
        map.sources.push(Source::named('.'));
    }
    let rows = || lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty());
    let commas = BTreeSet::from_iter(rows().map(|row| row.matches(',').count()));
    let is_spaced = |row: &str| row.len() > 2 && row.chars().skip(1).step_by(2).all(|it| it == ' ');
    let is_table = commas.len() == 1 && commas.first() > Some(&1)
        || rows().all(is_spaced)
        || rows().any(|row| row.contains('\t'));
    map.warnings.extend(is_table.then(|| {
        "it looks like a table, but each comma, tab or space in a text is a cell; save it as a .csv".into()
    }));
    Ok(map)
}

/// For each line, whether it is a title or a comment. Such a line holds a word, and most of its glyphs
/// occur in no line that lacks a word.
fn prose(lines: &[&str]) -> Vec<bool> {
    let has_word = |line: &str| {
        let mut words = line.split(|letter: char| !letter.is_alphabetic());
        line.starts_with("; ")
            || words.any(|word| BTreeSet::from_iter(word.chars().take(16)).len() >= 3)
    };
    let rows = lines.iter().filter(|line| !has_word(line));
    let mut alphabet = BTreeSet::new();
    alphabet.extend(rows.flat_map(|line| line.chars()).filter(|it| !it.is_whitespace()));
    let is_prose = |line: &&str| {
        let glyphs = || line.chars().filter(|it| !it.is_whitespace());
        let is_foreign = |glyph: &char| !alphabet.contains(glyph);
        let begins_oddly =
            line.starts_with("# ") || glyphs().next().is_some_and(|it| is_foreign(&it));
        !alphabet.is_empty()
            && has_word(line)
            && begins_oddly
            && 2 * glyphs().filter(is_foreign).count() > glyphs().count()
    };
    lines.iter().map(is_prose).collect()
}
