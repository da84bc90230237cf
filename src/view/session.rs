//! A run of a world. Every step and edit that the page makes passes through here.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

#[cfg(feature = "sandbox")]
use super::lab::Lab;
use super::trails::Trails;
use crate::{Edit, World, scene::SceneError};

pub(crate) struct Session {
    /// Shared with the JavaScript `World`, which says when it has changed it.
    world: Rc<RefCell<World>>,
    /// The world as it was loaded.
    #[cfg(feature = "sandbox")]
    start: World,
    #[cfg(feature = "sandbox")]
    pub lab: Lab,
    /// Counts edits, undoing and redoing included.
    #[cfg(feature = "sandbox")]
    pub edits: u32,
    pub trails: Option<Trails>,
}

impl Session {
    pub fn new(world: World) -> Self {
        let mut session = Self {
            #[cfg(feature = "sandbox")]
            start: world.clone(),
            #[cfg(feature = "sandbox")]
            lab: Lab::default(),
            #[cfg(feature = "sandbox")]
            edits: 0,
            trails: world.about().view.trails.then(Trails::default),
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
        self.world.replace(world);
        self.begin();
    }

    fn begin(&mut self) {
        let world = &mut *self.world.borrow_mut();
        self.trails = world.about().view.trails.then(Trails::default);
        #[cfg(feature = "sandbox")]
        {
            self.start = world.clone();
            self.lab.loaded(world);
        }
    }

    /// Returns whether to pause.
    pub fn step(&mut self) -> bool {
        let world = &mut *self.world.borrow_mut();
        world.step();
        #[cfg(feature = "sandbox")]
        if self.lab.stepped(world) {
            return true;
        }
        false
    }

    pub fn apply(&mut self, edit: Edit) -> Result<Option<u32>, SceneError> {
        let world = &mut *self.world.borrow_mut();
        let added = world.apply(edit)?;
        #[cfg(feature = "sandbox")]
        {
            self.edits += 1;
            self.lab.edited(world);
        }
        Ok(added)
    }

    /// Lets the trails catch up with the world, on a screen where a pixel is `pixel` long.
    pub fn extend_trails(&mut self, pixel: f64) {
        if let Some(trails) = &mut self.trails {
            trails.extend(&self.world.borrow(), pixel);
        }
    }
}

#[cfg(feature = "sandbox")]
impl Session {
    pub fn start(&self) -> &World {
        &self.start
    }

    /// Changes what `reset` returns to.
    pub fn amend_start(&mut self, amend: impl FnOnce(&mut World)) {
        amend(&mut self.start);
    }

    pub fn reset(&mut self) {
        self.world.borrow_mut().clone_from(&self.start);
        self.lab.reset(&mut self.world.borrow_mut());
        self.show_trails(self.trails.is_some());
    }

    pub fn show_trails(&mut self, on: bool) {
        self.trails = on.then(Trails::default);
    }
}
