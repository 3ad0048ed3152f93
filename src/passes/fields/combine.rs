use super::{LARGEST_VALUE, read};
use crate::{
    grid::Layer,
    params::{Choice, Names, choice, params, words::snake},
    passes::{Cx, Pass, Scope, Shortfall},
};

choice! {
    /// How two values become one.
    pub enum Operation {
        /// Their product, which masks one field by the other.
        Multiply,
        /// Their sum.
        Add,
        /// The first less the second.
        Subtract,
        /// The lower.
        Min,
        /// The higher.
        Max,
        /// A blend of the two, by `mix`.
        Mix,
    }
}

params! {
    /// Changes a field by another: multiply, add, subtract, min, max or mix.
    pub struct Combine {
        /// The field to change.
        field: String = "field".into() => names(Names::Field),
        /// The other field, which stays as it is.
        with: String = "field".into() => names(Names::Field),
        /// How two values become one.
        how: Operation = Operation::Multiply,
        /// For Mix: the other field's share.
        mix: f32 = 0.5 => share(),
    }
}

impl Pass for Combine {
    fn summary(&self) -> String {
        format!("{} {}, {}", snake(self.how.variant().name), self.field, self.with)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (values, other) = (read(&cx.map, &self.field)?, read(&cx.map, &self.with)?);
        let combined = Layer::from_fn(cx.map.grid, |cell| {
            let (a, b) = (values[cell], other[cell]);
            let value = match self.how {
                Operation::Multiply => a * b,
                Operation::Add => a + b,
                Operation::Subtract => a - b,
                Operation::Min => a.min(b),
                Operation::Max => a.max(b),
                Operation::Mix => a + (b - a) * self.mix,
            };
            value.clamp(-LARGEST_VALUE, LARGEST_VALUE)
        });
        cx.map.set_field(&self.field, combined);
        let how = snake(self.how.variant().name);
        cx.map.milestone(|_| format!("Combine {} with {}: {how}", self.field, self.with));
        Ok(())
    }
}

#[test]
fn each_operation_combines_two_fields() {
    let both = r#"Distance(range: 2), FieldFromTiles(tile: "ladder", into: "other")"#;
    let after = |how: &str| {
        super::values_after(&format!(r#"{both}, Combine(with: "other", how: {how})"#), "#H.")
    };
    let results =
        ["Multiply", "Add", "Subtract", "Min", "Max", "Mix"].map(|how| after(how)[1..].to_vec());
    assert_eq!(results, [[0.5, 0.0], [1.5, 1.0], [-0.5, 1.0], [0.5, 0.0], [1.0, 1.0], [0.75, 0.5]]);
}
