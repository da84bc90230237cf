//! Finds the pairs that Verlet would follow badly, and says how much work each is worth.
//!
//! Over a substep `h`, Verlet's relative error in a pair's energy is about a twelfth of `G·M·h²/R³`, with `R` their
//! least softened distance. That holds for an orbit and for a fast pass alike, and is called the pair's *error* here.

use glam::DVec2;

use super::{Body, field::Field, make_room, neighbours::Neighbours};
use crate::{
    balls::Balls,
    math::{clamp, greater, lesser},
    model::Collisions,
    parallel::Parts,
    tuning::attraction::{
        COMMON_WORK, COMMON_WORTH, CORE, FULL_PROMINENCE, LEAST_BUDGET_SHARE, LEAST_WORK, LIGHT_SEARCH_WORK,
        LOOKS_PER_BALL, MOST_ENCOUNTERS, PROMINENT_WORK, PROMINENT_WORTH,
    },
    tuning::threads::LIGHT_RUN,
};

/// Rounded up, so that a reach is never too short.
const CUBE_ROOT_OF_HALF: f64 = 0.7938;

pub(super) const MOST_PARTIES: usize = 2 * MOST_ENCOUNTERS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Encounter {
    /// The ranks of the heavier ball and of the lighter.
    pub ranks: [usize; 2],
    /// Their places among the [`Encounters::parties`].
    pub places: [usize; 2],
    /// That of the lighter ball, unless it is pinned.
    pub prominence: f64,
    /// `G·M/R³` and `v²/R²` at the least distance: the squared rates of free fall and of passing.
    pub fall: f64,
    pub pass: f64,
    /// One over the time in which the pull changes by about itself, at the present distance.
    pub rate: f64,
    /// `2π` over the period of their orbit; zero if they are not bound.
    pub mean_motion: f64,
    /// Whether the two would never touch, if left to themselves.
    pub misses: bool,
}

impl Encounter {
    pub fn error(&self, duration: f64) -> f64 {
        self.fall * duration * duration
    }

    /// The most work that a substep may have in all, and still integrate this pair. It grows with the error, and levels
    /// off at the substep's share of the budget.
    pub fn worth(&self, duration: f64, dt: f64) -> f64 {
        let (error, share) = (self.error(duration), greater(duration / dt, LEAST_BUDGET_SHARE));
        let most = (COMMON_WORK + PROMINENT_WORK * standing(self.prominence)) * share;
        1.0 / (1.0 / (weight(self.prominence) * error) + 1.0 / most)
    }
}

/// What a unit of error is worth, short of the budget.
fn weight(prominence: f64) -> f64 {
    let squared = standing(prominence) * standing(prominence);
    COMMON_WORTH + PROMINENT_WORTH * squared * squared
}

fn standing(prominence: f64) -> f64 {
    lesser(prominence / FULL_PROMINENCE, 1.0)
}

#[derive(Debug, Default)]
pub(super) struct Encounters {
    pub found: Vec<Encounter>,
    /// The ranks of the balls that have one, in ascending order. They are few, however large the world.
    pub parties: Vec<u32>,
    neighbours: Neighbours,
    fastest: Parts<Vec<f64>>,
    near: Parts<Vec<Body>>,
}

impl Encounters {
    /// Looks `duration` ahead, along straight lines. Returns whether it had the time to look everywhere.
    pub fn find(&mut self, field: &Field, balls: &Balls, collisions: Collisions, duration: f64) -> bool {
        let is_whole = self.search(field, balls, collisions, duration);
        make_room(&mut self.parties, MOST_PARTIES);
        self.parties.extend(self.found.iter().flat_map(|encounter| encounter.ranks.map(|rank| rank as u32)));
        self.parties.sort_unstable();
        self.parties.dedup();
        for encounter in &mut self.found {
            encounter.places = encounter.ranks.map(|rank| self.parties.partition_point(|&other| other < rank as u32));
        }
        is_whole
    }

