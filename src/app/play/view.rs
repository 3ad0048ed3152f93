//! The level as the player sees it.

use egui::{Align2, Color32, Painter, Sense, Ui, WidgetInfo, emath::GuiRounding, vec2};

use super::{Playtest, character::draw_character};
use crate::{
    app::look::{
        ScreenSurface, ScreenTransform,
        cells::{draw_extent, draw_player, highlight, outline_cell},
        theme,
    },
    grid::{Bounds, Cell, Point, Visibility},
    level::{Entity, EntityKind, Icon, Role, TileId},
    params::{
        Choice, Colour,
        words::{counted, title},
    },
    playtest::{Foe, Loot, Mood, Status, Strike},
    progression::Action,
    render::{Overlay, Overlays, Scene, Surface, draw_icon, draw_sprite, inks},
};

const AIM: Colour = Colour::hex(0xffa94d);
const PLAYER: Colour = Colour::hex(0xffffff);
/// How many cells are searched for the way that is shown under the pointer.
const PREVIEW_SEARCH: usize = 3000;

impl Playtest {
    pub(super) fn map(&mut self, ui: &mut Ui) {
        let (rect, canvas) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        canvas.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Play canvas"));
        let (painter, grid) = (ui.painter_at(rect), self.game.world.map.grid);
        painter.rect_filled(rect, 0, theme::of(inks::BACKING));
        let wheel = ui.input(|input| input.smooth_scroll_delta.y) * f32::from(canvas.hovered());
        self.display.cell_size = (self.display.cell_size * (0.003 * wheel).exp()).clamp(12.0, 72.0);
        let (player, scale) = (
            self.game.world.map.player_centre(self.game.world.player),
            self.display.cell_size.round(),
        );
        let middle = if self.game.live.is_some() {
            let (feet, seconds) = (self.shown_feet(), ui.input(|input| input.stable_dt));
            self.camera.follow(feet, seconds, rect.size() / scale, grid.extent())
        } else {
            let glide = |axis, to| {
                ui.ctx().animate_value_with_time(canvas.id.with((axis, self.game.depth)), to, 0.08)
            };
            vec2(glide("x", player.x), glide("y", player.y))
        };
        let origin = rect.center() - middle * scale;
        let view = ScreenTransform { origin: origin.round_to_pixels(ui.pixels_per_point()), scale };
        let cells = grid.covering(view.point_from(rect.min), view.point_from(rect.max));

        let pointer = canvas.hover_pos().map(|position| view.point_from(position));
        let hovered = pointer.map(|point| grid.cell_at(point)).filter(|&cell| grid.contains(cell));
        // In real time both hands are on the keys, and the pointer only asks what things are.
        let pointer = pointer.filter(|_| self.game.live.is_none());
        let facing = self.game.live.as_ref().map(|it| Point::new(it.character.facing as f32, 0.0));
        if let Some(way) = facing.or(pointer.map(|point| point - player)) {
            self.display.aim = self.side_toward(way);
        }
        let pointed = pointer.and(hovered);
        let attack = self
            .game
            .hero
            .attack(self.card())
            .filter(|_| pointer.is_some() && self.game.status == Status::Playing);
        let strike =
            attack.map(|attack| self.game.strike(&attack, self.display.aim)).unwrap_or_default();

        let mut screen = ScreenSurface::new(&painter, view);
        let mut overlays = Overlays::default();
        overlays.is_diagram = self.display.is_diagram;
        self.draw_ground(&mut screen, overlays.clone(), cells);
        self.draw_options(&mut screen, &strike, pointed);
        self.draw_actors(&mut screen, &overlays, cells);
        drop(screen);
        self.draw_labels(&painter, view, &strike);
        self.draw_messages(ui, &painter, hovered);
        if let Some(cell) = pointed {
            self.read_click(&canvas, cell);
        }
    }

    fn shows(&self, cell: Cell) -> bool {
        !self.display.has_fog || self.game.world.sees(cell)
    }

