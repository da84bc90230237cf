//! Parts that have been copied, as text that any work can take.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::motion::Motion;
use crate::{
    editor::building::as_placed,
    model::{Ball, Body, Emitter, Joint, Region, Rod, SceneError, Spring, Thing, Wall, json},
    part::{Kind, Part, PartId, links},
    world::{Edit, World},
};

const FORMAT: u32 = 1;

/// Its lists are those of a scene. www/src/tools/clipboard.ts knows it by its first key.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Clipping {
    carom_parts: u32,
    /// The middle of what it holds.
    pub center: DVec2,
    balls: Vec<Ball>,
    bodies: Vec<Body>,
    walls: Vec<Wall>,
    springs: Vec<Spring>,
    rods: Vec<Rod>,
    joints: Vec<Joint>,
    emitters: Vec<Emitter>,
    regions: Vec<Region>,
}

impl Clipping {
    /// The selected parts, with each link and joint that holds none but selected things.
    pub fn of(world: &World, selection: &[PartId], center: DVec2) -> Self {
        let things: BTreeSet<Thing> = selection.iter().filter_map(|id| id.thing()).collect();
        let placed = selection.iter().filter_map(|id| id.read(world)).filter(|part| part.held().is_empty());
        let within =
            links(world).map(|(_, link)| link).filter(|link| link.held().iter().all(|end| things.contains(end)));
        let mut clipping = Self { carom_parts: FORMAT, center, ..Self::default() };
        for part in placed.chain(within).map(as_placed) {
            match part {
                Part::Ball(ball) => clipping.balls.push(ball),
                Part::Body(body) => clipping.bodies.push(body),
                Part::Wall(wall) => clipping.walls.push(wall),
                Part::Spring(spring) => clipping.springs.push(spring),
                Part::Rod(rod) => clipping.rods.push(rod),
                Part::Joint(joint) => clipping.joints.push(joint),
                Part::Emitter(emitter) => clipping.emitters.push(emitter),
                Part::Region(region) => clipping.regions.push(region),
                Part::World(_) => {}
            }
        }
        clipping
    }

    pub fn read(text: &str) -> Result<Self, SceneError> {
        match json::read::<Self>(text)? {
            clipping if clipping.carom_parts == FORMAT => Ok(clipping),
            _ => Err(SceneError::new("", "these parts were copied from a newer Carom")),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.balls.len() + self.bodies.len() + self.walls.len() + self.emitters.len() + self.regions.len() == 0
    }

    /// Has `apply` add its parts, moved by `shift`, and returns their ids.
    pub fn paste(
        &self,
        shift: DVec2,
        mut apply: impl FnMut(Edit) -> Result<Option<u32>, SceneError>,
    ) -> Result<Vec<PartId>, SceneError> {
        let (mut added, mut copies) = (Vec::new(), BTreeMap::new());
        let mut add = |kind: Kind, part: Part| {
            let id = kind.with(apply(Motion::shifting(shift).part(as_placed(part)).addition())?.unwrap_or_default());
            added.push(id);
            Ok::<_, SceneError>(id.id)
        };
        for ball in &self.balls {
            copies.insert(ball.id.map(Thing::Ball), add(Kind::Ball, Part::Ball(ball.clone()))?);
        }
        for body in &self.bodies {
            copies.insert(body.id.map(Thing::Body), add(Kind::Body, Part::Body(body.clone()))?);
        }
        let id_of = |thing| {
            copies
                .get(&Some(thing))
                .copied()
                .ok_or_else(|| SceneError::new("", "a link holds something that was not copied"))
        };
        let ball = |id| id_of(Thing::Ball(id));
        let copy_of = |thing| id_of(thing).map(if matches!(thing, Thing::Ball(_)) { Thing::Ball } else { Thing::Body });
        for wall in self.walls.iter().cloned() {
            add(Kind::Wall, Part::Wall(wall))?;
        }
        for spring in self.springs.iter().cloned() {
            add(Kind::Spring, Part::Spring(Spring { a: ball(spring.a)?, b: ball(spring.b)?, ..spring }))?;
        }
        for rod in self.rods.iter().cloned() {
            add(Kind::Rod, Part::Rod(Rod { a: ball(rod.a)?, b: ball(rod.b)?, ..rod }))?;
        }
        for mut joint in self.joints.iter().cloned() {
            (joint.a, joint.b) = (copy_of(joint.a)?, joint.b.map(copy_of).transpose()?);
            let anchor = joint.fixing.as_mut().filter(|_| joint.b.is_none()).map(|fixing| &mut fixing.b);
            joint.over.iter_mut().chain(anchor).for_each(|point| *point += shift);
            add(Kind::Joint, Part::Joint(joint))?;
        }
        for emitter in &self.emitters {
            add(Kind::Emitter, Part::Emitter(Emitter { wait: 0.0, drawn: 0, ..emitter.clone() }))?;
        }
        for region in self.regions.iter().cloned() {
            add(Kind::Region, Part::Region(region))?;
        }
        Ok(added)
    }
}
