//! What the lab's panel asks of the runner. src/schema.rs describes the results to TypeScript.

use glam::dvec2;
use serde::Deserialize;
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{from_js, to_js},
};
use crate::{
    editor::inspector,
    editor::pointer::Pointer,
    lab::{
        fit::{Law, noise},
        gates::passes,
        impacts::MOST_IMPACTS,
        orbit::Orbit,
        peaks::peaks,
        progress::Progress,
        quantity::Quantity,
        reading::Reading,
        recorder::Lab,
        recording::MOST_STEPS,
        speeds::Speeds,
    },
    part::PartId,
    stage::state::Stage,
    world::World,
};

/// A quantity of a part, or of the world.
#[derive(Deserialize)]
struct Column {
    thing: Option<PartId>,
    quantity: Quantity,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Typing {
    part: PartId,
    at_start: bool,
    changes: Map<String, Value>,
}

impl Runner {
    fn read_lab<T>(&self, read: impl FnOnce(&Lab, &World) -> T) -> T {
        let session = &mut self.frames.stage.borrow_mut().editor.session;
        session.refresh_lab();
        read(&session.lab, &session.world())
    }
}

#[wasm_bindgen]
impl Runner {
    /// Says what to measure and to draw.
    #[wasm_bindgen(js_name = labOrder)]
    pub fn lab_order(&self, orders: &JsValue) -> Result<(), JsError> {
        let orders = from_js(orders)?;
        self.frames.change(|stage| {
            let world = stage.editor.session.share();
            stage.editor.session.lab.obey(orders, &mut world.borrow_mut());
        });
        Ok(())
    }

    /// Sets the scene's `lab`. An empty one is left out.
    #[wasm_bindgen(js_name = labKeepSetup)]
    pub fn lab_keep_setup(&self, setup: &JsValue) -> Result<(), JsError> {
        let setup = Some(from_js::<Map<String, Value>>(setup)?).filter(|setup| !setup.is_empty());
        Ok(self.frames.change(|stage| stage.editor.keep_lab_setup(setup))?)
    }

    /// How far the measurements have come.
    #[wasm_bindgen(js_name = labProgress)]
    pub fn lab_progress(&self) -> JsValue {
        let editor = &self.frames.stage.borrow().editor;
        let (lab, now) = (&editor.session.lab, editor.session.world().time());
        to_js(&Progress {
            revision: lab.revision,
            take: lab.takes,
            row: lab.recording.rows_until(now).saturating_sub(1),
            impacts_so_far: lab.impacts.count_until(now),
            impacts: lab.impacts.entries().len(),
            most_impacts: MOST_IMPACTS,
            most_steps: MOST_STEPS,
            full: lab.recording.is_full(),
            at_start: editor.is_at_start(),
            disturbed: lab.disturbed,
            improvised: editor.session.is_improvised(),
            whole: lab.recording.times().first() == Some(&editor.session.work().start_time()),
            second: editor.second(),
            tracked: lab.recording.faces().collect(),
        })
    }

    /// The time of each recorded row.
    #[wasm_bindgen(js_name = labTimes)]
    pub fn lab_times(&self) -> Vec<f64> {
        self.read_lab(|lab, _| lab.recording.times().to_vec())
    }

    /// A number for each recorded row: NaN where there is none.
    #[wasm_bindgen(js_name = labColumn)]
    pub fn lab_column(&self, column: &JsValue) -> Result<Vec<f64>, JsError> {
        let Column { thing, quantity } = from_js(column)?;
        Ok(self.read_lab(|lab, _| lab.recording.column(thing, quantity)))
    }

    /// The crests of a column.
    #[wasm_bindgen(js_name = labPeaks)]
    pub fn lab_peaks(&self, column: &JsValue) -> Result<JsValue, JsError> {
        let Column { thing, quantity } = from_js(column)?;
        Ok(self.read_lab(|lab, _| to_js(&peaks(lab, thing, quantity))))
    }

    /// One number from the run so far, or from the `whole` recording of a rewound one. NaN if there is none.
    #[wasm_bindgen(js_name = labRead)]
    pub fn lab_read(&self, reading: &JsValue, whole: bool) -> Result<f64, JsError> {
        let reading: Reading = from_js(reading)?;
        Ok(self.read_lab(|lab, world| reading.take(lab, if whole { f64::INFINITY } else { world.time() })))
    }

