//! What the picture holds, from back to front.

#[cfg(feature = "sandbox")]
use super::cursor;
use super::state::Stage;
use crate::render::{charges, fixtures, joints, moment::Moment, picture::Picture, regions, ships, things};
#[cfg(feature = "sandbox")]
use crate::render::{
    markers,
    marks::{faded, mixed},
    pushes,
};

/// The share of the scene that a ball crosses in a second, at the least speed that can top a scale of colours.
const BRISK: f64 = 0.1;

impl Stage {
    pub fn compose(&mut self) -> &Picture {
        let Self { editor, theme, swatches, picture, pointers, steering, .. } = self;
        #[cfg(feature = "sandbox")]
        editor.session.refresh_lab();
        editor.track_box();
        // A camera that chased a carried ball would run away with it.
        if pointers.gesture.is_none() {
            editor.framing.track(Moment::new(&editor.session.world(), editor.clock.blend()));
        }
        let (world, camera) = (editor.session.world(), editor.camera());
        let links = world.links.springs().len() + world.links.rods().len() + world.joints.list.len();
        swatches.make_room(world.count() + world.bodies.len() + world.walls.len() + links);
        let moment = Moment::new(&world, editor.clock.blend()).with(swatches);

        picture.clear(theme.background);
        world
            .regions
            .iter()
            .for_each(|region| regions::field(moment, region, theme.ink, &mut picture.pen_under(&camera)));
        if world.about().view.trails {
            editor.trails.draw(moment, &mut picture.pen_under(&camera));
        }
        picture.tint.fit(&world, BRISK * editor.framing.home.size().max_element() / editor.second());
        fixtures::draw(moment, theme, &mut picture.pen_under(&camera));
        joints::rails(moment, theme, &mut picture.pen_under(&camera));
        things::draw(moment, theme, &camera, picture);
        joints::draw(moment, theme, &camera, picture);
        charges::draw(moment, theme.ink, &mut picture.pen_over(&camera));
        world.regions.iter().for_each(|region| regions::liquid(moment, region, &mut picture.pen_over(&camera)));
        if steering.is_thrusting() {
            ships::flames(moment, &mut picture.pen_under(&camera));
        }
        #[cfg(feature = "sandbox")]
        {
            let mut pen = picture.pen_over(&camera);
            markers::pinheads(moment, theme.background, &mut pen);
            // In a free-body diagram, such a mark would pass for one more force.
            if !editor.session.lab.draws_free_body() {
                pushes::draw(moment, mixed(theme.ink, theme.background, 0.3), &mut pen);
            }
            world.emitters().for_each(|emitter| markers::emitter(&emitter, faded(theme.ink, 0.6), &mut pen));
            self.overlays.draw(&editor.session.lab, moment, &camera, editor.second(), theme, picture);
            self.tool.draw(editor, self.cursor.or(self.hover).filter(|_| pointers.is_idle()), theme, picture);
            if let Some(cursor) = self.cursor {
                cursor::draw(cursor, editor, theme, picture);
            }
        }
        if let Some(gesture) = &pointers.gesture {
            gesture.draw(editor, theme, picture);
        }
        drop(world);
        editor.refusal = editor.refusal.take().or_else(|| swatches.take_complaint());
        picture
    }
}
