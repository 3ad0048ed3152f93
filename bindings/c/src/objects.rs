//! The structs of the header. Each begins with the fields that C reads, and goes on with what those
//! point into.

use std::ffi::c_char;

use levelloom::{Error, ErrorKind, Level, Project, Slope};

/// Owns the bytes that an object's pointers point at.
#[derive(Default)]
struct Buffers(Vec<Vec<u8>>);

impl Buffers {
    /// Keeps the bytes, with a NUL after them.
    fn bytes(&mut self, mut bytes: Vec<u8>) -> *const u8 {
        bytes.push(0);
        self.0.push_mut(bytes).as_ptr()
    }

    /// A NUL within the text would cut it short, so it is replaced.
    fn text(&mut self, text: &str) -> *const c_char {
        self.bytes(text.replace('\0', "\u{fffd}").into_bytes()).cast()
    }
}

#[repr(C)]
pub struct CError {
    pub kind: i32,
    pub message: *const c_char,
    buffers: Buffers,
}

impl CError {
    fn new(kind: i32, message: &str) -> Self {
        let mut buffers = Buffers::default();
        Self { kind, message: buffers.text(message), buffers }
    }

    pub fn of(error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::File => 2,
            ErrorKind::Unmet => 3,
            _ => 1,
        };
        Self::new(kind, &error.to_string())
    }

    pub fn bug(message: &str) -> Self {
        Self::new(4, message)
    }
}

#[repr(C)]
pub struct CFile {
    pub name: *const c_char,
    pub bytes: *const u8,
    pub length: usize,
}

#[repr(C)]
pub struct CProject {
    seed: u64,
    depth: u32,
    floors: u32,
    pub project: Project,
}

impl From<Project> for CProject {
    fn from(project: Project) -> Self {
        Self { seed: project.seed(), depth: project.depth(), floors: project.floors(), project }
    }
}

#[repr(C)]
struct CTile {
    name: *const c_char,
    glyph: u32,
    is_walkable: bool,
    is_opaque: bool,
}

/// `CTile` cannot grow, since programs index an array of them.
#[repr(C)]
struct CTileRules {
    needs: *const c_char,
    spring: f32,
    slope: i32,
    is_deadly: bool,
    is_climbable: bool,
    is_platform: bool,
    is_liquid: bool,
}

#[repr(C)]
struct CEntity {
    kind: *const c_char,
    name: *const c_char,
    x: u32,
    y: u32,
}

#[repr(C)]
pub struct CLevel {
    warnings: *const c_char,
    width: u32,
    height: u32,
    cells: *const u8,
    tiles: *const CTile,
    tile_count: usize,
    entities: *const CEntity,
    entity_count: usize,
    tile_rules: *const CTileRules,
    pub level: Level,
    owned: (Buffers, Vec<CTile>, Vec<CTileRules>, Vec<CEntity>),
}

impl From<Level> for CLevel {
    fn from(level: Level) -> Self {
        let (mut buffers, width, height) = (Buffers::default(), level.width(), level.height());
        let tiles = Vec::from_iter(level.tiles().iter().map(|tile| CTile {
            name: buffers.text(tile.name()),
            glyph: tile.glyph().into(),
            is_walkable: tile.is_walkable(),
            is_opaque: tile.is_opaque(),
        }));
        let tile_rules = Vec::from_iter(level.tiles().iter().map(|tile| CTileRules {
            needs: buffers.text(tile.needs().unwrap_or_default()),
            spring: tile.spring().unwrap_or(0.0),
            slope: tile.slope().map_or(0, |slope| if slope == Slope::Right { 1 } else { -1 }),
            is_deadly: tile.is_deadly(),
            is_climbable: tile.is_climbable(),
            is_platform: tile.is_platform(),
            is_liquid: tile.is_liquid(),
        }));
        let entities = Vec::from_iter(level.entities().iter().map(|entity| {
            let (x, y) = entity.position();
            CEntity {
                kind: buffers.text(entity.kind().name()),
                name: buffers.text(entity.name()),
                x,
                y,
            }
        }));
        Self {
            warnings: buffers.text(&level.warnings().join("\n")),
            width,
            height,
            cells: buffers.bytes(level.tile_numbers().collect()),
            tiles: tiles.as_ptr(),
            tile_count: tiles.len(),
            entities: entities.as_ptr(),
            entity_count: entities.len(),
            tile_rules: tile_rules.as_ptr(),
            level,
            owned: (buffers, tiles, tile_rules, entities),
        }
    }
}

#[repr(C)]
pub struct CExport {
    files: *const CFile,
    count: usize,
    owned: (Buffers, Vec<CFile>),
}

impl CExport {
    /// An export of files, each with its name.
    pub fn of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut buffers = Buffers::default();
        let files = Vec::from_iter(files.into_iter().map(|(name, bytes)| CFile {
            name: buffers.text(&name),
            length: bytes.len(),
            bytes: buffers.bytes(bytes),
        }));
        Self { files: files.as_ptr(), count: files.len(), owned: (buffers, files) }
    }
}
