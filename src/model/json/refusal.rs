//! serde's complaints, in the words of someone who writes a scene by hand.

use std::fmt::Display;

use serde::de::{self, Expected, Unexpected};

use crate::model::SceneError;

/// How alike a mistyped word and a right one must be, from 0 to 1, for the right one to be suggested.
const RESEMBLANCE: f64 = 0.7;
/// The longest value that a message repeats, in bytes.
const LONGEST_QUOTED: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct Refusal(pub SceneError);

impl Refusal {
    pub fn new(problem: String) -> Self {
        Self(SceneError::new("", problem))
    }

    /// `token` stands where something else should.
    pub fn expected(wanted: &str, token: &str) -> Self {
        let found = match token {
            "{" => "an object",
            "[" => "a list",
            // Which is what `JSON.stringify` makes of the other two.
            "null" => "null (or NaN, or Infinity)",
            _ if token.len() > LONGEST_QUOTED => return Self::new(format!("expected {wanted}")),
            _ => token,
        };
        Self::new(format!("expected {wanted}, not {found}"))
    }

    fn unknown(kind: &str, wrong: &str, words: &[&str]) -> Self {
        let likeness = |word: &str| strsim::jaro(&wrong.to_ascii_lowercase(), &word.to_ascii_lowercase());
        let nearest = words.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self::new(match nearest.filter(|word| likeness(word) >= RESEMBLANCE) {
            Some(word) => format!("unknown {kind} `{wrong}`; did you mean `{word}`?"),
            None => format!("unknown {kind} `{wrong}`; expected one of `{}`", words.join("`, `")),
        })
    }
}

impl de::Error for Refusal {
    fn custom<T: Display>(problem: T) -> Self {
        Self::new(problem.to_string())
    }

    // Printing an `Unexpected` would link all of Rust's float formatting.
    fn invalid_type(_: Unexpected, wanted: &dyn Expected) -> Self {
        Self::new(format!("expected {wanted}"))
    }

    fn invalid_value(found: Unexpected, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn invalid_length(_: usize, wanted: &dyn Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, wanted)
    }

    fn unknown_variant(wrong: &str, words: &'static [&'static str]) -> Self {
        Self::unknown("value", wrong, words)
    }

    fn unknown_field(wrong: &str, words: &'static [&'static str]) -> Self {
        Self::unknown("key", wrong, words)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("missing key `{key}`"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::new(format!("duplicate key `{key}`"))
    }
}
