//! The palette under a drawing: tiles, spawn points and entities.

use egui::{ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{
        form::GlyphStyle,
        library::page::EditorContext,
        look::{theme, widgets},
        paint,
    },
    level::RoleName,
    passes::{Placed, PrefabKind},
};

/// In a smaller space, a prefab's palette shows one group at a time.
const LEAST_SIZE_FOR_ALL: egui::Vec2 = vec2(700.0, 190.0);

#[derive(Clone, Copy, Default, PartialEq)]
enum PaletteTab {
    #[default]
    Ground,
    Spawns,
    Entities,
}

const GROUPS: [(PaletteTab, &str, &str); 3] = [
    (PaletteTab::Ground, "Ground", "What a cell always is"),
    (PaletteTab::Spawns, "Spawns", "Door sites, and cells that chance or the flow fills"),
    (PaletteTab::Entities, "Entities", "What the room always has"),
];

#[derive(Default)]
pub struct Materials {
    /// The entity to place. Without one, the palette's chosen glyph is painted.
    pub entity: Option<Placed>,
    /// The pair, pool, channel and heading that new entities get.
    pub settings: Placed,
    shown: PaletteTab,
}

impl Materials {
    /// Shows the palette, and returns whether something was taken from it.
    pub fn ui(&mut self, ui: &mut Ui, page: &EditorContext, kind: PrefabKind) -> bool {
        let is_room = kind.has_entities();
        let is_cramped = is_room && (ui.available_size() - LEAST_SIZE_FOR_ALL).min_elem() < 0.0;
        if is_cramped {
            ui.horizontal(|ui| widgets::segments(ui, &mut self.shown, GROUPS));
        }
        let area = ScrollArea::vertical().id_salt("materials").auto_shrink(false);
        let groups = |ui: &mut Ui| {
            if is_cramped {
                return self.group(ui, self.shown, page, kind);
            }
            let mut is_taken = false;
            for (group, label, help) in GROUPS {
                if is_room || group != PaletteTab::Entities {
                    is_taken |= labelled(ui, label, help, |ui| self.group(ui, group, page, kind));
                }
            }
            is_taken
        };
        area.show(ui, groups).inner
    }

    fn group(
        &mut self,
        ui: &mut Ui,
        group: PaletteTab,
        page: &EditorContext,
        kind: PrefabKind,
    ) -> bool {
        if group == PaletteTab::Entities {
            return self.entities(ui, page, kind);
        }
        let is_wanted = |style: &GlyphStyle| {
            (style.tile.is_some() || style.glyph == ' ') == (group == PaletteTab::Ground)
        };
        let is_taken = page.palette.some_swatches(ui, self.entity.is_none(), is_wanted);
        self.entity.take_if(|_| is_taken);
        is_taken
    }

    fn entities(&mut self, ui: &mut Ui, page: &EditorContext, kind: PrefabKind) -> bool {
        let library = page.project.library();
        // A room gets its start and its exit from the flow, on the spawn points for them.
        let is_end = |name: &String| RoleName::parse(name).is_some_and(|it| it.role.is_end());
        let (mut names, furniture) = paint::things(library);
        let folded = if kind == PrefabKind::Furniture {
            names.splice(0..0, furniture);
            Vec::new()
        } else {
            names.extend(paint::mechanisms().filter(|name| !is_end(name)));
            furniture
        };
        let taken = paint::entity_buttons(
            ui,
            (&names, &folded),
            self.entity.as_ref(),
            &self.settings,
            library,
        );
        let is_taken = taken.is_some();
        self.entity = taken.or(self.entity.take());
        if let Some(placed) = &mut self.entity {
            ui.set_max_width(ui.available_width().min(420.0));
            paint::entity_settings(ui, placed, &mut self.settings, library);
        }
        is_taken
    }
}

/// Shows a group of the palette, with a label at its left.
fn labelled<R>(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(48.0, theme::CONTROL_HEIGHT), Sense::hover());
        widgets::paint_line(ui, rect, label, theme::body(), theme::weak_text());
        response.on_hover_text(help);
        ui.vertical(contents).inner
    });
    row.inner
}
