//! A tile or a shape that can be crossed only in some directions.

use super::vocabulary::{Words, truth, words_of};
use crate::{level::Heading, params::Properties};

const ONE_WAY: Words = Words("ledge oneway way");

/// A side of a cell is named by the heading that leaves the cell there.
#[derive(Clone, Debug, PartialEq)]
pub struct Ledge {
    pub entries: Vec<Heading>,
    pub exits: Vec<Heading>,
}

impl Ledge {
    /// Reads `enter_from` and `exit_from`, or the `direction` of what is called a ledge or one-way.
    pub fn of(label: &str, properties: &Properties) -> Option<Self> {
        let sides = |name: &str| sides_in(&properties.get(name)?.to_string());
        let all_but = |sides: &[Heading]| Heading::all().filter(|it| !sides.contains(it)).collect();
        let exits = sides("exit_from").filter(|exits| !exits.is_empty());
        let (entries, exits) = match (sides("enter_from"), exits) {
            (Some(entries), None) => (entries, Heading::all().collect()),
            (Some(entries), Some(exits)) if !entries.is_empty() => (entries, exits),
            (_, Some(exits)) => (all_but(&exits), exits),
            (None, None) => {
                let exits = sides("direction").or_else(|| sides("heading"))?;
                let mut flags = properties.iter().filter(|it| truth(it.1) == Some(true));
                if !ONE_WAY.occurs_in(label) && !flags.any(|it| ONE_WAY.occurs_in(it.0)) {
                    return None;
                }
                let is_behind = |side: &Heading| {
                    exits.iter().any(|exit| exit.vector().dot(side.vector()) < 0.0)
                };
                (Heading::all().filter(is_behind).collect(), exits)
            }
        };
        Some(Self { entries, exits })
    }
}

/// The sides that a text lists, unless it has any other word.
fn sides_in(text: &str) -> Option<Vec<Heading>> {
    let side = |word: &String| match word.as_str() {
        "right" | "east" => Some(Heading::Right),
        "down" | "bottom" | "south" => Some(Heading::Down),
        "left" | "west" => Some(Heading::Left),
        "up" | "top" | "north" => Some(Heading::Up),
        _ => None,
    };
    words_of(text).iter().map(side).collect()
}
