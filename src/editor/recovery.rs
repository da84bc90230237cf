//! Works stored in format 1, whose start lacks whatever was built in mid-run.

use super::{
    amendment::Amendment,
    building::{built, posed},
};
use crate::{
    model::{Collisions, EdgeMode, Emitter, Thing},
    part::{Kind, Part},
    world::World,
};

/// `start` with what `moment`, a later moment of its run, shows to have been built or erased since.
pub(crate) fn recovered_start(mut start: World, moment: &World) -> World {
    if start.time() == moment.time() {
        return moment.clone();
    }
    let loses_balls = [&start, moment].into_iter().any(|world| {
        let settings = world.settings();
        settings.collisions == Collisions::Merge
            || settings.bounds.is_some_and(|bounds| bounds.edges.any(EdgeMode::Remove))
    });
    let may_have_left = |id: u32| {
        moment.ball(id).is_none() && (loses_balls || start.ball(id).is_some_and(|ball| ball.lifetime.is_some()))
    };
    let mut amendments = Vec::new();
    for (id, part) in Kind::ALL.into_iter().flat_map(|kind| kind.parts(&start)) {
        let balls = part.held_balls().or((id.kind == Kind::Ball).then_some([id.id; 2]));
        if id.read(moment).is_none() && !balls.into_iter().flatten().any(may_have_left) {
            amendments.extend(id.removal().map(Amendment::Apply));
        }
    }
    amendments.drain(..).for_each(|amendment| amendment.apply(&mut start));

    // After a Clear, even the loose balls are all that there is of the work.
    let was_cleared = start.count() == 0;
    for (id, part) in Kind::ALL.into_iter().flat_map(|kind| kind.parts(moment)) {
        let amendments = match (part, id.read(&start)) {
            (Part::Ball(ball), _) if ball.pinned || was_cleared && ball.emitter.is_none() => {
                posed([Thing::Ball(id.id)], moment, &start)
            }
            // Motion changes these, and mergers those.
            (Part::Ball(_), _) => continue,
            (part, Some(old)) if part == old || part.held_balls() != old.held_balls() => continue,
            (Part::Emitter(emitter), old) => {
                let (wait, drawn) = if let Some(Part::Emitter(old)) = old { (old.wait, old.drawn) } else { (0.0, 0) };
                vec![Amendment::Put(id, Part::Emitter(Emitter { wait, drawn, ..emitter }))]
            }
            (part, Some(_)) => vec![Amendment::Put(id, part)],
            (part, None) => built(id, part, moment, &start),
        };
        amendments.iter().for_each(|amendment| amendment.apply(&mut start));
    }
    start
}
