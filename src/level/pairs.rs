//! Gives each key and its locks, each pool and each channel a colour and a symbol of their own.

use super::{EntityKind, Map};
use crate::{params::Colour, random::scramble_text};

const COLOURS: [(&str, u32); 8] = [
    ("red", 0xf2655c),
    ("blue", 0x5aa2ff),
    ("yellow", 0xffd84d),
    ("green", 0x7ddf64),
    ("purple", 0xc58bff),
    ("orange", 0xff9a3d),
    ("cyan", 0x4fe0e0),
    ("white", 0xf0f2f7),
];

pub(super) fn colour(number: u32) -> Colour {
    Colour::hex(COLOURS[number as usize % COLOURS.len()].1)
}

/// The unique name of a pair's number: `red`, `blue` and so on, and then `red_2`. A noun goes after
/// the colour, as in `red_key_2`.
pub fn name(number: u32, noun: Option<&str>) -> String {
    let (round, index) = (number as usize / COLOURS.len(), number as usize % COLOURS.len());
    let noun = noun.map(|noun| format!("_{noun}")).unwrap_or_default();
    let round = if round == 0 { String::new() } else { format!("_{}", round + 1) };
    format!("{}{noun}{round}", COLOURS[index].0)
}

/// The number that [`name`] gives this name for, if there is one.
pub fn named(name: &str) -> Option<u32> {
    let (word, round) = name.split_once('_').unwrap_or((name, "1"));
    let index = COLOURS.iter().position(|&(colour, _)| colour == word)?;
    let round = round.parse::<u16>().ok()?;
    Some(index as u32 + COLOURS.len() as u32 * u32::from(round.saturating_sub(1)))
}

/// The number that decides the colour and symbol of a pool, a channel or a named pair. A group that
/// is named after a colour gets that colour.
pub(super) fn number_of(name: &str) -> u32 {
    let hash = || scramble_text(0, name) as u32;
    named(name).unwrap_or_else(hash)
}

pub fn is_unused(map: &Map, pair: u32) -> bool {
    map.entities().iter().all(|entity| entity.pair() != Some(pair))
}

/// The pairs that new keys of a level get, in order.
pub fn unused(map: &Map) -> impl Iterator<Item = u32> {
    (map.of_kind(EntityKind::Key).count() as u32..).filter(|&pair| is_unused(map, pair))
}

#[test]
fn a_channel_that_is_named_after_a_colour_has_its_number() {
    for number in [0, 5, 8, 21] {
        assert_eq!(number_of(&name(number, None)), number);
    }
}
