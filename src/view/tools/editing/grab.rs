//! Carries a ball, moves an emitter, or else drags the view.

use glam::DVec2;

use crate::{
    Edit,
    scene::Emitter,
    view::{
        bench::Bench,
        picking::Thing,
        tools::{Gesture, Pan, Pointer, Tool, carry::Carry},
    },
};

pub(super) struct GrabTool;

impl Tool for GrabTool {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let pixel = pointer.pixel;
        Some(match bench.thing_under(pointer) {
            Some(Thing::Emitter(id)) => Box::new(MovingEmitter { id, pixel }),
            Some(Thing::Ball(_)) => Carry::begin(bench, bench.ball_under(pointer)?, pointer),
            _ => Box::new(Pan { pixel }),
        })
    }
}

struct MovingEmitter {
    id: u32,
    pixel: DVec2,
}

impl Gesture for MovingEmitter {
    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        let shift = bench.camera().unproject_offset(pointer.pixel - std::mem::replace(&mut self.pixel, pointer.pixel));
        let emitter = bench.session.world().emitters().find(|emitter| emitter.id == Some(self.id));
        if let Some(old) = emitter.filter(|_| shift != DVec2::ZERO) {
            let moved = Emitter { position: old.position + shift, to: old.to.map(|to| to + shift), ..old };
            bench.edit(Edit::SetEmitter(self.id, moved));
        }
    }
}
