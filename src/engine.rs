//! Scenes, and the worlds that run them.
//!
//! A type that may gain fields or variants is `#[non_exhaustive]`. Make one with its `new` or `default`, and then set
//! its fields:
//!
//! ```
//! use carom::engine::{Body, DVec2, Edit, Joint, JointKind, Scene, Shape, Thing, World};
//!
//! let mut scene = Scene::default();
//! scene.gravity = DVec2::new(0.0, -9.81);
//! scene.bodies.push(Body::new(DVec2::new(1.0, 0.0), vec![Shape::rectangle(DVec2::new(2.0, 0.1))]));
//! let mut world = World::new(scene)?;
//!
//! let mut hinge = Joint::new(JointKind::Hinge, Thing::Body(0), None);
//! hinge.at = Some(DVec2::ZERO);
//! world.apply(Edit::AddJoint(hinge))?;
//! for _ in 0..30 {
//!     world.step();
//! }
//! assert!((world.body(0).unwrap().position.length() - 1.0).abs() < 1e-3);
//! # Ok::<(), carom::engine::SceneError>(())
//! ```

pub use glam::DVec2;

pub use crate::{
    forces::controls::Brush,
    model::*,
    world::{
        Column, Contact, Edit, Energy, Event, Force, ForceKind, FreeBody, Hit, Impact, Party, Side, Struck, Totals,
        Warning, WarningKind, World,
    },
};
