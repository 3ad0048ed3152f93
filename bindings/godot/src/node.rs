//! The node that a game puts into its scene.

use godot::{
    classes::{FileAccess, notify::CanvasItemNotification},
    global::Error as Status,
    prelude::*,
};
use levelloom::{Error, ErrorKind, Level, Project, internal::progress::catch_bug};

use crate::{is_editor, scene::Built};

/// Generates a level of a Levelloom project. It fills each of its child [TileMapLayer]s that is named
/// like one of the level's layers, and adds the other layers, the entities, the rooms and the edge.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct LevelloomLevel {
    /// A bundle, a project file, or the name of a built-in sample.
    #[export(file = "*.loom,*.ron")]
    #[var(set)]
    project: GString,
    /// The seed, from 0 to 18446744073709551615. It is text, since the inspector rounds large numbers.
    #[export]
    #[var(set)]
    #[init(val = "0".into())]
    seed_text: GString,
    /// The same seed as an [int]. One of 2⁶³ or more is negative.
    #[var(get, set)]
    seed: PhantomVar<i64>,
    /// The floor number, from 1.
    #[export(range = (1.0, 20.0, or_greater))]
    #[var(set)]
    #[init(val = 1)]
    depth: i64,
    /// Whether it generates a level as soon as it is ready. In the editor it always does.
    #[export]
    #[init(val = true)]
    generates_when_ready: bool,
    /// The cause and the place of the last call's failure. It is empty after a success.
    #[var(no_set)]
    error_message: GString,

    loaded: Option<Project>,
    level: Option<Level>,
    built: Option<Built>,
    warnings: Vec<String>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for LevelloomLevel {
    fn ready(&mut self) {
        if is_editor() {
            self.refresh_preview();
        } else if self.generates_when_ready {
            self.generate();
        }
    }

    /// The preview stays out of the saved scene. Our own nodes have no owner, and so are never saved.
    /// No child can be added or removed while these notifications go round.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::EDITOR_PRE_SAVE => {
                self.built.iter_mut().for_each(Built::restore)
            }
            CanvasItemNotification::EDITOR_POST_SAVE => self.run_deferred(Self::refresh_preview),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let error = Some(self.error_message.clone()).filter(|it| !it.is_empty());
        error.into_iter().chain(self.warnings.iter().map(GString::from)).collect()
    }
}

#[godot_api]
impl LevelloomLevel {
    /// Emitted when a new level is in the tree.
    #[signal]
    fn generated();

    /// Replaces the level with that of [member seed] and [member depth]. After a failure the old one
    /// stays. From a physics callback, call it deferred.
    #[func]
    fn generate(&mut self) -> Status {
        let status = self.attempt(|this| {
            let (seed, depth) = (this.parsed_seed()?, this.depth);
            let project = this.loaded()?;
            project.set_seed(seed);
            let out_of_range = |_| Error::invalid(format!("depth: {depth} is out of range"));
            project.set_depth(depth.try_into().map_err(out_of_range)?);
            let level = project.generate()?;
            let mut built = Built::new(&level)?;
            this.clear();
            let unfilled = built.unfilled_layers(&this.base());
            this.warnings = [level.warnings(), &unfilled].concat();
            if !is_editor() {
                this.warnings.iter().for_each(|warning| godot_warn!("{warning}"));
            }
            this.level = Some(level);
            // The guard lets an entity's `_ready` call this node.
            built.add_to(&mut this.base_mut());
            this.built = Some(built);
            Ok(())
        });
        if status == Status::OK {
            self.signals().generated().emit();
        }
        status
    }

    /// Removes the level, and puts back what the game's own layers held.
    #[func]
    fn clear(&mut self) {
        self.level = None;
        self.warnings.clear();
        if let Some(built) = self.built.take() {
            built.remove_from(&mut self.base_mut());
        }
    }

    /// Sets a parameter of a pass for the next levels, as in [code]("rooms.count", "(4, 9)")[/code].
    #[func]
    fn set_parameter(&mut self, name: GString, value: GString) -> Status {
        self.attempt(|this| this.loaded()?.set(&name.to_string(), &value.to_string()))
    }

    /// The number of the project's floors, or 0 if it cannot be read.
    #[func]
    fn get_floors(&mut self) -> u32 {
        let mut floors = 0;
        self.attempt(|this| this.loaded().map(|project| floors = project.floors()));
        floors
    }

    /// The level as level JSON, for [method JSON.parse_string]. It is empty if there is no level.
    #[func]
    fn get_json(&self) -> GString {
        let files = self.level.as_ref().and_then(|level| level.export_to_memory("level.json").ok());
        files
            .map(|files| String::from_utf8_lossy(&files[0].bytes).as_ref().into())
            .unwrap_or_default()
    }

    #[func]
    fn set_project(&mut self, project: GString) {
        (self.project, self.loaded) = (project, None);
        self.refresh_preview();
    }

    #[func]
    fn set_seed_text(&mut self, text: GString) {
        self.seed_text = text;
        self.refresh_preview();
    }

    #[func]
    fn get_seed(&self) -> i64 {
        self.parsed_seed().unwrap_or_default().cast_signed()
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        self.set_seed_text(seed.cast_unsigned().to_string().as_str().into());
    }

    #[func]
    fn set_depth(&mut self, depth: i64) {
        self.depth = depth;
        self.refresh_preview();
    }
}

impl LevelloomLevel {
    /// Runs `work`, and reports its error or its panic as Godot does.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Status {
        let (status, message) = match catch_bug(|| work(self)) {
            Ok(Ok(())) => (Status::OK, String::new()),
            Ok(Err(error)) => match error.kind() {
                ErrorKind::File => (Status::ERR_FILE_CANT_READ, error.to_string()),
                ErrorKind::Unmet => (Status::ERR_CANT_CREATE, error.to_string()),
                _ => (Status::ERR_INVALID_DATA, error.to_string()),
            },
            Err(bug) => (Status::ERR_BUG, bug),
        };
        self.error_message = message.as_str().into();
        if is_editor() {
            self.base_mut().update_configuration_warnings();
        } else if status != Status::OK {
            godot_error!("{message}");
        }
        status
    }

    /// In the editor the project is read anew, since the designer may have saved it meanwhile.
    fn refresh_preview(&mut self) {
        if is_editor() && self.base().is_node_ready() {
            self.loaded = None;
            self.generate();
        }
    }

    fn parsed_seed(&self) -> Result<u64, Error> {
        let (text, most) = (self.seed_text.to_string(), u64::MAX);
        let fault =
            |_| Error::invalid(format!("seed: `{text}` is not a whole number from 0 to {most}"));
        text.trim().parse().map_err(fault)
    }

    fn loaded(&mut self) -> Result<&mut Project, Error> {
        let project = self.loaded.take().map_or_else(|| load(&self.project.to_string()), Ok)?;
        Ok(self.loaded.insert(project))
    }
}

/// Reads through Godot, which also finds the files in an exported game's pack.
fn load(name: &str) -> Result<Project, Error> {
    if name.is_empty() {
        return Err(Error::invalid("project: choose a bundle or a project file"));
    }
    if !name.contains(['.', '/']) {
        return Project::sample(name);
    }
    let (scheme, path) = name.split_at(name.find("://").map_or(0, |at| at + "://".len()));
    let scheme = scheme.to_owned();
    Project::load_with(path, move |path| {
        let path = format!("{scheme}{path}");
        FileAccess::file_exists(&path).then(|| FileAccess::get_file_as_bytes(&path).to_vec())
    })
}
