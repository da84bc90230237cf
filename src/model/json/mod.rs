//! JSON text in and out.

mod fields;
mod reader;
mod refusal;
#[cfg(test)]
mod tests;
mod tokens;
mod writer;

use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Map, Value};

use self::{reader::Reader, writer::Writer};
use super::{SceneError, limits};

/// Reads one JSON value.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, SceneError> {
    T::deserialize(&mut Reader::new(valid(text)?)).map_err(|refusal| refusal.0)
}

/// Reads one key of an object, whatever the others hold.
pub(crate) fn read_key<T: DeserializeOwned>(text: &str, key: &str) -> Option<T> {
    T::deserialize(&mut at_key(valid(text).ok()?, key)?).ok()
}

/// The items of a list, to be read one at a time.
pub(crate) struct Items<'a> {
    reader: Reader<'a>,
    pub count: usize,
}

impl Items<'_> {
    /// There must be one left. A refusal does not say which item it is of.
    pub fn next<T: DeserializeOwned>(&mut self) -> Result<T, SceneError> {
        T::deserialize(&mut self.reader).map_err(|refusal| refusal.0)
    }
}

/// Reads an object as if its list under `key` were empty, and returns the items of that too. Nothing, if it has no such
/// list, or any fault.
pub(crate) fn read_around<'a, T: DeserializeOwned>(text: &'a str, key: &str) -> Option<(T, Items<'a>)> {
    let text = valid(text).ok()?;
    let (mut reader, mut around) = (at_key(text, key)?, Reader::new(text));
    reader.token(b"[", "").ok()?;
    let mut end = reader.tokens.clone();
    let count = end.count_items();
    around.hollow = Some((reader.tokens.left(), end));
    reader.depth = 2;
    Some((T::deserialize(&mut around).ok()?, Items { reader, count }))
}

/// A reader at the value of an object's `key`.
fn at_key<'a>(valid_json: &'a str, key: &str) -> Option<Reader<'a>> {
    let mut reader = Reader::new(valid_json);
    reader.token(b"{", "").ok()?;
    while tokens::string(reader.token(b"\"", "").ok()?) != key {
        reader.tokens.skip_value();
    }
    Some(reader)
}

/// `text` without its byte-order mark, if it is JSON.
fn valid(text: &str) -> Result<&str, SceneError> {
    check_size(text.len())?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else { return Ok(text) };
    let (line, column, message) = (error.line(), error.column(), error.to_string());
    let (before, after) = split_at_place(text, line, column);
    let problem = match message.strip_suffix(&format!(" at line {line} column {column}")) {
        _ if error.is_eof() => "the text ends too soon,".into(),
        cause => format!("not valid JSON: {}", usual_slip(before, after).or(cause).unwrap_or(&message)),
    };
    // serde_json counts bytes, and an editor characters.
    let column =
        column - before.iter().rev().take_while(|&&byte| byte != b'\n').filter(|&&byte| byte & 0xc0 == 0x80).count();
    Err(SceneError::new("", format!("{problem} at line {line}, column {column}")))
}

/// The bytes before a place, and those from it on. Lines and columns count from 1.
fn split_at_place(text: &str, line: usize, column: usize) -> (&[u8], &[u8]) {
    let lines_before = text.as_bytes().split(|&byte| byte == b'\n').take(line.saturating_sub(1));
    let offset = lines_before.map(|line| line.len() + 1).sum::<usize>() + column.saturating_sub(1);
    text.as_bytes().split_at(offset.min(text.len()))
}

/// What people often write where JSON breaks off, if that is what stands there.
fn usual_slip(before: &[u8], after: &[u8]) -> Option<&'static str> {
    match after {
        [b'}' | b']', ..] if before.trim_ascii_end().ends_with(b",") => Some("a trailing comma"),
        [b'/', b'/' | b'*', ..] => Some("a comment"),
        [b'`', b'`', b'`', ..] => Some("a Markdown fence"),
        // The last is either curly quote.
        [b'\'', ..] | [0xe2, 0x80, 0x9c | 0x9d, ..] => Some("a quote that is not a straight double one"),
        _ => None,
    }
}

pub(crate) fn check_size(bytes: usize) -> Result<(), SceneError> {
    if bytes > limits::TEXT {
        return Err(SceneError::new("", format!("the text is longer than the limit of {} bytes", limits::TEXT)));
    }
    Ok(())
}

pub(crate) fn write<T: Serialize + ?Sized>(value: &T) -> String {
    let mut writer = Writer::default();
    let Ok(()) = value.serialize(&mut writer);
    writer.0
}

/// `value` with a JSON merge patch (RFC 7386) applied. An object also patches a list, with indices for its keys.
/// A part's `data` is replaced whole.
pub(crate) fn patched<T: Serialize + DeserializeOwned>(value: &T, patch: Value) -> Result<T, SceneError> {
    read(&patched_text(&write(value), patch)?)
}

fn patched_text(text: &str, patch: Value) -> Result<String, SceneError> {
    let mut tree = read(text)?;
    merge(&mut tree, patch, false)?;
    Ok(write(&tree))
}

/// In a scene's `lab`, `data` is a key like any other.
fn merge(target: &mut Value, patch: Value, is_lab: bool) -> Result<(), SceneError> {
    match (target, patch) {
        (Value::Array(items), Value::Object(changes)) => {
            for (key, change) in changes {
                let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
                let item = item.ok_or_else(|| SceneError::new(&key, "is not an index of the list"))?;
                merge(item, change, is_lab).map_err(|error| error.within(&key))?;
            }
        }
        (Value::Object(fields), Value::Object(changes)) => {
            // Built afresh, which spares the wasm the code that takes a key out of a map.
            let old = std::mem::take(fields).into_iter();
            fields.extend(old.filter(|(key, _)| !changes.get(key).is_some_and(Value::is_null)));
            for (key, change) in changes.into_iter().filter(|(_, change)| !change.is_null()) {
                let field = fields.entry(&key).or_insert(Value::Null);
                match key == "data" && !is_lab {
                    true => *field = change,
                    false => merge(field, change, is_lab || key == "lab").map_err(|error| error.within(&key))?,
                }
            }
        }
        (target, patch @ Value::Object(_)) => {
            *target = Value::Object(Map::new());
            merge(target, patch, is_lab)?;
        }
        (target, patch) => *target = patch,
    }
    Ok(())
}
