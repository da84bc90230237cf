//! What a person has made: the world as it starts.
//!
//! It is held as a base and the amendments since, so that undo can keep a copy for every edit of a large world.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, Serialize};

use super::{
    amendment::Amendment,
    room::{self, Refit},
    surface::{Coefficient, FirstValues},
    template::Stuff,
};
use crate::{
    model::Settings,
    render::camera::Rect,
    world::{Edit, World},
};

/// So many amendments become a new base.
const MOST_AMENDMENTS: usize = 4096;

/// What a work knows beyond its scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Footing {
    /// The settings that it began with, which the World panel takes its ranges from.
    pub first_settings: Settings,
    /// Likewise its restitutions and its frictions.
    #[serde(default)]
    pub first_values: [Option<FirstValues>; 2],
    /// What new balls are made of.
    pub stuff: Stuff,
    /// What bounds that follow the window must hold, once something is built.
    pub frame: Option<Rect>,
}

impl Footing {
    pub fn of(world: &World) -> Self {
        let stuff = Stuff::of(world);
        let first_values = Coefficient::BOTH.map(|coefficient| FirstValues::of(coefficient, world, stuff));
        Self { first_settings: world.settings().clone(), first_values, stuff, frame: room::frame_of(world) }
    }
}

pub(crate) struct Work {
    /// Tells it from the session's other works.
    pub serial: u32,
    /// Tells it from its own other states. Zero as it was opened.
    pub revision: u32,
    pub footing: Footing,
    base: Rc<World>,
    amendments: Vec<Rc<Amendment>>,
    /// The base with so many of the amendments applied. The rest wait until it is read.
    start: RefCell<(Rc<World>, usize)>,
}

impl Clone for Work {
    /// Leaves out the start, which the original can then go on amending in place.
    fn clone(&self) -> Self {
        let fresh = Self::new(self.serial, Rc::clone(&self.base), self.footing.clone());
        Self { revision: self.revision, amendments: self.amendments.clone(), ..fresh }
    }
}

impl Work {
    pub fn new(serial: u32, base: Rc<World>, footing: Footing) -> Self {
        let start = RefCell::new((Rc::clone(&base), 0));
        Self { serial, revision: 0, footing, base, amendments: Vec::new(), start }
    }

    /// Its words and looks are those that it was opened with: the run has the present ones.
    pub fn start(&self) -> Rc<World> {
        let (world, applied) = &mut *self.start.borrow_mut();
        for amendment in &self.amendments[std::mem::replace(applied, self.amendments.len())..] {
            amendment.apply(Rc::make_mut(world));
        }
        Rc::clone(world)
    }

    pub fn start_time(&self) -> f64 {
        self.base.time()
    }

    pub fn amend(&mut self, amendment: Rc<Amendment>) {
        if let Amendment::Apply(Edit::Material { restitution, friction }) = *amendment {
            let stuff = &mut self.footing.stuff;
            stuff.restitution = restitution.unwrap_or(stuff.restitution);
            stuff.friction = friction.unwrap_or(stuff.friction);
        }
        self.amendments.push(amendment);
        if self.amendments.len() == MOST_AMENDMENTS {
            self.base = self.start();
            self.amendments.clear();
            self.start.get_mut().1 = 0;
        }
    }

    /// Readies it for something that is built over `extent`, in a run whose bounds follow the window and are `around`.
    pub fn make_room(&mut self, extent: Rect, around: Rect) {
        if self.footing.frame.is_none() {
            // From here on nothing moves, so the start must first take the shape that is being built in.
            self.amend(Rc::new(Amendment::Refit(Refit::stretching(around))));
        }
        let frame = self.footing.frame.unwrap_or(around).union(extent.within(around));
        self.footing.frame = Some(Rect { min: frame.min.with_y(around.min.y), ..frame });
    }

    /// What a copy takes, besides what copies share.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.amendments[..])
    }
}