    fn search(&mut self, field: &Field, balls: &Balls, collisions: Collisions, duration: f64) -> bool {
        self.found.clear();
        self.found.reserve(MOST_ENCOUNTERS);
        let solid = collisions != Collisions::None;
        let fastest = |run: &[DVec2]| run.iter().map(|velocity| velocity.length_squared()).fold(0.0, greater);
        let fastest = self.fastest.map(&balls.velocity, fastest).copied().fold(0.0, greater);
        let (travel, found) = (4.0 * fastest * duration * duration, &mut self.found);
        let mut search = Search {
            field,
            balls,
            solid,
            duration,
            travel,
            floor: LEAST_WORK,
            reach: 0.0,
            share_for_light: 1.0,
            found,
        };
        for body in field.dominant() {
            search.reach = libm::cbrt(search.reach_cubed(body.mass));
            let [light, own] = [field.heaviest_light, body.mass].map(|mass| weight(field.prominence(mass)));
            search.share_for_light = libm::cbrt(light / own * (body.mass + field.heaviest_light) / (2.0 * body.mass));
            // The reach only shrinks, and soon at first. So threads sift ever longer stretches with what is left of it.
            let mut start = 0;
            while start < field.bodies.len() {
                let stretch = start..field.bodies.len().min(2 * start + LIGHT_RUN);
                start = stretch.end;
                let near = self.near.collect(stretch, LIGHT_RUN / 2, |run, near| {
                    near.reserve(run.len().min(MOST_ENCOUNTERS));
                    near.extend(field.bodies[run].iter().filter(|other| search.near(body, other).is_some()));
                });
                near.for_each(|other| search.scan(body, std::slice::from_ref(other)));
            }
        }

        search.share_for_light = 1.0;
        search.floor = greater(search.floor, LIGHT_SEARCH_WORK * balls.len() as f64);
        let softening = field.law.softening;
        if field.light().is_empty() || search.reach_cubed(field.heaviest_light) <= softening * softening * softening {
            return true;
        }
        let (mut looks, mut built) = (0, false);
        for body in field.light() {
            // Most dust reaches no further than its own surface, and so costs no search.
            let reach = search.reach_cubed(body.mass);
            let within = |length: f64| reach <= length * length * length;
            let slot = field.slots[body.index as usize];
            if within(softening) || within(balls.radius[slot]) {
                continue;
            }
            if !std::mem::replace(&mut built, true) {
                self.neighbours.build(field, balls, duration);
            }
            search.reach = libm::cbrt(reach);
            let travel = balls.velocity[slot] * duration;
            self.neighbours.near(body.position, travel, search.reach, field.law.period, |others| {
                looks += others.len();
                search.scan(body, others);
            });
            if looks > LOOKS_PER_BALL * balls.len() {
                return false;
            }
        }
        true
    }
}

struct Search<'a> {
    field: &'a Field,
    balls: &'a Balls,
    solid: bool,
    duration: f64,
    /// The square of the most by which any two can draw nearer in that time.
    travel: f64,
    /// Pairs that are worth no more than this are left out. It rises as the list fills.
    floor: f64,
    /// That of the body whose turn it is.
    reach: f64,
    /// The share of it that counts for a light ball: that adds little to the pair's mass, and a pair is worth what its
    /// lighter ball is, unless that is pinned.
    share_for_light: f64,
    found: &'a mut Vec<Encounter>,
}

