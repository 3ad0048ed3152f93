//! The settings of a game's own pass.

use crate::params::{Field, Hint, Properties, Property, Value, ron_text};
use egui::Ui;

use super::Form;

impl Form<'_> {
    /// A control for each setting that the game declares. Only a change is written to `values`.
    pub fn settings(
        &mut self,
        ui: &mut Ui,
        defaults: &'static Properties,
        values: &mut Properties,
    ) {
        for (name, default) in defaults {
            let mut edit = |value: &mut dyn Value| {
                let before = value.write_ron();
                let field = Field { name, help: "", hint: Hint::default(), value };
                self.fields(ui, vec![field]);
                Some(value.write_ron()).filter(|after| *after != before)
            };
            let edited = match (default, values.get(name).unwrap_or(default).clone()) {
                (Property::Real(_), Property::Whole(number)) => edit(&mut (number as f32)),
                (_, Property::Real(number)) => edit(&mut (number as f32)),
                (_, Property::Whole(number)) => edit(&mut (number as f64 as i32)),
                (_, Property::Flag(mut flag)) => edit(&mut flag),
                (_, other) => edit(&mut other.to_string()),
            };
            if let Some(value) = edited.and_then(|text| ron_text::deserialize(&text).ok()) {
                values.insert(name.clone(), value);
            }
        }
    }
}
