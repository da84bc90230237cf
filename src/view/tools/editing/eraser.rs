//! Removes whatever its stroke touches.

use glam::DVec2;

use crate::{
    Edit,
    view::{
        bench::Bench,
        picking::Thing,
        picture::{Picture, Theme},
        tools::{Gesture, Pointer, Tool},
    },
};

/// In pixels.
const RADIUS: f64 = 10.0;

pub(super) struct EraserTool;

impl Tool for EraserTool {
    fn press(&mut self, bench: &mut Bench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
        let mut erasing = Erasing { pixel: pointer.pixel };
        // A finger may be the first of a pinch.
        if !pointer.coarse {
            erasing.drag(bench, pointer);
        }
        Some(Box::new(erasing))
    }
}

struct Erasing {
    pixel: DVec2,
}

impl Erasing {
    fn sweep_to(&mut self, bench: &mut Bench, pixel: DVec2) {
        let stroke = [std::mem::replace(&mut self.pixel, pixel), pixel];
        for thing in bench.things_along(stroke, RADIUS) {
            bench.edit(match thing {
                Thing::Emitter(id) => Edit::RemoveEmitter(id),
                Thing::Wall(id) => Edit::RemoveWall(id),
                Thing::Spring(id) => Edit::RemoveSpring(id),
                Thing::Rod(id) => Edit::RemoveRod(id),
                Thing::Ball(id) => Edit::RemoveBall(id),
            });
        }
    }
}

impl Gesture for Erasing {
    fn drag(&mut self, bench: &mut Bench, pointer: Pointer) {
        self.sweep_to(bench, pointer.pixel);
    }

    fn hold(&mut self, bench: &mut Bench, _seconds: f64) {
        self.sweep_to(bench, self.pixel);
    }

    fn draw(&self, bench: &Bench, theme: &Theme, picture: &mut Picture) {
        let camera = bench.camera();
        picture.pen_over(&camera).ring(camera.unproject(self.pixel), RADIUS, 1.5, theme.accent);
    }
}
