//! The same work by Levelloom and by another crate, on one thread.

use std::num::NonZeroU32;

use levelloom::{EntityKind, Level, RegionKind};
use mapgen::{MapBuffer, MapBuilder, MapFilter, filter::*};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{
    meter::{Meter, Target, milliseconds},
    project,
    subjects::{self, LastPass},
};

const SIDE: usize = 1024;
/// The rule and the epochs of `mapgen`'s automaton, with floor alive.
const CAVE: &str =
    r#"Scatter(chance: 0.45) | Life(rule: "B4567/S4567", epochs: 15) | KeepLargest | StartAndExit"#;
const SAMPLE: [&str; 12] = [
    "############",
    "#....###...#",
    "#..........#",
    "#....###...#",
    "#....###...#",
    "##.######.##",
    "##.######.##",
    "#...####...#",
    "#..........#",
    "#...####...#",
    "##.#########",
    "############",
];

pub fn measure(meter: &mut Meter) {
    levels(meter);
    life(meter);
    blur(meter);
    noise(meter);
    searches(meter);
    collapse(meter);
}

fn compare(meter: &mut Meter, what: &str, [ours, theirs]: [f64; 2], least: f64, more: &str) {
    let detail = format!("{} against {}{more}", milliseconds(ours), milliseconds(theirs));
    meter.note(what, theirs / ours, Target::AtLeast(least), &detail);
}

fn walkable(level: &Level) -> Vec<bool> {
    let row = |y| (0..level.width()).map(move |x| level.tile(x, y).unwrap().is_walkable());
    (0..level.height()).flat_map(row).collect()
}

fn levels(meter: &mut Meter) {
    type Filters = fn() -> Vec<Box<dyn MapFilter>>;
    let cave: Filters = || vec![NoiseGenerator::uniform(), CellularAutomata::new()];
    let maze: Filters = || vec![MazeBuilder::new()];
    let kinds: [(_, _, _, Filters, _); 8] = [
        ("cave", (80, 50), CAVE, cave, 1.0),
        (
            "partition",
            (80, 50),
            "Partition(leaf: (13, 28), fill: (0.5, 0.9)) | Corridors | StartAndExit",
            || vec![BspRooms::new(), NearestCorridors::new()],
            1.0,
        ),
        (
            "rooms",
            (80, 50),
            "Rooms(count: 14, size: (6, 9)) | Corridors | StartAndExit",
            || vec![SimpleRooms::new(), NearestCorridors::new()],
            1.0,
        ),
        (
            "accreted rooms",
            (80, 50),
            "Accrete(count: 14, size: (7, 10), caves: 0.0) | StartAndExit",
            || vec![SimpleRooms::new(), NearestCorridors::new()],
            1.0,
        ),
        (
            "walkers",
            (80, 50),
            "Walkers(coverage: 0.35) | StartAndExit",
            || vec![DrunkardsWalk::winding_passages()],
            1.0,
        ),
        ("maze", (80, 50), "Maze | StartAndExit", maze, 1.0),
        ("cave", (512, 512), CAVE, cave, 10.0),
        ("maze", (512, 512), "Maze | StartAndExit", maze, 10.0),
    ];
    for (kind, size, passes, filters, least) in kinds {
        let (name, mut recipe) =
            (format!("{kind} at {}x{}, mapgen", size.0, size.1), project(size, passes));
        let mut ours = |seed| {
            recipe.set_seed(seed);
            let level = recipe.generate().unwrap();
            assert!(level.is_solvable() && !level.regions().is_empty());
            level
        };
        let mut builder = MapBuilder::new(size.0 as usize, size.1 as usize);
        let ending: [Box<dyn MapFilter>; 3] = [
            AreaStartingPosition::new(XStart::CENTER, YStart::CENTER),
            CullUnreachable::new(),
            DistantExit::new(),
        ];
        filters().into_iter().chain(ending).for_each(|filter| _ = builder.with(filter));
        let mut theirs =
            |seed| -> MapBuffer { builder.build_with_rng(&mut StdRng::seed_from_u64(seed)) };

        let (level, map) = (ours(0), theirs(0));
        let floor = [walkable(&level), map.walkables]
            .map(|cells| 100 * cells.iter().filter(|&&is| is).count() / cells.len());
        let rooms =
            level.regions().iter().filter(|region| region.kind() == RegionKind::Room).count();
        let rooms = if map.rooms.is_empty() {
            String::new()
        } else {
            format!(", rooms {rooms} and {}", map.rooms.len())
        };
        let times = meter.pair(&name, ours, theirs);
        compare(
            meter,
            &name,
            times,
            least,
            &format!("; floor {}% and {}%{rooms}", floor[0], floor[1]),
        );
    }
}

