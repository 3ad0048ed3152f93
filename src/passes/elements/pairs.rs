//! Gives each key and its locks a name, a colour and a symbol of their own.

use crate::{level::Entity, params::Colour};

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

/// Gives an entity the name, colour and `key_pair` of pair `number`, such as `red_key` for 0.
pub fn style_as_pair(entity: &mut Entity, number: usize, noun: &str) {
    let (name, colour) = COLOURS[number % COLOURS.len()];
    entity.name = match number / COLOURS.len() {
        0 => format!("{name}_{noun}"),
        round => format!("{name}_{noun}_{}", round + 1),
    };
    (entity.colour, entity.key_pair) = (Colour::hex(colour), Some(number as u32));
}
