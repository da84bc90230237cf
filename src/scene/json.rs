//! JSON text in and out, and errors in the words of someone who writes a scene by hand.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{SceneError, limits, shapes::object};

/// How alike a mistyped word and a right one must be, from 0 to 1, for the right one to be suggested.
const RESEMBLANCE: f64 = 0.7;

/// Reads one JSON object.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, SceneError> {
    check_size(text.len())?;
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    let mut track = serde_path_to_error::Track::new();
    let value = object(serde_path_to_error::Deserializer::new(&mut reader, &mut track));
    value.and_then(|value| reader.end().map(|()| value)).map_err(|error| explain(&track.path(), &error))
}

pub(crate) fn check_size(bytes: usize) -> Result<(), SceneError> {
    if bytes > limits::TEXT {
        return Err(SceneError::new("", format!("the text is longer than the limit of {} bytes", limits::TEXT)));
    }
    Ok(())
}

pub(crate) fn write<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// `value` with a JSON merge patch (RFC 7386) applied. An object also patches a list, with indices for its keys.
pub(crate) fn patched<T: Serialize + DeserializeOwned>(value: &T, patch: Value) -> Result<T, SceneError> {
    let mut tree = Value::Object(read(&write(value))?);
    merge(&mut tree, patch)?;
    read(&write(&tree))
}

fn merge(target: &mut Value, patch: Value) -> Result<(), SceneError> {
    match (target, patch) {
        (Value::Array(items), Value::Object(changes)) => {
            for (key, change) in changes {
                let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
                let item = item.ok_or_else(|| SceneError::new(&key, "is not an index of the list"))?;
                merge(item, change).map_err(|error| error.within(&key))?;
            }
        }
        (Value::Object(fields), Value::Object(changes)) => {
            for (key, change) in changes {
                if change.is_null() {
                    fields.remove(&key);
                } else {
                    merge(fields.entry(&key).or_insert(Value::Null), change).map_err(|error| error.within(&key))?;
                }
            }
        }
        (target, patch @ Value::Object(_)) => {
            *target = Value::Object(Map::new());
            merge(target, patch)?;
        }
        (target, patch) => *target = patch,
    }
    Ok(())
}

fn explain(path: &serde_path_to_error::Path, error: &serde_json::Error) -> SceneError {
    let place = path.to_string();
    let place = place.trim_end_matches(['.', '?']);
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let message = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let problem = if error.is_eof() {
        format!("the text ends too soon, at line {line}, column {column}")
    } else if error.is_syntax() {
        format!("not valid JSON: {message} at line {line}, column {column}")
    } else {
        suggest(message).unwrap_or_else(|| plain_words(message))
    };
    SceneError::new(place, problem)
}

/// Rewrites serde's "unknown field `raduis`, expected one of `position`, `radius`" around the nearest right word.
fn suggest(message: &str) -> Option<String> {
    let (kind, rest) = message.strip_prefix("unknown ")?.split_once(" `")?;
    let (wrong, expected) = rest.rsplit_once("`, expected ")?;
    let likeness = |word: &str| strsim::jaro(&wrong.to_ascii_lowercase(), &word.to_ascii_lowercase());
    let nearest = expected.split('`').skip(1).step_by(2).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let kind = if kind == "field" { "key" } else { "value" };
    Some(if likeness(nearest) >= RESEMBLANCE {
        format!("unknown {kind} `{wrong}`; did you mean `{nearest}`?")
    } else {
        format!("unknown {kind} `{wrong}`; expected {expected}")
    })
}

fn plain_words(message: &str) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("type: null, expected f", "type: null (or NaN, or Infinity), expected f"),
        ("expected f64", "expected a number"),
        ("expected f32", "expected a number"),
        ("expected u32", "expected a whole number from 0 to 4294967295"),
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected a map", "expected an object"),
        ("type: map", "type: object"),
        ("type: sequence", "type: list"),
        ("missing field", "missing key"),
        ("duplicate field", "duplicate key"),
    ];
    WORDS.iter().fold(message.into(), |message: String, (theirs, ours)| message.replace(theirs, ours))
}