impl Search<'_> {
    /// The cube of the distance beyond which a ball of this mass has no encounter with a lighter one.
    fn reach_cubed(&self, mass: f64) -> f64 {
        let strength = 2.0 * self.field.law.g.abs() * mass;
        strength * self.duration * self.duration * weight(self.field.prominence(mass)) / self.floor
    }

    /// If `other` comes within reach of `body`: the way to it, its relative velocity, and their least softened distance,
    /// squared. Each pair is left to its heavier ball, or to the earlier of two alike.
    #[inline(always)]
    fn near(&self, body: &Body, other: &Body) -> Option<(DVec2, DVec2, f64)> {
        let Self { field, balls, duration, .. } = *self;
        if !(other.mass < body.mass || (other.mass == body.mass && other.index > body.index)) {
            return None;
        }
        let (offset, slot) =
            (field.law.period.shortest(other.position - body.position), |body: &Body| field.slots[body.index as usize]);
        // Most are ruled out without a division, since `(a + b)² ≤ 2·(a² + b²)`, and before more of them is fetched from
        // afar in memory.
        if offset.length_squared() > 2.0 * (self.reach * self.reach + self.travel) {
            return None;
        }
        let is_light = other.mass <= field.heaviest_light && !balls.is_pinned(slot(other));
        let reach = self.reach * if is_light { self.share_for_light } else { 1.0 };
        let velocity = balls.velocity[slot(other)] - balls.velocity[slot(body)];
        if offset.length_squared() > 2.0 * (reach * reach + velocity.length_squared() * duration * duration) {
            return None;
        }
        let time = -offset.dot(velocity) / (velocity.length_squared() + f64::MIN_POSITIVE);
        let least = field.law.softened(offset + velocity * clamp(time, 0.0, duration));
        (least < reach * reach).then_some((offset, velocity, least))
    }

    #[inline(never)]
    fn scan(&mut self, body: &Body, others: &[Body]) {
        for other in others {
            if let Some((offset, velocity, least)) = self.near(body, other) {
                self.add([body, other], offset, velocity, least);
            }
        }
    }

    /// `least` is the square of the pair's least softened distance.
    fn add(&mut self, [heavy, light]: [&Body; 2], offset: DVec2, velocity: DVec2, least: f64) {
        let Self { field, balls, duration, .. } = *self;
        let ranks = [heavy.index as usize, light.index as usize];
        let [a, b] = ranks.map(|rank| field.slots[rank]);
        let (now, speed_squared) = (field.law.softened(offset), velocity.length_squared());
        if now == 0.0 && speed_squared == 0.0 {
            return;
        }
        // Balls that overlap are parted by the solver, and fall no faster than those that touch.
        let touching = field.law.softened(DVec2::X * (balls.radius[a] + balls.radius[b]));
        let closest = if self.solid || now == 0.0 { touching } else { CORE * CORE * now };
        let felt = |mass: f64, by: usize| if balls.is_pinned(by) { 0.0 } else { mass };
        let strength = field.law.g.abs() * (felt(heavy.mass, b) + felt(light.mass, a));
        let rates = |squared: f64| {
            let inverse = 1.0 / greater(squared, closest);
            (strength * inverse * inverse.sqrt(), speed_squared * inverse)
        };
        let ((fall, pass), present) = (rates(least), rates(now));
        let prominence = field.prominence(if balls.is_pinned(b) { heavy.mass } else { light.mass });
        // They miss if their angular momentum asks for more speed at contact than the fall would give them.
        let (reach, turning) = (balls.radius[a] + balls.radius[b], offset.perp_dot(velocity));
        let gained = 2.0 * strength * (1.0 / touching.sqrt() - 1.0 / now.sqrt());
        let misses = gained > 0.0 && turning * turning > reach * reach * (speed_squared + gained);
        // By the vis-viva equation.
        let per_axis = greater(2.0 / greater(now, closest).sqrt() - speed_squared / strength, 0.0);
        let (rate, mean_motion) = ((present.0 + present.1).sqrt(), per_axis * (strength * per_axis).sqrt());
        let encounter = Encounter { ranks, places: [0; 2], prominence, fall, pass, rate, mean_motion, misses };

        let exceeds = |pair: &Encounter, floor| pair.error(duration) * weight(pair.prominence) > floor;
        if exceeds(&encounter, self.floor) {
            self.found.push(encounter);
        }
        // A pair is of no use if the worthier ones take more work than it is worth.
        while self.found.len() >= MOST_ENCOUNTERS || LEAST_WORK * self.found.len() as f64 > 2.0 * self.floor {
            // The reach goes as the cube root.
            (self.floor, self.reach) = (2.0 * self.floor, CUBE_ROOT_OF_HALF * self.reach);
            self.found.retain(|pair| exceeds(pair, self.floor));
        }
    }
}
