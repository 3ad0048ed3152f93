//! Confines a pass's choices to the cells where a field is within a range.

use super::{Shortfall, fields::read};
use crate::{
    grid::Cell,
    level::Map,
    params::{Names, Span, params},
};

params! {
    /// The cells where a field is within a range.
    pub struct FieldRange {
        /// The field to read.
        [always] field: String = "field".into() => names(Names::Field),
        /// The least and the most that it may be.
        [always] range: Span<f32> = Span(0.5, 1.0) => within(-1e6, 1e6).usually(0, 1),
    }
}

/// Returns a test of whether a cell's value is within the range. With no limit, every cell passes.
pub fn admits<'a>(
    limit: &'a Option<FieldRange>,
    map: &'a Map,
) -> Result<impl Fn(Cell) -> bool + 'a, Shortfall> {
    let limit =
        limit.as_ref().map(|limit| read(map, &limit.field).map(|values| (values, limit.range)));
    let limit = limit.transpose()?;
    Ok(move |cell| limit.is_none_or(|(values, range)| range.contains(values[cell])))
}
