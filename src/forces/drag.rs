//! Linear drag, quadratic drag and braking: the scene's, and the air resistance of single things.
//!
//! With D(v) the drag and a the other accelerations, a substep of length h follows the θ-method:
//!
//! ```text
//! v̄  = v₀ + θh (a − D(v̄))         the mean velocity, solved for in closed form
//! v₁ = v̄ + (1 − θ)h (a − D(v̄))
//! ```
//!
//! θ is fitted to the exponential (Liniger and Willoughby's fitting), so that under linear drag both position and
//! velocity are exact at any step. Terminal speeds are exact under every kind. The drift adds a itself, so `open`
//! hands it v̄ − ah/2, and `close` reads v̄ back from what it returns.

use std::mem::take;

use glam::DVec2;

use super::{Span, is_held};
use crate::{
    balls::{Balls, Coasting},
    model::{Air, Drag, Settings},
    parallel,
    tuning::threads::LIGHT_RUN,
};

/// Drag over one substep.
struct Flow {
    drag: Drag,
    duration: f64,
    /// θ where the quadratic term is nil.
    linear_share: f64,
}

impl Flow {
    fn new(drag: Drag, duration: f64) -> Option<Self> {
        (drag != Drag::default()).then(|| Self { drag, duration, linear_share: fitted_share(drag.linear * duration) })
    }

    /// θ for a ball of mean speed `speed`.
    fn share(&self, speed: f64) -> f64 {
        let Drag { linear, quadratic, .. } = self.drag;
        if quadratic == 0.0 {
            return self.linear_share;
        }
        fitted_share((linear + 2.0 * quadratic * speed) * self.duration)
    }

    fn is_linear(&self) -> bool {
        self.drag.quadratic == 0.0 && self.drag.braking == 0.0
    }

    /// v̄ from v₀.
    fn mean(&self, start: DVec2, acceleration: DVec2) -> DVec2 {
        if self.is_linear() {
            let time = self.linear_share * self.duration;
            return (start + acceleration * time) * (1.0 / (1.0 + self.drag.linear * time));
        }
        let (mean, speed) = self.solve(start, acceleration, self.share(start.length()));
        // θ depends on the answer, though weakly: one more round settles it.
        if self.drag.quadratic == 0.0 { mean } else { self.solve(start, acceleration, self.share(speed)).0 }
    }

    /// v̄ and its length, for a given θ. Drag acts along v̄, which therefore points as it would without drag.
    fn solve(&self, start: DVec2, acceleration: DVec2, share: f64) -> (DVec2, f64) {
        let Drag { linear, quadratic, braking, .. } = self.drag;
        let time = share * self.duration;
        let unhindered = start + acceleration * time;
        let length = unhindered.length();
        let braked = length - braking * time;
        if braked <= 0.0 {
            return (DVec2::ZERO, 0.0);
        }
        let half = 0.5 * (1.0 + linear * time);
        let speed = braked / (half + (half * half + quadratic * time * braked).sqrt());
        (unhindered * (speed / length), speed)
    }

    /// v₁ from v̄.
    fn end(&self, mean: DVec2, acceleration: DVec2) -> DVec2 {
        let Drag { linear, quadratic, braking, .. } = self.drag;
        let speed = if self.is_linear() { 0.0 } else { mean.length() };
        let time = (1.0 - self.share(speed)) * self.duration;
        let unbraked = mean * (1.0 - (linear + quadratic * speed) * time) + acceleration * time;
        if braking == 0.0 {
            return unbraked;
        }
        let (brake, length) = (braking * time, unbraked.length());
        if length <= brake {
            DVec2::ZERO
        } else if speed > 0.0 {
            unbraked - mean * (brake / speed)
        } else {
            unbraked * (1.0 - brake / length)
        }
    }
}

/// The θ that makes v' = −kv exact, for z = kh: ½ for weak drag, and towards 1 for strong.
pub(super) fn fitted_share(z: f64) -> f64 {
    if z < 0.1 {
        let square = z * z;
        0.5 + z * (1.0 / 12.0 - square * (1.0 / 720.0 - square * (1.0 / 30240.0)))
    } else {
        -1.0 / libm::expm1(-z) - 1.0 / z
    }
}

/// The scene's drag along a path.
fn shared(settings: &Settings) -> Drag {
    Drag { spin: 0.0, ..settings.drag }
}

/// Whether the world has any kind of that.
pub(crate) fn acts(settings: &Settings) -> bool {
    shared(settings) != Drag::default()
}

/// The scene's drag, with the air resistance of the ball in `slot`.
pub(crate) fn on(balls: &Balls, slot: usize, settings: &Settings) -> Drag {
    let (Air { linear, quadratic, .. }, drag, share) =
        (balls.extras(slot).air, shared(settings), balls.inverse_mass[slot]);
    Drag { linear: drag.linear + linear * share, quadratic: drag.quadratic + quadratic * share, ..drag }
}

