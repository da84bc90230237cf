//! The edits of the first release.

use glam::DVec2;

use super::{
    convert::Frozen,
    scene::{About, Ball, Emitter, Rod, Settings, Spring, Wall},
};
use crate::engine;

/// A round patch that attracts or repels every ball in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// Its middle.
    pub center: DVec2,
    /// The distance at which it has faded to nothing.
    pub radius: f64,
    /// The acceleration near its middle: positive attracts, negative repels.
    pub strength: f64,
}

/// [`engine::Edit`], for the [`World`](crate::World) of the first release. `Set…` replaces the whole thing that has that id.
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
    /// Replaces what holds for the whole world.
    Settings(Settings),
    /// Replaces the world's words and looks.
    About(About),
    /// Changes every ball, and the balls that emitters will make.
    Material {
        /// Their new restitution, if any.
        restitution: Option<f64>,
        /// Their new friction, if any.
        friction: Option<f64>,
    },
    /// Removes every ball, wall, link and emitter.
    Clear,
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
    /// Puts down, moves or lifts the brush.
    Brush(Option<Brush>),
    /// Holds the controls of every ship until the next such edit.
    Steer {
        /// From −1 to 1; positive is counter-clockwise.
        turn: f64,
        /// From −1 to 1; positive is forward.
        thrust: f64,
    },
}

impl Edit {
    pub(super) fn thaw(self) -> engine::Edit {
        use engine::Edit as To;
        match self {
            Self::AddBall(new) => To::AddBall(new.thaw()),
            Self::SetBall(id, new) => To::SetBall(id, new.thaw()),
            Self::RemoveBall(id) => To::RemoveBall(id),
            Self::AddWall(new) => To::AddWall(new.thaw()),
            Self::SetWall(id, new) => To::SetWall(id, new.thaw()),
            Self::RemoveWall(id) => To::RemoveWall(id),
            Self::AddSpring(new) => To::AddSpring(new.thaw()),
            Self::SetSpring(id, new) => To::SetSpring(id, new.thaw()),
            Self::RemoveSpring(id) => To::RemoveSpring(id),
            Self::AddRod(new) => To::AddRod(new.thaw()),
            Self::SetRod(id, new) => To::SetRod(id, new.thaw()),
            Self::RemoveRod(id) => To::RemoveRod(id),
            Self::AddEmitter(new) => To::AddEmitter(new.thaw()),
            Self::SetEmitter(id, new) => To::SetEmitter(id, new.thaw()),
            Self::RemoveEmitter(id) => To::RemoveEmitter(id),
            Self::Settings(settings) => To::Settings(settings.thaw()),
            Self::About(about) => To::About(about.thaw()),
            Self::Material { restitution, friction } => To::Material { restitution, friction },
            Self::Clear => To::Clear,
            Self::Carry { id, target } => To::Carry { id, target },
            Self::Release { id, velocity } => To::Release { id, velocity },
            Self::Brush(brush) => To::Brush(brush.map(|old| engine::Brush::new(old.center, old.radius, old.strength))),
            Self::Steer { turn, thrust } => To::Steer { turn, thrust },
        }
    }
}
