//! Outside the sandbox, nothing is recorded.

use std::{
    cell::{Ref, RefCell},
    rc::Rc,
};

use glam::DVec2;

use super::occasion::Occasion;
use crate::{
    editor::{
        room::{self, Refit},
        template::Stuff,
    },
    model::SceneError,
    render::camera::Rect,
    world::{Edit, World},
};

pub(crate) struct Session {
    /// Shared with the JavaScript `World`, which reads it.
    world: Rc<RefCell<World>>,
    stuff: Stuff,
    frame: Option<Rect>,
    room: Option<DVec2>,
}

impl Session {
    pub fn new(world: World) -> Self {
        Self { stuff: Stuff::of(&world), frame: None, room: None, world: Rc::new(RefCell::new(world)) }
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.world.borrow()
    }

    pub fn share(&self) -> Rc<RefCell<World>> {
        Rc::clone(&self.world)
    }

    pub fn stuff(&self) -> Stuff {
        self.stuff
    }

    pub fn load(&mut self, world: World) {
        (self.stuff, self.frame) = (Stuff::of(&world), None);
        self.world.replace(world);
        self.set_room(self.room);
    }

    pub fn set_room(&mut self, room: Option<DVec2>) {
        let world = &mut *self.world.borrow_mut();
        (self.room, self.frame) = (room, self.frame.or_else(|| room::frame_of(world)));
        if let Some(refit) = room.and_then(|room| Refit::for_room(world, self.frame, room)) {
            refit.apply(world);
        }
    }

    pub fn step(&mut self, _seconds: f64) -> bool {
        self.world.borrow_mut().step();
        false
    }

    pub fn edit(&mut self, _occasion: Occasion, edit: Edit) -> Result<Option<u32>, SceneError> {
        self.world.borrow_mut().apply(edit)
    }
}
