//! The picture of a map as its editor shows it, with our ground over it.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Color32, Id, Rect, Sense, TextureHandle, Ui, Vec2, pos2, vec2};

use crate::{
    app::{
        background::Worker,
        look::{load_picture, texture_of, theme, widgets},
    },
    art::Picture,
    import::{Imported, Interpretation, Mapped, Reading, Sheets, TileCutout},
    level::{Tile, TileSet},
    params::words::counted,
};

const LONGEST_SIDE: u32 = 768;
const TALLEST: f32 = 180.0;
/// The tint of walls. It is dark as well as red, so that it shows to those who cannot tell red from
/// green.
const WALL: [u8; 4] = [0x88, 0x00, 0x28, 0xa0];
const LADDER: [u8; 4] = [0xff, 0xe0, 0x30, 0x90];
const CLEAR: [u8; 4] = [0; 4];

#[derive(Clone)]
struct PictureRequest {
    imported: Arc<Imported>,
    reading: Reading,
    mapping: Vec<Mapped>,
    tiles: Vec<Tile>,
    shows_ground: bool,
}

impl PictureRequest {
    fn has_same_map(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.imported, &other.imported) && self.reading.level == other.reading.level
    }

    fn is_same(&self, other: &Self) -> bool {
        self.has_same_map(other)
            && (&self.reading, &self.mapping, &self.tiles, self.shows_ground)
                == (&other.reading, &other.mapping, &other.tiles, other.shows_ground)
    }

    /// Draws the picture. The map's images are read into `sheets` if that is `None`.
    fn draw(&self, sheets: &mut Option<Arc<Sheets>>) -> Option<(Picture, Arc<Sheets>)> {
        let tiles = TileSet::new(&Default::default(), &self.tiles[2..]);
        let read = self.imported.interpret(&self.reading, &self.mapping, &tiles).ok()?;
        let sheets = sheets.get_or_insert_with(|| Arc::new(read.map.scenery.load()));
        let ground = read.ground().ok()?.tiles;
        let tint = |cell| match &tiles[ground[cell]] {
            tile if self.shows_ground && !tile.walkable => WALL,
            tile if self.shows_ground && tile.climbable => LADDER,
            _ => CLEAR,
        };
        Some((read.map.picture(sheets, LONGEST_SIDE, tint), sheets.clone()))
    }
}

/// Reading a map's images takes too long for a frame, so a thread of its own draws the picture.
struct Drawer {
    worker: Worker<PictureRequest, Option<(Picture, Arc<Sheets>)>>,
    asked: Option<PictureRequest>,
    drawn: Option<(TextureHandle, Arc<Sheets>)>,
    shows_ground: bool,
}

impl Drawer {
    fn new(ctx: &egui::Context) -> Self {
        let (mut last, mut sheets) = (None::<PictureRequest>, None);
        let worker = Worker::new(ctx, move |request: PictureRequest| {
            sheets.take_if(|_| last.as_ref().is_none_or(|last| !last.has_same_map(&request)));
            last.insert(request).draw(&mut sheets)
        });
        Self { worker, asked: None, drawn: None, shows_ground: true }
    }

    fn update(&mut self, ctx: &egui::Context, request: PictureRequest) {
        if self.asked.as_ref().is_none_or(|asked| !asked.is_same(&request)) {
            self.drawn
                .take_if(|_| self.asked.as_ref().is_some_and(|it| !it.has_same_map(&request)));
            self.worker.request(self.asked.insert(request).clone());
        }
        if let Some(answer) = self.worker.receive() {
            self.drawn = answer.ok().flatten().map(|it| (load_picture(ctx, &it.0), it.1));
        }
    }
}

/// Shows the picture, if the map has one, and returns its images once they are read.
pub fn ui(ui: &mut Ui, imported: &Arc<Imported>, read: &Interpretation) -> Option<Arc<Sheets>> {
    let shape = Vec2::from(read.map.picture_shape()?);
    let (id, ctx) = (Id::unique("original picture"), ui.ctx().clone());
    let shared: Option<Arc<Mutex<Drawer>>> = ctx.data(|data| data.get_temp(id));
    let shared = shared.unwrap_or_else(|| Arc::new(Mutex::new(Drawer::new(&ctx))));
    ctx.data_mut(|data| data.insert_temp(id, shared.clone()));
    let drawer = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
    let request = PictureRequest {
        imported: imported.clone(),
        reading: read.reading.clone(),
        mapping: read.mapping.into(),
        tiles: read.tiles.all().into(),
        shows_ground: drawer.shows_ground,
    };
    drawer.update(&ctx, request);
    // The picture's space is reserved before it is drawn, so that the controls below do not move.
    let size = shape * (vec2(ui.available_width(), TALLEST) / shape).min_elem();
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::CANVAS);
    if let Some((texture, _)) = &drawer.drawn {
        widgets::paint_picture(ui.painter(), rect, texture);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::accesskit::Role::Image, true, "The original")
        });
        response.on_hover_ui(|ui| {
            let side = (0.7 * ctx.content_rect().size().min_elem()).min(LONGEST_SIDE as f32);
            ui.set_max_width(side);
            widgets::picture(ui, texture, side, "The original, enlarged");
        });
    }
    ui.checkbox(&mut drawer.shows_ground, "Mark walls red and ladders yellow");
    let sheets = drawer.drawn.as_ref()?.1.clone();
    if sheets.missing() > 0 {
        let images = counted(sheets.missing(), "image");
        widgets::hint(ui, &format!("Plain colours stand in for {images} that cannot be read."));
    }
    Some(sheets)
}

/// Shows one tile of the map's images.
pub fn cutout(ui: &mut Ui, sheets: Option<&Sheets>, cutout: TileCutout) {
    let Some(sheet) = sheets.and_then(|sheets| sheets.with(cutout)) else { return };
    let (rect, _) =
        ui.allocate_exact_size(Vec2::splat(theme::CONTROL_HEIGHT - 2.0), Sense::hover());
    let ((left, top), (width, height)) = (sheet.corner(cutout.number), sheet.sprite_size);
    let at = |x: u32, y: u32| {
        pos2(x as f32 / sheet.picture.size.0 as f32, y as f32 / sheet.picture.size.1 as f32)
    };
    let part = Rect::from_min_max(at(left, top), at(left + width, top + height));
    ui.painter().rect_filled(rect, 0, theme::CANVAS);
    ui.painter().image(texture_of(ui.ctx(), &sheet.picture), rect, part, Color32::WHITE);
}
