use super::read;
use crate::{
    params::{Choice, Names, Span, choice, params, words::snake},
    passes::{Cx, Pass, Scope, Shortfall},
};

params! {
    /// Stretches one range onto another. Values outside it stop at its ends.
    pub struct Levels {
        /// The range that is stretched.
        from: Span<f32> = Span(0.25, 0.75) => within(-1e6, 1e6).usually(0, 1),
        /// The range that it becomes.
        to: Span<f32> = Span(0.0, 1.0) => within(-1e6, 1e6).usually(0, 1),
    }
}

params! {
    /// Rounds values from 0 to 1 down into flat steps.
    pub struct Terrace {
        /// How many different values are left.
        steps: u32 = 4 => within(2, 1000).usually(2, 12),
    }
}

choice! {
    /// How values are changed.
    pub enum Remap {
        /// Stretches the field so that its least value is 0 and its greatest 1.
        Normalise,
        /// Takes each value from 1.
        Invert,
        Levels(Levels),
        Terrace(Terrace),
    }
}

params! {
    /// Remaps the values of a field: normalise, invert, levels or terrace.
    pub struct Curve {
        /// The field to change.
        field: String = "field".into() => names(Names::Field),
        /// How its values are changed.
        curve: Remap = Remap::Normalise,
    }
}

impl Pass for Curve {
    fn summary(&self) -> String {
        format!("{} {}", snake(self.curve.variant().name), self.field)
    }

    fn check(&self, _: &mut Scope) {}

    fn field(&self) -> Option<&str> {
        Some(&self.field)
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let values = read(&cx.map, &self.field)?;
        let stretch = |from: Span<f32>, to: Span<f32>| {
            let share =
                |value: f32| ((value - from.0) / (from.1 - from.0).max(1e-9)).clamp(0.0, 1.0);
            let caption = format!("Stretch {} from {from:.2} to {to:.2}", self.field);
            (values.map(|value| to.0 + (to.1 - to.0) * share(value)), caption)
        };
        let (changed, caption) = match &self.curve {
            Remap::Normalise => {
                let widen = |Span(least, most): Span<f32>, &value: &f32| {
                    Span(least.min(value), most.max(value))
                };
                stretch(
                    values.values().iter().fold(Span(f32::MAX, f32::MIN), widen),
                    Span(0.0, 1.0),
                )
            }
            Remap::Levels(Levels { from, to }) => stretch(*from, *to),
            Remap::Invert => {
                (values.map(|value| 1.0 - value), format!("Swap high and low in {}", self.field))
            }
            Remap::Terrace(Terrace { steps }) => {
                let top = *steps as f32 - 1.0;
                let step = |value: f32| (value * (top + 1.0)).floor().clamp(0.0, top) / top;
                (values.map(step), format!("Flatten {} into {steps} steps", self.field))
            }
        };
        cx.map.set_field(&self.field, changed);
        cx.map.milestone(|_| caption);
        Ok(())
    }
}

#[test]
fn each_curve_remaps_a_ramp() {
    let after = |curve: &str| {
        super::values_after(&format!("Distance(range: 8), Curve(curve: {curve})"), "#....")
    };
    assert_eq!(after("Normalise"), [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert_eq!(after("Invert"), [1.0, 0.875, 0.75, 0.625, 0.5]);
    assert_eq!(after("Levels(from: (0.125, 0.375), to: (1, 2))"), [1.0, 1.0, 1.5, 2.0, 2.0]);
    assert_eq!(after("Terrace(steps: 2)"), [0.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(super::values_after("FieldFromTiles(), Curve()", ".."), [0.0, 0.0]);
}
