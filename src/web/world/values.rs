//! Between JavaScript values and the types of a scene, by way of JSON.

use js_sys::{JSON, JsString, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::{
    model::{SceneError, json},
    world::World,
};

#[wasm_bindgen]
extern "C" {
    /// An id or a count as it was passed. A `u32` parameter would quietly turn −1, 0.5 and `null` into other numbers.
    #[wasm_bindgen(typescript_type = "number")]
    pub type Whole;

    /// wasm-bindgen's own conversion takes four times the memory of a text that is not all ASCII.
    type TextEncoder;
    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;
    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &JsString) -> Uint8Array;
}

/// An object for JavaScript, from a call that cannot fail. Node 20 aborts if it deoptimises a function, as it may when
/// the memory grows, during an inlined call that returns a bare object. It never inlines one that returns a `Result`.
pub(super) type Handed<T> = Result<T, JsError>;

pub(super) fn whole(place: &str, value: &Whole) -> Result<u32, SceneError> {
    whole_of(place, value.as_f64().unwrap_or(f64::NAN))
}

pub(super) fn whole_of(place: &str, number: f64) -> Result<u32, SceneError> {
    let refusal = || SceneError::new(place, format!("must be a whole number from 0 to {}", u32::MAX));
    Some(number as u32).filter(|&whole| f64::from(whole) == number).ok_or_else(refusal)
}

/// Starts a scene or a save, from JSON text or a plain object.
pub(crate) fn world_from_js(scene: &JsValue) -> Result<World, SceneError> {
    World::load(&text_from_js(scene)?)
}

/// A text as it is, or else an object as JSON.
pub(crate) fn text_from_js(value: &JsValue) -> Result<String, SceneError> {
    text_of(if value.is_string() { Ok(value.clone().unchecked_into()) } else { JSON::stringify(value) })
}

/// Reads part of a scene from a plain object.
pub(crate) fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, SceneError> {
    json::read(&part_text(value)?)
}

fn part_text(value: &JsValue) -> Result<String, SceneError> {
    // NaN and Infinity would become `null`, which in a patch stands for the default.
    let spell_out = Closure::<dyn Fn(JsValue, JsValue) -> Handed<JsValue>>::new(|_, value: JsValue| {
        Ok(match value.as_f64() {
            Some(number) if number.is_nan() => "NaN".into(),
            Some(number) if number.is_infinite() => "Infinity".into(),
            _ => value,
        })
    });
    text_of(JSON::stringify_with_replacer(value, spell_out.as_ref()))
}

fn text_of(text: Result<JsString, JsValue>) -> Result<String, SceneError> {
    let text = text.map_err(|error| {
        let cause = error.dyn_ref().map(|error: &js_sys::Error| String::from(error.message()));
        SceneError::new("", format!("the object cannot be written as JSON: {}", cause.unwrap_or_default()))
    })?;
    if !text.is_string() {
        return Err(SceneError::new("", "expected an object"));
    }
    let bytes = TextEncoder::new().encode(&text);
    json::check_size(bytes.length() as usize)?;
    Ok(String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| unreachable!("TextEncoder writes UTF-8")))
}

/// A plain object or array.
pub(crate) fn to_js<T: Serialize>(value: &T) -> JsValue {
    JSON::parse(&json::write(value)).unwrap_or_else(|_| unreachable!("serde_json writes JSON"))
}
