//! Moves bodies, joints, and the balls that touch them through an interval of constant forces.
//!
//! It works as the solver of balls does, and on the same clock. A thing in flight follows a parabola, and its impacts are
//! taken one by one, at their true times (`neighbours`, `time_of_impact`, `impact`). Lasting contacts and joints make
//! islands, which move in substeps (`islands`, `joints`). The caller takes turns between the two solvers' events, and
//! passes balls from one to the other (`guests`).

mod adjacency;
mod booking;
mod by_mover;
mod closing;
mod contact;
mod correction;
mod events;
mod guests;
mod holding;
mod impact;
mod islands;
mod joints;
mod landing;
mod ledger;
mod memory;
mod motion;
mod mover;
mod neighbours;
mod pairing;
mod pairs;
mod quirks;
mod remembered;
mod row;
mod settling;
mod things;
mod time_of_impact;

use glam::DVec2;
use wide::f32x4;

use self::{
    contact::Contact,
    events::{Events, Kind},
    impact::Reach,
    islands::Islands,
    joints::Ties,
    mover::Working,
    pairing::{Listed, Stripe, Survey},
    pairs::Pairs,
    settling::Outlook,
    things::Things,
};
pub(crate) use self::{
    impact::Blow,
    ledger::{Jolt, Ledger, Manner, Push},
    memory::{Cached, Memory},
    motion::Speed,
    mover::Who,
};
use crate::{
    balls::Balls,
    bodies::{Bodies, Joints},
    collision::{Colliders, Grid, Other, Shape},
    forces::controls::Controls,
    model::{Collisions, Settings, Wall},
    parallel::Parts,
    space::Period,
    tuning::rigid::{EVENTS, EVENTS_PER_THING, OVERDRAFT},
};

/// A wall or an edge that travels from one place to another in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub who: Who,
    pub from: Shape,
    pub to: Shape,
}

/// What the solver works among.
pub(crate) struct Setting<'a> {
    pub bodies: &'a mut Bodies,
    pub joints: &'a mut Joints,
    pub balls: &'a mut Balls,
    pub colliders: &'a mut Colliders,
    pub walls: &'a [Wall],
    pub settings: &'a Settings,
    pub controls: &'a Controls,
    pub sweeps: &'a [Sweep],
    /// The slots of the balls that have a torque, which only this solver can give them.
    pub turned: &'a [usize],
    /// When the interval begins: in the world's time, and from the start of the step.
    pub time: f64,
    pub offset: f64,
}

/// All but `memory` is made anew in every interval. Times count from its start.
#[derive(Debug, Default)]
pub(crate) struct Rigid {
    pub memory: Memory,
    /// The latest bounce, the balls that are to merge, and the contacts that go back with balls, for the caller to take.
    pub blow: Option<Blow>,
    pub mergers: Vec<[Who; 2]>,
    pub returned: Vec<Cached>,
    pub ledger: Ledger,
    /// Set when there were more impacts than could be taken one by one, and when joints could not all be closed.
    pub strained: bool,
    pub contradicted: bool,
    /// How many of the first parts are in the grid: all but those of balls and of fixed scenery.
    pub listed: usize,
    now: f64,
    end: f64,
    dt: f64,
    period: Period,
    collisions: Collisions,
    has_started: bool,
    /// The work that events may still cause.
    budget: usize,
    /// How many more touches it takes at all. Things of absurd speed would meet without end, even at rest on each other.
    touches: usize,
    /// What events have used of the budget, summed over all intervals.
    pub spent: u64,
    things: Things,
    ties: Ties,
    pairs: Pairs,
    islands: Islands,
    events: Events,
    grid: Grid,
    outlines: Vec<Listed>,
    surveys: Parts<Survey>,
    stripes: Parts<Stripe>,
    /// The listed parts that move.
    seekers: Vec<u32>,
    /// The corners of a box that holds all in the grid.
    extent: [DVec2; 2],
    /// The movers whose paths have changed, and those that have left their leashes.
    changed: Vec<u32>,
    strayed: Vec<u32>,
    visitors: Vec<u32>,
    /// By mover. A crowd has its speeds in `f32`, and how far each has moved in the interval.
    working: Vec<Working>,
    speeds: Vec<f32x4>,
    travels: Vec<f32x4>,
    contacts: Vec<Contact>,
    reach: Reach,
    outlooks: Vec<Outlook>,
    found: Vec<u32>,
    sighted: Vec<u32>,
    /// For what threads find.
    lists: Parts<Vec<u32>>,
    lasting: Parts<Vec<(u32, Cached)>>,
    others: Vec<Other>,
}

