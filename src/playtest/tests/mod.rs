//! Each rule of play, on a small map drawn in text.

mod bot;
mod fighting;
mod living;
mod mechanics;
mod side_view;
mod walking;

use super::*;
use crate::{grid::Cell, level::sketch::rows, params::ron_text};

const EAST: usize = 0;
const FIRE: Input = Input::Attack { card: 0, side: EAST };

/// `p`, `k`, `r` and `s` are a pest, a kamikaze, a rammer and a server, and `x` and `y` the first
/// two enemies of `settings`, if it has any. `a` is a key and `A` its lock, `D` a door, `o` a pumpkin
/// and `+` a health box. `1` and `2` are corn with that many hit points, and `H` is a ladder.
fn game(settings: &str, map: &str) -> Game {
    let things = [
        ('p', "pest"),
        ('k', "kamikaze"),
        ('r', "rammer"),
        ('s', "server"),
        ('x', "x"),
        ('y', "y"),
        ('a', "key"),
        ('A', "lock"),
        ('D', "door"),
        ('o', "pumpkin"),
        ('+', "health_box"),
    ];
    let (mut drawn, mut entities) =
        (crate::params::Rows(rows(map).split(' ').map(String::from).collect()), String::new());
    for (x, y, glyph) in Vec::from_iter(drawn.glyphs()) {
        if let Some((_, what)) = things.iter().find(|&&(symbol, _)| symbol == glyph) {
            entities += &format!("(what: {what:?}, at: ({x}, {y})),");
            drawn.set(x, y, '.', '.');
        }
    }
    let text = format!(
        r#"(size: {:?}, {settings}
            tiles: [(name: "green", glyph: '1', properties: {{"hp": 1}}), (name: "blue", glyph: '2', properties: {{"hp": 2}}),
                    (name: "ladder", glyph: 'H', climbable: true), (name: "hut", glyph: 'h', walkable: false, opaque: true),
                    (name: "spikes", glyph: 'v', step_damage: 4), (name: "mud", glyph: 'm', step_turns: 3)],
            props: [(name: "pumpkin", properties: {{"explodes": true}})],
            passes: [(pass: Drawing(rows: {}, entities: [{entities}]))])"#,
        drawn.size(),
        ron_text::write(&drawn.0),
    );
    start(Project::from_ron(&text).unwrap())
}

fn start(project: Project) -> Game {
    let map = generate(&project);
    Game::new(Arc::new(project), &map, map.start().unwrap())
}

fn game_on(map: &Map) -> Game {
    Game::new(Arc::default(), map, map.start().unwrap())
}

impl Game {
    fn play(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        inputs.into_iter().for_each(|input| self.act(input).unwrap());
        self
    }

    /// A step east for each `>`, and a wait for each `.`.
    fn steps(&mut self, steps: &str) -> &mut Self {
        for step in steps.chars() {
            self.play([if step == '>' {
                Input::Move(self.world.player.shifted(1, 0))
            } else {
                Input::Wait
            }]);
        }
        self
    }

    /// The tiles, with the player and the first letter of each enemy.
    fn drawn(&self) -> String {
        let world = &self.world;
        let glyph = |cell: Cell| match world.foe_at(cell) {
            _ if cell == world.player => '@',
            Some(foe) => world.foes[foe].kind.name.chars().next().unwrap(),
            None => world.map.tile(cell).glyph.0,
        };
        let row = |y| String::from_iter((0..world.map.grid.width).map(|x| glyph(Cell::new(x, y))));
        Vec::from_iter((0..world.map.grid.height).map(row)).join(" ")
    }

    fn body(&mut self) -> &mut hero::HitPoints {
        if let Vitality::Body(body) = &mut self.hero.life {
            body
        } else {
            panic!("this is deck mode")
        }
    }

    /// The number of cards in the hand, in the discards and lost.
    fn piles(&self) -> [usize; 3] {
        let Vitality::Cards(piles) = &self.hero.life else { panic!("this is health mode") };
        [&piles.hand, &piles.discards, &piles.lost].map(Vec::len)
    }

    fn said(&self, words: &str) -> bool {
        self.log.iter().any(|(.., line)| line.contains(words))
    }

    fn go_on(&mut self) {
        self.enter(&generate(&self.next_level())).unwrap();
    }
}
