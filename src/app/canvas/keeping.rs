//! Shows what is kept of a level, and selects the parts that are to be kept, rerolled or moved.

use egui::{Align2, Area, Frame, Id, Rect, Response, RichText, Ui, vec2};

use super::highlights::{SELECTION, draw_outline};
use crate::{
    Project,
    app::{
        command::{Command, Commands},
        form::name_menu,
        look::{
            ScreenTransform, Symbol,
            cells::{can_highlight, highlight, highlight_region},
            theme,
            widgets::Button,
        },
        state::{Preview, ProjectChecks, Selection, Tool},
    },
    engine::{Outcome, keeping::Part},
    grid::{Bounds, Cell, Layer},
    params::{
        Colour, Names,
        words::{counted, percent},
    },
    render::Surface,
};

const KEPT: Colour = Colour::hex(0x5ee6f2);

#[derive(Default)]
pub struct KeepingTool {
    /// The kept cells, and the revision of the preview that they were found for.
    kept: Option<(u64, Option<Layer<bool>>)>,
    /// The cells on which the drag of a room began, and to which it has come.
    moving: Option<[Cell; 2]>,
    /// The corner at which the drag of an area began.
    corner: Option<Cell>,
}

impl KeepingTool {
    pub fn draw(
        &mut self,
        surface: &mut dyn Surface,
        project: &Project,
        preview: &Preview,
        selection: &Selection,
        view: Bounds,
    ) {
        let Some(level) = preview.outcome() else { return };
        let (map, grid) = (level.last_map(), level.blank.grid);
        self.kept.take_if(|(revision, _)| *revision != preview.revision());
        let (_, kept) = self.kept.get_or_insert_with(|| {
            let cells = project.kept_on(project.floor()).map(|kept| {
                let mut cells = Layer::zeroed(grid);
                kept.tiles()
                    .filter(|it| grid.contains(it.0))
                    .for_each(|(cell, _)| cells[cell] = true);
                cells
            });
            (preview.revision(), cells)
        });
        if let Some(kept) = kept.as_ref().filter(|_| can_highlight(view)) {
            for cell in view.cells().filter(|&cell| kept[cell] && map.is_walkable(cell)) {
                highlight(surface, grid, cell, KEPT.faded(0.13));
            }
            draw_outline(surface, grid, view, KEPT.faded(0.9), |cell| kept.get(cell) == Some(true));
        }
        match &selection.part {
            Some(Part::Regions(ids)) => {
                for &id in ids {
                    highlight_region(
                        surface,
                        grid,
                        level.analysis.rooms(),
                        id,
                        view,
                        SELECTION.faded(0.5),
                    );
                }
            }
            Some(Part::Area(Bounds { min, max })) => {
                let half = crate::grid::Point::new(0.5, 0.5);
                let (min, max) = (grid.centre(*min) - half, grid.centre(*max) + half);
                let corners = [
                    (min.x, min.y),
                    (max.x, min.y),
                    (max.x, max.y),
                    (min.x, max.y),
                    (min.x, min.y),
                ];
                let corners = corners.map(|(x, y)| crate::grid::Point::new(x, y));
                surface.patch(&corners[..4], SELECTION.faded(0.25));
                surface.line(&corners, 2.0 * surface.pixel(), SELECTION.into());
            }
            None => {}
        }
        if let Some(([from, to], room)) =
            self.moving.and_then(|it| Some((it, map.laid_out_at(it[0])?)))
        {
            for cell in map.inside_of(&room.prefab) {
                let moved = grid.offset(cell, grid.axial(to) - grid.axial(from));
                highlight(surface, grid, moved, Colour::hex(0xffffff).faded(0.4));
            }
        }
    }

