//! serde_json is the oracle of the reader and the writer.

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;

use super::{read, write};

fn any_json() -> impl Strategy<Value = Value> {
    let text = || prop::collection::vec(any::<char>(), 0..6).prop_map(String::from_iter);
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    scalar.prop_recursive(4, 40, 5, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..5).prop_map(Value::from),
            prop::collection::vec((text(), inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_value_is_read_as_it_was_written(value in any_json()) {
        for text in [format!("{value}"), format!("{value:#}")] {
            prop_assert_eq!(read::<Value>(&text)?.to_string(), value.to_string());
        }
    }

    #[test]
    fn any_value_is_written_as_serde_json_writes_it(value in any_json(), single: f32) {
        prop_assert_eq!(write(&(&value, single)), serde_json::to_string(&(&value, single))?);
    }

    #[test]
    fn damaged_text_is_read_as_serde_json_reads_it(value in any_json(), place: prop::sample::Index) {
        let mut letters: Vec<_> = value.to_string().chars().collect();
        letters.remove(place.index(letters.len()));
        let text = String::from_iter(letters);
        let (ours, theirs) = (read::<Value>(&text), serde_json::from_str::<Value>(&text));
        prop_assert_eq!(ours.is_ok(), theirs.is_ok());
    }
}

#[test]
fn every_escape_is_understood() {
    assert_eq!(read::<String>(r#""\"\\\/\b\f\n\r\t\u00e9\ud83d\uDE00é""#).unwrap(), "\"\\/\u{8}\u{c}\n\r\té😀é");
}

#[test]
fn every_shape_is_written_as_serde_json_writes_it() {
    #[derive(serde::Serialize)]
    enum Shape {
        Unit,
        New(char),
        Pair(i8, Option<u16>),
        Named { list: Vec<u8>, odd: [f64; 3] },
    }
    let odd = [f64::NAN, f64::INFINITY, -0.0];
    let shapes = [Shape::Unit, Shape::New('['), Shape::Pair(-1, None), Shape::Named { list: Vec::new(), odd }];
    let letters: String = ('\0'..='\u{a0}').collect();
    let value = (shapes, std::collections::BTreeMap::from([(1, ()), (2, ())]), letters, i64::MIN, u64::MAX);
    assert_eq!(write(&value), serde_json::to_string(&value).unwrap());
}

#[test]
fn zero_keeps_its_sign() {
    assert!(read::<Value>("-0").unwrap().as_f64().unwrap().is_sign_negative());
}

#[test]
fn a_whole_number_may_be_written_in_any_way() {
    assert_eq!(read::<Vec<u32>>("[100, 100.0, 1e2]").unwrap(), [100; 3]);
    for wrong in ["0.5", "-1", "4294967296", "1e10", "1e999", "null", r#""1""#, "[1]"] {
        assert!(read::<u32>(wrong).unwrap_err().problem().contains("whole number"), "{wrong}");
    }
}

#[test]
fn the_usual_slips_are_named() {
    let cases = [
        ("{\"a\": 1,\n}", "trailing comma at line 2, column 1"),
        ("[1, ]", "trailing comma"),
        ("{\"é\": 1,\n\"Ünï 😀\": 1,}", "trailing comma at line 2, column 12"),
        ("{\r\n  // Hello\n}", "comment at line 2, column 3"),
        ("[1 /* one */]", "comment"),
        ("```json\n{}\n```", "fence"),
        ("{'a': 1}", "quote"),
        ("{\"é\": “a”}", "quote"),
    ];
    for (text, words) in cases {
        let error = read::<Value>(text).unwrap_err();
        assert!(error.problem().contains(words), "{error}");
    }
}
