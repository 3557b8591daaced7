//! Text to a tree of values, and a path in that tree back to a line and column.
//!
//! The syntax is JSON as people type it: comments, trailing commas, single quotes and bare keys.

use std::borrow::Cow;
use std::collections::BTreeSet;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use serde_json::Value;

use super::error::{Checked, Fault, SceneError, number, quote};
use super::limits::{FILE_BYTES, JSON_VALUES, NESTING};

/// A value whose keys keep their order, and whose numbers are all of one kind, so that 64.0 is 64.
#[derive(Debug)]
pub(super) enum Json<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Map(Vec<Entry<'a>>),
}

pub(super) type Entry<'a> = (Cow<'a, str>, Json<'a>);

impl<'a> Json<'a> {
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().ok()?.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn entries(&self) -> Checked<&[Entry<'a>]> {
        if let Self::Map(entries) = self { Ok(entries) } else { Err(self.is_not("an object in braces")) }
    }

    pub fn text(&self) -> Checked<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.is_not("text in quotes")) }
    }

    pub fn is_not(&self, expected: &str) -> Fault {
        let found = match self {
            Self::Null => "null".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(value) => number(*value),
            Self::Text(text) => format!("the text {}", quote(text)),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Map(_) => "an object".into(),
        };
        Fault::new(format!("expected {expected}, found {found}"))
    }

    pub fn from_value(value: &'a Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Flag(*flag),
            Value::Number(value) => value.as_f64().map_or(Self::Null, Self::Number),
            Value::String(text) => Self::Text(text.into()),
            Value::Array(items) => Self::List(items.iter().map(Self::from_value).collect()),
            Value::Object(map) => {
                Self::Map(map.iter().map(|(k, v)| (k.into(), Self::from_value(v))).collect())
            }
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Flag(flag) => (*flag).into(),
            Self::Number(value) if f64::from(*value as i32).to_bits() == value.to_bits() => {
                (*value as i32).into()
            }
            Self::Number(value) => (*value).into(),
            Self::Text(text) => text.as_ref().into(),
            Self::List(items) => Value::Array(items.iter().map(Self::to_value).collect()),
            Self::Map(entries) => {
                let mut map = serde_json::Map::new();
                for (key, value) in entries {
                    map.insert(key.to_string(), value.to_value());
                }
                Value::Object(map)
            }
        }
    }

    fn from_syntax(value: ast::Value<'a>) -> Checked<Self> {
        Ok(match value {
            ast::Value::NullKeyword(_) => Self::Null,
            ast::Value::BooleanLit(flag) => Self::Flag(flag.value),
            ast::Value::StringLit(text) => Self::Text(text.value),
            ast::Value::NumberLit(literal) => match literal.value.parse() {
                Ok(value) if f64::is_finite(value) => Self::Number(value),
                _ => {
                    return Err(Fault::new(format!(
                        "{} is not a finite decimal number",
                        quote(literal.value)
                    )));
                }
            },
            ast::Value::Array(array) => {
                let mut items = Vec::with_capacity(array.elements.len());
                for item in array.elements {
                    items.push(Self::from_syntax(item).map_err(|fault| fault.under(items.len()))?);
                }
                Self::List(items)
            }
            ast::Value::Object(object) => {
                let mut entries = Vec::with_capacity(object.properties.len());
                for property in object.properties {
                    let key = match property.name {
                        ast::ObjectPropName::String(text) => text.value,
                        ast::ObjectPropName::Word(word) => word.value.into(),
                    };
                    let value = Self::from_syntax(property.value).map_err(|fault| fault.under(&key))?;
                    entries.push((key, value));
                }
                let mut seen = BTreeSet::new();
                if let Some((key, _)) = entries.iter().find(|(key, _)| !seen.insert(key.as_ref())) {
                    return Err(Fault::new("this key is given twice; keep one").under(key));
                }
                Self::Map(entries)
            }
        })
    }
}

/// Parses a text and interprets its tree. A fault in either gets its line and column.
pub(super) fn interpret<T>(text: &str, meaning: impl FnOnce(&Json) -> Checked<T>) -> Result<T, SceneError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    check_size(text)?;
    Json::from_syntax(parse(text)?).and_then(|json| meaning(&json)).map_err(|fault| locate(text, fault))
}

/// Counts tokens, so that a text is refused before its tree takes memory or stack.
fn check_size(text: &str) -> Result<(), SceneError> {
    if text.len() > FILE_BYTES {
        return Err(
            Fault::new(format!("the text is larger than the limit of {} MiB", FILE_BYTES >> 20)).into()
        );
    }
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut depth, mut values) = (0_usize, 0);
    // A syntax error ends the count; the parser stops there too, and reports it.
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => (depth, values) = (depth + 1, values + 1),
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_) => {}
            _ => values += 1,
        }
        let cause = if depth > NESTING {
            format!("brackets are nested deeper than the limit of {NESTING}")
        } else if values > JSON_VALUES {
            format!("the text has more than the limit of {JSON_VALUES} keys and values")
        } else {
            continue;
        };
        return Err(SceneError { place: line_and_column(text, scanner.token_start()), cause });
    }
    Ok(())
}

fn parse(text: &str) -> Result<ast::Value<'_>, SceneError> {
    // With commas optional, "1 000" would be two numbers.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    parsed
        .map_err(|error| syntax_error(text, &error))?
        .value
        .ok_or_else(|| Fault::new("the text is empty").into())
}

fn syntax_error(text: &str, error: &ParseError) -> SceneError {
    let start = error.range().start;
    let rest = text.get(start..).unwrap_or_default();
    let advice = match error.kind() {
        ParseErrorKind::UnterminatedArray | ParseErrorKind::UnterminatedObject => {
            "; the text ends before this bracket is closed".into()
        }
        _ if rest.starts_with(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) => {
            "; use straight quotes".into()
        }
        _ if text.contains('\0') => "; it holds zero bytes, so save it as UTF-8 text".into(),
        _ if rest.trim().is_empty() => " at the end of the text".into(),
        _ => format!(" at {}", quote(rest.trim_start().lines().next().unwrap_or_default())),
    };
    let kind = error.kind().to_string().to_ascii_lowercase();
    SceneError { place: line_and_column(text, start), cause: format!("not valid JSON: {kind}{advice}") }
}

/// Follows a fault's path as far as the text has it. The second parse keeps positions out of [`Json`].
fn locate(text: &str, fault: Fault) -> SceneError {
    let Ok(root) = parse(text) else { return fault.into() };
    let (mut value, mut start) = (&root, root.start());
    for step in &fault.path {
        let child = match value {
            ast::Value::Object(object) => {
                let property = object.properties.iter().rfind(|property| property.name.as_str() == step);
                property.map(|property| (&property.value, property.start()))
            }
            ast::Value::Array(array) => {
                step.parse().ok().and_then(|i: usize| array.elements.get(i)).map(|item| (item, item.start()))
            }
            _ => None,
        };
        let Some(child) = child else { break };
        (value, start) = child;
    }
    SceneError { place: format!("{} ({})", fault.place(), line_and_column(text, start)), cause: fault.cause }
}

fn line_and_column(text: &str, offset: usize) -> String {
    let before = text.get(..offset).unwrap_or(text);
    let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let column = 1 + before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
    format!("line {line}, column {column}")
}