    /// Follows the pointer while the tool is in hand.
    pub fn follow(
        &mut self,
        response: &Response,
        view: ScreenTransform,
        preview: &Preview,
        selection: &mut Selection,
        commands: &mut Commands,
    ) {
        let Some((level, pointer)) = preview.outcome().zip(response.interact_pointer_pos()) else {
            return;
        };
        let (grid, rooms) = (level.blank.grid, level.analysis.rooms());
        let cell_at = |position| grid.bounds().nearest(grid.cell_at(view.point_from(position)));
        let cell = cell_at(pointer);
        if response.clicked() {
            let mut ids =
                if let Some(Part::Regions(ids)) = selection.part.take() { ids } else { Vec::new() };
            match rooms.region_at(cell) {
                Some(id) if ids.contains(&id) && !response.double_clicked() => {
                    ids.retain(|&it| it != id)
                }
                Some(id) => ids.extend((!ids.contains(&id)).then_some(id)),
                None => ids.clear(),
            }
            selection.part = (!ids.is_empty()).then_some(Part::Regions(ids));
            if response.double_clicked() {
                commands.push(Command::SelectWing);
            }
        } else if response.drag_started_by(egui::PointerButton::Primary) {
            let first = cell_at(
                response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer),
            );
            let is_selected =
                |id| matches!(&selection.part, Some(Part::Regions(ids)) if ids.contains(&id));
            match rooms.region_at(first).is_some_and(is_selected)
                && level.last_map().laid_out_at(first).is_some()
            {
                true => self.moving = Some([first; 2]),
                false => self.corner = Some(first),
            }
        }
        if let Some(corner) = self.corner {
            selection.part = Some(Part::Area(Bounds::of(corner).including(cell)));
        }
        self.moving.iter_mut().for_each(|[_, to]| *to = cell);
        if response.drag_stopped() {
            self.corner = None;
            if let Some([from, to]) = self.moving.take().filter(|[from, to]| from != to) {
                commands.push(Command::MoveRoom(from, to));
            }
        }
    }
}

/// Shows, over the foot of the map, what can be done with the selected part and with what is kept.
pub fn bar(
    ui: &Ui,
    map: Rect,
    (project, checks): (&Project, &ProjectChecks),
    preview: &Preview,
    selection: &Selection,
    tool: Tool,
    commands: &mut Commands,
) {
    let Some(level) = preview.outcome() else { return };
    let (kept, part) = (project.kept_on(project.floor()), selection.part_or_room(preview));
    if kept.is_none() && part.is_none() && tool != Tool::Rooms {
        return;
    }
    let area =
        Area::new(Id::unique("keeping")).pivot(Align2::CENTER_BOTTOM).order(egui::Order::Middle);
    let frame = Frame::new()
        .fill(theme::card())
        .stroke((1.0, theme::hovered()))
        .corner_radius(8)
        .inner_margin(vec2(10.0, 5.0));
    area.fixed_pos(map.center_bottom()).show(ui.ctx(), |ui| {
        frame.show(ui, |ui| {
            ui.horizontal(|ui| match (&part, kept) {
                (Some(part), _) => part_buttons(ui, part, level, (project, checks), commands),
                (None, Some(kept)) => {
                    let map = level.last_map();
                    let floor = kept.tiles().filter(|&(cell, _)| map.is_walkable(cell)).count();
                    let whole =
                        level.analysis.rooms().regions.iter().map(|it| it.size).sum::<u32>();
                    let share = percent((floor as f32 / whole.max(1) as f32).min(1.0));
                    ui.label(
                        RichText::new(format!("{share} is kept")).color(theme::readable(KEPT)),
                    );
                    commands.button(
                        ui,
                        Button::new("Reroll the rest").with(Symbol::Dice),
                        Command::Reroll,
                    );
                    commands.button(ui, Button::new("Release all"), Command::ReleaseAll);
                }
                (None, None) => {
                    _ = ui.weak("Click rooms, double-click for a whole wing, or drag an area.")
                }
            })
        });
    });
}

fn part_buttons(
    ui: &mut Ui,
    part: &Part,
    level: &Outcome,
    (project, checks): (&Project, &ProjectChecks),
    commands: &mut Commands,
) {
    let rooms = level.analysis.rooms();
    ui.label(match part {
        Part::Regions(ids) => counted(ids.len(), "room"),
        Part::Area(bounds) => format!("{}×{}", bounds.size().0, bounds.size().1),
    });
    commands.button(ui, Button::new("Keep").with(Symbol::Pin).primary(), Command::KeepPart);
    commands.button(ui, Button::new("Reroll this").with(Symbol::Dice), Command::RerollPart);
    if commands.is_enabled(&Command::ReleasePart) {
        commands.button(ui, Button::new("Release"), Command::ReleasePart);
    }
    let Part::Regions(ids) = part else { return };
    commands.button(ui, Button::new("Whole wing"), Command::SelectWing);
    let cell = rooms.regions[ids[0]].centre;
    if let Some(room) = level.last_map().laid_out_at(cell).filter(|_| ids.len() == 1) {
        let known = checks.names_before(project, 0);
        let names = known.of(Names::Prefab).iter().map(|name| (name.clone(), name.clone()));
        let button = ui.add(Button::new(&room.prefab.name).with(Symbol::Down).at_most(130.0));
        let button = button
            .accessible_name("Prefab of this room")
            .on_hover_text("Give this room another prefab");
        if let Some(name) =
            name_menu(&button, &room.prefab.name, &Vec::from_iter(names), Some(&known))
        {
            commands.push(Command::RebuildRoom(cell, name));
        }
    }
}
