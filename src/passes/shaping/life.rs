use super::automaton::{LifeRule, LiveCells};
use crate::{
    params::{
        Preset, Step, params,
        words::{counted, percent},
    },
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

const fn preset(name: &'static str, value: &'static str, hex: bool) -> Preset {
    Preset { name, value, hex }
}

const RULES: &[Preset] = &[
    preset("Conway's Life", "B3/S23", false),
    preset("Caves", "B5678/S45678", false),
    preset("Tight caves", "B678/S345678", false),
    preset("Islands", "B5678/S5678", false),
    preset("Maze", "B3/S12345", false),
    preset("Coral", "B3/S45678", false),
    preset("Hex life", "B2/S34", true),
    preset("Caves", "B456/S3456", true),
    preset("Tight caves", "B56/S3456", true),
    preset("Open caves", "B456/S23456", true),
    preset("Burrows", "B356/S3456", true),
    preset("Maze", "B2/S123", true),
];

params! {
    /// A cellular automaton in which floor is alive: it turns noise or tunnels into caves.
    pub struct Life {
        /// B and the counts of live neighbours at which a wall becomes floor; S and those at which
        /// floor stays.
        rule: String = "B3/S23".into() => presets(RULES),
        /// How many times the rule is applied.
        epochs: u32 = 1 => within(0, 1000).usually(0, 12),
        /// Never turn floor to wall, so that no way is broken.
        keep_alive: bool = false,
        /// Another rule for when the grid is hex, where a cell has six neighbours and not eight.
        hex_rule: Option<String> = None => presets(RULES.split_at(6).1),
    }
}

impl Pass for Life {
    fn summary(&self) -> String {
        format!("{} × {}", self.rule, self.epochs)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
        for (name, rule) in [("rule", Some(&self.rule)), ("hex_rule", self.hex_rule.as_ref())] {
            if let Some(Err(fault)) = rule.map(|rule| rule.parse::<LifeRule>()) {
                scope.report([Step::Field(name)], fault);
            }
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let before = cx.map.clone();
        let text = self.hex_rule.as_ref().filter(|_| before.grid.is_hex()).unwrap_or(&self.rule);
        let mut rule: LifeRule = text.parse().map_err(Shortfall)?;
        if self.keep_alive {
            rule.survives = [true; 9];
        }
        let first = LiveCells::of(&before);
        let mut board = first.clone();
        let fixed = (!before.can_change_all())
            .then(|| LiveCells::new(before.grid, |cell| !before.can_change(cell)));
        for epoch in 1..=self.epochs {
            board = board.next(rule);
            if let Some(cells) = &fixed {
                board.copy_from(&first, cells);
            }
            before.entities().iter().for_each(|entity| board.revive_if(entity.cell, true));
            if epoch == self.epochs || cx.map.is_recording() {
                cx.map.set_cells(board.tiles(&first, &before));
            }
            cx.map.frame(|_| {
                let floor = percent(board.population() as f32 / before.grid.area() as f32);
                format!(
                    "Apply {text}, {epoch} of {}: {floor} is floor",
                    counted(self.epochs, "epoch")
                )
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::trial::check;

    #[test]
    fn a_blinker_turns_and_turns_back() {
        check("Life()", "### ... ###", "#.# #.# #.#");
        check("Life(epochs: 2)", "### ... ###", "### ... ###");
    }

    #[test]
    fn keep_alive_only_adds_floor() {
        check("Life(keep_alive: true)", "### ... ###", "#.# ... #.#");
    }
}
