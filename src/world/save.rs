//! From a world back to a scene.

use super::{World, memory::OPENING};
use crate::model::{Ball, Body, Color, EdgeMode, NextIds, Paint, Scene};

impl World {
    /// The world as it is now. Fills have become the balls and links that they made. It has no place for what the
    /// solver remembers, which [`save`](Self::save) adds.
    pub fn scene(&self) -> Scene {
        let mut scene =
            Scene { balls: self.balls().map(|ball| self.shortened(ball)).collect(), ..self.scene_without_balls() };
        scene.next_ids.ball =
            drop_implied(&mut scene.balls.iter_mut().map(|ball| &mut ball.id), self.population.next_id);
        scene
    }

    pub(crate) fn scene_without_balls(&self) -> Scene {
        let mut scene = Scene {
            walls: self.walls().collect(),
            springs: self.springs().collect(),
            rods: self.rods().collect(),
            emitters: self.emitters().collect(),
            bodies: self.bodies().map(|body| self.shortened_body(body)).collect(),
            joints: self.joints().collect(),
            regions: self.regions.clone(),
            time: self.time(),
            impacts: self.solver.report.impacts,
            ..Scene::empty(self.settings.clone(), self.about.clone())
        };
        let [wall, spring, rod, emitter, joint, region] = self.next_ids;
        scene.next_ids = NextIds {
            ball: self.population.next_id,
            wall: drop_implied(&mut scene.walls.iter_mut().map(|wall| &mut wall.id), wall),
            spring: drop_implied(&mut scene.springs.iter_mut().map(|spring| &mut spring.id), spring),
            rod: drop_implied(&mut scene.rods.iter_mut().map(|rod| &mut rod.id), rod),
            emitter: drop_implied(&mut scene.emitters.iter_mut().map(|emitter| &mut emitter.id), emitter),
            body: drop_implied(&mut scene.bodies.iter_mut().map(|body| &mut body.id), self.bodies.next_id),
            joint: drop_implied(&mut scene.joints.iter_mut().map(|joint| &mut joint.id), joint),
            region: drop_implied(&mut scene.regions.iter_mut().map(|region| &mut region.id), region),
        };
        scene
    }

    /// Leaves out what loading would fill in again, to keep links short.
    pub(crate) fn shortened(&self, mut ball: Ball) -> Ball {
        ball.mass = ball.mass.filter(|&mass| mass != ball.area());
        ball.color = self.unusual(ball.color, ball.id);
        ball.home = ball.home.filter(|_| self.respawns());
        ball
    }

    fn shortened_body(&self, mut body: Body) -> Body {
        // A pinned or driven body that names no colour is scenery.
        body.color = match body.pinned || body.driven || body.shake.is_some() {
            true => body.color.filter(|color| color.plain() != Some(Color::SCENERY)),
            false => self.unusual(body.color, body.id),
        };
        body.home = body.home.filter(|_| self.respawns());
        body
    }

    /// The colour, unless the palette gives it to this id.
    fn unusual(&self, color: Option<Paint>, id: Option<u32>) -> Option<Paint> {
        color.filter(|color| id.is_none_or(|id| color.plain() != Some(Color::of_ball(id, self.settings.seed))))
    }

    fn respawns(&self) -> bool {
        self.settings.bounds.is_some_and(|bounds| bounds.edges.any(EdgeMode::Respawn))
    }

    /// [`scene`](Self::scene) as JSON text, with every number exact, and with what the solver remembers. From it,
    /// [`load`](Self::load) goes on bit for bit as this world does once its hands, brush and steering have let go.
    pub fn save(&self) -> String {
        let mut text = self.scene().to_json();
        if let Some(key) = self.key() {
            text.pop();
            text.extend([OPENING, &key, "\"}"]);
        }
        text
    }
}

/// Leaves out each id that follows on from the one before. Returns `next`, or zero if that follows on too.
fn drop_implied(ids: &mut dyn Iterator<Item = &mut Option<u32>>, next: u32) -> u32 {
    let mut implied = 0;
    for id in ids {
        let after = id.unwrap_or(implied) + 1;
        *id = id.filter(|&id| id != implied);
        implied = after;
    }
    if next == implied { 0 } else { next }
}
