//! Small changes to good input, at the level of its bytes, its words, its JSON values or its packed numbers.

use serde_json::{Value, json};

use crate::dice::Dice;

/// Repeats of repeats would otherwise grow an input to gigabytes.
const MOST_BYTES: usize = 1 << 20;
const NUMBERS: [f64; 22] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    2.0,
    3.0,
    0.5,
    255.0,
    256.0,
    65535.0,
    65536.0,
    2147483647.0,
    4294967295.0,
    4294967296.0,
    18446744073709551615.0,
    1e-9,
    1e-40,
    5e-324,
    1e9,
    -1e9,
    1e39,
    1.7e308,
];
const WORDS: [&str; 34] = [
    "", " ", "\n", "\r", "\t", "\0", ",", ";", ":", "\"", "'", "\\", "{", "}", "[", "]", "(", ")", "<", ">",
    "/", "/*", "%", "#", "-", ".", "e", "NaN", "inf", "1e999", "null", "é", "İ", "\u{feff}",
];

/// Splits a text between numbers, words and single marks.
fn tokens(text: &str) -> Vec<&str> {
    let kind = |it: char| {
        if it.is_ascii_digit() || it == '.' || it == '-' {
            1
        } else if it.is_alphabetic() || it == '_' {
            2
        } else {
            0
        }
    };
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.char_indices().skip(1).find(|&(_, it)| kind(it) == 0 || kind(it) != kind(first));
        let token;
        (token, rest) = rest.split_at(end.map_or(rest.len(), |it| it.0));
        tokens.push(token);
    }
    tokens
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(i, it)| pointers(it, format!("{here}/{i}"), all))
        }
        Value::Object(map) => map.iter().for_each(|(key, it)| {
            pointers(it, format!("{here}/{}", key.replace('~', "~0").replace('/', "~1")), all)
        }),
        _ => {}
    }
    all.push(here);
}

impl Dice {
    /// Mostly one, since each further change makes a refusal likelier.
    fn changes(&mut self) -> std::ops::Range<usize> {
        0..self.pick(&[1, 1, 1, 2, 2, 3, 6])
    }

    fn number(&mut self, old: f64) -> f64 {
        let (odd, far) = (self.pick(&NUMBERS), self.magnitude(1e-8, 1e8));
        self.pick(&[odd, odd, old + 1.0, old - 1.0, -old, old * 2.0, old / 2.0, old * far])
    }

    /// Drops, repeats, moves or cuts off a run of items.
    fn rearrange<T: Clone>(&mut self, items: &mut Vec<T>) {
        let (from, to) = (self.below(items.len()), self.below(items.len()));
        let run = from..items.len().min(from + self.pick(&[1, 1, 2, 5, 30]));
        match self.below(8) {
            _ if items.is_empty() => {}
            0 => items.truncate(from),
            1 | 2 => drop(items.drain(run)),
            3 | 4 => items.swap(from, to),
            way => {
                let times = if way == 5 && items.len() < 10_000 { self.pick(&[3, 40, 500]) } else { 1 };
                let copies: Vec<_> =
                    items[run.clone()].iter().cycle().take(times * run.len()).cloned().collect();
                let at = self.pick(&[from, to]);
                items.splice(at..at, copies);
            }
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in self.changes() {
            let (at, any) = (self.below(bytes.len()), self.below(256) as u8);
            match self.below(6) {
                _ if bytes.is_empty() => bytes.push(any),
                0 => self.rearrange(&mut bytes),
                1 => bytes[at] ^= 1 << (any % 8),
                2 => bytes[at] = self.pick(&[0, 1, 0x7f, 0x80, 0xff, any]),
                3 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, any | 0x80, any % 16])),
                way => {
                    let number = self.pick(&NUMBERS);
                    let word = if way == 4 {
                        (number as u32).to_le_bytes()
                    } else {
                        self.pick(&[number as f32, f32::NAN]).to_le_bytes()
                    };
                    bytes[at / 4 * 4..].iter_mut().zip(word).for_each(|(byte, new)| *byte = new);
                }
            }
        }
        bytes
    }

    /// For a stream of zigzag varints. The first ones, which count the rest, are changed more often.
    pub fn varints(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut numbers: Vec<Vec<u8>> =
            bytes.split_inclusive(|&byte| byte < 0x80).map(<[u8]>::to_vec).collect();
        for _ in self.changes() {
            let among = self.pick(&[12, 400, usize::MAX, usize::MAX]).min(numbers.len());
            let at = self.below(among);
            let old = numbers[at].iter().rev().fold(0u32, |all, byte| all << 7 | u32::from(byte & 0x7f));
            let new = self.number(((old >> 1) as i32 ^ -((old & 1) as i32)).into()) as i32;
            numbers[at] = postcard::to_allocvec(&new).unwrap();
        }
        numbers.concat()
    }

    pub fn text(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in self.changes() {
            let mut parts =
                if self.chance(0.2) { text.split_inclusive('\n').collect() } else { tokens(&text) };
            let numbers: Vec<_> = (0..parts.len()).filter(|&it| parts[it].parse::<f64>().is_ok()).collect();
            let (at, number) = (self.below(parts.len()), numbers.get(self.below(numbers.len())).copied());
            let new = self.number(number.map_or(1.0, |it| parts[it].parse().unwrap()));
            let new = if (1e-6..1e20).contains(&new.abs()) || new == 0.0 {
                format!("{new}")
            } else {
                format!("{new:e}")
            };
            match (self.below(8), number) {
                _ if parts.is_empty() => {}
                (0..4, Some(number)) => parts[number] = &new,
                (4, _) => parts[at] = self.pick(&WORDS),
                (5, _) => parts.insert(at, self.pick(&WORDS)),
                _ => self.rearrange(&mut parts),
            }
            if parts.iter().map(|it| it.len()).sum::<usize>() < MOST_BYTES {
                text = parts.concat();
            }
        }
        text
    }

    /// It stays JSON, unless it was none or the dice say otherwise.
    pub fn json(&mut self, text: &str) -> String {
        let Some(mut root) = serde_json::from_str::<Value>(text).ok().filter(|_| self.chance(0.8)) else {
            return self.text(text);
        };
        for _ in self.changes() {
            let mut all = Vec::new();
            pointers(&root, String::new(), &mut all);
            if root.to_string().len() > MOST_BYTES / 20 {
                break;
            }
            let other = root.pointer(&self.pick(&all)).unwrap().clone();
            let (way, value) = (self.below(8), root.pointer_mut(&self.pick(&all)).unwrap());
            match value {
                _ if way == 0 => {
                    *value = self.pick(&[
                        other.clone(),
                        other,
                        json!(null),
                        json!([]),
                        json!({}),
                        json!(""),
                        json!(7),
                    ])
                }
                Value::Number(old) => {
                    let new = self.number(old.as_f64().unwrap());
                    *value = if new.fract() == 0.0 && (0.0..2e19).contains(&new) {
                        json!(new as u64)
                    } else {
                        json!(new)
                    };
                }
                Value::String(text) => {
                    *text = other.as_str().filter(|_| way < 4).map_or_else(|| self.text(text), String::from)
                }
                Value::Array(items) => self.rearrange(items),
                Value::Object(map) => match other {
                    Value::Object(other) if way < 4 => {
                        map.extend(other.into_iter().filter(|_| self.chance(0.4)))
                    }
                    _ => map.retain(|_, _| self.chance(0.8)),
                },
                Value::Bool(it) => *it = !*it,
                Value::Null => *value = other,
            }
        }
        root.to_string()
    }
}
