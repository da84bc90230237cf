//! From a scene to a world.

use super::{Clock, World, parts::Part};
use crate::scene::{About, NextIds, Scene, SceneError};

impl World {
    /// Starts a scene, or says what is wrong with it.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        let settings = scene.settings();
        settings.check()?;
        scene.check()?;
        let Scene { name, description, note, view, lab, .. } = scene;
        let about = About { name, description, note, view, lab };
        about.check()?;
        let mut world = Self {
            clock: Clock::new(scene.time, settings.dt),
            settings,
            about,
            balls: Default::default(),
            walls: Vec::new(),
            links: Default::default(),
            population: Default::default(),
            controls: Default::default(),
            attractor: Default::default(),
            solver: Default::default(),
            next_ids: [0; 4],
            log: Default::default(),
            warnings: Vec::new(),
            leaving: Vec::new(),
            strays: Vec::new(),
            marked: None,
        };
        world.solver.report.impacts = scene.impacts;
        let NextIds { ball, wall, spring, rod, emitter } = scene.next_ids;

        // Emitters come first, since balls may name them.
        each("emitters", scene.emitters, |emitter| {
            skip_to(&mut world.next_ids[Part::Emitter as usize], emitter.id)?;
            world.add_emitter(emitter)
        })?;
        world.keep_unused(Part::Emitter, emitter);

        let filled: u64 = scene.fills.iter().map(|fill| fill.count()).sum();
        world.balls.reserve(scene.balls.len() + filled as usize);
        each("balls", scene.balls, |ball| {
            skip_to(&mut world.population.next_id, ball.id)?;
            world.add_ball(ball)
        })?;
        world.population.next_id = world.population.next_id.max(ball);

        each("walls", scene.walls, |wall| {
            skip_to(&mut world.next_ids[Part::Wall as usize], wall.id)?;
            world.add_wall(wall)
        })?;
        each("springs", scene.springs, |spring| {
            skip_to(&mut world.next_ids[Part::Spring as usize], spring.id)?;
            world.add_spring(spring)
        })?;
        each("rods", scene.rods, |rod| {
            skip_to(&mut world.next_ids[Part::Rod as usize], rod.id)?;
            world.add_rod(rod)
        })?;
        world.keep_unused(Part::Wall, wall);
        world.keep_unused(Part::Spring, spring);
        world.keep_unused(Part::Rod, rod);
        world.solver.rearrange(&mut world.balls);
        Ok(world)
    }

    fn keep_unused(&mut self, part: Part, next_id: u32) {
        self.next_ids[part as usize] = self.next_ids[part as usize].max(next_id);
    }
}

fn each<T, U>(list: &str, items: Vec<T>, mut add: impl FnMut(T) -> Result<U, SceneError>) -> Result<(), SceneError> {
    for (index, item) in items.into_iter().enumerate() {
        add(item).map_err(|error| error.within_item(list, index))?;
    }
    Ok(())
}

/// Makes `id` the next to be given out.
fn skip_to(next: &mut u32, id: Option<u32>) -> Result<(), SceneError> {
    if id.is_some_and(|id| id < *next) {
        return Err(SceneError::new("id", format!("must be higher than the id before it, {}", *next - 1)));
    }
    *next = id.unwrap_or(*next);
    Ok(())
}
