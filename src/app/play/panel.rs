//! The player's health or hand, the log, and the controls.

use egui::{ProgressBar, Rect, RichText, ScrollArea, Ui, vec2};

use super::{Playtest, key_list::key_list};
use crate::{
    app::look::{
        theme,
        widgets::{self, Button, fact},
    },
    grid::{Bounds, Cell},
    level::{DEFAULT_POOL, Map},
    params::words::{counted, title},
    playtest::{Input, Mood, TICK, TICKS_PER_TURN, Vitality, World},
    progression::FactKind,
    rules::Attack,
};

const LINES_SHOWN: usize = 200;

impl Playtest {
    pub(super) fn panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            match self.game.hero.life.clone() {
                Vitality::Body(body) => {
                    widgets::section(ui, "Health");
                    let bar = ProgressBar::new(body.hp as f32 / body.most_hp as f32)
                        .text(format!("{} of {}", body.hp, body.most_hp));
                    ui.add(
                        bar.fill(theme::panel().lerp_to_gamma(theme::error(), 0.45))
                            .corner_radius(theme::ROUNDING),
                    );
                    let weapon = body.weapon();
                    ui.add_space(8.0);
                    widgets::section(ui, &title(&weapon.name));
                    fact(
                        ui,
                        "Ready",
                        if body.is_ready() {
                            "now".into()
                        } else {
                            let whole = || counted(body.cooling.round() as u32, "turn");
                            format!("in {}", self.in_seconds(body.cooling).unwrap_or_else(whole))
                        },
                    );
                    fact(ui, "Damage", weapon.damage);
                    let turns = || format!("{:.1} turns", weapon.cooldown);
                    fact(ui, "Fires every", self.in_seconds(weapon.cooldown).unwrap_or_else(turns));
                    fact(ui, "Range", counted(weapon.range, "cell"));
                    fact(ui, "Hits", targets(weapon.targets));
                    match self.game.live {
                        Some(_) => fact(ui, "Enemy pace", format!("×{:.1}", 1.0 / body.speed())),
                        None => fact(ui, "Move speed", format!("×{:.1}", body.speed())),
                    }
                }
                Vitality::Cards(piles) => {
                    widgets::section(ui, &format!("Hand: {}", counted(piles.hand.len(), "card")));
                    widgets::hint(
                        ui,
                        "Each attack spends a card, and each point of damage destroys one.",
                    );
                    for (choice, first) in self.game.hero.options().into_iter().enumerate() {
                        let copies =
                            piles.hand.iter().filter(|&card| *card == piles.hand[first]).count();
                        if card(ui, &piles.hand[first], choice + 1, copies, first == self.card()) {
                            self.choice.clone_from(&piles.hand[first].name);
                        }
                    }
                    ui.add_space(4.0);
                    ui.horizontal(|ui| {
                        let rest = ui.add_enabled(!piles.discards.is_empty(), Button::new("Rest"));
                        if rest
                            .on_hover_text("Takes no turn. The discards come back, less one (R)")
                            .clicked()
                        {
                            self.act(Input::Rest);
                        }
                        ui.weak(format!(
                            "{} discarded · {} lost",
                            piles.discards.len(),
                            piles.lost.len()
                        ));
                    });
                }
            }
            ui.add_space(8.0);
            fact(ui, "Loot", self.game.hero.treasures);
            self.inventory(ui);
        });
    }

    /// Some turns as seconds, if the game runs in real time.
    fn in_seconds(&self, turns: f32) -> Option<String> {
        self.game.live.as_ref().map(|_| format!("{:.1} s", turns * TICKS_PER_TURN as f32 * TICK))
    }

    fn inventory(&self, ui: &mut Ui) {
        let World { rules, inventory, map, player, .. } = &self.game.world;
        let source = |fact| rules.source(fact).map(|id| &map.entities()[id]);
        let is_held = |&fact: &_| matches!(rules.kind(fact), FactKind::Opener | FactKind::Item);
        let held = Vec::from_iter(inventory.facts().filter(is_held).filter_map(source));
        widgets::row(ui, "Keys", "The keys and items held, and the levers worked", |ui| {
            ui.horizontal_wrapped(|ui| {
                held.iter().for_each(|entity| widgets::entity_icon(ui, entity));
                if held.is_empty() {
                    ui.label("none");
                }
            });
        });
        for (pool, spare) in rules.spare_keys(inventory) {
            let Some(pool) = name_in_level(map, *player, pool) else { continue };
            let label =
                if pool == DEFAULT_POOL { "Small keys".into() } else { title(pool) + " keys" };
            fact(ui, &label, spare);
        }
        for channel in rules.facts().filter(|&fact| rules.kind(fact) == FactKind::ChannelOn) {
            let Some(switch) = source(channel) else { continue };
            let Some(name) = name_in_level(map, *player, switch.group_name()) else { continue };
            let state = if inventory.has(channel) { "switched on" } else { "switched off" };
            fact(ui, &title(name), state);
        }
    }

    pub(super) fn log_and_controls(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::section(ui, "Controls");
        egui::Grid::new("controls").min_row_height(18.0).min_col_width(44.0).show(ui, |ui| {
            for (action, keys) in key_list(&self.game) {
                ui.weak(action);
                ui.label(keys);
                ui.end_row();
            }
        });
        ui.add_space(10.0);
        widgets::section(ui, "Log");
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for (turn, mood, line) in
                &self.game.log[self.game.log.len().saturating_sub(LINES_SHOWN)..]
            {
                let ink = match mood {
                    Mood::Plain => theme::weak_text(),
                    Mood::Good => theme::text(),
                    Mood::Bad => theme::error(),
                };
                let time = self.in_seconds(*turn as f32).unwrap_or_else(|| turn.to_string());
                ui.label(RichText::new(format!("{time}  {line}")).color(ink).size(12.0));
            }
        });
    }
}

