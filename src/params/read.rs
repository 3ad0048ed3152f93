//! Deserializes any declared value, in place, by walking its [`Slot`].

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, Unexpected, VariantAccess, Visitor,
    },
};

use super::{Choice, List, Number, NumberKind, Optional, Record, RecordForm, Slot, Value};

/// Deserializes into `target`, replacing all of it. After an error it may be partly replaced.
pub fn value<'de, D: Deserializer<'de>>(target: &mut dyn Value, input: D) -> Result<(), D::Error> {
    SlotSeed(target.slot()).deserialize(input)
}

pub(super) struct SlotSeed<'a>(pub Slot<'a>);

impl<'de> DeserializeSeed<'de> for SlotSeed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        match self.0 {
            Slot::Flag(flag) => *flag = Deserialize::deserialize(input)?,
            Slot::Number(number) => number.set(match number.kind() {
                NumberKind::Unsigned => u32::deserialize(input)?.into(),
                NumberKind::Signed => i32::deserialize(input)?.into(),
                NumberKind::Real => f32::deserialize(input)?.into(),
            }),
            Slot::Seed(seed) => *seed = Deserialize::deserialize(input)?,
            Slot::Range(ends) => input.deserialize_any(RangeVisitor(ends))?,
            Slot::Pair(both) => read_tuple(both.map(Slot::Number).into(), input)?,
            Slot::Text(text) => *text = Deserialize::deserialize(input)?,
            Slot::File(file) => *file.path_mut() = Deserialize::deserialize(input)?,
            Slot::Glyph(glyph) => *glyph = Deserialize::deserialize(input)?,
            Slot::Colour(colour) => *colour = Deserialize::deserialize(input)?,
            Slot::Rows(rows) => rows.0 = Deserialize::deserialize(input)?,
            Slot::Properties(properties) => *properties = Deserialize::deserialize(input)?,
            Slot::Choice(choice) => {
                let form = choice.form();
                input.deserialize_enum(form.name, form.variant_names, ChoiceVisitor(choice))?;
            }
            Slot::Record(record) => match record.form() {
                RecordForm::Struct(name, field_names) => {
                    record.reset();
                    let visitor = StructVisitor { record, name, field_names };
                    input.deserialize_struct(name, field_names, visitor)?;
                }
                RecordForm::Tuple => {
                    let fields = record.declared_fields().into_iter();
                    read_tuple(fields.map(|field| field.value.slot()).collect(), input)?;
                }
            },
            Slot::List(list) => input.deserialize_seq(ListVisitor(list))?,
            Slot::Optional(optional) => input.deserialize_option(OptionalVisitor(optional))?,
        }
        Ok(())
    }
}

fn read_tuple<'de, D: Deserializer<'de>>(slots: Vec<Slot>, input: D) -> Result<(), D::Error> {
    input.deserialize_tuple(slots.len(), TupleVisitor(slots))
}

struct TupleVisitor<'a>(Vec<Slot<'a>>);

impl<'de> Visitor<'de> for TupleVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tuple of size {}", self.0.len())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let size = self.0.len();
        for (index, slot) in self.0.into_iter().enumerate() {
            if items.next_element_seed(SlotSeed(slot))?.is_none() {
                return Err(de::Error::invalid_length(index, &&*format!("a tuple of size {size}")));
            }
        }
        Ok(())
    }
}

/// Reads a range, which is a pair, or one number for both ends.
struct RangeVisitor<'a>([&'a mut dyn Number; 2]);

impl RangeVisitor<'_> {
    /// Sets both ends to `end`. `is_whole` says that the number was written without a fraction.
    fn set_both<E: de::Error>(self, end: f64, is_whole: bool) -> Result<(), E> {
        let (fits, wanted) = match self.0[0].kind() {
            NumberKind::Unsigned => {
                (is_whole && end == f64::from(end as u32), "a whole number of 0 or more")
            }
            NumberKind::Signed => (is_whole && end == f64::from(end as i32), "a whole number"),
            NumberKind::Real => (true, "a number"),
        };
        if !fits {
            return Err(E::invalid_value(Unexpected::Float(end), &wanted));
        }
        self.0.into_iter().for_each(|number| number.set(end));
        Ok(())
    }
}