    fn draw_ground(&self, screen: &mut ScreenSurface, mut overlays: Overlays, cells: Bounds) {
        let world = &self.game.world;
        if Scene::new(&world.map, None, &overlays).with_art(&self.art).tiler.is_none() {
            overlays.toggle(Overlay::Grid);
        }
        let (grid, mut scene) =
            (world.map.grid, Scene::new(&world.map, None, &overlays).with_art(&self.art));
        let things = || cells.cells().filter_map(|cell| world.thing_at(cell));
        let secrets = things().filter(|it| it.1.kind() == EntityKind::SecretDoor);
        scene.wall_up(&Vec::from_iter(secrets.map(|it| it.1.cell)));
        for cell in cells.cells() {
            highlight(screen, grid, cell, scene.background().into());
        }
        scene.draw_ground(screen, cells);
        for (_, thing) in things() {
            let centre = grid.centre(thing.cell);
            match thing.kind() {
                EntityKind::SecretDoor => draw_cracked_wall(screen, &scene, thing.cell),
                EntityKind::SwitchBlock => {
                    let icon =
                        if world.is_open(thing.cell) { Icon::SunkenBlock } else { Icon::Block };
                    scene.draw_entity(screen, &Entity { icon, ..thing.clone() }, centre, 0.95);
                }
                _ => scene.draw_entity(screen, thing, centre, 0.95),
            }
        }
        for cell in cells.grown(1).cells().filter(|_| self.display.has_fog) {
            let opacity = match world.visible.get(&cell) {
                Some(Visibility::Partial) => 0.3,
                // Where the floor is nearly black, it must be lightened to differ from the fog.
                Some(_) => {
                    highlight(screen, grid, cell, PLAYER.faded(0.05));
                    continue;
                }
                None if world.is_known.get(cell) == Some(true) => 0.62,
                None => 1.0,
            };
            highlight(screen, grid, cell, inks::BACKING.faded(opacity));
            if world.visible.contains_key(&cell) && world.map.is_walkable(cell) {
                screen.disc(grid.centre(cell), 0.05, inks::LINK.faded(0.4));
            }
        }
        for &(mood, cell) in self.game.flashes.iter().filter(|&&(_, cell)| self.shows(cell)) {
            highlight(
                screen,
                grid,
                cell,
                if mood == Mood::Bad { inks::ALARM.faded(0.45) } else { PLAYER.faded(0.16) },
            );
        }
    }

    fn draw_options(&self, screen: &mut ScreenSurface, strike: &Strike, hovered: Option<Cell>) {
        let (world, grid) = (&self.game.world, self.game.world.map.grid);
        let opacity = if self.game.hero.options().is_empty() { 0.08 } else { 0.22 };
        for &(cell, _) in &strike.cells {
            highlight(screen, grid, cell, AIM.faded(opacity));
        }
        for &(cell, _) in &strike.targets {
            highlight(screen, grid, cell, AIM.faded(0.8));
        }
        if let Some(cell) = hovered {
            let way = self.route_to(cell, PREVIEW_SEARCH).filter(|_| world.foe_at(cell).is_none());
            for step in way.into_iter().flatten() {
                screen.dashes(
                    [step.from, step.to].map(|cell| world.map.player_centre(cell)),
                    1.5 * screen.pixel(),
                    inks::PATH.faded(0.6),
                );
            }
            outline_cell(screen, grid, cell, 0.5);
        }
    }

    fn draw_actors(&self, screen: &mut ScreenSurface, overlays: &Overlays, cells: Bounds) {
        let world = &self.game.world;
        let (grid, scene) =
            (world.map.grid, Scene::new(&world.map, None, overlays).with_art(&self.art));
        for drop in world.drops.iter().filter(|drop| self.shows(drop.cell)) {
            let icon = if matches!(drop.loot, Loot::Box(_)) { Icon::Chest } else { Icon::Star };
            draw_icon(screen, icon, grid.centre(drop.cell), 0.6, inks::MANDATORY);
        }
        for foe in world.foes.iter().filter(|foe| cells.contains(foe.cell) && self.shows(foe.cell))
        {
            let facing = world.map.entities().get(foe.id).and_then(|it| it.facing);
            let entity = Entity { block: foe.block, facing, ..foe.kind.entity().on(foe.cell) };
            scene.draw_entity(screen, &entity, grid.centre(foe.cell) + foe.offset, 0.92);
            let centre =
                Point::new(entity.centre(grid).x, grid.centre(foe.bounds().max).y) + foe.offset;
            let (left, share) =
                (centre + Point::new(-0.4, 0.46), foe.hp as f32 / foe.kind.hp as f32);
            screen.line(&[left, left + Point::new(0.8, 0.0)], 0.14, inks::BACKING.into());
            screen.line(&[left, left + Point::new(0.8 * share, 0.0)], 0.09, inks::ALARM.into());
        }
        let player = Entity { name: "player".into(), ..Entity::new(Role::Prop, world.player) };
        let sprite = scene.entity_picture(&player).map(|(sheet, picture)| (sheet, picture.sprite));
        if let Some(live) = &self.game.live {
            return draw_character(screen, &self.game, live, self.shown_feet(), sprite);
        }
        let (centre, size) =
            (world.map.player_centre(world.player), draw_extent(screen, &world.map, world.player));
        match sprite {
            Some((sheet, sprite)) => draw_sprite(screen, sheet, sprite, grid, centre, size),
            None => draw_player(screen, centre, size),
        }
    }

