//! Changes to a running world.

use glam::DVec2;

use super::{Column, World, parts::Part};
use crate::{
    balls::Row,
    forces::controls::{Brush, Grip},
    links,
    model::{
        About, Ball, Body, Check, Emitter, Joint, Region, Rod, SceneError, Settings, Spring, Thing, Wall, surface,
    },
};

/// One change, as a plain value that undo and replay can keep. `Set…` replaces the whole thing that has that id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Adds a ball.
    AddBall(Ball),
    /// Replaces a ball.
    SetBall(u32, Ball),
    /// Removes a ball and its links.
    RemoveBall(u32),
    /// Adds a wall.
    AddWall(Wall),
    /// Replaces a wall.
    SetWall(u32, Wall),
    /// Removes a wall.
    RemoveWall(u32),
    /// Adds a spring.
    AddSpring(Spring),
    /// Replaces a spring.
    SetSpring(u32, Spring),
    /// Removes a spring.
    RemoveSpring(u32),
    /// Adds a rod.
    AddRod(Rod),
    /// Replaces a rod.
    SetRod(u32, Rod),
    /// Removes a rod.
    RemoveRod(u32),
    /// Adds an emitter.
    AddEmitter(Emitter),
    /// Replaces an emitter.
    SetEmitter(u32, Emitter),
    /// Removes an emitter. Its balls stay.
    RemoveEmitter(u32),
    /// Adds a body.
    AddBody(Body),
    /// Replaces a body. Its joints stay where they are in its frame.
    SetBody(u32, Body),
    /// Removes a body and its joints.
    RemoveBody(u32),
    /// Adds a joint.
    AddJoint(Joint),
    /// Replaces a joint.
    SetJoint(u32, Joint),
    /// Removes a joint.
    RemoveJoint(u32),
    /// Adds a region.
    AddRegion(Region),
    /// Replaces a region.
    SetRegion(u32, Region),
    /// Removes a region.
    RemoveRegion(u32),
    /// Puts the walls and edges that have been moved since the last step in their new places at once. Otherwise they
    /// travel there during the next step, and push and throw what is in their way.
    Place,
    /// Replaces what holds for the whole world.
    Settings(Settings),
    /// Replaces the world's words and looks.
    About(About),
    /// Changes every ball and body, and those that emitters will make.
    Material {
        /// Their new restitution, if any.
        restitution: Option<f64>,
        /// Their new friction, if any.
        friction: Option<f64>,
    },
    /// Removes every ball, body, wall, link, joint, region and emitter.
    Clear,
    /// Changes a thing's momentum at once, and wakes it. What is pinned or driven is left alone.
    Impulse {
        /// What is struck.
        thing: Thing,
        /// The change of its momentum.
        impulse: DVec2,
        /// Where in the world; its centre of mass by default.
        point: Option<DVec2>,
    },
    /// Pushes a thing through the next step only, as a constant `force` would. Such forces add up.
    Force {
        /// What is pushed.
        thing: Thing,
        /// How hard.
        force: DVec2,
        /// Where in the world; its centre of mass by default. The torque that this gives now holds through the step.
        point: Option<DVec2>,
    },
    /// Likewise, turns a thing through the next step only.
    Torque {
        /// What is turned.
        thing: Thing,
        /// Counter-clockwise.
        torque: f64,
    },
    /// Sets one property of many balls or bodies.
    Write {
        /// Which property.
        column: Column,
        /// The numbers of each thing in turn.
        values: Vec<f64>,
        /// The ids of those things; by default all, in ascending order.
        ids: Option<Vec<u32>>,
    },
    /// Takes hold of a ball, or moves the hand that holds it. It shoves other balls aside, but walls stop it.
    Carry {
        /// The ball, which may be pinned.
        id: u32,
        /// Where the hand is.
        target: DVec2,
    },
    /// Lets go of a carried ball.
    Release {
        /// The ball. One that was pinned is pinned again.
        id: u32,
        /// How it is thrown.
        velocity: DVec2,
    },
    /// Takes hold of a body, or moves the hand that holds it. A pinned or driven body follows without turning.
    CarryBody {
        /// The body.
        id: u32,
        /// The point that the hand holds, in the body's own frame.
        grip: DVec2,
        /// Where the hand is.
        target: DVec2,
    },
    /// Lets go of the body with this id, which keeps the speed that the hand gave it, unless it is pinned or driven.
    ReleaseBody(u32),
    /// Puts down, moves or lifts the brush.
    Brush(Option<Brush>),
    /// Holds the controls of every ship until the next such edit.
    Steer {
        /// From −1 to 1; positive is counter-clockwise.
        turn: f64,
        /// From −1 to 1; positive is forward.
        thrust: f64,
    },
    /// Holds the arrow keys, each on its own, until the next such edit or `Steer`. They work ships and motors.
    Arrows {
        /// Steers as a `turn` of 1.
        left: bool,
        /// Steers as a `turn` of −1.
        right: bool,
        /// Steers as a `thrust` of 1.
        up: bool,
        /// Steers as a `thrust` of −1.
        down: bool,
    },
}

