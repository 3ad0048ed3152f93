//! The projects that are compiled in.

use super::ProjectText;
use crate::{Error, params::words};

/// The kind of game that a sample suits.
#[derive(Clone, Copy, PartialEq)]
pub enum Genre {
    Adventure,
    Roguelike,
    Platformer,
    Other,
}

pub struct SampleProject {
    pub name: &'static str,
    pub genre: Genre,
    pub about: &'static str,
    text: &'static str,
}

macro_rules! samples {
    ($folder:literal; $($genre:ident $name:literal: $about:literal,)+) => {
        &[$(SampleProject {
            name: $name,
            genre: Genre::$genre,
            about: $about,
            text: include_str!(concat!("../../projects/", $folder, $name, ".ron")),
        }),+]
    };
}

/// The samples of one level or one run of floors. The first opens when the workbench starts.
pub const LEVELS: &[SampleProject] = samples! {
    "";
    Roguelike "descent": "Ten floors of halls, caverns and forges, with a boss at the bottom",
    Adventure "vale": "An overworld: a town, rivers, roads, and three dungeons' entrances",
    Roguelike "crypt": "Rooms and corridors, with two locks and a guarded reward",
    Adventure "cistern": "Small keys, a boss key, switches, water, a drop, a secret and a shortcut",
    Adventure "sanctum": "A Zelda-like, grown from nested loops and built from the built-in prefabs",
    Adventure "manor": "A furnished house: bedrooms, a kitchen and its pantry, a library and a hall",
    Roguelike "basement": "An Isaac-like: a drawn flow of equal rooms, wall to wall",
    Roguelike "burrow": "Caves grown from a branching tree, with enemies by depth",
    Other "cornfield": "Nested blobs of corn from a blurred field, cut by curved paths",
    Platformer "mines": "A platformer's ladders and ledges, from room templates",
    Platformer "ridge": "A platformer's run under an open sky, fitted to its jump",
    Platformer "grotto": "A metroidvania: boots, flippers and wings each open the way to the next",
    Roguelike "hexkeep": "Square rooms on a hex grid, with locks and a challenge",
    Roguelike "mainframe": "A hex dungeon cut from noise and populated by random walks",
    Adventure "temple": "Many of the built-in Map Elements, and one of its own",
    Other "ruins": "Broken halls and overgrown yards, by wave function collapse",
    Other "labyrinth": "Rooms in a maze, dressed by rewrite rules",
    Other "frontier": "A fort, caves and a maze, in masks chosen by noise",
};

pub const WORLDS: &[SampleProject] = samples! {
    "worlds/";
    Adventure "saga": "A whole adventure: a vale, its houses, and three dungeons that open it up",
    Adventure "tower": "A world of three floors, with stairs both ways, a pit, and a key for another floor",
    Roguelike "delve": "A world of a roguelike's floors, with two side branches",
};

pub fn all() -> impl Iterator<Item = &'static SampleProject> {
    LEVELS.iter().chain(WORLDS)
}

pub fn source(name: &str) -> Result<ProjectText, Error> {
    match all().find(|sample| sample.name == name) {
        Some(sample) => Ok(ProjectText::new(sample.name, sample.text)),
        None => Err(Error::invalid(words::unknown("sample", name, all().map(|s| s.name)))),
    }
}

/// The file of that name if there is one, or else the sample.
pub fn file_or_sample(name: &std::path::Path) -> Result<ProjectText, Error> {
    let is_bare_word = name.extension().is_none() && name.components().count() == 1;
    if name.is_file() || !is_bare_word {
        return ProjectText::file(name);
    }
    source(&name.to_string_lossy()).or_else(|unknown| match name.exists() {
        true => ProjectText::file(name),
        false => Err(Error::invalid(format!("no file {}, and {unknown}", name.display()))),
    })
}
