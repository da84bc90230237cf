//! Machines built at random: bodies of every shape, balls, links and joints of every type, in a pen of thin walls.

use std::f64::consts::TAU;

use carom::engine::{Thing, World};
use glam::DVec2;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::kit::*;

const PEN_RADIUS: f64 = 5.0;
const PEN_SIDES: u32 = 7;
/// Things begin on a lattice, clear of each other.
const SPACING: f64 = 0.8;
pub const REACH: f64 = 0.38;

struct Dice(Pcg64Mcg);

impl Dice {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn vector(&mut self, most: f64) -> DVec2 {
        DVec2::new(self.between(-most, most), self.between(-most, most))
    }

    fn shapes(&mut self) -> Value {
        let (long, short) = (self.between(0.15, 0.25), self.between(0.03, 0.15));
        match self.below(8) {
            0 => json!([{"circle": long}]),
            1 => json!([{"segment": [[-long, 0], [long, 0]], "round": 0.5 * short}]),
            2 => json!([{"polygon": [[-long, -long], [long, -long], [long, 0], [0, 0], [0, long], [-long, long]]}]),
            3 => json!([{"polygon": [[-long, -short], [0, long], [long, -short]], "round": 0.02}]),
            4 => json!([{"arc": long, "from": 0, "to": self.between(2.0, 5.0), "round": 0.03}]),
            5 => json!([{"box": [2.0 * long, short]}, {"circle": 0.1, "at": [long, 0]}]),
            _ => json!([{"box": [2.0 * long, 2.0 * short]}]),
        }
    }
}

fn corner(index: u32) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * f64::from(index % PEN_SIDES) / f64::from(PEN_SIDES));
    DVec2::new(sin, cos) * PEN_RADIUS
}

/// Nothing in it does any work.
pub fn scene(seed: u32) -> Value {
    let dice = &mut Dice(Pcg64Mcg::seed_from_u64(seed.into()));
    let (restitution, friction) = [(0.2, 0.5), (0.7, 0.2), (0.0, 0.0), (1.0, 0.0)][seed as usize % 4];
    let (mut balls, mut bodies, mut things) = (Vec::new(), Vec::new(), Vec::new());
    for place in 0..[6, 14, 30, 56][dice.below(4)] {
        let position = (DVec2::new(f64::from(place % 7), f64::from(place / 7)) - DVec2::new(3.0, 3.5)) * SPACING;
        let (mass, pinned) = (libm::exp10(dice.between(-0.7, 0.7)), dice.below(12) == 0);
        let common = json!({"position": position, "mass": mass, "pinned": pinned, "restitution": restitution, "friction": friction});
        if dice.below(3) == 0 {
            things.push((json!({"ball": balls.len()}), position));
            balls.push(merged(common, json!({"radius": dice.between(0.08, 0.3)})));
        } else {
            things.push((json!({"body": bodies.len()}), position));
            bodies.push(merged(common, json!({"shapes": dice.shapes(), "angle": dice.between(0.0, TAU)})));
        }
    }
    let (mut joints, mut rods) = (Vec::new(), Vec::new());
    let most = things.len() * dice.below(3) / 3;
    for _ in 0..most {
        let first = dice.below(things.len());
        let ((a, here), (b, there)) = (&things[first], &things[(first + [1, 7][dice.below(2)]) % things.len()]);
        let (middle, from) = (here.midpoint(*there), *here + dice.vector(0.1));
        let joint = match dice.below(9) {
            0 => json!({"type": "hinge", "at": from}),
            1 => json!({"type": "hinge", "b": b, "at": middle}),
            2 => json!({"type": "hinge", "b": b, "at": middle, "limits": [-0.5, 1]}),
            3 => json!({"type": "weld", "b": b}),
            4 => json!({"type": "slider", "b": b, "axis": dice.vector(1.0), "limits": [-0.3, 0.3]}),
            5 => {
                json!({"type": "spring", "b": b, "from": from, "stiffness": libm::exp10(dice.between(1.0, 3.0)), "damping": friction})
            }
            6 => json!({"type": "rope", "b": b, "from": from, "over": [middle + DVec2::Y], "restitution": restitution}),
            7 => json!({"type": "rope", "to": from + DVec2::Y, "length": 1.5, "restitution": restitution}),
            _ => json!({"type": "rod", "b": b, "from": from}),
        };
        joints.push(merged(joint, json!({"a": a})));
    }
    if balls.len() > 2 {
        rods.push(json!({"a": 0, "b": 1}));
    }
    let walls: Vec<_> = (0..PEN_SIDES).map(|side| json!({"from": corner(side), "to": corner(side + 1)})).collect();
    json!({"version": 1, "gravity": [0, -G], "walls": walls, "balls": balls, "bodies": bodies, "joints": joints, "rods": rods})
}

pub fn things(world: &World) -> Vec<Thing> {
    let balls = world.balls().filter_map(|ball| ball.id.map(Thing::Ball));
    balls.chain(world.bodies().filter_map(|body| body.id.map(Thing::Body))).collect()
}

pub fn is_in_pen(world: &World, thing: Thing) -> bool {
    let centre = world.center_of(thing).unwrap();
    (0..PEN_SIDES).all(|side| (corner(side + 1) - corner(side)).perp_dot(centre - corner(side)) < 0.0)
}

/// What it takes to lift everything by its own reach.
pub fn lift(world: &World) -> f64 {
    things(world).into_iter().map(|thing| world.mass_of(thing).unwrap().0 * G * REACH).sum()
}

/// The widest gap at a hinge or a weld.
pub fn widest_gap(world: &World) -> f64 {
    use carom::engine::JointKind::{Hinge, Weld};
    let pins = world.joints().filter(|joint| matches!(joint.kind, Hinge | Weld));
    pins.map(|joint| world.joint_ends(joint.id.unwrap()).unwrap()).fold(0.0, |widest, [a, b]| a.distance(b).max(widest))
}
