//! Scenes built at random, as the tools would build them: balls, rods, springs, pegs and walls in a pen of walls.

use std::f64::consts::TAU;

use carom::engine::{Ball, Edit, Rod, Spring, Wall, World};
use glam::DVec2;
use proptest::{prelude::*, test_runner::RngSeed};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use crate::kit::*;

/// The pen is a polygon round the origin.
const PEN_RADIUS: f64 = 3.0;
const PEN_SIDES: u32 = 7;
const RADIUS: f64 = 0.2;

struct Builder {
    world: World,
    dice: Pcg64Mcg,
    restitution: f64,
    friction: f64,
}

fn corner(index: u32) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * f64::from(index % PEN_SIDES) / f64::from(PEN_SIDES));
    DVec2::new(sin, cos) * PEN_RADIUS
}

impl Builder {
    fn new(seed: u32) -> Self {
        let (restitution, friction) = [(0.2, 0.5), (0.7, 0.2), (0.0, 0.0), (1.0, 0.0)][seed as usize % 4];
        let walls: Vec<_> = (0..PEN_SIDES).map(|side| json!({"from": corner(side), "to": corner(side + 1)})).collect();
        let recipe = json!({"radius": [0.6 * RADIUS, 1.4 * RADIUS], "restitution": restitution, "friction": friction});
        let fill = json!({"scatter": {"min": [-1.8, -1.8], "max": [1.8, 1.8], "count": 5 + seed % 27}, "ball": recipe});
        let world = start(json!({"seed": seed, "gravity": [0, -G], "walls": walls, "fills": [fill]}));
        Self { world, dice: Pcg64Mcg::seed_from_u64(seed.into()), restitution, friction }
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.dice.next_u32()) / f64::from(u32::MAX)
    }

    fn spot(&mut self) -> DVec2 {
        DVec2::new(self.between(-1.6, 1.6), self.between(-1.8, 1.4))
    }

    /// The ball nearest to a point, bar one.
    fn ball_near(&self, point: DVec2, except: Option<u32>) -> Ball {
        let others = self.world.balls().filter(|ball| ball.id != except);
        others.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point))).unwrap()
    }

    fn add_ball(&mut self, radius: f64, velocity: DVec2, pinned: bool) -> Ball {
        let (position, restitution, friction) = (self.spot(), self.restitution, self.friction);
        let ball = with!(Ball::new(position, radius), velocity, pinned, restitution, friction);
        self.world.apply(Edit::AddBall(ball)).unwrap();
        self.world.balls().last().unwrap()
    }

    fn gesture(&mut self) {
        let (spot, kind) = (self.spot(), self.dice.next_u32() % 12);
        let chosen = self.ball_near(spot, None);
        let partner = match self.dice.next_u32() % 6 {
            0 if kind < 8 => self.add_ball(0.3 * RADIUS, DVec2::ZERO, true),
            1 => self.ball_near(-spot, chosen.id),
            _ => self.ball_near(chosen.position, chosen.id),
        };
        let (a, b, mass) = (chosen.id.unwrap(), partner.id.unwrap(), chosen.mass.unwrap());
        let edit = match kind {
            0..6 => Edit::AddRod(Rod::new(a, b)),
            6..8 => {
                let rate = libm::exp10(self.between(0.5, 3.5));
                let damping = self.friction * mass * rate * 0.1;
                Edit::AddSpring(with!(Spring::new(a, b, mass * rate * rate), damping))
            }
            8 => Edit::SetBall(a, with!(chosen, pinned = !chosen.pinned, velocity = DVec2::ZERO)),
            9 => Edit::AddWall(Wall::new(spot, self.spot())),
            _ => {
                let (radius, throw) = (RADIUS * self.between(0.4, 2.5), self.spot() * 6.0);
                self.add_ball(radius, throw, false);
                return;
            }
        };
        self.world.apply(edit).unwrap();
    }
}

/// A pit that has had time to fall, and then some gestures, with pauses between them.
fn built(seed: u32) -> World {
    let mut builder = Builder::new(seed);
    run(&mut builder.world, 60);
    for _ in 0..4 + builder.dice.next_u32() % 30 {
        builder.gesture();
        let pause = builder.dice.next_u32() % 6;
        run(&mut builder.world, pause as usize);
    }
    // What was put inside something else is lifted out of it, which takes energy.
    run(&mut builder.world, 30);
    builder.world
}

