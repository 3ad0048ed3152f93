//! The value types that parameters have besides numbers and text.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, Visitor},
};

use super::{Problem, Step};

/// An inclusive range. In RON it is a pair, or one number for both ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span<T = u32>(pub T, pub T);

impl<T: PartialOrd> Span<T> {
    pub fn contains(&self, value: T) -> bool {
        self.0 <= value && value <= self.1
    }

    /// The smallest range that contains both ranges.
    pub fn joined(self, other: Self) -> Self {
        Self(
            if other.0 < self.0 { other.0 } else { self.0 },
            if other.1 > self.1 { other.1 } else { self.1 },
        )
    }
}

impl Span {
    /// Whether a depth is among the `depths` of a definition. One that names none is at every depth.
    pub(crate) fn allows(depths: Option<Self>, depth: u32) -> bool {
        depths.is_none_or(|depths| depths.contains(depth))
    }
}

impl<T: PartialEq + fmt::Display> fmt::Display for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == self.1 {
            return self.0.fmt(f);
        }
        self.0.fmt(f).and_then(|()| f.write_str("–")).and_then(|()| self.1.fmt(f))
    }
}

/// One character that stands for a tile. In RON it is `'#'` or `"#"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub char);

/// A small picture, as rows of glyphs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows(pub Vec<String>);

impl Rows {
    /// The length of the longest row, and the number of rows.
    pub fn size(&self) -> (i32, i32) {
        let width = self.0.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        (width as i32, self.0.len() as i32)
    }

    pub fn of(lines: &[&str]) -> Self {
        Self(lines.iter().map(|&line| line.into()).collect())
    }

    /// Why a drawing of this size is empty or too large, if it is.
    pub fn size_problem((width, height): (i32, i32), longest: i32) -> Option<String> {
        (width == 0 || width.max(height) > longest)
            .then(|| format!("it is {width}×{height}; each side must be 1 to {longest}"))
    }

    /// Maps each glyph through `meaning`, in reading order. Fails if the rows differ in length or a
    /// glyph is unknown.
    pub fn read<T>(
        &self,
        meaning: impl Fn(char) -> Option<T>,
        why_unknown: &str,
    ) -> Result<Vec<T>, Problem> {
        let lengths = || self.0.iter().map(|row| row.chars().count());
        let first = lengths().next().unwrap_or_default();
        if let Some((y, length)) = lengths().enumerate().find(|&(_, length)| length != first) {
            let message = format!("row {} is {length} wide, but row 1 is {first}", y + 1);
            return Err(Problem::new([Step::Item(y)], message));
        }
        let known = |(x, y, glyph): (i32, i32, char)| {
            let message = || {
                format!("unknown glyph {glyph:?}: {why_unknown} (row {}, column {})", y + 1, x + 1)
            };
            meaning(glyph).ok_or_else(|| Problem::new([Step::Item(y as usize)], message()))
        };
        self.glyphs().map(known).collect()
    }

    pub fn get(&self, x: i32, y: i32) -> Option<char> {
        self.0.get(y as usize)?.chars().nth(x as usize)
    }

    /// Sets a glyph of a row that exists, lengthening the row with `blank` if need be.
    pub fn set(&mut self, x: i32, y: i32, glyph: char, blank: char) {
        if let Some(row) = self.0.get_mut(y as usize) {
            let mut glyphs: Vec<char> = row.chars().collect();
            glyphs.resize(glyphs.len().max(x as usize + 1), blank);
            glyphs[x as usize] = glyph;
            *row = glyphs.into_iter().collect();
        }
    }

    pub fn resize(&mut self, (width, height): (i32, i32), blank: char) {
        self.0.resize(height as usize, String::new());
        for row in &mut self.0 {
            *row = row.chars().chain(std::iter::repeat(blank)).take(width as usize).collect();
        }
    }

    /// Every glyph with its column and row.
    pub fn glyphs(&self) -> impl Iterator<Item = (i32, i32, char)> {
        (0..).zip(&self.0).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, g)| (x, y, g)))
    }
}

/// An opaque sRGB colour. In RON it is `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Interpolates between this colour, at a `share` of 0, and `other`, at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| format!("{text:?} is not a colour such as \"#80c0ff\""))
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

/// Custom values, by name, that a designer passes on to the game.
pub type Properties = BTreeMap<String, Property>;

/// A custom value on a tile or an entity.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Whole(i64),
    /// A finite number with a fraction.
    Real(f64),
    /// Text.
    Text(String),
    /// Several values, none of which is a list.
    List(Vec<Property>),
}

impl Property {
    /// The number with the digits that it is written with. Widened as it is, 0.1 would be 0.10000000149.
    pub(crate) fn real(number: f32) -> Self {
        Self::Real(number.to_string().parse().unwrap_or(number.into()))
    }

    /// The values of a list, or else the value itself.
    pub(crate) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Real(number) => Some(number),
            Self::Flag(_) | Self::Text(_) | Self::List(_) => None,
        }
    }
}

macro_rules! property_from {
    ($($ty:ty => $variant:ident),+) => {$(
        impl From<$ty> for Property {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}
property_from!(bool => Flag, i64 => Whole, f64 => Real, &str => Text);

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => {
                f.write_str(&serde_json::to_string(items).map_err(|_| fmt::Error)?)
            }
        }
    }
}

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct AnyValue;

        impl<'de> Visitor<'de> for AnyValue {
            type Value = Property;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number, true, false, or text in quotes")
            }
            fn visit_bool<E>(self, flag: bool) -> Result<Property, E> {
                Ok(Property::Flag(flag))
            }
            fn visit_i64<E>(self, number: i64) -> Result<Property, E> {
                Ok(Property::Whole(number))
            }
            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Property, E> {
                i64::try_from(number).map(Property::Whole).map_err(|_| E::custom("too large"))
            }
            // RON hands over 0.1 as an f32, which widening would turn into 0.10000000149.
            fn visit_f32<E: de::Error>(self, number: f32) -> Result<Property, E> {
                self.visit_f64(number.to_string().parse().map_err(E::custom)?)
            }
            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Property, E> {
                if number.is_finite() {
                    Ok(Property::Real(number))
                } else {
                    Err(E::custom("a number here must be finite"))
                }
            }
            fn visit_str<E>(self, text: &str) -> Result<Property, E> {
                Ok(Property::Text(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut input: A) -> Result<Property, A::Error> {
                let mut items = Vec::new();
                while let Some(item) = input.next_element()? {
                    if let Property::List(_) = item {
                        return Err(de::Error::custom("a list cannot hold a list"));
                    }
                    items.push(item);
                }
                Ok(Property::List(items))
            }
        }
        input.deserialize_any(AnyValue)
    }
}
