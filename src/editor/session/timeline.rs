//! The last minute of a run: a log of its steps and edits, with a snapshot now and then.
//!
//! The engine is deterministic, so replaying the log from a snapshot gives any moment bit for bit. Snapshots only make
//! that quick. When memory is short they are thinned, the old more than the new.

use std::{collections::VecDeque, rc::Rc};

use super::snapshot::{Snapshot, footprint};
use crate::{
    editor::{amendment::Amendment, room::Refit},
    model::Thing,
    world::{Edit, World},
};

/// Seconds of play.
const REACH: f64 = 60.0;
const SNAPSHOT_INTERVAL: f64 = 0.5;
const MOST_BYTES: usize = 192_000_000;
/// A large world's snapshots lie far enough apart that each step pays for copying no more than this.
const BYTES_A_STEP: usize = 250_000;

/// What the edits so far have left in force, where the world does not show it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    pub carried: Option<Thing>,
    /// Whether the run holds edits that the work does not.
    pub improvised: bool,
}

impl Standing {
    fn after(self, change: &Change) -> Self {
        let Change::Edit(edit) = change else { return self };
        match **edit {
            Edit::Carry { id, .. } => Self { carried: Some(Thing::Ball(id)), ..self },
            Edit::CarryBody { id, .. } => Self { carried: Some(Thing::Body(id)), ..self },
            Edit::Release { .. } | Edit::ReleaseBody(_) => Self { carried: None, ..self },
            _ => self,
        }
    }
}

/// A moment between two events.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// Rises along a run, and is never used twice.
    pub serial: u64,
    pub time: f64,
    /// Seconds of play so far.
    played: f64,
    pub standing: Standing,
}

/// What an event did to the work.
pub(super) type Built = Vec<Rc<Amendment>>;

pub(super) enum Change {
    Step,
    Edit(Box<Edit>),
    /// The world took the event's amendments, which were made in a future that has since been dropped.
    Amend,
    Refit(Refit),
}

/// A change, and the moment that follows it.
pub(super) struct Event {
    change: Change,
    pub built: Built,
    pub mark: Mark,
}

impl Event {
    pub fn bytes(&self) -> usize {
        let lists = |edit: &Edit| match edit {
            Edit::Write { values, ids, .. } => size_of_val(&values[..]) + ids.as_deref().map_or(0, size_of_val),
            _ => 0,
        };
        let edit = if let Change::Edit(edit) = &self.change { size_of::<Edit>() + lists(edit) } else { 0 };
        size_of::<Self>() + edit + self.built.len() * size_of::<Amendment>()
    }

    fn apply(&self, world: &mut World) {
        match &self.change {
            Change::Step => world.step(),
            Change::Edit(edit) => drop(world.apply(Edit::clone(edit)).expect("only edits that hold are recorded")),
            Change::Amend => self.built.iter().for_each(|amendment| amendment.apply(world)),
            Change::Refit(refit) => refit.apply(world),
        }
    }
}

pub(super) struct Timeline {
    /// Never empty. The first only marks the beginning.
    log: VecDeque<Event>,
    log_bytes: usize,
    /// In order, the first at the log's beginning. A world too large for the memory has none.
    snapshots: VecDeque<(Mark, Snapshot)>,
    /// The place in the log at which the world is.
    cursor: usize,
    serials: u64,
    most_bytes: usize,
}

/// Recording.
impl Timeline {
    pub fn new(start: &Snapshot) -> Self {
        Self::within(MOST_BYTES, start)
    }

    pub fn within(most_bytes: usize, start: &Snapshot) -> Self {
        let (log, snapshots) = (VecDeque::new(), VecDeque::new());
        let mut timeline = Self { log, log_bytes: 0, snapshots, cursor: 0, serials: 0, most_bytes };
        timeline.restart(Standing::default(), start);
        timeline
    }

    /// Forgets everything, and begins again from `start`.
    pub fn restart(&mut self, standing: Standing, start: &Snapshot) {
        (self.log_bytes, self.cursor) = (0, 0);
        self.log.clear();
        self.snapshots.clear();
        self.append(Change::Step, Built::new(), Mark { time: start.0.time(), standing, ..Mark::default() });
        self.keep(start.clone());
    }

    /// Follows a step of `world` that plays for `seconds`.
    pub fn stepped(&mut self, world: &World, seconds: f64) {
        let now = self.now();
        self.append(Change::Step, Built::new(), Mark { time: world.time(), played: now.played + seconds, ..now });
        self.tend(world);
    }

    /// Follows an edit of `world`, which may have built nothing and `improvised` instead.
    pub fn edited(&mut self, world: &World, edit: Edit, built: Built, improvised: bool) {
        let mut now = self.now();
        now.standing.improvised |= improvised;
        self.append(Change::Edit(Box::new(edit)), built, now);
        self.tend(world);
    }

    /// Makes a change to `world`, and follows it.
    pub fn enact(&mut self, world: &mut World, change: Change, built: Built) {
        self.append(change, built, self.now());
        self.log[self.cursor].apply(world);
        self.tend(world);
    }

    fn append(&mut self, change: Change, built: Built, mark: Mark) {
        self.serials += 1;
        let mark = Mark { serial: self.serials, standing: mark.standing.after(&change), ..mark };
        self.push(Event { change, built, mark });
    }

    fn push(&mut self, event: Event) {
        self.log_bytes += event.bytes();
        self.cursor = self.log.len();
        self.log.push_back(event);
    }

