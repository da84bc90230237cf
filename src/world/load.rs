//! From a scene or a save to a world.

use std::ops::Range;

use super::{Clock, World, parts::Part};
use crate::{
    model::{About, Ball, Fill, Saved, Scene, SceneError, Settings, json, limits},
    population::layout::Layout,
};

type NextBall<'a> = &'a mut dyn FnMut() -> Result<Ball, SceneError>;

impl World {
    /// Starts the scene in a JSON text, or says what is wrong with it. The text that [`save`](Self::save) gives goes on
    /// bit for bit as the saved world does. If its `solver` key is damaged, or no longer fits the scene, the scene starts
    /// without it.
    pub fn load(text: &str) -> Result<Self, SceneError> {
        let (world, key) = Self::read(text)?;
        let Some(tape) = key.and_then(|key| world.unsealed(&key)) else { return Ok(world) };
        // A tape is found out only as it is read, which spoils the world.
        world.recalling(&tape).map_or_else(|| Ok(Self::read(text)?.0), Ok)
    }

    /// Starts the scene in a text, and returns its `solver` key too.
    fn read(text: &str) -> Result<(Self, Option<String>), SceneError> {
        // A list of all its balls would take more memory than the world does.
        let ball_by_ball = || {
            let (saved, mut balls) = json::read_around::<Saved>(text, "balls")?;
            let (scene, key) = saved.split();
            let count = Some(balls.count).filter(|&count| count <= limits::BALLS)?;
            Some((Self::with_balls(scene, count, &mut || balls.next()).ok()?, key))
        };
        // Read whole, a text with several faults is refused for the right one.
        ball_by_ball().map(Ok).unwrap_or_else(|| {
            let (scene, key) = Saved::parse(text)?.split();
            Ok((Self::new(scene)?, key))
        })
    }

    /// Starts a scene, or says what is wrong with it.
    pub fn new(scene: Scene) -> Result<Self, SceneError> {
        Self::with_balls(scene, 0, &mut || unreachable!("it is asked for none"))
    }

    /// The same, with `count` more balls after its own, which come from `next`.
    fn with_balls(scene: Scene, count: usize, next: NextBall) -> Result<Self, SceneError> {
        let settings = scene.settings();
        settings.check()?;
        scene.check()?;
        let Scene { name, description, note, view, lab, .. } = scene;
        let about = About { name, description, note, view, lab };
        about.check()?;
        let mut world = Self::empty(settings, about, scene.time);
        world.solver.report.impacts = scene.impacts;
        world.solver.count_from(world.clock.steps());

        // Balls may name emitters, and links may name the balls of a fill.
        each("emitters", scene.emitters, |emitter| {
            skip_to(&mut world.next_ids[Part::Emitter as usize], emitter.id)?;
            world.add_emitter(emitter)
        })?;
        world.keep_unused(Part::Emitter, scene.next_ids.emitter);
        each("bodies", scene.bodies, |body| {
            skip_to(&mut world.bodies.next_id, body.id)?;
            world.add_body(body)
        })?;
        let poured = world.load_balls(scene.balls, (count, next), &scene.fills)?;
        world.population.next_id = world.population.next_id.max(scene.next_ids.ball);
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
        each("fills", scene.fills.iter().zip(poured), |(fill, ids)| world.weave(fill, ids))?;
        each("joints", scene.joints, |joint| {
            skip_to(&mut world.next_ids[Part::Joint as usize], joint.id)?;
            world.add_joint(joint)
        })?;
        each("regions", scene.regions, |region| {
            skip_to(&mut world.next_ids[Part::Region as usize], region.id)?;
            world.add_region(region)
        })?;
        world.keep_unused(Part::Region, scene.next_ids.region);
        world.bodies.next_id = world.bodies.next_id.max(scene.next_ids.body);
        world.keep_unused(Part::Joint, scene.next_ids.joint);
        world.keep_unused(Part::Wall, scene.next_ids.wall);
        world.keep_unused(Part::Spring, scene.next_ids.spring);
        world.keep_unused(Part::Rod, scene.next_ids.rod);
        world.solver.rearrange(&mut world.balls);
        Ok(world)
    }

    fn empty(settings: Settings, about: About, time: f64) -> Self {
        Self {
            clock: Clock::new(time, settings.dt),
            settings,
            about,
            balls: Default::default(),
            walls: Vec::new(),
            regions: Vec::new(),
            links: Default::default(),
            bodies: Default::default(),
            joints: Default::default(),
            population: Default::default(),
            controls: Default::default(),
            nudges: Default::default(),
            attractor: Default::default(),
            body_attractor: Default::default(),
            fields: Default::default(),
            departures: Default::default(),
            sweeps: Vec::new(),
            solver: Default::default(),
            next_ids: [0; 6],
            log: Default::default(),
            queries: Default::default(),
            warnings: Vec::new(),
            leaving: Vec::new(),
            strays: Vec::new(),
            marked: None,
        }
    }

    /// Returns the ids that each fill made.
    fn load_balls(
        &mut self,
        balls: Vec<Ball>,
        (count, next): (usize, NextBall),
        fills: &[Fill],
    ) -> Result<Vec<Range<u32>>, SceneError> {
        let (all, mut balls) = (balls.len() + count, balls.into_iter());
        self.balls.reserve(all + fills.iter().map(Fill::count).sum::<u64>() as usize);
        each("balls", 0..all, |_| {
            let ball = balls.next().map_or_else(&mut *next, Ok)?;
            skip_to(&mut self.population.next_id, ball.id)?;
            self.add_ball(ball)
        })?;
        drop(balls);
        let (mut layout, mut poured) = (Layout::new(self.settings.seed), Vec::new());
        each("fills", fills, |fill| self.pour(fill, &mut layout).map(|ids| poured.push(ids)))?;
        Ok(poured)
    }

    fn keep_unused(&mut self, part: Part, next_id: u32) {
        self.next_ids[part as usize] = self.next_ids[part as usize].max(next_id);
    }
}

fn each<T, U>(
    list: &str,
    items: impl IntoIterator<Item = T>,
    mut add: impl FnMut(T) -> Result<U, SceneError>,
) -> Result<(), SceneError> {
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
