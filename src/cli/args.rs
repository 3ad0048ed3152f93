//! The commands and their flags.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use crate::{
    Error,
    engine::Numbers,
    export::FORMATS,
    grid::LONGEST_SIDE,
    import::View,
    params::{Choice, words},
    project::{Project, samples},
    render::Overlay,
};
use clap::{
    Args, CommandFactory, Parser, Subcommand, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
    value_parser,
};

const EXAMPLES: &str = "\
Examples:
  levelloom                                      # open the workbench
  levelloom generate crypt --seed 3              # print a level
  levelloom generate crypt -o level.json -o level.png
  levelloom generate my.ron --seeds 0..100 -o 'level-{seed}.json'
  levelloom generate descent --depths 1..11 -o 'floor-{depth}.tmx'
  levelloom generate crypt --set 'rooms.count=(5, 8)'
  levelloom generate crypt --seeds 3,7 --format json
  levelloom bundle my.ron -o my.loom             # one file for a game to load
  levelloom survey crypt --seeds 0..1000 -o report.html

Exit status: 0 done, 1 a requirement failed in every attempt, 2 bad input or usage.";

/// A workbench for procedural levels. Without a command, it opens its window.
#[derive(Parser)]
#[command(name = "levelloom", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// A project file or a built-in sample to open
    pub project: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Generate a level, or one for each of some seeds
    Generate(Generate),
    /// List the frames of a generation: number, pass id and caption
    Frames(Recipe),
    /// Measure every floor of many seeds, and print a summary
    Survey(SurveyArgs),
    /// Validate projects without generating
    Check(Check),
    /// Put a project and what it needs of its linked files into one file, for a game to load
    Bundle(Bundle),
    /// Make a project that imports a Tiled, LDtk, level JSON, text, CSV or PNG map
    Import {
        /// The map
        map: PathBuf,
        /// Save the project here, and do not print it
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace a file even if Levelloom did not write it, or it has changed since
        #[arg(long)]
        force: bool,
        /// The level to take from a file that holds several [default: the first]
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Take all the levels of an LDtk project or a Tiled .world file, as one world
        #[arg(long, conflicts_with = "level")]
        world: bool,
        /// From where the map is seen [default: judged from the map]
        #[arg(long, value_name = "FROM")]
        view: Option<View>,
        /// Print the map's own name for each cell's topmost tile, between tabs
        #[arg(long, conflicts_with = "output")]
        list: bool,
    },
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// List the passes, or one pass's parameters
    Passes {
        /// A pass, such as Rooms
        name: Option<String>,
    },
}

/// A project, and changes to it for this run.
#[derive(Args)]
pub struct Recipe {
    /// A project file, a bundle, or a built-in sample such as crypt
    pub project: PathBuf,
    /// The seed, in place of the project's
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The size in cells, such as 80x50
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// The floor, whose number difficulty scales with
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub depth: Option<u32>,
    /// One level of a world, such as mine.2 [default: the whole world]
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Set a pass's parameter to a RON value; may be repeated
    #[arg(long, value_name = "ID.PARAM=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Set one of the project's variables to a number, true, false, a text or a formula; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable)]
    var: Vec<(String, String)>,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub recipe: Recipe,
    /// Write a file, in the format of its extension; may be repeated. {seed}, {depth} and {level} are filled in
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Print the level in this format [default: txt]
    #[arg(long, value_name = "NAME", value_parser = format(), conflicts_with = "output")]
    pub format: Option<String>,
    /// Replace a file even if Levelloom did not write it, or it has changed since
    #[arg(long)]
    pub force: bool,
    /// Stop after the pass with this id
    #[arg(long, value_name = "ID", conflicts_with = "frame")]
    pub until: Option<String>,
    /// Stop at this frame, as `levelloom frames` numbers them
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub frame: Option<usize>,
    /// Generate each of these seeds, such as 3,7 or 0..100, which leaves out 100
    #[arg(long, value_name = "LIST", value_parser = seeds, conflicts_with = "seed", allow_hyphen_values = true)]
    pub seeds: Option<Numbers>,
    /// Generate each seed that is starred in the project
    #[arg(long, conflicts_with_all = ["seed", "seeds"])]
    pub starred: bool,
    /// Generate each of these floors, such as 1,5 or 1..11, which leaves out 11
    #[arg(long, value_name = "LIST", value_parser = depths, conflicts_with = "depth", allow_hyphen_values = true)]
    pub depths: Option<Numbers>,
    /// How many seeds to generate at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Pixels for each cell of a picture [default: the tileset's or 16, and 100 for a tabletop]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1024))]
    pub cell_size: Option<u32>,
    /// The most frames of an animation [default: 60]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    pub gif_frames: Option<u32>,
    /// What to draw over a picture; separate several with commas
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = overlay())]
    pub overlay: Vec<Overlay>,
    /// Draw a picture as a diagram, without the project's art
    #[arg(long)]
    pub diagram: bool,
    /// Leave monsters, keys, treasure, traps and all that is secret out of a picture
    #[arg(long)]
    pub players: bool,
    /// Number the rooms of an .svg in walking order, and list what each holds
    #[arg(long, conflicts_with = "players")]
    pub keyed: bool,
    /// Put a copy of your tileset into a Tiled map, as Phaser needs
    #[arg(long)]
    pub embed_tileset: bool,
    /// Cut the level into a map, a scene or an LDtk level for each room
    #[arg(long, requires = "output")]
    pub by_room: bool,
    /// Draw this field in a picture, as a heat map
    #[arg(long, value_name = "NAME")]
    pub field: Option<String>,
}

