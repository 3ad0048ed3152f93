//! The node that a game puts into its scene.

use godot::{
    classes::{FileAccess, notify::CanvasItemNotification},
    global::Error as Status,
    prelude::*,
};
use levelloom::{Error, ErrorKind, Level, Project, catch_bug};

use crate::{
    is_editor,
    placing::{Change, remove_added},
    scene::Scene,
};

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
    /// The level of a world, such as [code]mine.2[/code]. If this is empty, it is the level with the start.
    #[export]
    #[var(set)]
    level_id: GString,
    /// Whether it generates a level as soon as it is ready. In the editor it always does.
    #[export]
    #[init(val = true)]
    generates_when_ready: bool,
    /// The cause and the place of the last call's failure. It is empty after a success.
    #[var(no_set)]
    error_message: GString,

    loaded: Option<Project>,
    level: Option<Level>,
    changes: Vec<Change>,
    /// Whether the game's scenes are being instanced, and so may be calling this node.
    is_building: bool,
    warnings: Vec<String>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for LevelloomLevel {
    /// A script's own `_ready` would replace ours, but it leaves this alone.
    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY if is_editor() => self.refresh_preview(),
            CanvasItemNotification::READY if self.generates_when_ready => _ = self.generate(),
            // The preview stays out of the saved scene. Our own nodes have no owner, and so are never
            // saved. No child can be added or removed while these two notifications go round.
            CanvasItemNotification::EDITOR_PRE_SAVE => self.undo_changes(),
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
        if self.is_building {
            godot_error!("a level cannot be generated while one is being built; call it deferred");
            return Status::ERR_BUSY;
        }
        self.is_building = true;
        let status = self.attempt(|this| {
            let (depth, project) = (this.depth, this.chosen()?);
            let out_of_range = |_| Error::invalid(format!("depth: {depth} is out of range"));
            project.set_depth(depth.try_into().map_err(out_of_range)?);
            let level = project.generate()?;
            let scene = this.lend(|_| Scene::of(&level))?;
            this.remove_level();
            this.warnings = [level.warnings(), &this.lend(|root| scene.warnings(root))].concat();
            if !is_editor() {
                this.warnings.iter().for_each(|warning| godot_warn!("{warning}"));
            }
            this.level = Some(level);
            this.changes = this.lend(|root| scene.add_to(root));
            Ok(())
        });
        self.is_building = false;
        if status == Status::OK {
            self.signals().generated().emit();
        }
        status
    }

    /// Removes the level, and puts back what the game's own layers held.
    #[func]
    fn clear(&mut self) {
        if self.is_building {
            return godot_error!(
                "a level cannot be cleared while it is being built; call it deferred"
            );
        }
        self.remove_level();
    }

    /// Sets a parameter of a pass for the next levels, as in [code]("rooms.count", "(4, 9)")[/code].
    #[func]
    fn set_parameter(&mut self, name: GString, value: GString) -> Status {
        self.attempt(|this| this.chosen()?.set(&name.to_string(), &value.to_string()))
    }

    /// Sets one of the project's variables for the next levels, as in [code]("wealth", 10)[/code].
    #[func]
    fn set_variable(&mut self, name: GString, value: Variant) -> Status {
        self.attempt(|this| this.loaded()?.set_variable(&name.to_string(), &value.to_string()))
    }

    /// Sets the size of the next levels, in cells.
    #[func]
    fn set_size(&mut self, width: u32, height: u32) -> Status {
        self.attempt(|this| this.chosen().map(|project| project.set_size(width, height)))
    }

    /// The levels and the links that a world has for [member seed], for [method JSON.parse_string]. It is empty after a failure.
    #[func]
    fn get_plan_json(&mut self) -> GString {
        let mut json = GString::new();
        self.attempt(|this| {
            this.seeded()?.plan().map(|plan| json = plan.to_json().as_str().into())
        });
        json
    }

    /// The number of the project's floors, or 0 if it cannot be read.
    #[func]
    fn get_floors(&mut self) -> u32 {
        self.loaded().map_or(0, |project| project.floors())
    }

    /// What the level's passes could not do, and why it is not solvable if it is not.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.warnings.iter().map(GString::from).collect()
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
    fn set_level_id(&mut self, id: GString) {
        self.level_id = id;
        self.refresh_preview();
    }

    #[func]
    fn set_depth(&mut self, depth: i64) {
        self.depth = depth;
        self.refresh_preview();
    }
}

impl LevelloomLevel {
    /// Runs `work` on this node, while the game's scripts are free to call it.
    fn lend<T>(&mut self, work: impl FnOnce(&mut Gd<Node>) -> T) -> T {
        let guard = self.base_mut();
        work(&mut guard.clone().upcast())
    }

    fn undo_changes(&mut self) {
        let changes = std::mem::take(&mut self.changes);
        self.lend(|_| changes.into_iter().for_each(Change::undo));
    }

    fn remove_level(&mut self) {
        self.level = None;
        self.warnings.clear();
        self.undo_changes();
        self.lend(remove_added);
    }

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

    fn seeded(&mut self) -> Result<&mut Project, Error> {
        let (seed, project) = (self.parsed_seed()?, self.loaded()?);
        project.set_seed(seed);
        Ok(project)
    }

    /// The project, with this node's seed and its level of any world.
    fn chosen(&mut self) -> Result<&mut Project, Error> {
        let (id, project) = (self.level_id.to_string(), self.seeded()?);
        let id = if id.is_empty() && project.has_world() { project.plan()?.start } else { id };
        project.set_level(&id)?;
        Ok(project)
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
