//! A run of a world. Every step and edit that the page makes passes through here.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use super::trails::Trails;
use crate::{Edit, World, scene::SceneError};

pub(crate) struct Session {
    /// Shared with the JavaScript `World`, which says when it has changed it.
    world: Rc<RefCell<World>>,
    /// The world as it was loaded.
    #[cfg(feature = "sandbox")]
    start: World,
    pub trails: Option<Trails>,
}

impl Session {
    pub fn new(world: World) -> Self {
        Self {
            #[cfg(feature = "sandbox")]
            start: world.clone(),
            trails: world.about().view.trails.then(Trails::default),
            world: Rc::new(RefCell::new(world)),
        }
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    /// A handle that stays good through every `load`.
    pub fn share(&self) -> Rc<RefCell<World>> {
        Rc::clone(&self.world)
    }

    pub fn load(&mut self, world: World) {
        let loaded = Self::new(world);
        self.world.swap(&loaded.world);
        *self = Self { world: self.share(), ..loaded };
    }

    pub fn step(&mut self) {
        self.world.borrow_mut().step();
    }

    pub fn apply(&mut self, edit: Edit) -> Result<Option<u32>, SceneError> {
        self.world.borrow_mut().apply(edit)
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

    pub fn reset(&mut self) {
        self.world.borrow_mut().clone_from(&self.start);
        self.show_trails(self.trails.is_some());
    }

    pub fn show_trails(&mut self, on: bool) {
        self.trails = on.then(Trails::default);
    }
}
