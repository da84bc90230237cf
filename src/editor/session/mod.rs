//! A run of a world. Every step and edit, the console's too, passes through here.

#[cfg(feature = "sandbox")]
mod history;
#[cfg(feature = "sandbox")]
mod record;
#[cfg(feature = "sandbox")]
mod snapshot;
#[cfg(all(test, feature = "sandbox"))]
mod tests;
#[cfg(feature = "sandbox")]
mod timeline;

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

#[cfg(feature = "sandbox")]
use self::record::Record;
#[cfg(feature = "sandbox")]
use crate::lab::recorder::Lab;
use crate::{Edit, World, render::trails::Trails, scene::SceneError};

/// Who makes an edit. Undo takes back a run of edits by one author as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Author {
    User,
    Script,
    /// Edits that only keep the world in line with the window and the held keys. Undo passes over them.
    Page,
}

pub(crate) struct Session {
    /// Shared with the JavaScript `World`, which reads it.
    world: Rc<RefCell<World>>,
    #[cfg(feature = "sandbox")]
    record: Record,
    #[cfg(feature = "sandbox")]
    pub lab: Lab,
    /// Counts what the user and scripts have changed, by undoing and redoing too.
    #[cfg(feature = "sandbox")]
    pub edits: u32,
    pub trails: Option<Trails>,
}

impl Session {
    pub fn new(world: World) -> Self {
        let mut session = Self {
            #[cfg(feature = "sandbox")]
            record: Record::new(&world),
            #[cfg(feature = "sandbox")]
            lab: Lab::default(),
            #[cfg(feature = "sandbox")]
            edits: 0,
            trails: None,
            world: Rc::new(RefCell::new(world)),
        };
        session.begin();
        session
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    /// A handle that stays good through every `load`.
    pub fn share(&self) -> Rc<RefCell<World>> {
        Rc::clone(&self.world)
    }

    pub fn load(&mut self, world: World) {
        #[cfg(feature = "sandbox")]
        {
            self.record = Record::new(&world);
        }
        self.world.replace(world);
        self.begin();
    }

    fn begin(&mut self) {
        let world = &mut *self.world.borrow_mut();
        self.trails = world.about().view.trails.then(Trails::default);
        #[cfg(feature = "sandbox")]
        self.lab.loaded(world);
    }

    /// Makes an edit for a script.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<u32>, SceneError> {
        self.edit(Author::Script, edit)
    }

    /// Lets the trails catch up with the world, on a screen where a pixel is `pixel` long.
    pub fn extend_trails(&mut self, pixel: f64) {
        if let Some(trails) = &mut self.trails {
            trails.extend(&self.world.borrow(), pixel);
        }
    }
}

/// Outside the sandbox, nothing is recorded.
#[cfg(not(feature = "sandbox"))]
impl Session {
    pub fn step(&mut self, _seconds: f64) -> bool {
        self.world.borrow_mut().step();
        false
    }

    pub fn edit(&mut self, _author: Author, edit: Edit) -> Result<Option<u32>, SceneError> {
        self.world.borrow_mut().apply(edit)
    }
}
