//! Gives the bounds the shape of the window.
//!
//! The box keeps its area and the balls their places in it, so that no shape crushes them or leaves one outside.

use glam::{DVec2, dvec2};

use super::{session::Author, state::Editor};
use crate::{
    Edit,
    scene::{Ball, Bounds, Emitter, Settings, Wall},
};

/// A change of proportions too small to see, and so not worth disturbing the world for.
const UNSEEN: f64 = 1e-4;

/// Reshapes the bounds like `room`, if the scene asks for that.
pub(crate) fn follow_room(editor: &mut Editor, room: DVec2) {
    let world = editor.session.world();
    let Some(bounds) = world.settings.bounds.filter(|_| world.about().view.bounds_follow_window) else { return };
    let size = bounds.max - bounds.min;
    let widening = (room.x / room.y * size.y / size.x).sqrt();
    if (widening - 1.0).abs() < UNSEEN {
        return;
    }
    let stretch = dvec2(widening, 1.0 / widening);
    let moved = |point: DVec2| bounds.min + (point - bounds.min) * stretch;
    let settings = Settings { bounds: Some(Bounds { max: moved(bounds.max), ..bounds }), ..world.settings.clone() };
    let balls: Vec<_> = world.balls.id.iter().filter_map(|&id| Some((id, world.ball(id)?))).collect();
    let (walls, emitters): (Vec<_>, Vec<_>) = (world.walls.clone(), world.emitters().collect());
    drop(world);

    editor.edit_as(Author::Page, Edit::Settings(settings));
    for (id, ball) in balls {
        editor.edit_as(Author::Page, Edit::SetBall(id, Ball { position: moved(ball.position), home: None, ..ball }));
    }
    for wall in walls {
        let (from, to) = (moved(wall.from), moved(wall.to));
        editor.edit_as(Author::Page, Edit::SetWall(wall.id.unwrap_or_default(), Wall { from, to, ..wall }));
    }
    for emitter in emitters {
        let (position, to, size) = (moved(emitter.position), emitter.to.map(moved), emitter.size * stretch);
        editor.edit_as(
            Author::Page,
            Edit::SetEmitter(emitter.id.unwrap_or_default(), Emitter { position, to, size, ..emitter }),
        );
    }
    editor.framing.fit(&editor.session.world());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::stage;

    const PIT: &str = r#""bounds": {"min": [0, 0], "max": [8, 6], "edges": "remove"},
        "view": {"boundsFollowWindow": true}, "balls": [{"position": [7, 3], "radius": 0.1}]"#;

    #[test]
    fn turning_the_window_keeps_the_area_and_every_ball() {
        let mut stage = stage(PIT);
        stage.resize(dvec2(300.0, 900.0), dvec2(300.0, 900.0));
        stage.editor.step();
        let world = stage.editor.session.world();
        assert_eq!(world.settings.bounds.unwrap().max, dvec2(4.0, 12.0));
        assert_eq!(world.balls.position, [dvec2(3.5, 6.0)]);
        assert_eq!(stage.editor.camera().project(dvec2(4.0, 0.0)), dvec2(300.0, 900.0));
    }

    #[test]
    fn a_panel_that_narrows_the_screen_leaves_the_world_alone() {
        let mut stage = stage(PIT);
        let before = stage.editor.session.world().save();
        stage.resize(dvec2(400.0, 600.0), dvec2(800.0, 600.0));
        assert_eq!(stage.editor.session.world().save(), before);
        assert_eq!(stage.editor.camera().scale, 50.0);
        assert_eq!(stage.editor.camera().project(DVec2::ZERO), dvec2(0.0, 600.0));
    }
}
