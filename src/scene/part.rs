//! How each kind of value in a scene is read, checked and written.
//!
//! Serde's tagged and flattened types forget where an error was, and its readers are large in wasm. So
//! scenes are read through this one small trait, and `keys` says which parts make up each type.

use serde_json::Value;

use super::error::{Checked, Fault, nearest, number, one_of, quote, unknown};
use super::json::Json;
use super::limits::Range;

/// A value in a scene. Every method takes `&mut self`, so that one list of fields serves them all.
pub(super) trait Part {
    /// Takes its value from a tree. It may leave ranges to `check`.
    fn read(&mut self, json: &Json, range: &Range) -> Checked;

    /// Compact JSON, without the keys that have their default.
    fn write(&mut self) -> String;

    /// The parts inside, which a `set` command can name.
    fn fields(&mut self, _range: &'static Range) -> Vec<Field<'_>> {
        Vec::new()
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        check_fields(self.fields(range))
    }
}

/// A part under its key.
pub(super) struct Field<'a> {
    pub key: &'static str,
    pub part: &'a mut dyn Part,
    pub range: &'static Range,
    pub required: bool,
}

impl<'a> Field<'a> {
    pub fn optional(key: &'static str, part: &'a mut dyn Part, range: &'static Range) -> Self {
        Self { key, part, range, required: false }
    }

    pub fn required(key: &'static str, part: &'a mut dyn Part, range: &'static Range) -> Self {
        Self { key, part, range, required: true }
    }
}

pub(super) fn keys_of(fields: &[Field]) -> Vec<&'static str> {
    fields.iter().map(|field| field.key).collect()
}

/// Reads an object into fields. It may have the keys in `passed` too, which the caller deals with.
pub(super) fn read_fields(mut fields: Vec<Field>, json: &Json, passed: &[&str]) -> Checked {
    for (key, value) in json.entries()? {
        match fields.iter_mut().find(|field| field.key == key) {
            Some(field) => field.part.read(value, field.range).map_err(|fault| fault.under(key))?,
            None if passed.contains(&key.as_ref()) => {}
            None => return Err(unknown("key", key, &keys_of(&fields)).under(key)),
        }
    }
    match fields.iter().find(|field| field.required && json.get(field.key).is_none()) {
        Some(field) => Err(missing(field.key, json, &keys_of(&fields))),
        None => Ok(()),
    }
}

/// Refuses an object that lacks a key, and points out a misspelling of it among the keys not `known`.
pub(super) fn missing(key: &str, json: &Json, known: &[&str]) -> Fault {
    let mut given = json.entries().unwrap_or_default().iter().map(|(key, _)| key.as_ref()).take(100);
    let misspelt = given.find(|given| !known.contains(given) && nearest(given, &[key]).is_some());
    let advice = misspelt.map(|given| format!("; is {} meant to be it?", quote(given))).unwrap_or_default();
    Fault::new(format!("the key {} is missing{advice}", quote(key)))
}

pub(super) fn check_fields(fields: Vec<Field>) -> Checked {
    fields
        .into_iter()
        .try_for_each(|field| field.part.check(field.range).map_err(|fault| fault.under(field.key)))
}

/// Writes an object: its tag, if it has one, then the fields that are required or differ from `defaults`.
pub(super) fn write_fields(tag: Option<(&str, &str)>, fields: Vec<Field>, defaults: Vec<Field>) -> String {
    let mut entries = Vec::new();
    entries.extend(tag.map(|(key, word)| format!("\"{key}\":\"{word}\"")));
    for (field, default) in fields.into_iter().zip(defaults) {
        let text = field.part.write();
        if field.required || text != default.part.write() {
            entries.push(format!("\"{}\":{text}", field.key));
        }
    }
    format!("{{{}}}", entries.join(","))
}

/// Finds a word among the known ones.
pub(super) fn read_word(json: &Json, kind: &str, known: &[&str]) -> Checked<usize> {
    let word = json.text().map_err(|fault| Fault::new(format!("{}; {}", fault.cause, one_of(known))))?;
    known.iter().position(|known| *known == word).ok_or_else(|| unknown(kind, word, known))
}

impl Range {
    fn admit(&self, value: f64) -> Checked {
        if (self.min..=self.max).contains(&value) {
            return Ok(());
        }
        let limits = format!("{} to {} {}", number(self.min), number(self.max), self.unit);
        Err(Fault::new(format!("must be from {}, not {}", limits.trim_end(), number(value))))
    }