impl Rigid {
    pub fn with_memory(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Opens an interval that lasts until `end`, among balls of about this `radius`. Those that it [claims](Self::claims)
    /// must then be adopted.
    #[inline(never)]
    pub fn open(&mut self, setting: &mut Setting, end: f64, radius: f64) {
        let Settings { dt, collisions, bounds, .. } = *setting.settings;
        (self.now, self.end, self.dt, self.collisions, self.period) =
            (0.0, end, dt, collisions, Period::of(bounds.as_ref()));
        self.has_started = false;
        self.pairs.clear();
        self.islands.clear();
        self.events.clear();
        self.visitors.clear();
        self.memory.mark(setting.balls, setting.bodies, false);
        self.things.open(setting, end);
        let is_shaken =
            |&slot: &usize| setting.bodies.centres.is_pinned(slot) && setting.bodies.rigid[slot].shake.is_some();
        for slot in (0..setting.bodies.len()).filter(is_shaken) {
            self.shake(setting, slot as u32);
        }
        setting.sweeps.iter().for_each(|sweep| self.things.add_sweep(setting, sweep, end));
        self.listed = self.things.parts.len();
        self.ties.open(setting, &mut self.things);
        setting.turned.iter().for_each(|&slot| _ = self.things.ball(setting, slot));
        self.lull(setting);
        for &grip in &setting.controls.grips {
            match setting.bodies.centres.slot(grip.body) {
                Some(slot) if self.things.movers[slot].is_pushable() => {
                    self.ties.add_hand(setting, &mut self.things, slot, grip)
                }
                Some(slot) => self.things.lead(setting, slot, grip, end),
                None => {}
            }
        }
        for resident in self.memory.awake.residents.drain(..) {
            let index = self.things.find(setting, resident.who).unwrap_or_default();
            let mover = &mut self.things.movers[index as usize];
            (mover.calm, mover.is_guided) = (resident.calm, true);
        }
        self.make_room();
        // Those of a body that can be pushed are written before they are read.
        let centres = &setting.bodies.centres;
        for index in (0..centres.len()).filter(|&slot| centres.is_pinned(slot)).chain(centres.len()..self.working.len())
        {
            (self.working[index], self.speeds[index], self.travels[index]) = Default::default();
        }
        self.list_parts(radius);
    }

    /// Once the claimed balls have been adopted, takes up the contacts of the interval before, and pairs the listed parts.
    #[inline(never)]
    pub fn pair(&mut self, setting: &mut Setting) {
        let mut contacts = std::mem::take(&mut self.memory.awake.contacts);
        contacts.drain(..).for_each(|contact| self.take_up(setting, contact));
        self.memory.awake.contacts = contacts;
        self.pair_listed(setting);
    }

    /// Once every pair is known, makes the islands and predicts the impacts.
    #[inline(never)]
    pub fn start(&mut self) {
        self.changed.clear();
        (self.has_started, self.budget) = (true, EVENTS + EVENTS_PER_THING * self.things.movers.len());
        (self.spent, self.touches) = (self.spent + self.budget as u64, OVERDRAFT * self.budget);
        self.ties.plan(&self.things);
        self.form_islands();
    }

    /// The mover that stands for `who`, which is made if need be.
    #[inline(always)]
    fn find(&mut self, setting: &Setting, who: Who) -> Option<u32> {
        let found = self.things.find(setting, who);
        if self.working.len() < self.things.movers.len() {
            self.make_room();
        }
        found
    }

    #[inline(never)]
    fn make_room(&mut self) {
        // Balls come one by one.
        let count = self.things.movers.len().next_multiple_of(64);
        self.working.resize(count, Working::default());
        self.speeds.resize(count, f32x4::ZERO);
        self.travels.resize(count, f32x4::ZERO);
        self.pairs.make_room(count);
    }

    #[inline(always)]
    fn shake(&mut self, setting: &Setting, slot: u32) {
        if let Some(until) =
            self.things.shake(setting, slot as usize, self.now, self.end).filter(|&until| until < self.end)
        {
            self.events.push(until, Kind::Shake, slot, 0);
        }
    }

    /// Has the clock follow that of the balls.
    #[inline(always)]
    pub fn set_time(&mut self, now: f64) {
        self.now = now;
    }

    #[inline(always)]
    pub fn next_time(&self) -> f64 {
        self.events.next_time()
    }

    /// Takes the next event, which must be due now. It may return the slot of a ball that is to be adopted first.
    pub fn take_event(&mut self, setting: &Setting) -> Option<usize> {
        let event = self.events.pop()?;
        let index = event.index as usize;
        match event.kind {
            Kind::Tick if self.islands.list[index].version == event.version && self.now < self.end => {
                self.kick(event.index)
            }
            Kind::Touch if self.touches == 0 => self.strained = true,
            Kind::Touch if self.pairs.list[index].version == event.version => {
                self.touches -= 1;
                return self.meet(setting, event.index);
            }
            Kind::Snap => {
                let ends = self.ties.list[index].ends;
                if ends.iter().any(|&end| self.island_of(end).is_some_and(|island| island.version == event.version)) {
                    self.snap(event.index);
                }
            }
            Kind::Shake => {
                self.shake(setting, event.index);
                self.changed.push(event.index);
            }
            Kind::Tick | Kind::Touch => {}
        }
        None
    }
}
