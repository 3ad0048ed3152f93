//! Carries a designer's comments from the text that was read to the text that is saved.

use std::collections::{BTreeMap, VecDeque};

use crate::params::Tree;

/// A text by which a value is known again, from its index and the value itself.
type Mark<'a> = &'a dyn Fn(usize, &Tree) -> Option<String>;

/// Gives each value of `new` the comments of the same value in `old`. The comments of a value that is
/// gone move above the value that held it, so that none is lost.
pub fn carry(old: Tree, new: &mut Tree) {
    new.comments = old.comments;
    let mut partners = vec![None; old.inner.len()];
    let mut is_taken = vec![false; new.inner.len()];
    // An item that was renamed or edited is known only by its place, if the list is as long as before.
    let is_as_long = old.inner.len() == new.inner.len();
    let place =
        |index: usize, it: &Tree| (is_as_long && it.key.is_none()).then(|| index.to_string());
    let marks: [Mark; 7] = [
        &|_, it| it.key.clone(),
        &|_, it| text_of_item(it, "id"),
        &|_, it| text_of_item(it, "name"),
        &|_, it| text_of_item(it, "glyph"),
        &|_, it| it.key.is_none().then(|| it.to_string()),
        // A pass that had no id has been given one.
        &|_, it| Some(it.field("pass")?.word.clone()),
        &place,
    ];
    for mark in marks {
        let mut free = BTreeMap::<_, VecDeque<_>>::new();
        for (index, value) in new.inner.iter().enumerate().filter(|it| !is_taken[it.0]) {
            free.entry(mark(index, value)).or_default().push_back(index);
        }
        free.remove(&None);
        for (index, value) in old.inner.iter().enumerate() {
            if partners[index].is_none()
                && let Some(partner) =
                    free.get_mut(&mark(index, value)).and_then(VecDeque::pop_front)
            {
                (partners[index], is_taken[partner]) = (Some(partner), true);
            }
        }
    }
    for (mut value, partner) in old.inner.into_iter().zip(partners) {
        match partner {
            Some(partner) => carry(value, &mut new.inner[partner]),
            None => value.visit(&mut |gone| {
                let comments = std::mem::take(&mut gone.comments);
                new.comments.above.extend([comments.above, comments.beside, comments.below]);
            }),
        }
    }
}

/// The text of a field, if `item` is an item of a list.
fn text_of_item(item: &Tree, key: &str) -> Option<String> {
    item.field(key).filter(|_| item.key.is_none()).map(Tree::to_string)
}
