//! A sort that can be cancelled, as those of the standard library cannot.

use crate::progress::paced;

/// A stable sort by a key that is below `keys`, in a time proportional to the items and the keys.
pub fn by_small_key<T: Copy>(items: &[T], keys: usize, key: impl Fn(T) -> usize) -> Vec<T> {
    let mut places = vec![0_u32; keys + 1];
    paced(items).for_each(|&item| places[key(item) + 1] += 1);
    paced(0..keys).for_each(|key| places[key + 1] += places[key]);
    let mut sorted = Vec::from_iter(paced(items).copied());
    for &item in paced(items) {
        let place = &mut places[key(item)];
        sorted[*place as usize] = item;
        *place += 1;
    }
    sorted
}

#[test]
fn equal_keys_keep_their_order() {
    assert_eq!(by_small_key(&[21, 3, 20, 1, 12], 3, |item| item / 10), [3, 1, 12, 21, 20]);
}