    /// What has crossed the photogates so far.
    #[wasm_bindgen(js_name = labPasses)]
    pub fn lab_passes(&self) -> JsValue {
        self.read_lab(|lab, world| to_js(&passes(lab, world.time())))
    }

    /// The best curve of a law through these points, or null.
    #[wasm_bindgen(js_name = labFit)]
    pub fn lab_fit(&self, law: &JsValue, xs: &[f64], ys: &[f64]) -> Result<JsValue, JsError> {
        let points: Vec<[f64; 2]> = xs.iter().zip(ys).map(|(&x, &y)| [x, y]).collect();
        Ok(to_js(&from_js::<Law>(law)?.fit(&points)))
    }

    /// A draw from the standard normal distribution, which is the same for the same keys.
    #[wasm_bindgen(js_name = labNoise)]
    pub fn lab_noise(&self, keys: &[u32]) -> f64 {
        noise(&keys.iter().map(|&key| key.into()).collect::<Vec<_>>())
    }

    /// Up to `count` logged impacts, from the one at the index `first`.
    #[wasm_bindgen(js_name = labImpacts)]
    pub fn lab_impacts(&self, first: usize, count: usize) -> JsValue {
        self.read_lab(|lab, _| to_js(&lab.impacts.entries().iter().skip(first).take(count).collect::<Vec<_>>()))
    }

    /// The name and colour of a ball or a body, or null.
    #[wasm_bindgen(js_name = labFace)]
    pub fn lab_face(&self, thing: &JsValue) -> Result<JsValue, JsError> {
        let id = from_js(thing)?;
        Ok(self.read_lab(|lab, world| to_js(&lab.face(world, id))))
    }

    /// The orbit of a ball or a body, or null.
    #[wasm_bindgen(js_name = labOrbit)]
    pub fn lab_orbit(&self, thing: &JsValue) -> Result<JsValue, JsError> {
        let id = from_js(thing)?;
        Ok(self.read_lab(|lab, world| to_js(&Orbit::of(world, id, &lab.recording))))
    }

    /// The histogram of speeds.
    #[wasm_bindgen(js_name = labSpeeds)]
    pub fn lab_speeds(&self) -> JsValue {
        self.read_lab(|_, world| to_js(&Speeds::of(world)))
    }

    /// What to write over the latest picture.
    #[wasm_bindgen(js_name = labLettering)]
    pub fn lab_lettering(&self) -> JsValue {
        to_js(&self.frames.stage.borrow().overlays.lettering)
    }

    /// The parts to offer in the inspector's list.
    #[wasm_bindgen(js_name = labParts)]
    pub fn lab_parts(&self, at_start: bool) -> JsValue {
        to_js(&self.frames.stage.borrow().editor.inspect(at_start, inspector::list))
    }

    /// The part at this pixel of the stage, or null.
    #[wasm_bindgen(js_name = labPartAt)]
    pub fn lab_part_at(&self, x: f64, y: f64, coarse: bool) -> JsValue {
        let pointer = Pointer { id: 0, pixel: dvec2(x, y), time: 0.0, coarse };
        let part = self.frames.stage.borrow().editor.part_under(pointer);
        to_js(&part.filter(|part| inspector::is_inspected(part.kind)))
    }

    /// The keys of a part, or null if there is no such part.
    #[wasm_bindgen(js_name = labProperties)]
    pub fn lab_properties(&self, part: &JsValue, at_start: bool) -> Result<JsValue, JsError> {
        let part: PartId = from_js(part)?;
        Ok(to_js(&self.frames.stage.borrow().editor.inspect(at_start, |world| inspector::properties(part, world))))
    }

    /// Changes some keys of a part, or returns what is wrong with them.
    #[wasm_bindgen(js_name = labType)]
    pub fn lab_type(&self, typing: &JsValue) -> Result<Option<String>, JsError> {
        let Typing { part, at_start, changes } = from_js(typing)?;
        let outcome = self.frames.change(|stage| stage.retype(part, &changes, at_start));
        Ok(outcome.err().map(|refusal| refusal.problem().into()))
    }

    /// Makes the present the start.
    #[wasm_bindgen(js_name = labStartHere)]
    pub fn lab_start_here(&self) {
        self.frames.change(Stage::start_here);
    }

    /// Makes a ball the chosen one.
    #[wasm_bindgen(js_name = labChoose)]
    pub fn lab_choose(&self, id: u32) {
        self.frames.change(|stage| stage.editor.chosen = Some(id));
    }
}
