//! Balls joined by rods, and by springs too stiff to follow, solved together.
//!
//! A substep holds each link's force constant, along the link's mean direction, at the tension that leaves its length
//! as it was. Such a force does no work and exerts no torque, however long the substep (an energy–momentum method).
//! Afterwards the velocities lose their part along the rods, as in RATTLE, and any error in length is taken out by
//! position alone, so that it gives no speed.

mod aim;
mod props;
mod restore;

use glam::DVec2;

pub(super) use self::props::Prop;
use super::{
    Spring,
    system::{GROUND, System},
    tether::Tether,
};
use crate::balls::Balls;

/// A rod resists like a mass this many times that of its whole truss. Being finite, it bounds the tension of a chain
/// pulled straight, and lets redundant rods share their load.
const RIGIDITY: f64 = 1e7;
/// No more than this many times its lighter ball's, though, which rounding would otherwise lose.
const MOST_RIGIDITY: f64 = 1e13;
/// The products of blocks in a solve that make a substep dearer by as much as one more ball does.
const PRODUCTS_PER_BALL: f64 = 4.0;

fn rigidity(truss_mass: f64, lighter_mass: f64) -> f64 {
    (RIGIDITY * truss_mass).min(MOST_RIGIDITY * lighter_mass)
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Law {
    Rod { length: f64 },
    Spring(Spring),
}

impl Law {
    fn length(self) -> f64 {
        match self {
            Self::Rod { length } | Self::Spring(Spring { length, .. }) => length,
        }
    }
}

#[derive(Clone, Debug)]
struct Tie {
    tether: usize,
    law: Law,
    /// The mass with which a rod here would resist.
    rigidity: f64,
    /// As of the latest substep.
    tension: f64,
    /// The tether's offset when the substep opened. A truss remade in mid-substep has none.
    opened: Option<DVec2>,
}

impl Tie {
    /// A link of no length has no direction, so it holds its ends together in all of them.
    fn is_joint(&self) -> bool {
        self.law.length() == 0.0
    }

    /// The stiffness against the stretch so far, and the mass that resists more, over a substep of length `h`.
    /// Springs take backward Euler's force, the one at the substep's end.
    fn response(&self, h: f64) -> (f64, f64) {
        match self.law {
            Law::Rod { .. } => (0.0, self.rigidity),
            Law::Spring(Spring { stiffness, damping, .. }) => {
                let mass = 0.5 * h * (stiffness * h + damping);
                (stiffness * (self.rigidity / mass).min(1.0), mass.min(self.rigidity))
            }
        }
    }
}

/// A ball that is free to move.
#[derive(Clone, Debug, Default)]
struct Node {
    /// The tether, and which end of it, that knows the ball's slot.
    anchor: (usize, usize),
    /// The acceleration that the truss gives it, and the one that it gave in the substep before.
    acceleration: DVec2,
    previous: DVec2,
    /// The acceleration that contacts are expected to give it.
    support: DVec2,
    /// The size of the acceleration that every other force gives it.
    weight: f64,
    /// The velocity with which it would end the drift if it touched nothing.
    untouched: Option<DVec2>,
}

impl Node {
    fn slot(&self, tethers: &[Tether]) -> usize {
        tethers[self.anchor.0].slots[self.anchor.1]
    }
}

/// The fastest motions in a truss, in radians per unit of time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rates {
    pub turn: f64,
    pub swing: f64,
    pub shiver: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Truss {
    /// In the order of the system's couplings.
    ties: Vec<Tie>,
    /// The system's nodes after the ground.
    nodes: Vec<Node>,
    /// In the order of the system's.
    props: Vec<Prop>,
    system: System,
    mass: f64,
    /// Whether its rods are so far from their lengths that one substep could not restore them.
    misshapen: bool,
}

impl Truss {
    pub fn new(laws: &[(usize, Law)], tethers: &[Tether], balls: &Balls) -> Self {
        // Nodes go by id, so that the order of sums does not depend on where balls lie in memory.
        let mut anchors = Vec::new();
        for &(tether, _) in laws {
            let Tether { ends, slots, .. } = tethers[tether];
            anchors.extend(
                (0..2).filter(|&end| !balls.is_pinned(slots[end])).map(|end| (ends[end], (2 * tether + end) as u32)),
            );
        }
        anchors.sort_unstable();
        anchors.dedup_by_key(|&mut (id, _)| id);
        let node_of = |id| anchors.binary_search_by_key(&id, |&(id, _)| id).map_or(GROUND, |rank| rank as u32 + 1);
        let ends: Vec<_> = laws.iter().map(|&(tether, _)| tethers[tether].ends.map(node_of)).collect();

        let node = |&(_, end): &(u32, u32)| Node { anchor: (end as usize / 2, end as usize % 2), ..Node::default() };
        let nodes: Vec<_> = anchors.iter().map(node).collect();
        let mut masses = vec![1.0];
        masses.extend(nodes.iter().map(|node| balls.mass[node.slot(tethers)]));
        let mass: f64 = masses[1..].iter().sum();
        let tie = |&(tether, law): &(usize, Law)| {
            let [a, b] = tethers[tether].inverse_masses(balls);
            Tie { tether, law, rigidity: rigidity(mass, 1.0 / a.max(b)), tension: 0.0, opened: None }
        };
        Self {
            ties: laws.iter().map(tie).collect(),
            nodes,
            props: Vec::new(),
            mass,
            system: System::new(masses, &ends),
            misshapen: false,
        }
    }

    pub fn tethers(&self) -> impl Iterator<Item = usize> {
        self.ties.iter().map(|tie| tie.tether)
    }

    /// The slots of its nodes, the first of which is node 1.
    pub fn slots(&self, tethers: &[Tether]) -> impl Iterator<Item = usize> {
        self.nodes.iter().map(|node| node.slot(tethers))
    }

    /// Whether it is too tangled to solve exactly.
    pub fn is_strained(&self) -> bool {
        !self.system.is_exact()
    }

    /// The cost of a substep, in units of one ball's.
    pub fn work(&self) -> f64 {
        self.system.work() as f64 / PRODUCTS_PER_BALL
    }

    /// `blow` is a speed that an impact might give any of its balls.
    pub fn rates(&self, tethers: &[Tether], balls: &Balls, gravity: f64, blow: f64) -> Rates {
        let mut squares = Rates { turn: if self.misshapen { f64::INFINITY } else { 0.0 }, ..Rates::default() };
        for tie in self.ties.iter().filter(|tie| !tie.is_joint()) {
            let (tether, length) = (&tethers[tie.tether], tie.law.length());
            let [a, b] = tether.inverse_masses(balls);
            let squared_speed = tether.across(&balls.velocity).length_squared().max(blow * blow);
            squares.turn = squares.turn.max(squared_speed / (length * length));
            squares.swing = squares.swing.max(gravity / length);
            squares.shiver = squares.shiver.max(2.0 * (a + b) * tie.tension.abs() / length);
        }
        Rates { turn: squares.turn.sqrt(), swing: squares.swing.sqrt(), shiver: squares.shiver.sqrt() }
    }

    pub fn open(&mut self, tethers: &[Tether], balls: &mut Balls, h: f64) {
        self.aim(tethers, balls, h);
        for tie in &mut self.ties {
            tie.opened = Some(tethers[tie.tether].offset);
        }
        for node in &mut self.nodes {
            let slot = node.slot(tethers);
            node.weight = balls.acceleration[slot].length();
            balls.acceleration[slot] += node.acceleration;
            node.untouched = Some(balls.velocity[slot] + balls.acceleration[slot] * h);
        }
    }

    pub fn close(&mut self, tethers: &mut [Tether], balls: &mut Balls, h: f64) {
        self.restore_lengths(tethers, balls, h);
        self.project_velocities(tethers, balls, h);
    }

    /// Stops rods from stretching, and has stiff springs go on at their mean rate rather than ring about it.
    fn project_velocities(&mut self, tethers: &[Tether], balls: &mut Balls, h: f64) {
        for (tie, coupling) in self.ties.iter_mut().zip(&mut self.system.couplings) {
            let tether = &tethers[tie.tether];
            coupling.axis = tether.axis();
            coupling.along = tie.response(h).1;
            coupling.across = if tie.is_joint() { coupling.along } else { 0.0 };
            let wanted = match (tie.law, tie.opened.take()) {
                (Law::Spring(_), Some(opened)) if tie.is_joint() => (tether.offset - opened) / h,
                (Law::Spring(_), Some(opened)) => coupling.axis * ((tether.offset.length() - opened.length()) / h),
                _ => DVec2::ZERO,
            };
            coupling.pull = coupling.resist(tether.across(&balls.velocity) - wanted);
        }
        self.engage_props();
        for (prop, coupling) in self.props.iter().zip(&mut self.system.props) {
            let behind = prop.partner.map_or(DVec2::ZERO, |(partner, _)| balls.velocity[partner]);
            coupling.pull = coupling.resist(balls.velocity[self.nodes[prop.node as usize - 1].slot(tethers)] - behind);
        }
        self.solve_propped(h);
        for (prop, coupling) in self.props.iter().zip(&self.system.props) {
            if let Some((partner, _)) = prop.partner {
                balls.velocity[partner] += coupling.total() * balls.inverse_mass[partner];
            }
        }
        for (node, &change) in self.nodes.iter().zip(&self.system.motion[1..]) {
            balls.velocity[node.slot(tethers)] += change;
        }
    }
}
