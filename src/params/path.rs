//! Finds a parameter by a path such as `table[2].patches`, and gives it a formula's answer.

use super::{
    Answer, Field, Hint, Number, NumberKind, Slot, Step, Value,
    words::{counted, unknown},
};

/// The steps as a path, such as `table[2].patches`.
pub fn path_text(steps: &[Step]) -> String {
    let parts = steps.iter().map(|step| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Item(index) => format!("[{index}]"),
    });
    parts.collect::<String>().trim_start_matches('.').into()
}

/// The value at a path among some fields, and its hint.
pub fn value_at<'a>(
    mut fields: Vec<Field<'a>>,
    path: &str,
) -> Result<(&'a mut dyn Value, Hint), String> {
    let (first, rest) = path.split_once('.').map_or((path, None), |(it, rest)| (it, Some(rest)));
    let mut parts = first.split('[');
    let name = parts.next().unwrap_or_default();
    let Some(index) = fields.iter().position(|field| field.name == name) else {
        return Err(unknown("parameter", name, fields.iter().map(|field| field.name)));
    };
    let Field { mut value, hint, .. } = fields.swap_remove(index);
    for part in parts {
        let index = part.strip_suffix(']').and_then(|number| number.parse::<usize>().ok());
        let (Some(index), Slot::List(list)) = (index, value.slot()) else {
            return Err(format!("expected an item of a list, such as table[0], and not `{first}`"));
        };
        let items = list.items();
        let beyond = format!("`{name}` has {}, counted from 0", counted(items.len(), "item"));
        value = items.into_iter().nth(index).ok_or(beyond)?;
    }
    match rest {
        Some(rest) => value_at(value.fields(), rest),
        None => Ok((value, hint)),
    }
}

/// Gives a value an answer, unless that is of the wrong kind or out of range. A whole number is rounded.
pub fn assign(value: &mut dyn Value, hint: Hint, answer: &Answer) -> Result<(), String> {
    let set = |number: &mut dyn Number, to: f64| {
        let (least, most) = hint.hard.unwrap_or(match number.kind() {
            NumberKind::Unsigned => (0.0, u32::MAX.into()),
            NumberKind::Signed => (i32::MIN.into(), i32::MAX.into()),
            NumberKind::Real => (f32::MIN.into(), f32::MAX.into()),
        });
        let is_inside = match number.is_whole() {
            true => (least..=most).contains(&to.round()),
            false => (least as f32..=most as f32).contains(&(to as f32)),
        };
        number.set(to);
        is_inside.then_some(()).ok_or_else(|| format!("it must be from {least} to {most}"))
    };
    match (value.slot(), answer) {
        (Slot::Number(number), &Answer::Number(to)) => set(number, to),
        (Slot::Range([least, most]), &Answer::Number(to)) => set(least, to).and(set(most, to)),
        (Slot::Range(_), &Answer::Pair([least, most])) if least > most => {
            Err("that range is reversed".into())
        }
        (Slot::Range([a, b]) | Slot::Pair([a, b]), &Answer::Pair([first, second])) => {
            set(a, first).and(set(b, second))
        }
        (Slot::Flag(flag), &Answer::Flag(to)) => {
            *flag = to;
            Ok(())
        }
        (Slot::Text(text), Answer::Text(to)) => {
            text.clone_from(to);
            Ok(())
        }
        (Slot::Choice(choice), Answer::Text(to)) => {
            let names = choice.variants().iter().map(|variant| variant.name);
            let index = names.clone().position(|name| name == to);
            index.map(|index| choice.choose(index)).ok_or_else(|| unknown("value", to, names))
        }
        (Slot::Optional(optional), _) => {
            optional.set_present(true);
            optional.inner().map_or(Ok(()), |inner| assign(inner, hint, answer))
        }
        (Slot::Number(_), _) => Err("it must be a number".into()),
        (Slot::Range(_), _) => Err("it must be a number, or a range such as (4, 9)".into()),
        (Slot::Pair(_), _) => Err("it must be a pair such as (40, 30)".into()),
        (Slot::Flag(_), _) => Err("it must be true or false".into()),
        (Slot::Text(_) | Slot::Choice(_), _) => Err("it must be a text such as 'lava'".into()),
        _ => Err("no formula can set a parameter of this kind".into()),
    }
}