fn is_in_pen(ball: &Ball) -> bool {
    (0..PEN_SIDES).all(|side| (corner(side + 1) - corner(side)).perp_dot(ball.position - corner(side)) < 0.0)
}

fn has_buried_ball(world: &World) -> bool {
    let are_joined =
        |ids: [Option<u32>; 2]| world.rods().any(|rod| [rod.a, rod.b].iter().all(|&end| ids.contains(&Some(end))));
    world.balls().filter(|ball| !ball.pinned).any(|ball| {
        let mut others = world.balls().filter(|other| other.id != ball.id && !are_joined([ball.id, other.id]));
        others.any(|other| ball.position.distance(other.position) < ball.radius + other.radius - 0.1 * RADIUS)
    })
}

/// The most energy that is gained in so many steps, over what it takes to lift every ball by a radius.
fn energy_gain(world: &mut World, steps: usize) -> f64 {
    let lift: f64 = world.balls().filter(|ball| !ball.pinned).map(|ball| ball.mass.unwrap() * G * RADIUS).sum();
    let before = energy(world);
    trace(world, steps, energy).into_iter().fold(0.0, |most: f64, now| most.max(now - before)) / lift
}

/// Far from the pen: a pendulum, a very stiff spring, and a pile of more balls than the pen holds.
fn add_strangers(world: &mut World) {
    let mut add = |x: f64, y: f64, pinned| {
        let ball = with!(Ball::new(DVec2::new(x, y), RADIUS), pinned, restitution = 0.2);
        world.apply(Edit::AddBall(ball)).unwrap();
        world.balls().last().unwrap().id.unwrap()
    };
    let ends = [add(20.0, 5.0, true), add(21.0, 5.0, false), add(24.0, 5.0, true), add(25.0, 5.0, false)];
    (0..120).for_each(|index| _ = add(30.0 + f64::from(index % 20), RADIUS * f64::from(1 + 2 * (index / 20)), false));
    for edit in [
        Edit::AddRod(Rod::new(ends[0], ends[1])),
        Edit::AddSpring(Spring::new(ends[2], ends[3], 5e4)),
        Edit::AddWall(Wall::new(DVec2::new(29.0, 0.0), DVec2::new(51.0, 0.0))),
    ] {
        world.apply(edit).unwrap();
    }
}

/// How far the pen's balls are, after so many steps, from where they would be without strangers, in radii.
fn disturbance(world: &World, steps: usize) -> f64 {
    let (mut alone, mut in_company) = (world.clone(), world.clone());
    add_strangers(&mut in_company);
    // Any new wall wakes everything, so both get one.
    let far_wall = Wall::new(DVec2::new(29.0, 0.0), DVec2::new(51.0, 0.0));
    alone.apply(Edit::AddWall(far_wall)).unwrap();
    run(&mut alone, steps);
    run(&mut in_company, steps);
    let gaps = alone.balls().zip(in_company.balls()).map(|(here, there)| here.position.distance(there.position));
    gaps.fold(0.0, f64::max) / RADIUS
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn what_is_built_gains_no_energy_and_stays_in_its_pen(seed in any::<u32>()) {
        let mut world = built(seed);
        // Balls that were put inside each other may rise by a diameter; the rest only by what they have sunk.
        let most = if has_buried_ball(&world) { 2.0 } else { 0.1 };
        let gain = energy_gain(&mut world, 180);
        prop_assert!(gain < most, "it gained {gain}");
        prop_assert!(world.balls().all(|ball| is_in_pen(&ball)));
    }
}

/// Strangers change the order in which neighbours are found, which only balls that lie deep inside each other feel.
#[test]
fn strangers_far_off_seldom_change_a_bit_of_what_is_built() {
    let moves: Vec<_> = (0..32).map(|seed| disturbance(&built(seed), 5)).collect();
    assert!(moves.iter().filter(|&&moved| moved > 0.0).count() <= 3, "{moves:?}");
    assert!(moves.iter().all(|&moved| moved < 0.05), "{moves:?}");
}
