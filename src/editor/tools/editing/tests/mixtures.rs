//! Every tool at random, one after another.

use glam::DVec2;

use super::{Kind, assert_unstrained, stroke, take};
use crate::{
    editor::building::as_placed,
    kit::{BOX, saved, stage},
    part,
    stage::state::Stage,
    world::World,
};

const TOOLS: [Kind; 22] = {
    use Kind::*;
    [
        Ball, Grab, Grab, Select, Select, Select, Select, Box, Plank, Wheel, Polygon, Arc, Freehand, Wall, Hinge,
        Motor, Weld, Slider, Gear, Rope, Rod, Pin,
    ]
};

fn do_something(stage: &mut Stage) {
    let mut below = |count: usize| (stage.editor.template.between([0.0, count as f64]) as usize).min(count - 1);
    let (tool, command, count) = (TOOLS[below(TOOLS.len())], below(8), 1 + below(4));
    // On a coarse grid, so that points often coincide.
    let points: Vec<[f64; 2]> =
        (0..count).map(|_| [2.0 + 0.3 * below(12) as f64, 1.5 + 0.3 * below(9) as f64]).collect();
    take(stage, tool);
    for _ in 0..if matches!(tool, Kind::Select) { 2 } else { 1 } {
        stroke(stage, &points);
    }
    match command {
        0 => stage.transform(1.0, 1.0),
        1 => stage.editor.duplicate(),
        2 if count == 1 => stage.remove_chosen(),
        3 if matches!(tool, Kind::Select) => stage.nudge(DVec2::X),
        _ => {}
    }
}

#[test]
fn whatever_is_built_while_paused_is_unstrained_starts_as_it_stands_and_can_be_undone() {
    for seed in 0..std::env::var("SEEDS").map_or(30, |seeds| seeds.parse().unwrap()) {
        println!("seed {seed}");
        let mut stage = stage(&format!(r#"{BOX}, "seed": {seed}"#));
        let empty = saved(&stage);
        for _ in 0..60 {
            do_something(&mut stage);
            stage.compose();
            assert_unstrained(&stage);
            // A tool may say what to do instead, but never passes on a refusal by the engine, which names a place.
            assert_eq!(stage.editor.refusal.take().filter(|refusal| !refusal.place().is_empty()), None);
        }
        let (run, start) = (stage.editor.session.world().clone(), stage.editor.session.start());
        for (id, part) in part::Kind::ALL.into_iter().flat_map(|kind| kind.parts(&run)) {
            assert_eq!(id.read(&start).map(as_placed), Some(as_placed(part)));
        }
        assert!(World::load(&run.save()).unwrap().joints().eq(run.joints()));
        while stage.editor.session.undo_and_redo()[0].is_some() {
            stage.undo();
        }
        assert_eq!(saved(&stage), empty);
    }
}