    fn draw_labels(&self, painter: &Painter, view: ScreenTransform, strike: &Strike) {
        let (world, grid) = (&self.game.world, self.game.world.map.grid);
        let at = |cell, x, y| view.screen_from(grid.centre(cell) + Point::new(x, y));
        for &(cell, damage) in strike.cells.iter().filter(|(cell, _)| world.foe_at(*cell).is_none())
        {
            painter.text(
                at(cell, 0.0, 0.0),
                Align2::CENTER_CENTER,
                damage,
                theme::small(),
                theme::of(AIM),
            );
        }
        for &(cell, damage) in &strike.targets {
            draw_tag(painter, at(cell, 0.0, -0.72), &format!("−{damage}"), AIM);
        }
        if let (Some(_), Some(Action::Use { target, .. })) =
            (&self.game.live, self.game.uses().next())
            && let Some((_, thing)) = world.thing_at(target)
            && thing.kind() != EntityKind::SecretDoor
        {
            let verb = if thing.is_barrier() { "open" } else { "flip" };
            draw_tag(painter, at(target, 0.0, 1.0), &format!("E to {verb}"), inks::LINK);
        }
        for (index, drop) in
            world.drops.iter().enumerate().filter(|(_, drop)| self.shows(drop.cell))
        {
            let below = world.drops[..index].iter().filter(|other| other.cell == drop.cell).count();
            draw_tag(
                painter,
                at(drop.cell, 0.0, 0.62) + vec2(0.0, 17.0 * below as f32),
                drop.loot.label(),
                inks::MANDATORY,
            );
        }
    }

    fn draw_messages(&self, ui: &Ui, painter: &Painter, hovered: Option<Cell>) {
        let (rect, world) = (painter.clip_rect(), &self.game.world);
        let message = match self.game.status {
            Status::Dead if self.game.live.is_some() => Some(
                "You have died. Enter starts the level again, and Backspace goes back to where you last stood.",
            ),
            Status::Dead => Some("The run is over. Press Enter to begin again at depth 1."),
            _ if self.game.is_over() => {
                Some("You are through the last floor. Press Enter to begin again.")
            }
            _ if self.generator.pending().is_some() => Some("Going down…"),
            _ if self.stuck.is_stuck => Some(
                "You are stuck: the proof finds no way to the exit from here. Enter starts the level again.",
            ),
            _ => self.refusal.as_deref(),
        };
        if let Some(message) = message {
            let place =
                draw_tag(painter, rect.center_top() + vec2(0.0, 24.0), message, inks::MANDATORY);
            let notice = ui.interact(place, ui.scope_id().with("notice"), Sense::hover());
            notice.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, message));
        }
        let describe = |cell: Cell| match (
            world.foe_at(cell).filter(|_| self.shows(cell)),
            world.thing_at(cell).filter(|(_, thing)| thing.kind() != EntityKind::SecretDoor),
            world.hits_left(cell),
        ) {
            (Some(foe), ..) => Some(describe_foe(&world.foes[foe])),
            (_, Some((_, thing)), _) => Some(title(&thing.name)),
            (.., hits) => hits.map(|hits| {
                format!("{}: {} to cut", title(&world.map.tile(cell).name), counted(hits, "hit"))
            }),
        };
        if let Some(text) =
            hovered.filter(|&cell| world.is_known[cell] || !self.display.has_fog).and_then(describe)
        {
            draw_tag(painter, rect.center_bottom() - vec2(0.0, 20.0), &text, inks::LINK);
        }
    }
}

/// Draws a secret door that has not been found: wall, with a crack for a player who looks closely.
fn draw_cracked_wall(screen: &mut ScreenSurface, scene: &Scene, cell: Cell) {
    let map = scene.map;
    if scene.is_diagram(TileId::WALL) {
        highlight(screen, map.grid, cell, map.tiles.palette.wall.into());
    }
    let crack = [(-0.1, -0.3), (0.08, -0.08), (-0.06, 0.1), (0.1, 0.3)];
    let crack = crack.map(|(x, y)| map.grid.centre(cell) + Point::new(x, y));
    screen.line(&crack, 0.04, map.tiles.palette.outline.faded(0.5));
}

fn describe_foe(foe: &Foe) -> String {
    let kind = &foe.kind;
    let traits: String = kind
        .traits
        .iter()
        .map(|foe_trait| format!(" · {}", foe_trait.variant().name.to_lowercase()))
        .collect();
    format!(
        "{}: {} of {} hp · damage {} · speed {} · priority {}{traits}",
        title(&kind.name),
        foe.hp,
        kind.hp,
        kind.damage,
        kind.speed,
        kind.priority
    )
}

/// Draws some words on a dark ground, and returns where they are.
fn draw_tag(painter: &Painter, centre: egui::Pos2, text: &str, ink: Colour) -> egui::Rect {
    let text = painter.layout(
        text.into(),
        theme::body(),
        theme::of(ink),
        painter.clip_rect().width() - 30.0,
    );
    let place = Align2::CENTER_CENTER.anchor_size(centre, text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 4, Color32::from_black_alpha(210));
    painter.galley(place.min, text, theme::of(ink));
    place
}