    pub(super) fn admit_length(&self, length: usize) -> Checked {
        if length as f64 <= self.max {
            return Ok(());
        }
        Err(Fault::new(format!("has {length} {}; the limit is {}", self.unit, number(self.max))))
    }

    /// Whole numbers are checked as they are read, before a cast can hide their size.
    fn read_whole(&self, json: &Json) -> Checked<f64> {
        match *json {
            Json::Number(value) if value.fract() == 0.0 => self.admit(value).map(|()| value),
            _ => Err(json.is_not("a whole number")),
        }
    }
}

impl Part for f64 {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        let Json::Number(value) = json else { return Err(json.is_not("a number")) };
        *self = *value;
        Ok(())
    }

    fn write(&mut self) -> String {
        number(*self)
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        range.admit(*self)
    }
}

macro_rules! whole_number {
    ($($type:ty),*) => {$(
        impl Part for $type {
            fn read(&mut self, json: &Json, range: &Range) -> Checked {
                range.read_whole(json).map(|value| *self = value as $type)
            }

            fn write(&mut self) -> String {
                self.to_string()
            }

            fn check(&mut self, range: &'static Range) -> Checked {
                range.admit(f64::from(*self))
            }
        }
    )*};
}
whole_number!(u8, u32);

impl Part for bool {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        let Json::Flag(flag) = json else { return Err(json.is_not("true or false")) };
        *self = *flag;
        Ok(())
    }

    fn write(&mut self) -> String {
        self.to_string()
    }
}

impl Part for String {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        json.text().map(|text| *self = text.into())
    }

    fn write(&mut self) -> String {
        Value::from(self.as_str()).to_string()
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        range.admit_length(self.chars().count())
    }
}

/// A `set` command's value, which is checked once its key says what it is.
impl Part for Value {
    fn read(&mut self, json: &Json, _: &Range) -> Checked {
        *self = json.to_value();
        Ok(())
    }

    fn write(&mut self) -> String {
        self.to_string()
    }
}

impl<T: Part + Default> Part for Option<T> {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        *self = None;
        if matches!(json, Json::Null) { Ok(()) } else { self.insert(T::default()).read(json, range) }
    }

    fn write(&mut self) -> String {
        self.as_mut().map_or_else(|| "null".into(), T::write)
    }

    fn fields(&mut self, range: &'static Range) -> Vec<Field<'_>> {
        self.as_mut().map_or_else(Vec::new, |part| part.fields(range))
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        self.as_mut().map_or(Ok(()), |part| part.check(range))
    }
}

fn write_list(items: &mut dyn Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

/// A pair or a vector, whose numbers share the range.
impl<T: Part, const N: usize> Part for [T; N] {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        match json {
            Json::List(items) if items.len() == N => {
                (0..N).try_for_each(|i| self[i].read(&items[i], range).map_err(|fault| fault.under(i)))
            }
            _ => Err(json.is_not(&format!("a list of {N} numbers"))),
        }
    }

    fn write(&mut self) -> String {
        write_list(&mut self.iter_mut().map(T::write))
    }

    fn fields(&mut self, range: &'static Range) -> Vec<Field<'_>> {
        const { assert!(N <= 3) };
        self.iter_mut().zip(["0", "1", "2"]).map(|(part, key)| Field::required(key, part, range)).collect()
    }
}

/// A list, whose length the range limits. Its items bring their own ranges.
impl<T: Part + Default> Part for Vec<T> {
    fn read(&mut self, json: &Json, range: &Range) -> Checked {
        let Json::List(items) = json else { return Err(json.is_not("a list in square brackets")) };
        range.admit_length(items.len())?;
        self.clear();
        for item in items {
            let mut part = T::default();
            part.read(item, &super::limits::ANY).map_err(|fault| fault.under(self.len()))?;
            self.push(part);
        }
        Ok(())
    }

    fn write(&mut self) -> String {
        write_list(&mut self.iter_mut().map(T::write))
    }

    fn check(&mut self, range: &'static Range) -> Checked {
        range.admit_length(self.len())?;
        let mut items = self.iter_mut().enumerate();
        items.try_for_each(|(i, item)| item.check(&super::limits::ANY).map_err(|fault| fault.under(i)))
    }
}
