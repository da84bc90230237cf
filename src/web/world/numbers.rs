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

    #[wasm_bindgen(js_name = Float64Array)]
    type Converted;
    /// It throws for an array of `BigInt`s.
    #[wasm_bindgen(constructor, catch, js_class = Float64Array)]
    fn new(list: &JsValue) -> Result<Converted, JsValue>;
    #[wasm_bindgen(method)]
    fn map(this: &Numbers, function: &JsValue) -> Array;
    #[wasm_bindgen(thread_local_v2, js_namespace = Number, js_name = isFinite)]
    static IS_FINITE: JsValue;
}

/// Those of an array or a typed array. The first item that is no number becomes NaN.
pub(super) fn numbers(place: &str, list: &Numbers) -> Result<Vec<f64>, SceneError> {
    let (is_plain, refusal) = (Array::is_array(list), || SceneError::new(place, "must be an array of numbers"));
    if !(is_plain || ArrayBuffer::is_view(list)) {
        return Err(refusal());
    }
    Check::count(place, list.unchecked_ref::<Array>().length().into(), 2 * limits::BALLS)?;
    let mut numbers = Converted::new(list).map_err(|_| refusal())?.unchecked_ref::<Float64Array>().to_vec();
    // The conversion has made numbers of `null` and of texts.
    let wrong = is_plain.then(|| IS_FINITE.with(|is_finite| list.map(is_finite)).index_of(&JsValue::FALSE, 0));
    if let Some(number) = wrong.and_then(|index| numbers.get_mut(usize::try_from(index).ok()?)) {
        *number = f64::NAN;
    }
    Ok(numbers)
}

pub(super) fn wholes(place: &str, list: &Numbers) -> Result<Vec<u32>, SceneError> {
    let mut wholes = Vec::new();
    for (index, number) in numbers(place, list)?.into_iter().enumerate() {
        wholes.push(whole_of("", number).map_err(|error| error.within_item(place, index))?);
    }
    Ok(wholes)
}

pub(super) fn vector(place: &str, value: &JsVector) -> Result<DVec2, SceneError> {
    let items = value.unchecked_ref::<Array>();
    if !value.is_object() || items.length() != 2 {
        return Err(SceneError::new(place, "must be [x, y]"));
    }
    let [x, y] = [0, 1].map(|index| items.get(index).as_f64().unwrap_or(f64::NAN));
    Check::ANY.vector(place, DVec2::new(x, y)).map(|()| DVec2::new(x, y))
}

pub(super) fn thing_of(thing: &JsThing) -> Result<Thing, SceneError> {
    match thing.is_object().then(|| (thing.ball(), thing.body())) {
        Some((Some(id), None)) => whole("thing.ball", &id).map(Thing::Ball),
        Some((None, Some(id))) => whole("thing.body", &id).map(Thing::Body),
        _ => Err(SceneError::new("thing", "must be { ball: id } or { body: id }")),
    }
}