impl World {
    /// Makes a change, and returns the id of what it added, if anything. A refused edit changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<u32>, SceneError> {
        match edit {
            Edit::AddBall(ball) => return self.add_ball(ball).map(Some),
            Edit::SetBall(id, ball) => self.set_ball(id, ball)?,
            Edit::RemoveBall(id) => {
                self.leaving.push(self.slot_of(id)? as u32);
                self.remove_leaving();
            }
            Edit::AddWall(wall) => return self.add_wall(wall).inspect(|_| self.rearrange()).map(Some),
            Edit::SetWall(id, wall) => {
                let index = self.index_of(Part::Wall, id)?;
                wall.check()?;
                self.departures.note_wall(id, &self.walls[index]);
                self.walls[index] = Wall { id: Some(id), ..wall };
                self.rearrange();
            }
            Edit::RemoveWall(id) => {
                self.walls.remove(self.index_of(Part::Wall, id)?);
                self.departures.forget_wall(id);
                self.rearrange();
            }
            Edit::AddSpring(new @ Spring { a, b, .. }) => {
                return self.add_spring(new).inspect(|_| self.relink(&[a, b])).map(Some);
            }
            Edit::SetSpring(id, new) => {
                let (index, new) = (self.index_of(Part::Spring, id)?, self.fit_spring(new)?);
                let old = std::mem::replace(&mut self.links.springs_mut()[index], links::Spring { id, ..new });
                self.relink(&[old.a, old.b, new.a, new.b]);
            }
            Edit::RemoveSpring(id) => {
                let index = self.index_of(Part::Spring, id)?;
                let old = self.links.springs_mut().remove(index);
                self.relink(&[old.a, old.b]);
            }
            Edit::AddRod(new @ Rod { a, b, .. }) => {
                return self.add_rod(new).inspect(|_| self.relink(&[a, b])).map(Some);
            }
            Edit::SetRod(id, new) => {
                let (index, new) = (self.index_of(Part::Rod, id)?, self.fit_rod(new)?);
                let old = std::mem::replace(&mut self.links.rods_mut()[index], links::Rod { id, ..new });
                self.relink(&[old.a, old.b, new.a, new.b]);
            }
            Edit::RemoveRod(id) => {
                let index = self.index_of(Part::Rod, id)?;
                let old = self.links.rods_mut().remove(index);
                self.relink(&[old.a, old.b]);
            }
            Edit::AddEmitter(emitter) => return self.add_emitter(emitter).map(Some),
            Edit::SetEmitter(id, emitter) => {
                let index = self.index_of(Part::Emitter, id)?;
                emitter.check(self.settings.dt)?;
                Self::check_recipe(&emitter.ball)?;
                self.population.sources[index].emitter = emitter;
            }
            Edit::RemoveEmitter(id) => drop(self.population.sources.remove(self.index_of(Part::Emitter, id)?)),
            Edit::AddBody(body) => return self.add_body(body).map(Some),
            Edit::SetBody(id, body) => self.set_body(id, body)?,
            Edit::RemoveBody(id) => self.remove_body(id)?,
            Edit::AddJoint(joint) => return self.add_joint(joint).map(Some),
            Edit::SetJoint(id, joint) => self.set_joint(id, joint)?,
            Edit::RemoveJoint(id) => self.remove_joint(id)?,
            Edit::AddRegion(region) => return self.add_region(region).inspect(|_| self.rearrange()).map(Some),
            Edit::SetRegion(id, region) => {
                let index = self.index_of(Part::Region, id)?;
                region.check()?;
                self.regions[index] = Region { id: Some(id), ..region };
                self.rearrange();
            }
            Edit::RemoveRegion(id) => {
                self.regions.remove(self.index_of(Part::Region, id)?);
                self.rearrange();
            }
            Edit::Place => self.departures.clear(),
            Edit::CarryBody { id, grip, target } => self.carry_body(Grip { body: id, point: grip, target })?,
            Edit::ReleaseBody(id) => self.release_body(id)?,
            Edit::Arrows { left, right, up, down } => self.press([left, right, up, down].map(f64::from)),
            Edit::Settings(settings) => self.set_settings(settings)?,
            Edit::About(about) => self.about = about.check().map(|()| about)?,
            Edit::Material { restitution, friction } => self.set_material(restitution, friction)?,
            Edit::Clear => self.clear(),
            Edit::Impulse { thing, impulse, point } => self.push(thing, (impulse, point, 0.0), true)?,
            Edit::Force { thing, force, point } => self.push(thing, (force, point, 0.0), false)?,
            Edit::Torque { thing, torque } => self.push(thing, (DVec2::ZERO, None, torque), false)?,
            Edit::Write { column, values, ids } => self.write(column, &values, ids.as_deref())?,
            Edit::Carry { id, target } => {
                Check::ANY.vector("target", target)?;
                let slot = self.disturb(id)?;
                self.controls.carry(&mut self.balls, slot, target);
            }
            Edit::Release { id, velocity } => {
                Check::ANY.vector("velocity", velocity)?;
                let slot = self.disturb(id)?;
                self.controls.release(&mut self.balls, slot, velocity);
            }
            Edit::Brush(brush) => {
                if let Some(Brush { center, radius, strength }) = brush {
                    Check::ANY.vector("center", center)?;
                    Check::POSITIVE.number("radius", radius)?;
                    Check::ANY.number("strength", strength)?;
                }
                self.controls.brush = brush;
            }
            Edit::Steer { turn, thrust } => {
                Check::SIGNED_SHARE.number("turn", turn)?;
                Check::SIGNED_SHARE.number("thrust", thrust)?;
                self.press([turn, -turn, thrust, -thrust].map(|share| share.max(0.0)));
            }
        }
        Ok(None)
    }

    fn set_ball(&mut self, id: u32, ball: Ball) -> Result<(), SceneError> {
        self.check_ball(&ball)?;
        // A change of looks alone wakes nothing.
        if self.ball(id).map(Ball::bare) == Some(ball.clone().bare()) {
            self.balls.restyle(self.slot_of(id)?, Row::new(id, ball, self.settings.seed));
            return Ok(());
        }
        let slot = self.disturb(id)?;
        let hand = self.controls.release(&mut self.balls, slot, DVec2::ZERO);
        self.population.replace(&mut self.balls, slot, ball, self.settings.seed);
        if let Some(target) = hand {
            self.controls.carry(&mut self.balls, slot, target);
        }
        Ok(())
    }

    fn set_settings(&mut self, settings: Settings) -> Result<(), SceneError> {
        settings.check()?;
        for source in &self.population.sources {
            source.emitter.check(settings.dt).map_err(|error| error.within_item("emitters", source.id as usize))?;
        }
        if self.settings.bounds != settings.bounds {
            self.departures.note_bounds(self.settings.bounds);
        }
        self.clock.set_dt(settings.dt);
        self.settings = settings;
        self.rearrange();
        Ok(())
    }

    fn set_material(&mut self, restitution: Option<f64>, friction: Option<f64>) -> Result<(), SceneError> {
        surface(restitution, friction)?;
        let of_balls = self
            .balls
            .material
            .kept_mut()
            .iter_mut()
            .chain(self.bodies.centres.material.kept_mut())
            .map(|old| (&mut old.restitution, &mut old.friction));
        let recipes = self.population.sources.iter_mut().map(|source| &mut source.emitter.ball);
        for old in of_balls.chain(recipes.map(|old| (&mut old.restitution, &mut old.friction))) {
            (*old.0, *old.1) = (restitution.unwrap_or(*old.0), friction.unwrap_or(*old.1));
        }
        self.rearrange();
        Ok(())
    }

    fn clear(&mut self) {
        self.walls.clear();
        self.regions.clear();
        self.departures.clear();
        self.population.sources.clear();
        self.rearrange();
        self.leaving.extend(0..self.balls.len() as u32);
        self.remove_leaving();
        self.leaving.extend(0..self.bodies.len() as u32);
        self.remove_leaving_bodies();
    }

    /// Wakes the ball with this id, which is about to change, and returns its slot.
    fn disturb(&mut self, id: u32) -> Result<usize, SceneError> {
        self.slot_of(id).inspect(|&slot| self.solver.disturb(&mut self.balls, slot))
    }

    /// After the links of these balls have changed.
    fn relink(&mut self, ids: &[u32]) {
        for &id in ids {
            assert!(self.disturb(id).is_ok(), "a link ends on balls");
        }
        self.balls.revision += 1;
    }

    /// After a change that bears on every ball.
    fn rearrange(&mut self) {
        self.balls.revision += 1;
        self.solver.rearrange(&mut self.balls);
    }
}