/// What drag may change of a ball, and what it reads.
struct Dragged<'a> {
    position: &'a mut DVec2,
    velocity: &'a mut DVec2,
    coasting: &'a mut Coasting,
    acceleration: DVec2,
    is_pinned: bool,
    /// Whether a contact or a link may be bearing it up. Its net acceleration is then unknown here, and is left wholly to
    /// the drift, so that drag gives no speed to a ball in equilibrium.
    is_borne: bool,
}

/// Visits each active ball that feels any drag.
#[inline(always)]
fn each_flow(balls: &mut Balls, settings: &Settings, span: Span, visit: impl Fn(Dragged, &Flow) + Sync) {
    let (shared, active) = (Flow::new(shared(settings), span.duration), balls.active());
    if shared.is_none() && !balls.has_extras {
        return;
    }
    let (mut positions, mut velocities, mut marks) =
        (take(&mut balls.position), take(&mut balls.velocity), take(&mut balls.coasting));
    let (first, length, others) = (active.start, parallel::run_length(active.len(), LIGHT_RUN / 4), &*balls);
    let runs = positions[first..].chunks_mut(length).zip(velocities[first..].chunks_mut(length));
    let runs = runs.zip(marks[first..].chunks_mut(length)).zip(parallel::cut(active, length));
    parallel::each(runs, |(((positions, velocities), marks), slots)| {
        for (((position, velocity), coasting), slot) in positions.iter_mut().zip(velocities).zip(marks).zip(slots) {
            let own;
            let flow = if others.has_extras && others.extras(slot).air != Air::default() {
                own = Flow::new(on(others, slot, settings), span.duration);
                &own
            } else {
                &shared
            };
            if let Some(flow) = flow {
                let (acceleration, is_pinned) = (others.acceleration[slot], others.is_pinned(slot));
                let is_borne = is_pinned || is_held(others.rest[slot], *coasting);
                visit(Dragged { position, velocity, coasting, acceleration, is_pinned, is_borne }, flow);
            }
        }
    });
    (balls.position, balls.velocity, balls.coasting) = (positions, velocities, marks);
}

pub(crate) fn open(balls: &mut Balls, settings: &Settings, span: Span) {
    each_flow(balls, settings, span, |Dragged { velocity, coasting, acceleration, is_pinned, is_borne, .. }, flow| {
        coasting.borne = is_borne;
        // The centre of a driven body is pinned, and yet has a velocity.
        if is_pinned {
            return;
        }
        let acceleration = if is_borne { DVec2::ZERO } else { acceleration };
        let mean = flow.mean(*velocity, acceleration);
        *velocity = mean - acceleration * (0.5 * span.duration);
        coasting.stopped = mean == DVec2::ZERO;
    });
}

pub(crate) fn close(balls: &mut Balls, settings: &Settings, span: Span) {
    let (half, grip) = (0.5 * span.duration, settings.drag.braking * span.duration);
    each_flow(balls, settings, span, |ball @ Dragged { acceleration, .. }, flow| {
        let velocity = *ball.velocity;
        *ball.velocity = if ball.is_pinned {
            velocity
        } else if !ball.is_borne {
            flow.end(velocity - acceleration * half, acceleration)
        } else if ball.coasting.stopped && velocity.length_squared() < grip * grip {
            // The net force has turned out weaker than the braking, so the ball should never have set off.
            *ball.position -= velocity * half;
            DVec2::ZERO
        } else {
            flow.end(velocity, DVec2::ZERO)
        };
    });
}

/// The true velocity of the ball in `slot` at `time` into a substep, from the one that the drift has for it. The drift
/// takes no drag, so the two agree only on average.
pub(crate) fn true_velocity(balls: &Balls, slot: usize, drag: Drag, span: Span, time: f64, drifting: DVec2) -> DVec2 {
    let acceleration = if balls.coasting[slot].borne { DVec2::ZERO } else { balls.acceleration[slot] };
    let since_middle = time - 0.5 * span.duration;
    let mean = drifting - acceleration * since_middle;
    let speed = mean.length();
    let slowing = mean * (drag.linear + drag.quadratic * speed) + mean.normalize_or_zero() * drag.braking;
    // The velocity closes on the terminal one as e^(−kt), which for a small k is in proportion to the time.
    let rate = drag.linear + 2.0 * drag.quadratic * speed;
    let whole = rate * span.duration;
    let decay = || (1.0 + libm::expm1(-rate * time)) * whole / -libm::expm1(-whole);
    let lead = if whole < 1e-6 { since_middle } else { (1.0 - decay()) / rate };
    mean + (acceleration - slowing) * lead
}
