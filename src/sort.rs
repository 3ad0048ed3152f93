//! A sort that can be cancelled, as those of the standard library cannot.
//!
//! Elsewhere, many small sorts use `sort_by_cached_key`. It is compiled once for each type of key and not for
//! each call, which keeps the WebAssembly module small.

use crate::progress::paced;

/// A stable counting sort. Every key must be below `keys`. It takes time proportional to the number
/// of items plus `keys`.
pub fn by_small_key<T: Copy>(items: &[T], keys: usize, key: impl Fn(T) -> usize) -> Vec<T> {
    let mut offsets = vec![0_u32; keys + 1];
    paced(items).for_each(|&item| offsets[key(item) + 1] += 1);
    paced(0..keys).for_each(|key| offsets[key + 1] += offsets[key]);
    let mut sorted = Vec::from_iter(paced(items).copied());
    for &item in paced(items) {
        let offset = &mut offsets[key(item)];
        sorted[*offset as usize] = item;
        *offset += 1;
    }
    sorted
}

#[test]
fn equal_keys_keep_their_order() {
    assert_eq!(by_small_key(&[21, 3, 20, 1, 12], 3, |item| item / 10), [3, 1, 12, 21, 20]);
}
