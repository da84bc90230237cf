//! What else must change when some parts are moved, turned or resized, so that no joint is left under strain.
//!
//! - A thing takes along whatever loose is hinged, welded or on a slider to it, as a car does its wheels.
//! - A small thing on one such joint moves alone, and takes that joint to a new place on the other, as a wheel does.
//! - Such a joint to the world, or to something fixed, moves with its thing.
//! - A rod, a spring or a rope takes a new length, as slack or as stretched as before.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::motion::Motion;
use crate::{
    bodies::Frame,
    editor::things,
    geometry::heading,
    model::{Joint, JointKind, Rod, Spring, Thing},
    part::{Part, PartId, is_fixed, links},
    space::Period,
    world::World,
};

/// A thing is small against another if its reach is less than this share of the other's.
const SMALL: f64 = 0.75;
/// A span that changes by less than this share has only been rounded.
const ROUNDING: f64 = 1e-12;

/// The parts of `world` that `motion` of those in `selection` bears on, as it leaves them. Things come first.
pub(crate) fn rearranged(world: &World, selection: &[PartId], motion: Motion) -> Vec<(PartId, Part)> {
    let selected: BTreeSet<PartId> = selection.iter().copied().collect();
    let arrangement = Arrangement { world, motions: motions(world, selection, motion), pegs: things::pegs(world) };
    let things = arrangement.motions.iter().map(|(&thing, &motion)| (PartId::from(thing), motion));
    let others = selection.iter().filter(|id| id.thing().is_none()).map(|&id| (id, motion));
    let placed = things.chain(others).filter_map(|(id, motion)| Some((id, motion.part(id.read(world)?))));
    let refitted = links(world)
        .filter_map(|(id, link)| Some((id, arrangement.refitted(link, selected.contains(&id).then_some(motion))?)));
    placed.filter(|(_, part)| part.held().is_empty()).chain(refitted).collect()
}

/// The motion of each thing that moves.
fn motions(world: &World, selection: &[PartId], motion: Motion) -> BTreeMap<Thing, Motion> {
    let mut waiting: Vec<Thing> = selection.iter().filter_map(|id| id.thing()).collect();
    let mut motions: BTreeMap<Thing, Motion> = waiting.iter().map(|&thing| (thing, motion)).collect();
    let mut partners: BTreeMap<Thing, Vec<(Option<Thing>, DVec2)>> = BTreeMap::new();
    for joined in world.joints.list.iter().filter(|joined| joined.kind().stops_collisions()) {
        let (Joint { a, b, .. }, Some([point, _])) = (&*joined.joint, world.joint_ends(joined.id())) else { continue };
        partners.entry(*a).or_default().push((*b, point));
        b.iter().for_each(|&b| partners.entry(b).or_default().push((Some(*a), point)));
    }
    while let Some(thing) = waiting.pop() {
        let (own, partners) = (motions[&thing], partners.get(&thing).map_or(&[][..], Vec::as_slice));
        for &(other, point) in partners {
            let follows = |&other: &Thing| {
                let stays = is_fixed(world, other) || partners.len() == 1 && is_small(world, thing, other);
                !stays && !motions.contains_key(&other)
            };
            if let Some(other) = other.filter(follows) {
                motions.insert(other, own.carrying(point));
                waiting.push(other);
            }
        }
    }
    motions
}

fn is_small(world: &World, thing: Thing, other: Thing) -> bool {
    let [reach, others] = [thing, other].map(|thing| things::reach(world, thing).unwrap_or(0.0));
    let [is_disc, is_other_disc] = [thing, other].map(|thing| things::disc(world, thing).is_some());
    reach < others * if is_disc && !is_other_disc { 1.0 / SMALL } else { SMALL }
}

struct Arrangement<'a> {
    world: &'a World,
    motions: BTreeMap<Thing, Motion>,
    pegs: BTreeSet<Thing>,
}

