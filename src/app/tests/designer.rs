//! A designer at the workbench.

use std::path::Path;

use egui::{Key, Modifiers};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{
    Project,
    app::{
        dialogs::Dialogs,
        state::{Document, Settings},
        workbench::{Session, Workbench},
    },
    grid::Cell,
    level::{ElementId, Map, RegionId},
    render::Scene,
};

pub struct Designer(pub Harness<'static, Workbench>);

impl Designer {
    pub fn opens(name: impl AsRef<Path>) -> Self {
        Self::opens_with(name, Settings::default())
    }

    /// Opens a project that has no templates of its own, and one spawn point that names chunks.
    pub fn opens_the_built_in_templates() -> Self {
        let text = r#"(format: 2, size: (66, 42), moves: Platformer(), passes: [(pass: TemplateGrid())],
            spawn_points: [(glyph: '1', spawns: TileOrChunk(chunks: ["cairn", "steps"]))])"#;
        let mut designer = Self::opens("crypt");
        designer.0.state_mut().session.document.project = crate::Project::from_ron(text).unwrap();
        designer.waits();
        designer
    }

    pub fn opens_with(name: impl AsRef<Path>, settings: Settings) -> Self {
        Self::works_on(Document::open(name.as_ref()).unwrap(), settings, Dialogs::default())
    }

    pub fn works_on(document: Document, settings: Settings, dialogs: Dialogs) -> Self {
        let builder =
            Harness::builder().with_size([1440.0, 900.0]).with_step_dt(0.1).with_max_steps(30);
        let mut designer = Self(builder.build_eframe(|context| {
            Workbench::new(&context.egui_ctx, document, settings, dialogs)
        }));
        designer.waits();
        designer
    }

    /// Runs frames until the level is generated and the window has settled.
    pub fn waits(&mut self) -> &mut Self {
        self.0.step();
        while self.session().preview.is_busy() {
            std::thread::sleep(std::time::Duration::from_millis(2));
            // Drawing whole frames here would take the time that the generator needs.
            let ctx = self.0.ctx.clone();
            self.0.state_mut().session.begin_frame(&ctx);
        }
        self.0.run_steps(4);
        self
    }

    pub fn session(&self) -> &Session {
        &self.0.state().session
    }

    pub fn project(&self) -> &Project {
        &self.session().document.project
    }

    pub fn map(&self) -> &Map {
        self.session().preview.playhead().unwrap().map()
    }

    pub fn scene(&self) -> Scene<'_> {
        let session = self.session();
        session.selection.scene(&session.preview, &session.options.overlays).unwrap()
    }

    pub fn selected_region(&self) -> Option<RegionId> {
        self.session().selection.region(&self.session().preview)
    }

    pub fn selected_element(&self) -> Option<ElementId> {
        self.session().selection.element(&self.session().preview)
    }

    /// Where a cell is on the screen, while the map is fitted to the canvas.
    pub fn spot(&self, x: i32, y: i32) -> egui::Pos2 {
        let (canvas, grid) = (self.0.get_by_label("Map canvas").rect(), self.map().grid);
        let extent = egui::vec2(grid.extent().x, grid.extent().y);
        let scale =
            ((canvas.size() - egui::vec2(20.0, 20.0)) / extent).min_elem().min(96.0).floor();
        let point = grid.centre(Cell::new(x, y));
        canvas.center() + (egui::vec2(point.x, point.y) - extent / 2.0) * scale
    }

    pub fn taps(&mut self, x: i32, y: i32) -> &mut Self {
        let spot = self.spot(x, y);
        self.0.hover_at(spot);
        self.0.drag_at(spot);
        self.0.drop_at(spot);
        self.waits()
    }

    pub fn strokes(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drags(self.spot(from.0, from.1), self.spot(to.0, to.1))
    }

    /// Runs frames until a condition holds, for results that come from another thread.
    pub fn waits_until(&mut self, holds: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..3000 {
            if holds(self.waits()) {
                return self.waits();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    pub fn drops(&mut self, path: &Path) -> &mut Self {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|cause| cause.to_string())
            }
        }
        self.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.waits()
    }

    pub fn types(&mut self, key: Key) -> &mut Self {
        self.presses(Modifiers::NONE, key)
    }

    pub fn ids(&self) -> Vec<&str> {
        self.project().passes.iter().map(|node| node.id.as_str()).collect()
    }

    pub fn frame(&self) -> usize {
        self.session().preview.playhead().unwrap().frame()
    }

    pub fn rooms_in_view(&self) -> usize {
        self.session().preview.analysis().unwrap().rooms().room_ids().len()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Every text that the last frame painted.
    pub fn texts(&self) -> Vec<String> {
        let text = |it: &egui::epaint::ClippedShape| match &it.shape {
            egui::Shape::Text(text) => Some(text.galley.text().into()),
            _ => None,
        };
        self.0.output().shapes.iter().filter_map(text).collect()
    }

    pub fn reads(&mut self, text: &str) -> &mut Self {
        self.waits_until(|designer| designer.sees(text))
    }

    pub fn middle_of(&self, label: &str) -> egui::Pos2 {
        self.0.get_by_label(label).rect().center()
    }

    pub fn clicks(&mut self, label: &str) -> &mut Self {
        self.0.get_all_by_label(label).last().unwrap().click();
        self.waits()
    }

    pub fn scrolls_to(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).scroll_to_me();
        self.0.run_steps(30);
        self
    }

    pub fn presses(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.waits()
    }

    pub fn enters(&mut self, label: &str, text: &str) -> &mut Self {
        self.half_enters(label, text).presses(Modifiers::NONE, Key::Enter)
    }

    /// Types into a field, and leaves the cursor there.
    pub fn half_enters(&mut self, label: &str, text: &str) -> &mut Self {
        self.0.get_by_label(label).focus();
        self.waits().presses(Modifiers::COMMAND, Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.waits()
    }

    pub fn drags(&mut self, from: egui::Pos2, to: egui::Pos2) -> &mut Self {
        self.0.hover_at(from);
        self.0.drag_at(from);
        for step in 1..=4_u8 {
            self.waits().0.hover_at(from.lerp(to, f32::from(step) / 4.0));
        }
        self.waits().0.drop_at(to);
        self.waits()
    }
}
