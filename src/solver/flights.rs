//! Each ball's path through a slice, from launch to landing.

use wide::f64x2;

use super::{
    drift::{Drift, Workspace},
    held::FREE,
    patches::UNWRITTEN,
};
use crate::{
    collision::Path,
    math::{clamp, paired, unpaired},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Moving,
    Pinned,
    Asleep,
    /// Merged into another.
    Gone,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Flight {
    pub path: Path,
    /// Goes up with every new envelope, which outdates the ball's events and watches.
    pub version: u32,
    /// Its place among the held balls.
    pub body: u32,
    /// Its latest entry in the journal.
    pub entry: u32,
    /// Its impacts in this slice, as far as they matter.
    pub hits: u8,
    pub state: State,
    /// Whether it may have been put inside something.
    pub placed: bool,
    /// Whether easing has moved it.
    pub shifted: bool,
}

impl Flight {
    #[inline(always)]
    pub fn is_held(&self) -> bool {
        self.body != FREE
    }

    /// Whether it has made a bounce that comes later than `time`.
    #[inline(always)]
    pub fn is_ahead_of(&self, time: f64) -> bool {
        (self.entry != UNWRITTEN) & (self.path.clock > time)
    }

    /// Something from each cache line that it lies in, for reading ahead.
    #[inline(always)]
    pub fn sample(&self) -> u32 {
        self.path.position.x.to_bits() as u32 ^ self.state as u32
    }

    /// Whether it moves, and along one parabola until it strikes something.
    #[inline(always)]
    pub fn is_flying(&self) -> bool {
        !self.is_held() & (self.state == State::Moving)
    }
}

impl Drift<'_> {
    /// Gives every ball its path and its envelope, for the slice that begins `elapsed` into the substep, and leaves the
    /// slots of those that were held in the workspace. Returns how many can move.
    #[inline(never)]
    pub fn launch(&mut self, elapsed: f64) -> usize {
        let (balls, count, end) = (&*self.balls, self.balls.len(), self.end);
        let Workspace { flights, grid, fixtures, near_fixtures, slots, .. } = &mut self.work;
        flights.resize(count, Flight::default());
        grid.begin(count, self.survey.reach, self.survey.extent, self.period);
        near_fixtures.clear();
        slots.clear();
        let (position, velocity, acceleration) =
            (&balls.position[..count], &balls.velocity[..count], &balls.acceleration[..count]);
        let (radius, inverse_mass, rest) = (&balls.radius[..count], &balls.inverse_mass[..count], &balls.rest[..count]);
        let mut moving = 0;
        for (slot, flight) in flights[..count].iter_mut().enumerate() {
            let (state, acceleration) = match (inverse_mass[slot] == 0.0, rest[slot].island != 0) {
                (false, false) => (State::Moving, paired(acceleration[slot])),
                (true, _) => (State::Pinned, f64x2::ZERO),
                (false, true) => (State::Asleep, f64x2::ZERO),
            };
            let path = Path {
                position: position[slot],
                velocity: velocity[slot],
                acceleration: unpaired(acceleration),
                clock: 0.0,
                radius: radius[slot],
            };
            *flight = Flight {
                path,
                version: 0,
                body: FREE,
                entry: UNWRITTEN,
                hits: 0,
                state,
                placed: !rest[slot].clear,
                shifted: false,
            };
            if state == State::Moving {
                moving += 1;
                if rest[slot].held {
                    slots.push(slot as u32);
                    continue;
                }
            }
            // A newborn's late start only cuts its path short.
            let envelope = path.envelope(end);
            grid.stage(slot, envelope);
            if state == State::Moving {
                fixtures.search(envelope, |other| near_fixtures.push((slot as u32, other)));
            }
        }
        for &(slot, delay) in self.arena.newborn {
            flights[slot as usize].path.clock = clamp(delay - elapsed, 0.0, end);
        }
        for &(gone, _) in &self.solver.report.mergers {
            flights[gone as usize].state = State::Gone;
        }
        moving
    }

    /// Moves every ball to the end of its path.
    #[inline(never)]
    pub fn land(&mut self) {
        let (balls, end) = (&mut *self.balls, self.end);
        let states = balls.position.iter_mut().zip(&mut balls.velocity).zip(&mut balls.rest);
        for (flight, ((position, velocity), rest)) in self.work.flights.iter().zip(states) {
            (*position, *velocity) = (flight.path.position_at(end), flight.path.velocity_at(end));
            // Easing takes this back where it is not so.
            if flight.placed {
                rest.clear = true;
            }
        }
        for (angle, spin) in balls.angle.iter_mut().zip(&balls.spin) {
            *angle += spin * end;
        }
    }
}
