//! Holds the proof to the playtest's physics, on small random maps.

use rayon::prelude::*;

use super::{slow_search::truth, *};
use crate::{
    level::sketch::drawn,
    progression::{Reach, Safety},
    random::Stream,
};

const SIZE: (usize, usize) = (9, 7);
/// What may lie on the ground. Each is a few glyphs that belong together.
const THINGS: [&str; 14] =
    ["aA", "sL", "sLL", "!1", "!0", "→", "←", "↓", "⇒", "j", "d", "k", "g", "$"];

/// Ground of uneven height with pits, pools, springs and ramps, and some ledges and ladders above it.
fn random_course(seed: u64) -> Map {
    let (stream, (width, height)) = (&mut Stream::new(seed), SIZE);
    let mut rows = vec![vec!['.'; width]; height];
    let mut top = height - 2;
    for x in 0..width {
        let before = top;
        top = (top as i32 + stream.pick(&[-4, -3, -1, -1, 0, 0, 0, 1, 1, 3, 4]).unwrap())
            .clamp(2, height as i32 - 1) as usize;
        rows[top..].iter_mut().for_each(|row| row[x] = '#');
        match stream.below(14) {
            0 => rows[top..].iter_mut().for_each(|row| row[x] = '.'),
            1 => rows[top][x] = '^',
            2 => rows[top][x] = '*',
            3 | 4 => rows[top.min(before)..height - 1].iter_mut().for_each(|row| row[x] = 'w'),
            5 => rows[1 + stream.index(top - 1)..top].iter_mut().for_each(|row| row[x] = 'H'),
            6..=10 if top < before => rows[top][x] = '/',
            6..=10 if top > before => rows[top - 1][x] = '\\',
            _ => {}
        }
    }
    for _ in 0..stream.below(5) {
        let (x, y, glyph) =
            (stream.index(width), stream.index(height), *stream.pick(&['#', '#', '-']).unwrap());
        rows[y][x..].iter_mut().take(1 + stream.index(3)).for_each(|cell| *cell = glyph);
    }
    let is_ground = |rows: &[Vec<char>], (x, y): (usize, usize)| {
        rows[y][x] == '.' && rows[y - 1][x] == '.' && "#-".contains(rows[y + 1][x])
    };
    let cells = (0..width).flat_map(|x| (1..height - 1).map(move |y| (x, y)));
    let mut spots = Vec::from_iter(cells.filter(|&cell| is_ground(&rows, cell)));
    if stream.chance(0.5) {
        spots.reverse();
    }
    if spots.len() < 2 {
        return random_course(stream.bits());
    }
    let ends = [spots.remove(0), spots.remove(spots.len() - 1)];
    stream.shuffle(&mut spots);
    let things = String::from_iter((0..stream.below(3)).map(|_| *stream.pick(&THINGS).unwrap()));
    for ((x, y), glyph) in ends.into_iter().chain(spots).zip("@>".chars().chain(things.chars())) {
        rows[y][x] = glyph;
        // Most doors get a wall above them, or they would merely be jumped over.
        if "AL10→←⇒".contains(glyph) && stream.chance(0.7) {
            rows[..y].iter_mut().filter(|row| row[x] == '.').for_each(|row| row[x] = '#');
        }
    }

    let chances = [
        (Ability::Dash, 0.3),
        (Ability::WallJump, 0.25),
        (Ability::Swim, 0.6),
        (Ability::AirJump, 0.1),
    ];
    let physics = Physics {
        abilities: chances.into_iter().filter(|it| stream.chance(it.1)).map(|it| it.0).collect(),
        short_hops: stream.chance(0.8),
        drop_through: stream.chance(0.3),
        dash: 3.0,
        ..match stream.below(3) {
            0 => Physics::with_jump(1.4, 3.0),
            _ => Physics::default(),
        }
    };
    let bodies = [(0.75, 0.9), (0.75, 0.9), (0.75, 1.8), (0.5, 0.5), (1.4, 1.4)];
    let text = Vec::from_iter(rows.iter().map(String::from_iter)).join(" ");
    side_sketch(physics, *stream.pick(&bodies).unwrap(), &text)
}

/// What is wrong with the verdict on a map, if anything. A coarse search may miss a way that a finer
/// one finds, so a doubt stands only if the finest has it too.
fn mistake(map: &Map, reach: &Reach, is_never_stuck: bool) -> Option<String> {
    let doubt = |ticks| {
        let truth = truth(map, ticks);
        let missed =
            map.grid.cells().find(|cell| reach.has(*cell) && !truth.touched.contains(cell));
        match (missed, truth.stuck.first()) {
            (Some(cell), _) => Some(format!("no play touches {cell}")),
            (_, Some(cell)) if is_never_stuck => Some(format!("a player is stuck on {cell}")),
            _ => None,
        }
    };
    let doubt = doubt(4).and_then(|_| doubt(2)).and_then(|_| doubt(1));
    let bot_fails = || !Bot::score(Arc::default(), map).has_won;
    doubt.or_else(|| bot_fails().then(|| "the bot cannot play the route".into()))
}

#[test]
fn a_wide_body_that_begins_in_a_pool_drowns_before_it_gets_to_the_gills() {
    let map = side_sketch(Physics::default(), (1.4, 0.9), "w@.g.> ######");
    assert!(game_on(&map).status == Status::Dead && !Reach::of(&map).has_exit());
}

/// `SIDE_VIEWS=5000 cargo test --lib green_verdict` tries more.
#[test]
fn a_green_verdict_is_true_of_the_playtests_body_and_the_bot_plays_its_route() {
    let maps: u64 = std::env::var("SIDE_VIEWS").map_or(150, |count| count.parse().unwrap());
    let judged = (0..maps).into_par_iter().filter_map(|seed| {
        let map = random_course(seed);
        let reach = Some(Reach::of(&map)).filter(Reach::has_exit)?;
        let is_never_stuck = Safety::of(&reach).never_stuck() == Some(true);
        let about = |it| {
            format!(
                "map {seed}: {it}\n{}\n{:?}, {:?}",
                drawn(&map).replace(' ', "\n"),
                map.body,
                map.moves
            )
        };
        Some((is_never_stuck, mistake(&map, &reach, is_never_stuck).map(about)))
    });
    let (verdicts, mistakes): (Vec<_>, Vec<_>) = judged.unzip();
    let mistakes = Vec::from_iter(mistakes.into_iter().flatten());
    assert!(
        mistakes.is_empty(),
        "{} of {}:\n{}",
        mistakes.len(),
        verdicts.len(),
        mistakes.join("\n\n")
    );
    let safe = verdicts.iter().filter(|&&is_never_stuck| is_never_stuck).count();
    assert!(
        safe as u64 > maps / 10 && safe < verdicts.len(),
        "{safe} of {} are safe",
        verdicts.len()
    );
}
