//! Every feature with every other, at random.

use carom::engine::{Edit, World};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

use crate::kit::*;

/// Which features a scene has. Its numbers come from its seed.
#[derive(Clone, Copy, Debug)]
struct Mixture {
    seed: u32,
    count: u32,
    gravity: bool,
    attraction: bool,
    springs: bool,
    rods: bool,
    walls: bool,
    pins: bool,
    lossy: bool,
    drag: bool,
    emitter: bool,
    collisions: &'static str,
    edges: &'static str,
}

fn mixtures() -> impl Strategy<Value = Mixture> {
    let collisions = prop::sample::select(&["bounce", "bounce", "none", "merge"][..]);
    let edges = prop::sample::select(&["bounce", "wrap", "remove", "respawn", "open"][..]);
    (any::<u32>(), 2..40_u32, any::<[bool; 9]>(), collisions, edges).prop_map(
        |(seed, count, flags, collisions, edges)| {
            let [gravity, attraction, springs, rods, walls, pins, lossy, drag, emitter] = flags;
            Mixture {
                seed,
                count,
                gravity,
                attraction,
                springs,
                rods,
                walls,
                pins,
                lossy,
                drag,
                emitter,
                collisions,
                edges,
            }
        },
    )
}

impl Mixture {
    /// The scene, with every length and every mass in multiples of `unit`.
    fn scene(self, unit: f64) -> Value {
        let at = |x: f64, y: f64| json!([x * unit, y * unit]);
        let (restitution, friction, rolling) = if self.lossy { (0.4, 0.4, 0.02) } else { (1.0, 0.0, 0.0) };
        let recipe = json!({
            "radius": at(0.15, 0.4), "mass": at(0.5, 4.0), "speed": at(0.0, 5.0), "direction": [0, 6], "spin": [-3, 3],
            "restitution": restitution, "friction": friction, "rolling": rolling,
        });
        let linked = |x: f64| json!({"position": at(x, 9.0), "velocity": at(0.5, -1.0), "radius": 0.3 * unit, "mass": unit, "restitution": restitution, "friction": friction});
        let mut scene = json!({
            "seed": self.seed,
            "collisions": self.collisions,
            "bounds": {"min": [0, 0], "max": at(10.0, 10.0), "edges": self.edges},
            "balls": [linked(3.0), linked(4.0), linked(5.5), merged(linked(8.0), json!({"pinned": self.pins}))],
            "fills": [{"scatter": {"min": at(0.5, 2.0), "max": at(9.5, 8.0), "count": self.count}, "ball": recipe}],
        });
        for (wanted, key, value) in [
            (self.gravity, "gravity", at(0.0, -G)),
            (self.attraction, "attraction", json!({"G": 0.3 * unit * unit, "softening": 0.2 * unit})),
            (
                self.springs,
                "springs",
                json!([{"a": 1, "b": 2, "stiffness": 40.0 * unit, "length": unit, "damping": friction * unit}]),
            ),
            (self.rods, "rods", json!([{"a": 0, "b": 1}, {"a": 2, "b": 3}])),
            (
                self.walls,
                "walls",
                json!([{"from": at(1.0, 1.5), "to": at(5.0, 0.5)}, {"from": at(5.0, 0.5), "to": at(9.0, 1.0)}]),
            ),
            (self.drag, "drag", json!({"linear": 0.1, "quadratic": 0.05 / unit, "braking": 0.2 * unit})),
            (
                self.emitter,
                "emitters",
                json!([{"position": at(5.0, 6.0), "rate": 9, "ball": merged(recipe, json!({"lifetime": [0.3, 2]}))}]),
            ),
        ] {
            if wanted {
                scene[key] = value;
            }
        }
        scene
    }
}

fn is_finite(world: &World) -> bool {
    energy(world).is_finite()
        && world.balls().all(|ball| ball.position.is_finite() && ball.velocity.is_finite() && ball.spin.is_finite())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 24, ..ProptestConfig::default() })]

    #[test]
    fn any_mixture_stays_finite_and_its_clone_keeps_step(mixture in mixtures()) {
        let mut world = after(60, mixture.scene(1.0));
        if let Some(&id) = ids(&world).last() {
            world.apply(Edit::RemoveBall(id)).unwrap();
        }
        let mut copy = world.clone();
        run(&mut world, 60);
        run(&mut copy, 60);
        prop_assert!(is_finite(&world));
        prop_assert!(world.warnings().is_empty(), "{:?}", world.warnings());
        prop_assert!(world.balls().eq(copy.balls()));
    }

    #[test]
    fn with_no_outside_force_both_momenta_are_kept(mixture in mixtures()) {
        let closed = Mixture { gravity: false, walls: false, pins: false, drag: false, emitter: false, edges: "open", ..mixture };
        let mut world = start(closed.scene(1.0));
        let (before, scale) = (world.totals(), f64::from(mixture.count + 4));
        run(&mut world, 120);
        assert_near(world.totals().momentum.distance(before.momentum), 0.0, 1e-5 * scale);
        assert_near(world.totals().angular_momentum, before.angular_momentum, 1e-2 * scale);
    }

    #[test]
    fn with_no_loss_the_energy_is_kept_and_with_loss_none_is_gained(mixture in mixtures()) {
        let collisions = if mixture.collisions == "merge" { "bounce" } else { mixture.collisions };
        let closed = Mixture { drag: mixture.drag && mixture.lossy, emitter: false, edges: "bounce", collisions, ..mixture };
        let mut world = start(closed.scene(1.0));
        let before = energy(&world);
        let path = trace(&mut world, 180, |world| (energy(world), world.totals().kinetic));
        // A rod's force is chosen before an impact turns it, so each impact on one is off by a little.
let tolerance = if mixture.rods { 2e-2 } else { 2e-3 } * path.iter().map(|&(_, kinetic)| kinetic).fold(0.0, f64::max);
        for (energy, _) in path {
            prop_assert!(energy <= before + tolerance, "{energy} from {before}");
            prop_assert!(mixture.lossy || energy >= before - tolerance, "{energy} from {before}");
        }
    }

    /// A power of two scales without rounding, so even a chaotic run must match.
    #[test]
    fn a_change_of_units_scales_the_result(mixture in mixtures(), unit in prop::sample::select(&[1.0 / 65_536.0, 1_048_576.0][..])) {
        let (plain, scaled) = (after(60, mixture.scene(1.0)), after(60, mixture.scene(unit)));
        prop_assert_eq!(ids(&plain), ids(&scaled));
        for (plain, scaled) in plain.balls().zip(scaled.balls()) {
            assert_near(plain.position.distance(scaled.position / unit), 0.0, 1e-6);
        }
    }
}
