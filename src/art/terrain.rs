//! Terrains, and the pieces that show where one meets another.

use rustc_hash::FxHashMap;

use super::Sprite;

/// A terrain's place in its set, counted from 1.
pub type TerrainId = u8;
pub const NO_TERRAIN: TerrainId = 0;

/// The terrain on each side and corner of a piece, clockwise from the right.
pub type TerrainsAround = [TerrainId; 8];

/// What the pieces of a set agree on with their neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainMode {
    Corners,
    Sides,
    CornersAndSides,
    /// The six sides of a hex, which take the first six places of a piece's surroundings.
    HexSides,
    /// The set has no pieces. It is an IntGrid layer of LDtk, which rules turn into tiles.
    Rules,
}

impl TerrainMode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corners => "corners",
            Self::Sides | Self::HexSides => "sides",
            Self::CornersAndSides => "corners and sides",
            Self::Rules => "rules",
        }
    }

    /// Clears the sides or the corners that this mode ignores when it matches pieces.
    pub fn keep(self, around: TerrainsAround) -> TerrainsAround {
        let is_kept = |place: usize| match self {
            Self::Corners => place % 2 == 1,
            Self::Sides | Self::Rules => place.is_multiple_of(2),
            Self::CornersAndSides => true,
            Self::HexSides => place < 6,
        };
        std::array::from_fn(|place| if is_kept(place) { around[place] } else { NO_TERRAIN })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainPiece {
    pub sprite: Sprite,
    pub around: TerrainsAround,
    /// The terrain in its middle. Tiled does not say.
    pub centre: Option<TerrainId>,
    pub weight: f32,
}

impl TerrainPiece {
    /// Whether the piece can stand for a cell of this terrain. If its centre is unknown, the terrain must
    /// be on one of its sides or corners.
    pub fn shows(&self, terrain: TerrainId) -> bool {
        self.centre.map_or(self.around.contains(&terrain), |centre| centre == terrain)
    }

    /// Whether it is a cell of `terrain` that draws its own border. Such a piece reaches a corner
    /// only along both of the sides beside it.
    fn is_border_of(&self, terrain: TerrainId, mode: TerrainMode) -> bool {
        let has = |place: usize| self.around[place % 8] == terrain;
        let is_rounded =
            || [1, 3, 5, 7].into_iter().all(|at| !has(at) || has(at - 1) && has(at + 1));
        self.shows(terrain)
            && (self.centre.is_some() || mode != TerrainMode::CornersAndSides || is_rounded())
    }
}

/// A Wang set of Tiled, a terrain set of Godot, an IntGrid layer of LDtk, or a sheet's layout.
#[derive(Debug, PartialEq)]
pub struct TerrainSet {
    pub name: String,
    /// Other names by which a project may choose the set, since Godot's sets have no names.
    pub aliases: Vec<String>,
    pub mode: TerrainMode,
    /// The size of its cells in pixels, where the sets of one file may differ in that.
    pub grid: Option<(u32, u32)>,
    /// The names of its terrains.
    pub terrains: Vec<String>,
    pub pieces: Vec<TerrainPiece>,
    by_surroundings: FxHashMap<TerrainsAround, Vec<TerrainPiece>>,
    /// For two terrains, how many kinds of piece show the first with a border against the second.
    borders: FxHashMap<[TerrainId; 2], u32>,
}

impl TerrainSet {
    pub const MOST_TERRAINS: usize = TerrainId::MAX as usize;

    pub fn new(
        name: String,
        mode: TerrainMode,
        terrains: Vec<String>,
        mut pieces: Vec<TerrainPiece>,
    ) -> Self {
        let mut by_surroundings = FxHashMap::<_, Vec<TerrainPiece>>::default();
        for piece in &mut pieces {
            piece.around = mode.keep(piece.around);
            by_surroundings.entry(piece.around).or_default().push(piece.clone());
        }
        let (mut borders, matched) = (FxHashMap::default(), mode.keep([1; 8]));
        for (around, alike) in &by_surroundings {
            let mut present =
                Vec::from_iter((0..8).filter(|&at| matched[at] == 1).map(|at| around[at]));
            present.sort_unstable();
            present.dedup();
            let [a, b] = present[..] else { continue };
            for pair in [[a, b], [b, a]] {
                if pair[0] != NO_TERRAIN && alike.iter().any(|it| it.is_border_of(pair[0], mode)) {
                    *borders.entry(pair).or_default() += 1;
                }
            }
        }
        Self {
            name,
            aliases: Vec::new(),
            mode,
            grid: None,
            terrains,
            pieces,
            by_surroundings,
            borders,
        }
    }

    /// The id of each of its terrains, after [`NO_TERRAIN`].
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TerrainId> + use<> {
        0..=self.terrains.len() as TerrainId
    }

    /// Whether `inner` draws the border where it meets `outer`.
    pub fn draws_border(&self, inner: TerrainId, outer: TerrainId) -> bool {
        self.borders(inner, outer) >= self.borders(outer, inner).max(1)
    }

    /// Whether its terrains are plain fills, such as backgrounds, which meet edge to edge.
    pub fn has_no_borders(&self) -> bool {
        self.borders.is_empty()
    }

    pub fn is_named(&self, name: &str) -> bool {
        std::iter::once(&self.name).chain(&self.aliases).any(|own| own.eq_ignore_ascii_case(name))
    }

    pub fn terrain_named(&self, name: &str) -> Option<TerrainId> {
        let find = |is_same: fn(&str, &str) -> bool| {
            self.terrains.iter().position(|terrain| is_same(terrain, name))
        };
        let index = find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case))?;
        Some(index as TerrainId + 1)
    }

    pub fn name_of(&self, terrain: TerrainId) -> &str {
        usize::from(terrain).checked_sub(1).map_or("nothing", |index| &self.terrains[index])
    }

    pub fn pieces_with(&self, around: TerrainsAround) -> &[TerrainPiece] {
        self.by_surroundings.get(&around).map_or(&[], Vec::as_slice)
    }

    /// How many kinds of piece show `inner` with a border against `outer`.
    pub fn borders(&self, inner: TerrainId, outer: TerrainId) -> u32 {
        self.borders.get(&[inner, outer]).copied().unwrap_or(0)
    }
}
