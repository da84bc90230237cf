//! Numbers, vectors and things, read straight from JavaScript values.

use glam::DVec2;
use js_sys::{Array, ArrayBuffer, Float64Array};
use wasm_bindgen::prelude::*;

use super::values::{Whole, whole, whole_of};
use crate::model::{Check, SceneError, Thing, limits};

#[wasm_bindgen]
extern "C" {
    /// A number as it was passed. An `f64` parameter would quietly turn `null` and a text into one.
    #[wasm_bindgen(typescript_type = "number")]
    pub type Real;
    #[wasm_bindgen(typescript_type = "Vector")]
    pub type JsVector;
    #[wasm_bindgen(typescript_type = "ArrayLike<number>")]
    pub type Numbers;

    #[wasm_bindgen(typescript_type = "Thing")]
    pub type JsThing;
    #[wasm_bindgen(method, getter)]
    fn ball(this: &JsThing) -> Option<Whole>;
    #[wasm_bindgen(method, getter)]
    fn body(this: &JsThing) -> Option<Whole>;

    /// It throws for an array of `BigInt`s.
    #[wasm_bindgen(catch, js_namespace = Reflect, js_name = construct)]
    fn construct(class: &JsValue, arguments: &Array) -> Result<Float64Array, JsValue>;
    #[wasm_bindgen(thread_local_v2, js_name = Float64Array)]
    static FLOAT64_ARRAY: JsValue;
}

/// Those of an array or a typed array. An item that is no number becomes NaN.
pub(super) fn numbers(place: &str, list: &JsValue) -> Result<Vec<f64>, SceneError> {
    let (is_typed, items) = (ArrayBuffer::is_view(list), list.unchecked_ref::<Array>());
    let refusal = || SceneError::new(place, "must be an array of numbers");
    if !(is_typed || Array::is_array(list)) {
        return Err(refusal());
    }
    let length = items.length();
    Check::count(place, length.into(), 2 * limits::BALLS)?;
    if is_typed {
        let converted = FLOAT64_ARRAY.with(|class| construct(class, &Array::of1(list)));
        return converted.map(|numbers| numbers.to_vec()).map_err(|_| refusal());
    }
    Ok((0..length).map(|index| items.get(index).as_f64().unwrap_or(f64::NAN)).collect())
}

pub(super) fn wholes(place: &str, list: &JsValue) -> Result<Vec<u32>, SceneError> {
    let mut wholes = Vec::new();
    for (index, number) in numbers(place, list)?.into_iter().enumerate() {
        wholes.push(whole_of("", number).map_err(|error| error.within_item(place, index))?);
    }
    Ok(wholes)
}

pub(super) fn vector(place: &str, value: &JsVector) -> Result<DVec2, SceneError> {
    let Ok(&[x, y]) = numbers(place, value).as_deref() else {
        return Err(SceneError::new(place, "must be [x, y]"));
    };
    Check::ANY.vector(place, DVec2::new(x, y)).map(|()| DVec2::new(x, y))
}

pub(super) fn thing_of(thing: &JsThing) -> Result<Thing, SceneError> {
    match thing.is_object().then(|| (thing.ball(), thing.body())) {
        Some((Some(id), None)) => whole("thing.ball", &id).map(Thing::Ball),
        Some((None, Some(id))) => whole("thing.body", &id).map(Thing::Body),
        _ => Err(SceneError::new("thing", "must be { ball: id } or { body: id }")),
    }
}
