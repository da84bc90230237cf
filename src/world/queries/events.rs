//! The log of events.

use serde::Serialize;

use super::{Key, Party};
use crate::{model::Thing, world::World};

/// Something that has happened to a thing, or to what holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "WorldEvent"))]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// It has begun to overlap a sensor.
    Enter {
        /// When.
        time: f64,
        /// The id of the body that is the sensor.
        sensor: u32,
        /// What has entered.
        thing: Thing,
    },
    /// It overlaps a sensor no longer.
    Leave {
        /// When.
        time: f64,
        /// The id of the body that is the sensor.
        sensor: u32,
        /// What has left.
        thing: Thing,
    },
    /// It has met something, however gently.
    Touch {
        /// When.
        time: f64,
        /// A ball comes before a body, and of two alike, the one with the lower id.
        thing: Thing,
        /// What it has met.
        other: Party,
    },
    /// It touches that no longer. After a bounce, this has the time of the touch.
    Part {
        /// When.
        time: f64,
        /// As for the touch.
        thing: Thing,
        /// What it has parted from.
        other: Party,
    },
    /// It has been removed, has merged into another, or has lived out its lifetime.
    Gone {
        /// When.
        time: f64,
        /// What is gone.
        thing: Thing,
    },
    /// A joint, a spring or a rod has borne more than its `breaksAt`, and has been removed.
    Break {
        /// When.
        time: f64,
        /// Its id, if it was a joint.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        joint: Option<u32>,
        /// Its id, if it was a spring.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        spring: Option<u32>,
        /// Its id, if it was a rod.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rod: Option<u32>,
        /// Its force, averaged over the step.
        force: f64,
    },
}

impl Event {
    /// When it happened.
    pub fn time(&self) -> f64 {
        let (Self::Enter { time, .. }
        | Self::Leave { time, .. }
        | Self::Touch { time, .. }
        | Self::Part { time, .. }
        | Self::Gone { time, .. }
        | Self::Break { time, .. }) = *self;
        time
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Events {
    cap: usize,
    kept: Vec<Event>,
    /// Those that listeners have yet to hear, while there are any. No cap holds for these.
    unheard: Option<Vec<Event>>,
    /// Those of this step, in no order.
    found: Vec<Event>,
    gone: Vec<Thing>,
    keys: Vec<Key>,
}

impl Events {
    pub fn is_on(&self) -> bool {
        self.cap > 0 || self.unheard.is_some()
    }

    /// How many more it can keep.
    pub fn room(&self) -> usize {
        if self.unheard.is_some() { usize::MAX } else { self.cap.saturating_sub(self.kept.len()) }
    }

    /// The thing with the first code has entered the sensor with the second, or has left it.
    pub fn cross(&mut self, [thing, sensor]: [u64; 2], time: f64, enters: bool) {
        let sensor = sensor as u32;
        let event =
            |thing| if enters { Event::Enter { time, sensor, thing } } else { Event::Leave { time, sensor, thing } };
        self.found.extend(Party::of_code(thing).thing().map(event));
    }

    /// The parties with these codes have met, or have parted.
    pub fn meet(&mut self, [thing, other]: [u64; 2], time: f64, touches: bool) {
        let other = Party::of_code(other);
        let event =
            |thing| if touches { Event::Touch { time, thing, other } } else { Event::Part { time, thing, other } };
        self.found.extend(Party::of_code(thing).thing().map(event));
    }

    /// Keeps what has been found, in order of time, as far as there is room.
    fn file(&mut self) {
        let first = self.found.iter().map(Event::time).fold(f64::INFINITY, f64::min);
        self.keys.clear();
        self.keys
            .extend(self.found.iter().zip(0..).map(|(event, index)| [(event.time() - first).to_bits(), index, 0, 0]));
        self.keys.sort_unstable();
        for event in self.keys.iter().map(|key| self.found[key[1] as usize]) {
            if self.kept.len() < self.cap {
                self.kept.push(event);
            }
            if let Some(unheard) = &mut self.unheard {
                unheard.push(event);
            }
        }
        self.found.clear();
    }
}

impl World {
    /// From now on, keeps up to `cap` events for [`take_events`](Self::take_events). Zero switches the log off. Whatever
    /// is touching, or is in a sensor, as the log is switched on, touches or enters as the next step begins.
    pub fn log_events(&mut self, cap: usize) {
        self.queries.events.cap = cap;
        self.queries.events.kept.truncate(cap);
        self.drop_unwanted_events();
    }

    /// Whether to keep every event for [`take_unheard`](Self::take_unheard), apart from the log.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn listen(&mut self, is_on: bool) {
        let unheard = &mut self.queries.events.unheard;
        *unheard = is_on.then(|| unheard.take().unwrap_or_default());
        self.drop_unwanted_events();
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn take_unheard(&mut self) -> Vec<Event> {
        self.settle_events();
        self.queries.events.unheard.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn drop_unwanted_events(&mut self) {
        let queries = &mut self.queries;
        if !queries.events.is_on() {
            (queries.events, queries.sensors, queries.touches) = Default::default();
        }
    }

    /// The events since the last call, in order of time. Those past the cap are lost.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.settle_events();
        std::mem::take(&mut self.queries.events.kept)
    }

    pub(in crate::world) fn note_event(&mut self, event: Event) {
        let events = &mut self.queries.events;
        events.found.extend(events.is_on().then_some(event));
    }

    /// To be called before the things whose slots are in `leaving` are removed.
    pub(in crate::world) fn note_leaving(&mut self, are_bodies: bool) {
        let is_on = self.queries.events.is_on();
        for &slot in self.leaving.iter().filter(|_| is_on) {
            self.queries.events.gone.push(match are_bodies {
                true => Thing::Body(self.bodies.centres.id[slot as usize]),
                false => Thing::Ball(self.balls.id[slot as usize]),
            });
        }
    }

    /// Has what is gone leave its sensors and part from its neighbours first, and files all that has been found.
    pub(in crate::world) fn settle_events(&mut self) {
        if !self.queries.events.gone.is_empty() {
            let (mut queries, time) = (std::mem::take(&mut self.queries), self.time());
            let events = &mut queries.events;
            let is_whole = |pair: &[u64; 2]| pair.iter().all(|&code| self.who(Party::of_code(code)).is_some());
            for pair in queries.sensors.inside.extract_if(.., |pair| !is_whole(pair)) {
                events.cross(pair, time, false);
            }
            for pair in queries.touches.pairs.extract_if(.., |pair| !is_whole(pair)) {
                events.meet(pair, time, false);
            }
            events.found.extend(events.gone.drain(..).map(|thing| Event::Gone { time, thing }));
            self.queries = queries;
        }
        if !self.queries.events.found.is_empty() {
            self.queries.events.file();
        }
    }
}