    /// Takes a snapshot if one is due, and forgets what is too old.
    fn tend(&mut self, world: &World) {
        let (now, bytes) = (self.now(), footprint(world));
        let is_due = self.snapshots.back().is_none_or(|(last, _)| {
            let events = usize::try_from(now.serial - last.serial).unwrap_or(usize::MAX);
            let is_late = now.played - last.played >= SNAPSHOT_INTERVAL || self.bytes() > self.most_bytes;
            is_late && events >= bytes / BYTES_A_STEP
        });
        if is_due {
            while self.snapshots.get(1).is_some_and(|(second, _)| now.played - second.played >= REACH) {
                self.forget_oldest();
            }
            if self.make_room(bytes) {
                self.snapshots.push_back((now, Snapshot::of(world)));
            }
        }
    }

    fn keep(&mut self, snapshot: Snapshot) {
        if self.make_room(snapshot.bytes()) {
            self.snapshots.push_back((self.now(), snapshot));
        }
    }

    /// Whether there is now room for a snapshot of so many `bytes`.
    fn make_room(&mut self, bytes: usize) -> bool {
        let now = self.now().played;
        while self.bytes() + bytes > self.most_bytes && !self.snapshots.is_empty() {
            let played = |index: usize| self.snapshots.get(index).map_or(now, |(mark, _)| mark.played);
            let gap_over_age = |index: usize| (played(index + 1) - played(index - 1)) / (now - played(index - 1));
            let spare = (1..self.snapshots.len()).min_by(|&a, &b| gap_over_age(a).total_cmp(&gap_over_age(b)));
            match spare.filter(|_| self.log_bytes < self.most_bytes / 2) {
                Some(index) => drop(self.snapshots.remove(index)),
                None => self.forget_oldest(),
            }
        }
        if self.snapshots.is_empty() {
            self.forget_oldest();
        }
        self.bytes() + bytes <= self.most_bytes
    }

    /// Drops the first snapshot, and the log up to the next, or else up to now.
    fn forget_oldest(&mut self) {
        self.snapshots.pop_front();
        let first = self.snapshots.front().and_then(|(mark, _)| self.place_of(mark)).unwrap_or(self.cursor);
        self.log_bytes -= self.log.drain(..first).map(|event| event.bytes()).sum::<usize>();
        self.cursor -= first;
    }

    pub fn bytes(&self) -> usize {
        self.log_bytes + self.snapshots.iter().map(|(_, snapshot)| snapshot.bytes()).sum::<usize>()
    }
}

/// Moving about.
impl Timeline {
    pub fn now(&self) -> Mark {
        self.log[self.cursor].mark
    }

    /// The earliest and the latest time.
    pub fn span(&self) -> [f64; 2] {
        [0, self.log.len() - 1].map(|place| self.log[place].mark.time)
    }

    pub fn has_future(&self) -> bool {
        self.cursor + 1 < self.log.len()
    }

    /// For when the world has been put there by other means.
    pub fn skip_to_end(&mut self) {
        self.cursor = self.log.len() - 1;
    }

    /// What was built in the future, in order.
    pub fn built_since(&self) -> impl Iterator<Item = &Amendment> {
        self.log.range(self.cursor + 1..).flat_map(|event| &event.built).map(Rc::as_ref)
    }

    fn place_of(&self, mark: &Mark) -> Option<usize> {
        self.log.binary_search_by_key(&mark.serial, |event| event.mark.serial).ok()
    }

    /// The moment nearest to `time`, after every edit made then.
    pub fn nearest(&self, time: f64) -> Mark {
        let last_by = |time: f64| self.log.partition_point(|event| event.mark.time <= time).saturating_sub(1);
        let before = last_by(time);
        let nearer = self.log.get(before + 1).filter(|next| next.mark.time - time < time - self.log[before].mark.time);
        self.log[last_by(nearer.unwrap_or(&self.log[before]).mark.time)].mark
    }

    /// Takes `world` a little way towards `goal`: to a snapshot, or through one event. Returns whether it is there.
    pub fn approach(&mut self, goal: &Mark, world: &mut World) -> bool {
        let now = self.now().serial;
        let Some((mark, snapshot)) = self.snapshots.iter().rfind(|(mark, _)| mark.serial <= goal.serial) else {
            return true;
        };
        if !(mark.serial..=goal.serial).contains(&now) {
            world.clone_from(&snapshot.0);
            self.cursor = self.place_of(mark).expect("a snapshot lies on the log");
        } else if now < goal.serial {
            self.cursor += 1;
            self.log[self.cursor].apply(world);
        }
        self.now().serial == goal.serial
    }

    /// Ends the log at `mark`, and returns what followed. Without that mark on the log, changes nothing.
    pub fn cut(&mut self, mark: &Mark) -> Option<Vec<Event>> {
        self.cursor = self.place_of(mark)?;
        self.snapshots.retain(|(kept, _)| kept.serial <= mark.serial);
        let rest: Vec<Event> = self.log.drain(self.cursor + 1..).collect();
        self.log_bytes -= rest.iter().map(Event::bytes).sum::<usize>();
        Some(rest)
    }

    /// Puts back what `cut` returned, which leads to `end`.
    pub fn splice(&mut self, events: Vec<Event>, end: &Snapshot) {
        events.into_iter().for_each(|event| self.push(event));
        self.keep(end.clone());
    }
}