fn targets(most: u32) -> String {
    if most == 0 {
        "all that it touches".into()
    } else {
        format!("{}, by priority", counted(most, "target"))
    }
}

/// Shows an attack card, and returns whether it is clicked.
fn card(ui: &mut Ui, attack: &Attack, key: usize, copies: usize, is_chosen: bool) -> bool {
    let (size, name) = (vec2(ui.available_width(), 42.0), format!("{} card", title(&attack.name)));
    let response = widgets::choice_card(ui, size, egui::Role::Button, &name, is_chosen);
    let rect = response.rect;
    let (words, picture) = rect.shrink2(vec2(8.0, 4.0)).split_left_right_at_x(rect.right() - 62.0);
    let (name, facts) = words.split_top_bottom_at_fraction(0.55);
    widgets::paint_line(
        ui,
        name,
        &format!("{key}  {} ×{copies}", title(&attack.name)),
        theme::strong(13.0),
        theme::text(),
    );
    let most = attack.cells.iter().map(|hit| hit.damage).max().unwrap_or(1);
    widgets::paint_line(
        ui,
        facts,
        &format!("{most} to {}", targets(attack.targets)),
        theme::small(),
        theme::weak_text(),
    );

    let hits = || {
        attack.cells.iter().map(|hit| {
            (
                Cell::new(hit.ahead, hit.aside),
                theme::warning().gamma_multiply(0.3 + 0.7 * hit.damage as f32 / most as f32),
            )
        })
    };
    let bounds =
        hits().fold(Bounds::of(Cell::default()), |bounds, (cell, _)| bounds.including(cell));
    let size = vec2(bounds.size().0 as f32, bounds.size().1 as f32);
    let side = (picture.size() / size).min_elem().min(8.0);
    for (cell, colour) in hits().chain([(Cell::default(), theme::accent())]) {
        let corner = picture.center()
            + (vec2((cell.x - bounds.min.x) as f32, (cell.y - bounds.min.y) as f32) - size / 2.0)
                * side;
        ui.painter().rect_filled(
            Rect::from_min_size(corner, vec2(side, side)).shrink(0.5),
            1,
            colour,
        );
    }
    response.on_hover_text(format!("Choose this card ({key})")).clicked()
}

/// The name of a pool or a channel for a player on this cell, or `None` if it belongs to another level.
fn name_in_level<'a>(map: &Map, cell: Cell, name: &'a str) -> Option<&'a str> {
    let owned = map.levels().iter().find_map(|(level, bounds)| {
        let own_name = name.strip_prefix(&**level)?.strip_prefix(':')?;
        Some(bounds.contains(cell).then_some(own_name))
    });
    owned.unwrap_or(Some(name))
}
