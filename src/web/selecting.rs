//! What the sandbox's selection bar and its panel ask of the runner.

use wasm_bindgen::prelude::*;

use super::{
    Runner,
    world::{from_js, to_js},
};
use crate::{
    editor::{inspector, state::Editor},
    part::Keys,
};

#[wasm_bindgen]
impl Runner {
    /// What is selected.
    pub fn selection(&self) -> JsValue {
        let editor = &self.frames.stage.borrow().editor;
        let (selected, world) = (editor.selected(), editor.session.world());
        let part = selected.first().copied().filter(|_| selected.len() == 1);
        let own = part.and_then(|part| inspector::properties(part, &world));
        let properties = own.unwrap_or_else(|| inspector::shared_properties(&selected, &world));
        to_js(&inspector::Selection { count: selected.len(), part, properties })
    }

    /// Selects every part, or none.
    #[wasm_bindgen(js_name = selectAll)]
    pub fn select_all(&self, on: bool) {
        self.frames.change(|stage| {
            stage.command(|editor| editor.select(if on { editor.selectable(None) } else { Vec::new() }))
        });
    }

    /// Turns the selection by so many steps, counter-clockwise, and grows it by so many.
    pub fn transform(&self, turns: f64, growths: f64) {
        self.frames.change(|stage| stage.transform(turns, growths));
    }

    /// Changes some keys of the selected parts, or returns what is wrong with them.
    #[wasm_bindgen(js_name = retypeSelection)]
    pub fn retype_selection(&self, changes: &JsValue) -> Result<Option<String>, JsError> {
        let changes: Keys = from_js(changes)?;
        let outcome = self.frames.change(|stage| stage.command(|editor| editor.retype_selection(&changes)));
        Ok(outcome.err().map(|refusal| refusal.problem().into()))
    }

    /// The selection as text, unless it holds nothing that can stand alone.
    pub fn copy(&self) -> Option<String> {
        self.frames.stage.borrow().editor.copy()
    }

    /// Adds what `copy` gave.
    pub fn paste(&self, text: &str) {
        self.frames.change(|stage| stage.paste(text));
    }

    /// Puts a copy of the selection beside it.
    pub fn duplicate(&self) {
        self.frames.change(|stage| stage.command(Editor::duplicate));
    }
}
