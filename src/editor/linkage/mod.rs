//! Moving linked things while time stands still, so that every rod keeps its length and every joint holds.
//!
//! They are relaxed one after another, as in position-based dynamics (Müller et al. 2007). Springs just stretch.

mod tie;

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use self::tie::{Node, Row};
use super::things;
use crate::{
    geometry::heading,
    model::{Ball, Body, Joint, JointKind, Thing},
    part::{Part, PartId, is_fixed},
    space::Period,
    world::{Edit, World},
};

/// A tie fits when it is within this share of the linkage's size.
const FIT: f64 = 1e-9;
/// How many times a tie may be relaxed, over all ties, before a pose is given up as out of reach.
const MOST_RELAXATIONS: usize = 300_000;
/// The rounds in which a dragged thing is drawn towards the pointer.
const PULLS: usize = 40;

/// The things that rods and joints join to one thing, up to and with those that are fixed.
pub(crate) struct Linkage {
    /// The first is that thing itself. None is the fixed world.
    things: Vec<Option<Thing>>,
    nodes: Vec<Node>,
    /// The places of its ends in `nodes`, and the joint. A rod is one between centres.
    ties: Vec<([usize; 2], Joint)>,
    /// That of its longest rod or its largest thing that turns.
    size: f64,
    period: Period,
}

impl Linkage {
    pub fn of(world: &World, thing: Thing) -> Option<Self> {
        let rods = world.links.rods().iter().map(|rod| Joint {
            length: Some(rod.length),
            ..Joint::new(JointKind::Rod, Thing::Ball(rod.a), Some(Thing::Ball(rod.b)))
        });
        let all: Vec<Joint> = rods.chain(world.joints().filter(|joint| joint.kind != JointKind::Spring)).collect();
        let ends = |joint: &Joint| [Some(joint.a), joint.b];
        let at: BTreeSet<_> =
            all.iter().enumerate().flat_map(|(index, joint)| ends(joint).map(|end| (end, index))).collect();
        let (mut things, mut places, mut ties) =
            (vec![Some(thing)], BTreeMap::from([(Some(thing), 0)]), BTreeMap::new());
        let (mut nodes, mut size) = (Vec::new(), 0.0_f64);
        while let Some(&thing) = things.get(nodes.len()) {
            let (node, reach) = thing.map_or(Some(Default::default()), |thing| node_of(world, thing))?;
            let leads_on = node.freedom != DVec2::ZERO || nodes.is_empty();
            nodes.push(node);
            for &(_, index) in at.range((thing, 0)..=(thing, usize::MAX)).filter(|_| leads_on) {
                let ends = ends(&all[index]).map(|end| {
                    *places.entry(end).or_insert_with(|| {
                        things.push(end);
                        things.len() - 1
                    })
                });
                size = size.max(all[index].length.unwrap_or(reach));
                ties.insert(index, (ends, all[index].clone()));
            }
        }
        let period = Period::of(world.settings.bounds.as_ref());
        Some(Self { things, nodes, ties: ties.into_values().collect(), size, period })
    }

    /// Brings `grip`, a point of the thing's own frame, as near to `target` as the ties allow. A linkage that nothing
    /// else holds comes along whole.
    pub fn dragged(mut self, grip: DVec2, target: DVec2) -> Option<Self> {
        let offset = |node: Node| node.position + node.arm(grip) - target;
        let is_loose = self.nodes[1..].iter().all(|node| node.freedom != DVec2::ZERO);
        if is_loose && self.ties.iter().all(|(_, joint)| joint.over.is_empty()) {
            let shift = -offset(self.nodes[0]);
            self.nodes.iter_mut().for_each(|node| node.position += shift);
            return Some(self);
        }
        for _ in 0..PULLS.min(1 + MOST_RELAXATIONS / self.ties.len()) {
            let (node, offset) = (self.nodes[0], offset(self.nodes[0]));
            let mut pulled = [Node { freedom: DVec2::ONE, ..node }, Node::default()];
            Row::at([node.arm(grip), DVec2::ZERO], [offset.normalize_or_zero(); 2], offset.length())
                .relax(&mut pulled, self.size);
            self.nodes[0] = Node { freedom: node.freedom, ..pulled[0] };
            self.relax();
        }
        self.fitted()
    }

    /// Fits the ties while the thing stays as it is along the axes where `freedom` is 0.
    pub fn fitted_with(mut self, freedom: DVec2) -> Option<Self> {
        let node = &mut self.nodes[0];
        node.freedom *= freedom;
        // A rod that lies along the held axis could turn either way. It turns down, or to the left.
        if node.freedom.x != node.freedom.y {
            node.position -= node.freedom * (1e-3 * self.size);
        }
        self.fitted()
    }

    /// None if the ties cannot all hold.
    pub fn fitted(mut self) -> Option<Self> {
        let extent = self.nodes.iter().fold(0.0, |extent: f64, node| extent.max(node.position.abs().max_element()));
        let (rounds, fit) =
            (1 + MOST_RELAXATIONS / self.ties.len().max(1), FIT * self.size + 4.0 * f64::EPSILON * extent);
        (0..rounds).any(|_| self.relax() <= fit).then_some(self)
    }

    /// Fits each tie in turn, and returns the worst misfit that it found.
    fn relax(&mut self) -> f64 {
        let mut worst: f64 = 0.0;
        for &([a, b], ref joint) in &self.ties {
            let mut pair = [self.nodes[a], self.nodes[b]];
            worst = worst.max(tie::relax(joint, &mut pair, self.period, self.size));
            [self.nodes[a], self.nodes[b]] = pair;
        }
        worst
    }

    /// The edits that put the things of `world` where the linkage has them.
    pub fn edits(&self, world: &World) -> Vec<Edit> {
        let edit = |(&thing, &Node { position, angle, centre, .. }): (&Option<Thing>, &Node)| {
            let (id, (old, _)) = (PartId::from(thing?), node_of(world, thing?)?);
            match id.read(world).filter(|_| (old.position, old.angle) != (position, angle))? {
                Part::Ball(ball) => Some(Edit::SetBall(id.id, Ball { position, angle, ..ball })),
                Part::Body(body) => {
                    let position = position - heading(angle).rotate(centre);
                    Some(Edit::SetBody(id.id, Body { position, angle, ..body }))
                }
                _ => None,
            }
        };
        self.things.iter().zip(&self.nodes).filter_map(edit).collect()
    }
}

/// A thing's node, and how far it reaches from its centre. Every thing weighs the same here, which fits soonest.
fn node_of(world: &World, thing: Thing) -> Option<(Node, f64)> {
    let (frame, reach) = (world.frame_of(Some(thing)).ok()?, things::reach(world, thing)?);
    let free = if is_fixed(world, thing) { 0.0 } else { 1.0 };
    let (position, turning) = (frame.to_world(frame.centre), 2.0 * free / (reach * reach));
    Some((Node { position, angle: frame.angle, centre: frame.centre, freedom: DVec2::splat(free), turning }, reach))
}
