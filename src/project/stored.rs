//! Reads the public types that a game may have stored through serde.

use serde::{Deserialize, Deserializer, de::Error};

use super::{Project, migration};
use crate::{
    Folder, Tile,
    params::{Tree, read_stored},
};

/// The format must describe itself, as JSON and RON do. Linked files are read as by [`Project::from_ron`].
impl<'de> Deserialize<'de> for Project {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut tree = Tree::deserialize(input)?;
        let format = migration::update_project(&mut tree, crate::params::Notation::Serde)
            .map_err(|it| D::Error::custom(it.message))?;
        let mut project: Self = read_stored(&tree)?;
        if project.limit_problems().is_empty() {
            project.finish_reading(&Folder::default(), format);
        }
        Ok(project)
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_stored(&Tree::deserialize(input)?)
    }
}
