//! Serializes any declared value by walking its [`Slot`].

use std::cell::RefCell;

use serde::{
    Serialize, Serializer,
    ser::{SerializeStruct, SerializeTuple},
};

use super::{NumberKind, RecordForm, Slot, Value};

/// Serializes `value` without changing it. The borrow is mutable only because a [`Slot`] needs one.
pub fn value<S: Serializer>(value: &mut dyn Value, serializer: S) -> Result<S::Ok, S::Error> {
    SlotWriter::of(value).serialize(serializer)
}

pub(super) struct SlotWriter<'a>(RefCell<Slot<'a>>);

impl<'a> SlotWriter<'a> {
    pub fn of(value: &'a mut dyn Value) -> Self {
        Self(RefCell::new(value.slot()))
    }
}

impl Serialize for SlotWriter<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &mut *self.0.borrow_mut() {
            Slot::Flag(flag) => flag.serialize(serializer),
            Slot::Range([least, most]) if least.get() != most.get() => {
                tuple(vec![Slot::Number(*least), Slot::Number(*most)], serializer)
            }
            Slot::Number(number) | Slot::Range([number, _]) => match number.kind() {
                NumberKind::Unsigned => serializer.serialize_u32(number.get() as u32),
                NumberKind::Signed => serializer.serialize_i32(number.get() as i32),
                NumberKind::Real => serializer.serialize_f32(number.get() as f32),
            },
            Slot::Seed(seed) => seed.serialize(serializer),
            Slot::Pair([across, down]) => {
                tuple(vec![Slot::Number(*across), Slot::Number(*down)], serializer)
            }
            Slot::Text(text) => serializer.serialize_str(text),
            Slot::File(file) => serializer.serialize_str(file.path_mut()),
            Slot::Glyph(glyph) => serializer.serialize_char(glyph.0),
            Slot::Colour(colour) => serializer.collect_str(colour),
            Slot::Rows(rows) => rows.0.serialize(serializer),
            Slot::Properties(properties) => properties.serialize(serializer),
            Slot::Choice(choice) => {
                let (name, index, variant) =
                    (choice.type_name(), choice.chosen() as u32, choice.variant().name);
                match choice.payload() {
                    Some(payload) => serializer.serialize_newtype_variant(
                        name,
                        index,
                        variant,
                        &SlotWriter::of(payload),
                    ),
                    None => serializer.serialize_unit_variant(name, index, variant),
                }
            }
            Slot::Record(record) => {
                let (form, is_saved) = (record.form(), record.saved_fields());
                let saved = record.declared_fields().into_iter().zip(is_saved);
                let fields =
                    Vec::from_iter(saved.filter_map(|(field, is_saved)| is_saved.then_some(field)));
                let RecordForm::Struct(name) = form else {
                    return tuple(
                        fields.into_iter().map(|field| field.value.slot()).collect(),
                        serializer,
                    );
                };
                let mut output = serializer.serialize_struct(name, fields.len())?;
                for field in fields {
                    output.serialize_field(field.name, &SlotWriter::of(field.value))?;
                }
                output.end()
            }
            Slot::List(list) => {
                serializer.collect_seq(list.items().into_iter().map(SlotWriter::of))
            }
            Slot::Optional(optional) => optional.inner().map(SlotWriter::of).serialize(serializer),
        }
    }
}

fn tuple<S: Serializer>(slots: Vec<Slot>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut output = serializer.serialize_tuple(slots.len())?;
    for slot in slots {
        output.serialize_element(&SlotWriter(RefCell::new(slot)))?;
    }
    output.end()
}