impl Arrangement<'_> {
    fn motion(&self, thing: Option<Thing>) -> Option<Motion> {
        self.motions.get(&thing?).copied()
    }

    /// None if nothing bears on the link. `own` is its motion, if it is selected.
    fn refitted(&self, link: Part, own: Option<Motion>) -> Option<Part> {
        let resized = |length: Option<f64>, ends: [u32; 2]| {
            let motions = ends.map(|id| self.motion(Some(Thing::Ball(id))));
            let centre = |end: usize| self.world.center_of(Thing::Ball(ends[end]));
            motions[0].or(motions[1])?;
            Some(length? * self.lengthening(&[(centre(0)?, motions[0]), (centre(1)?, motions[1])]))
        };
        Some(match link {
            Part::Rod(rod) => Part::Rod(Rod { length: Some(resized(rod.length, [rod.a, rod.b])?), ..rod }),
            Part::Spring(old) => Part::Spring(Spring { length: Some(resized(old.length, [old.a, old.b])?), ..old }),
            Part::Joint(joint) => Part::Joint(self.refixed(joint, own)?),
            _ => return None,
        })
    }

    fn refixed(&self, mut joint: Joint, own: Option<Motion>) -> Option<Joint> {
        let motions = [self.motion(Some(joint.a)), self.motion(joint.b)];
        let pulleys: Vec<_> = joint.over.iter().map(|&point| (point, own.or_else(|| self.of_peg(point)))).collect();
        own.or(motions[0]).or(motions[1]).or(pulleys.iter().find_map(|&(_, motion)| motion))?;
        // What moves each of its two points.
        let carriers = match joint.kind.stops_collisions() {
            true => [own.or(motions[0]).or(motions[1]); 2],
            false => [motions[0], if joint.b.is_some() { motions[1] } else { own }],
        };
        let (frames, ends) = (self.world.frames_of(&joint).ok()?, self.world.joint_ends(joint.id?)?);
        let [motions, moves] = [motions, carriers].map(|pair| pair.map(|motion| motion.unwrap_or(Motion::NONE)));
        let mut fixing = joint.fixing?;
        for (end, point) in [&mut fixing.a, &mut fixing.b].into_iter().enumerate() {
            let (Frame { origin, angle, centre }, motion) = (frames[end], motions[end]);
            if moves[end] != motion || !motion.is_rigid() {
                let frame = Frame { origin: motion.point(origin), angle: angle + motion.turn, centre };
                *point = frame.to_own(moves[end].point(ends[end]));
            }
        }
        if joint.kind.has_ends() {
            let path = [&[(ends[0], carriers[0])], &pulleys[..], &[(ends[1], carriers[1])]].concat();
            joint.length = joint.length.map(|length| length * self.lengthening(&path));
            joint.over = pulleys.into_iter().map(moved).collect();
        } else {
            fixing.angle += motions[0].turn - joint.ratio.unwrap_or(1.0) * motions[1].turn;
        }
        if joint.kind == JointKind::Slider {
            fixing.axis = heading(moves[1].turn - motions[1].turn).rotate(fixing.axis);
        }
        Some(Joint { fixing: Some(fixing), ..joint })
    }

    /// The motion of the peg that a rope runs over at `point`.
    fn of_peg(&self, point: DVec2) -> Option<Motion> {
        let holds = |thing| {
            let peg = things::disc(self.world, thing);
            peg.is_some_and(|(centre, radius)| centre.distance(point) <= radius * (1.0 + ROUNDING.sqrt()))
        };
        // A wheel that is turned leaves the rope where it is.
        let thing = self.pegs.iter().copied().find(|&thing| holds(thing))?;
        let (centre, motion) = (self.world.center_of(thing)?, self.motion(Some(thing))?);
        Some(Motion { shift: motion.point(centre) - centre, ..Motion::stretching(centre, motion.stretch, 0.0) })
    }

    /// How many times as long a path is once its points have moved.
    fn lengthening(&self, path: &[(DVec2, Option<Motion>)]) -> f64 {
        let period = Period::of(self.world.settings.bounds.as_ref());
        let span = |place: fn((DVec2, Option<Motion>)) -> DVec2| -> f64 {
            path.windows(2).map(|leg| period.shortest(place(leg[1]) - place(leg[0])).length()).sum()
        };
        let ratio = span(moved) / span(|(point, _)| point);
        if ratio.is_finite() && (ratio - 1.0).abs() > ROUNDING { ratio } else { 1.0 }
    }
}

fn moved((point, motion): (DVec2, Option<Motion>)) -> DVec2 {
    motion.map_or(point, |motion| motion.point(point))
}
