//! Who touches whom, from the pushes of a step. Two that bear no load go on touching until a gap opens between them.

use glam::DVec2;

use super::{Key, Party, events::Events};
use crate::{
    math::{clamp, greater},
    rigid::{Manner, Push, Who},
    tuning::fields::PARTING,
    world::World,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    /// The codes of the parties that touch, in order.
    pub pairs: Vec<[u64; 2]>,
    /// The revisions of the balls and of the bodies after the step before. Nothing, before the first.
    revisions: Option<[u64; 2]>,
    keys: Vec<Key>,
}

impl World {
    /// To be called as a step ends, before the clock ticks.
    pub(in crate::world) fn find_touches(&mut self) {
        if !self.queries.events.is_on() {
            return;
        }
        let mut queries = std::mem::take(&mut self.queries);
        let (Touches { pairs, revisions, keys }, pushes) = (&mut queries.touches, &queries.pushes);
        let now = [self.balls.revision, self.bodies.centres.revision];
        let before = revisions.replace(now);
        if before.is_none() {
            // Sleepers push nothing.
            self.each_lasting(&mut |contact, is_asleep| {
                let pair = self.borne(contact, 1.0).filter(|_| is_asleep).map(|push| push.sides.map(Party::code));
                pairs.extend(pair);
            });
        }
        // In each pair's run of keys, one with no push says that it was touching.
        keys.clear();
        keys.extend(pairs.drain(..).map(|[a, b]| [a, b, 0, 0]));
        let key = |(push, number): (&Push<Party>, u64)| {
            [push.sides[0].code(), push.sides[1].code(), greater(push.time, 0.0).to_bits(), number]
        };
        keys.extend(pushes.iter().zip(1..).map(key));
        keys.sort_unstable();
        for run in keys.chunk_by(|a, b| a[..2] == b[..2]) {
            let (pair, was_touching) = ([run[0][0], run[0][1]], run[0][3] == 0);
            if was_touching && before.is_none() {
                queries.events.meet(pair, self.time(), true);
            }
            let pushes = &mut run.iter().filter_map(|key| pushes.get((key[3] as usize).wrapping_sub(1)));
            if self.follow_pair(pair, was_touching, pushes, before == Some(now), &mut queries.events) {
                pairs.push(pair);
            }
        }
        self.queries = queries;
    }

    /// Tells what a pair's `pushes` amount to, and returns whether it touches as the step ends.
    fn follow_pair(
        &self,
        pair: [u64; 2],
        mut is_touching: bool,
        pushes: &mut dyn Iterator<Item = &Push<Party>>,
        is_unedited: bool,
        events: &mut Events,
    ) -> bool {
        let (start, dt) = (self.time(), self.settings.dt);
        let (mut loaded_until, mut latest) = (f64::NEG_INFINITY, 0.0);
        for &Push { time, manner, .. } in pushes {
            let time = clamp(time, 0.0, dt);
            if !std::mem::replace(&mut is_touching, true) {
                events.meet(pair, start + time, true);
            }
            match manner {
                Manner::Load(duration) if duration > 0.0 => loaded_until = greater(loaded_until, time + duration),
                // A box may bounce on one corner while it rests on another.
                Manner::Bounce if time >= loaded_until => {
                    events.meet(pair, start + time, false);
                    is_touching = false;
                }
                _ => {}
            }
            latest = greater(time, loaded_until);
        }
        if !is_touching || loaded_until >= (1.0 - 1e-6) * dt {
            return is_touching;
        }
        let apart_for = match pair.map(|code| self.who(Party::of_code(code))) {
            [Some(a), Some(b)] => self.apart_for([a, b], is_unedited),
            _ => Some(0.0),
        };
        // The end of a load says when more exactly than a gap does.
        let time = |apart_for: f64| if loaded_until > 0.0 { latest } else { greater(dt - apart_for, latest) };
        apart_for.inspect(|&apart_for| events.meet(pair, start + time(apart_for), false)).is_none()
    }

    /// For about how long two sides have been apart. Nothing, if they are not.
    fn apart_for(&self, sides: [Who; 2], is_unedited: bool) -> Option<f64> {
        let [own, its] = sides.map(|side| {
            self.centre(side).map_or((DVec2::ZERO, 0.0), |(centres, slot)| {
                (centres.position[slot] - centres.previous[slot], centres.spin[slot].abs() * centres.radius[slot])
            })
        });
        let is_still = [own, its] == [(DVec2::ZERO, 0.0); 2];
        if is_still && is_unedited {
            return None;
        }
        let (gap, size) = self.gap(sides, sides.map(|side| self.place(side)));
        let speed = own.0.distance(its.0) / self.settings.dt + own.1 + its.1;
        (gap > PARTING[usize::from(is_still)] * size).then(|| gap / speed)
    }
}
