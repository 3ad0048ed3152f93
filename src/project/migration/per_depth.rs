//! Turns the parameters of passes that grew with the depth into formulas.

use crate::params::{Notation, Tree, ron_text};

pub fn update_project(project: &mut Tree, notation: Notation) {
    for node in project.items_mut("passes") {
        let Some(pass) = node.field_mut("pass") else { continue };
        let mut formulas = Vec::new();
        match pass.name() {
            "Doors" => {
                let formula = take_growth(pass, ["secret", "secret_per_depth"], 0.15, 1);
                formulas.extend(formula.map(|it| ("secret".into(), format!("clamp({it}, 0, 1)"))));
            }
            "Spread" => {
                for (index, row) in pass.items_mut("table").enumerate() {
                    let depths = row.field("depths").map(|it| it.inner.first().unwrap_or(it));
                    let first = depths.and_then(Tree::literal).unwrap_or(1);
                    let formula = take_growth(row, ["patches", "per_depth"], 3.0, first);
                    let path = format!("table[{index}].patches");
                    formulas.extend(formula.map(|it| (path, format!("clamp({it}, 0, 1000)"))));
                }
            }
            _ => {}
        }
        for (path, formula) in formulas {
            let key = if notation == Notation::Ron { ron_text::write(&path) } else { path };
            node.set_if_absent("bind", "{}").set(&key, Tree::snippet(&ron_text::write(&formula)));
        }
    }
}

/// Removes the gain of a number for each depth after the `first`, and returns the formula for that number.
fn take_growth(
    record: &mut Tree,
    [number, gain]: [&str; 2],
    usual: f32,
    first: u32,
) -> Option<String> {
    let base = record.field(number).map_or(Some(usual), Tree::literal)?;
    let step: f32 = record.field(gain)?.literal()?;
    record.remove(gain);
    let sign = if step < 0.0 { '-' } else { '+' };
    (step != 0.0).then(|| format!("{base} {sign} {} * (depth - {first})", step.abs()))
}