fn life(meter: &mut Meter) {
    let pass =
        LastPass::of(&project((1024, 1024), r#"Scatter | Life(rule: "B5678/S45678", epochs: 10)"#));
    let (rng, stride) = (&mut StdRng::seed_from_u64(0), SIDE + 2);
    let first: Vec<u8> = (0..stride * stride).map(|_| rng.gen_bool(0.5).into()).collect();
    let rule: [u8; 18] =
        std::hint::black_box(std::array::from_fn(|index| (index % 9 >= 5 - index / 9).into()));
    let byte_grid = |_| {
        let (mut now, mut next) = (first.clone(), vec![0; first.len()]);
        for _ in 0..10 {
            for y in 1..=SIDE {
                let [above, row, below] =
                    [y - 1, y, y + 1].map(|row| &now[row * stride..][..stride]);
                for (x, cell) in next[y * stride + 1..][..SIDE].iter_mut().enumerate() {
                    let count = above[x]
                        + above[x + 1]
                        + above[x + 2]
                        + row[x]
                        + row[x + 2]
                        + below[x]
                        + below[x + 1]
                        + below[x + 2];
                    *cell = rule[usize::from(9 * row[x + 1] + count)];
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        now
    };
    let times = meter.pair("Life", |_| pass.run(), byte_grid);
    compare(meter, "Life, a byte grid", times, 3.0, "");
}

fn blur(meter: &mut Meter) {
    use libblur::*;
    let rng = &mut StdRng::seed_from_u64(0);
    let values: Vec<f32> = (0..SIDE * SIDE).map(|_| rng.gen_range(0.0..1.0)).collect();
    for sigma in [2.0, 8.0] {
        let pass = LastPass::of(&project((1024, 1024), &format!("Noise | Blur(sigma: {sigma})")));
        let theirs = |_| {
            let source = BlurImage::borrow(&values, 1024, 1024, FastBlurChannels::Plane);
            let mut result = BlurImageMut::alloc(1024, 1024, FastBlurChannels::Plane);
            let (kernel, edges) =
                (GaussianBlurParams::new_from_sigma(sigma), EdgeMode2D::new(EdgeMode::Clamp));
            gaussian_blur_f32(
                &source,
                &mut result,
                kernel,
                edges,
                ThreadingPolicy::Single,
                IeeeBinaryConvolutionMode::Normal,
            )
            .unwrap();
            result
        };
        let name = format!("Blur by {sigma}, time over libblur's");
        let [ours, theirs] = meter.pair(&name, |_| pass.run(), theirs);
        meter.note(
            &name,
            ours / theirs,
            Target::AtMost(1.5),
            &format!("{} against {}", milliseconds(ours), milliseconds(theirs)),
        );
    }
}

fn noise(meter: &mut Meter) {
    use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
    let (pass, mut noise) = (
        LastPass::of(&project((1024, 1024), "Noise(scale: 12, octaves: 4)")),
        FastNoiseLite::new(),
    );
    noise.set_noise_type(Some(NoiseType::Perlin));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(4));
    noise.set_frequency(Some(1.0 / 12.0));
    let theirs = |_| {
        Vec::from_iter(
            (0..SIDE * SIDE).map(|at| noise.get_noise_2d((at % SIDE) as f32, (at / SIDE) as f32)),
        )
    };
    let times = meter.pair("Noise", |_| pass.run(), theirs);
    compare(meter, "Noise, fastnoise-lite", times, 3.0, "");
}

fn searches(meter: &mut Meter) {
    use pathfinding::prelude::{astar, dijkstra_all};
    let level = project((512, 512), CAVE).generate().unwrap();
    let is_open = walkable(&level);
    let [start, exit] = [EntityKind::Start, EntityKind::Exit].map(|kind| {
        level.entities().iter().find(|entity| entity.kind() == kind).unwrap().position()
    });
    let beside = |&(x, y): &(u32, u32)| {
        let cells =
            [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))].into_iter();
        cells
            .filter(|&(x, y)| x < 512 && y < 512 && is_open[(y * 512 + x) as usize])
            .map(|cell| (cell, 1_u32))
    };
    let way = |_| {
        astar(
            &start,
            beside,
            |&(x, y)| x.abs_diff(exit.0) + y.abs_diff(exit.1),
            |&cell| cell == exit,
        )
        .map(|(_, moves)| moves as usize)
    };
    let map = |_| Some(dijkstra_all(&start, beside)[&exit].1 as usize);
    assert_eq!([subjects::a_star(&level), subjects::distance_map(&level), map(0)], [way(0); 3]);
    let times = meter.pair("A star", |_| subjects::a_star(&level), way);
    compare(meter, "A*, pathfinding", times, 2.0, "");
    let times = meter.pair("distances", |_| subjects::distance_map(&level), map);
    compare(meter, "distance map, pathfinding", times, 10.0, "");
}

fn collapse(meter: &mut Meter) {
    use wfc::{
        Coord, RunOwn, Size, overlapping::OverlappingPatterns, retry::Forever, wrap::WrapNone,
    };
    let mut recipe = project((128, 128), &format!("Wfc(sample: {SAMPLE:?}, n: 3, wrap: true)"));
    let ours = |seed| {
        recipe.set_seed(seed);
        assert!(
            recipe.generate().unwrap().warnings().iter().all(|warning| !warning.contains("Wfc"))
        );
    };
    let theirs = |seed| {
        let sample = grid_2d::Grid::new_fn(Size::new(12, 12), |Coord { x, y }| {
            SAMPLE[y as usize].as_bytes()[x as usize]
        });
        let patterns =
            OverlappingPatterns::new_all_orientations(sample, NonZeroU32::new(3).unwrap());
        let (facts, rng) = (patterns.global_stats(), &mut StdRng::seed_from_u64(seed));
        RunOwn::new_wrap(Size::new(128, 128), &facts, WrapNone, rng).collapse_retrying(Forever, rng)
    };
    let times = meter.pair("Wfc", ours, theirs);
    compare(meter, "Wfc, wfc", times, 2.0, "");
}