#[derive(Args)]
pub struct SurveyArgs {
    #[command(flatten)]
    pub recipe: Recipe,
    /// Measure each of these seeds, such as 3,7 or 0..100, which leaves out 100
    #[arg(long, value_name = "LIST", value_parser = seeds, allow_hyphen_values = true)]
    pub seeds: Numbers,
    /// Measure each of these floors, such as 1,5 or 1..11, which leaves out 11 [default: every floor]
    #[arg(long, value_name = "LIST", value_parser = depths, conflicts_with = "depth", allow_hyphen_values = true)]
    pub depths: Option<Numbers>,
    /// Have the bot play each level, which adds bot_won, bot_turns and bot_damage
    #[arg(long)]
    pub bot: bool,
    /// Fail unless every level is solvable and never stuck, whatever the project requires
    #[arg(long)]
    pub strict: bool,
    /// Write a report: .csv, .json or .html; may be repeated
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Replace a file even if Levelloom did not write it, or it has changed since
    #[arg(long)]
    pub force: bool,
    /// How many seeds to generate at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Args)]
pub struct Check {
    /// Project files, bundles or built-in samples
    #[arg(required = true)]
    pub projects: Vec<PathBuf>,
    /// How to print what is found
    #[arg(long, value_name = "NAME", default_value = "text")]
    pub format: CheckFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CheckFormat {
    /// Errors and warnings go to standard error
    Text,
    /// Everything goes to standard output, with lines and columns
    Json,
}

#[derive(Args)]
pub struct Bundle {
    /// A project file or a built-in sample
    pub project: PathBuf,
    /// Save the bundle here, as in my.loom, and do not print it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace a file even if Levelloom did not write it, or it has changed since
    #[arg(long)]
    pub force: bool,
}

impl Arguments {
    /// Reads a program's name and its arguments. On `--help` or a usage error, clap prints it and exits.
    pub fn read(words: Vec<OsString>) -> Result<Self, Error> {
        Self::misspelt_command(&words).map_or_else(|| Ok(Self::parse_from(words)), Err)
    }

    /// An error if the first argument looks like a misspelt command. clap would take it for a
    /// project, and then blame what follows it.
    fn misspelt_command(words: &[OsString]) -> Option<Error> {
        let word = words.get(1)?.to_str()?;
        let program = Self::command();
        let commands = || program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
        let is_project = Path::new(word).exists() || samples::source(word).is_ok();
        let is_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
        let is_meant_as_command =
            words.len() > 2 || commands().any(|command| strsim::osa_distance(command, word) <= 2);
        (is_word && is_meant_as_command && !is_project && commands().all(|name| name != word))
            .then(|| Error::invalid(words::unknown("command", word, commands())))
    }
}

impl Recipe {
    pub fn project(&self) -> Result<Project, Error> {
        let source = samples::file_or_sample(&self.project)?;
        let mut project = source.open()?;
        let in_file = project.problems().all();
        project.seed = self.seed.unwrap_or(project.seed);
        if let Some(id) = &self.level {
            source.refuse(&project, in_file.clone())?;
            project.set_level(id).map_err(|error| Error::invalid(format!("--level: {error}")))?;
        }
        if project.world.is_some() && self.depth.is_some()
            || project.is_whole_world() && self.size.is_some()
        {
            return Err(Error::invalid(
                "in a world, choose one level with --level; its id gives its depth",
            ));
        }
        project.size = self.size.unwrap_or(project.size);
        project.depth = self.depth.unwrap_or(project.depth);
        for (name, value) in &self.set {
            project.set(name, value).map_err(|error| Error::invalid(format!("--set {error}")))?;
        }
        for (name, value) in &self.var {
            let refused = |error| Error::invalid(format!("--var {name}={value}: {error}"));
            project.set_variable(name, value).map_err(refused)?;
        }
        // A flag may mend a problem of the file, or cause one that has no line there.
        let mut remaining = project.problems().all();
        remaining.retain(|problem| in_file.contains(problem));
        source.refuse(&project, remaining)?;
        project.validate()?;
        Ok(project)
    }
}

/// Reads an overlay's name, such as `dead-ends`. The help lists each with its description.
fn overlay() -> impl TypedValueParser<Value = Overlay> {
    let name_of = |overlay: Overlay| words::snake(overlay.variant().name).replace('_', "-");
    let values = Overlay::all().map(|overlay| {
        PossibleValue::new(name_of(overlay)).help(overlay.variant().help.trim_end_matches('.'))
    });
    PossibleValuesParser::new(values).map(move |name| {
        Overlay::all().find(|&overlay| name_of(overlay) == name).expect("clap has checked the name")
    })
}

fn format() -> PossibleValuesParser {
    PossibleValuesParser::new(
        FORMATS.iter().map(|it| PossibleValue::new(it.extension).help(it.name)),
    )
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    sides.ok_or(format!("expected a size such as 80x50, with each side from 1 to {LONGEST_SIDE}"))
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected a setting such as rooms.count=5")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn variable(text: &str) -> Result<(String, String), String> {
    setting(text).map_err(|_| "expected a setting such as wealth=10".into())
}

fn seeds(text: &str) -> Result<Numbers, String> {
    Numbers::parse(text, "seeds such as 0..100")
}

fn depths(text: &str) -> Result<Numbers, String> {
    Numbers::parse(text, "depths such as 1..11")
}