impl<'de> Visitor<'de> for RangeVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a range such as (4, 9)")
    }

    fn visit_u64<E: de::Error>(self, end: u64) -> Result<(), E> {
        self.set_both(end as f64, true)
    }

    fn visit_i64<E: de::Error>(self, end: i64) -> Result<(), E> {
        self.set_both(end as f64, true)
    }

    fn visit_f64<E: de::Error>(self, end: f64) -> Result<(), E> {
        self.set_both(end, false)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let [least, most] = self.0;
        let mut read = |end: &mut dyn Number| items.next_element_seed(SlotSeed(Slot::Number(end)));
        // A third number would overwrite the second, but it is an error anyway.
        match (read(least)?, read(most)?, read(most)?) {
            (Some(()), Some(()), None) => Ok(()),
            _ => Err(de::Error::custom("a range is two numbers, such as (4, 9)")),
        }
    }
}

struct StructVisitor<'a> {
    record: &'a mut dyn Record,
    name: &'static str,
    field_names: &'static [&'static str],
}

impl<'de> Visitor<'de> for StructVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", self.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        // Each field is taken out as it is read, so that a duplicate is detected.
        let mut unread = Vec::from_iter(self.record.declared_fields().into_iter().map(Some));
        while let Some(index) = entries.next_key_seed(Identifier::Field(self.field_names))? {
            let twice = || de::Error::duplicate_field(self.field_names[index]);
            let field = unread[index].take().ok_or_else(twice)?;
            entries.next_value_seed(SlotSeed(field.value.slot()))?;
        }
        Ok(())
    }

    /// JSON may give a record's fields by position.
    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for field in self.record.declared_fields() {
            items.next_element_seed(SlotSeed(field.value.slot()))?;
        }
        Ok(())
    }
}

struct ChoiceVisitor<'a>(&'a mut dyn Choice);

impl<'de> Visitor<'de> for ChoiceVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "enum {}", self.0.form().name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, input: A) -> Result<(), A::Error> {
        let (index, variant) =
            input.variant_seed(Identifier::Variant(self.0.form().variant_names))?;
        self.0.choose(index);
        match self.0.payload() {
            Some(payload) => variant.newtype_variant_seed(SlotSeed(payload.slot())),
            None => variant.unit_variant(),
        }
    }
}

/// Reads a field or variant name, and returns its index in the given list.
#[derive(Clone, Copy)]
enum Identifier {
    Field(&'static [&'static str]),
    Variant(&'static [&'static str]),
}

impl Identifier {
    fn names(self) -> &'static [&'static str] {
        let (Self::Field(names) | Self::Variant(names)) = self;
        names
    }
}

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<usize, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, found: &str) -> Result<usize, E> {
        self.names().iter().position(|&name| name == found).ok_or_else(|| match self {
            Self::Field(names) => E::unknown_field(found, names),
            Self::Variant(names) => E::unknown_variant(found, names),
        })
    }

    /// Binary formats give an index in place of a name.
    fn visit_u64<E: de::Error>(self, index: u64) -> Result<usize, E> {
        let known = usize::try_from(index).ok().filter(|&index| index < self.names().len());
        known.ok_or_else(|| E::invalid_value(Unexpected::Unsigned(index), &self))
    }
}

struct ListVisitor<'a>(&'a mut dyn List);

impl<'de> Visitor<'de> for ListVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.clear();
        // An item must exist before it can be read into, so one too many is added and then removed.
        let mut count = 0;
        while items.next_element_seed(SlotSeed(self.0.push_default().slot()))?.is_some() {
            count += 1;
        }
        self.0.remove(count);
        Ok(())
    }
}

struct OptionalVisitor<'a>(&'a mut dyn Optional);

impl<'de> Visitor<'de> for OptionalVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("option")
    }

    fn visit_none<E>(self) -> Result<(), E> {
        self.0.set_present(false);
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.set_present(true);
        self.0.inner().map_or(Ok(()), |inner| value(inner, input))
    }
}
