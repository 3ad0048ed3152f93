//! Lends each panel the parts of the session that it uses.

use super::Session;
use crate::app::{
    canvas::MapParts,
    command::Commands,
    dialogs::DialogParts,
    flow::FlowParts,
    graph::GraphParts,
    inspector::InspectorParts,
    library::LibraryParts,
    panels::{BannerParts, StackParts, TabBarParts, TimelineParts, TopBarParts},
    survey::SurveyParts,
    world::WorldParts,
};

impl Session {
    pub(super) fn commands(&mut self) -> Commands<'_> {
        let availability = self.availability();
        Commands::new(&mut self.queue, availability)
    }

    pub(super) fn top_bar_parts(&mut self) -> TopBarParts<'_> {
        let availability = self.availability();
        TopBarParts {
            document: &mut self.document,
            preview: &mut self.preview,
            selection: &mut self.selection,
            options: &self.options,
            recent_files: &self.settings.recent,
            notices: &mut self.notices,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn stack_parts(&mut self) -> StackParts<'_> {
        let availability = self.availability();
        StackParts {
            project: &mut self.document.project,
            preview: &mut self.preview,
            selection: &mut self.selection,
            settings: &mut self.settings,
            brush: &self.brush,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn inspector_parts(&mut self) -> InspectorParts<'_> {
        let availability = self.availability();
        InspectorParts {
            project: &mut self.document.project,
            checks: &self.checks,
            preview: &mut self.preview,
            selection: &mut self.selection,
            brush: &mut self.brush,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn timeline_parts(&mut self) -> TimelineParts<'_> {
        let availability = self.availability();
        TimelineParts {
            preview: &mut self.preview,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn world_parts(&mut self) -> WorldParts<'_> {
        let availability = self.availability();
        WorldParts {
            project: &mut self.document.project,
            preview: &self.preview,
            selection: &mut self.selection,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn tab_bar_parts(&mut self) -> TabBarParts<'_> {
        let availability = self.availability();
        TabBarParts {
            project: &self.document.project,
            preview: &self.preview,
            selection: &self.selection,
            options: &mut self.options,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn map_parts(&mut self) -> MapParts<'_> {
        let availability = self.availability();
        MapParts {
            checks: &self.checks,
            project: &self.document.project,
            preview: &self.preview,
            selection: &mut self.selection,
            options: &self.options,
            brush: &mut self.brush,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn graph_parts(&mut self) -> GraphParts<'_> {
        let availability = self.availability();
        GraphParts {
            commands: Commands::new(&mut self.queue, availability),
            project: &self.document.project,
            preview: &self.preview,
            options: &self.options,
            selection: &mut self.selection,
        }
    }

    pub(super) fn flow_parts(&mut self) -> FlowParts<'_> {
        let availability = self.availability();
        FlowParts {
            project: &mut self.document.project,
            checks: &self.checks,
            preview: &self.preview,
            selection: &mut self.selection,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn survey_parts(&mut self) -> SurveyParts<'_> {
        let availability = self.availability();
        SurveyParts {
            project: &mut self.document.project,
            checks: &self.checks,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn library_parts(&mut self) -> LibraryParts<'_> {
        let availability = self.availability();
        let commands = Commands::new(&mut self.queue, availability);
        let (project, checks, preview) = (&mut self.document.project, &self.checks, &self.preview);
        LibraryParts { project, checks, preview, commands }
    }

    pub(super) fn banner_parts(&mut self) -> BannerParts<'_> {
        let availability = self.availability();
        BannerParts {
            project: &self.document.project,
            preview: &self.preview,
            options: &self.options,
            brush: &self.brush,
            notices: &self.notices,
            commands: Commands::new(&mut self.queue, availability),
        }
    }

    pub(super) fn dialog_parts(&mut self) -> DialogParts<'_> {
        let availability = self.availability();
        DialogParts {
            document: &mut self.document,
            preview: &self.preview,
            overlays: &self.options.overlays,
            recent_files: &self.settings.recent,
            notices: &mut self.notices,
            commands: Commands::new(&mut self.queue, availability),
        }
    }
}
