//! Keeps the sprites that the page has made, for as long as they are drawn.

use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use crate::{render::sprites::Sprite, web::host::Host};

/// So many that are no longer drawn are kept, in case they come back.
const SPARE: usize = 32;

struct Kept {
    key: [u64; 4],
    /// A canvas, or what the painter has made of that. Undefined, if the page made none.
    drawable: JsValue,
    is_drawn: bool,
}

pub(super) struct Sprites {
    host: Option<Host>,
    /// In the order of their keys.
    kept: Vec<Kept>,
}

impl Sprites {
    pub fn new(host: Option<Host>) -> Self {
        Self { host, kept: Vec::new() }
    }

    /// What `prepare` has made of the sprite's canvas.
    pub fn get(&mut self, sprite: &Sprite, prepare: &dyn Fn(HtmlCanvasElement) -> JsValue) -> Option<JsValue> {
        let key = sprite.key();
        let place = self.kept.binary_search_by(|kept| kept.key.cmp(&key)).unwrap_or_else(|place| {
            let Sprite { medium, artwork, size: [width, height], ink } = sprite;
            let make = |host: &Host| {
                host.sprite(*medium as u32, &artwork.source, *width, *height, u32::from_be_bytes(*ink)).ok()
            };
            let drawable = self.host.as_ref().and_then(make).map_or(JsValue::UNDEFINED, prepare);
            self.kept.insert(place, Kept { key, drawable, is_drawn: false });
            place
        });
        self.kept[place].is_drawn = true;
        Some(self.kept[place].drawable.clone()).filter(JsValue::is_truthy)
    }

    /// To be called after each picture. Hands to `discard` what it no longer keeps.
    pub fn sweep(&mut self, discard: &dyn Fn(&JsValue)) {
        if self.kept.iter().filter(|kept| !kept.is_drawn).count() > SPARE {
            self.drop_undrawn(discard);
        }
        self.kept.iter_mut().for_each(|kept| kept.is_drawn = false);
    }

    /// Between two pictures, that is all of them.
    pub fn drop_undrawn(&mut self, discard: &dyn Fn(&JsValue)) {
        self.kept.iter().filter(|kept| !kept.is_drawn).for_each(|kept| discard(&kept.drawable));
        self.kept.retain(|kept| kept.is_drawn);
    }
}
