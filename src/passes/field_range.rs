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

/// Says why a pass has no cell left, if the limit is the cause: some cells suit it `otherwise`, and the
/// limit admits none of those.
pub fn as_cause(
    limit: &Option<FieldRange>,
    map: &Map,
    otherwise: impl Fn(Cell) -> bool,
) -> Option<String> {
    let FieldRange { field, range } = limit.as_ref()?;
    let (values, mut seen) = (map.field(field)?, None::<Span<f32>>);
    for value in map.grid.cells().filter(|&cell| otherwise(cell)).map(|cell| values[cell]) {
        if range.contains(value) {
            return None;
        }
        let rounded = (value * 1e3).round() / 1e3;
        seen = Some(seen.unwrap_or(Span(rounded, rounded)).joined(Span(rounded, rounded)));
    }
    Some(format!(
        "`only_where` matches no free cell: it asks that `{field}` be {range}, and on the cells that \
         would do it is {}",
        seen?
    ))
}
