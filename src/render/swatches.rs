//! What the page makes of the CSS colours that only it can work out.

use std::cell::RefCell;

use super::marks::Color;
use crate::model::{Paint, SceneError};

/// How many colours are remembered, beyond two for each part of the world.
const SPARE: usize = 1000;

type Resolver = Box<dyn Fn(&str) -> Option<Color>>;

pub(crate) struct Swatches {
    resolve: Resolver,
    /// In the order of their texts.
    known: RefCell<Vec<(Paint, Option<Color>)>>,
    complaint: RefCell<Option<SceneError>>,
}

impl Swatches {
    pub fn new(resolve: Resolver) -> Self {
        Self { resolve, known: RefCell::default(), complaint: RefCell::default() }
    }

    /// Nothing, if the page knows no such colour.
    #[inline(never)]
    pub fn color(&self, paint: &Paint) -> Option<Color> {
        let Some(text) = paint.css() else {
            return paint.plain().map(|plain| [plain.0[0], plain.0[1], plain.0[2], u8::MAX]);
        };
        let known = &mut *self.known.borrow_mut();
        let place = known.binary_search_by(|(other, _)| other.css().cmp(&Some(text))).unwrap_or_else(|place| {
            known.insert(place, (paint.clone(), (self.resolve)(text)));
            if known[place].1.is_none() {
                self.complaint.replace(Some(SceneError::new("color", format!("this browser cannot read `{text}`"))));
            }
            place
        });
        known[place].1
    }

    /// About a colour that has been found unreadable since the last call.
    pub fn take_complaint(&self) -> Option<SceneError> {
        self.complaint.take()
    }

    pub fn forget(&mut self) {
        self.known.get_mut().clear();
    }

    /// A script may give a thing a new colour at every frame.
    pub fn make_room(&mut self, parts: usize) {
        if self.known.get_mut().len() > SPARE + 2 * parts {
            self.forget();
        }
    }
}
