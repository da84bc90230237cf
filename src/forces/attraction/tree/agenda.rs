//! Shares out the walk. Its top is taken first, as far as the visits that keep to two districts. The districts then
//! meet, two by two, in an order that lets many meet at once.

use super::{
    Tree,
    districts::Share,
    far::Accuracy,
    walk::{Map, Sides, Visit, Walk},
};
use crate::{
    parallel::{self, Parts},
    tuning::{attraction::DISTRICTS, threads::MOST_PARTS},
};

const END: u32 = u32::MAX;
const _: () = assert!(2 * DISTRICTS < MOST_PARTS);

#[derive(Debug, Default)]
pub(super) struct Agenda {
    /// Each with the one before it of the same two districts.
    visits: Vec<(Visit, u32)>,
    /// By two districts, the lower first: their latest visit.
    latest: Vec<u32>,
    /// A meeting's round, and below that its two districts, a byte each.
    rounds: Vec<u32>,
    meetings: Vec<[u16; 2]>,
    /// By district.
    stacks: Parts<Vec<Visit>>,
}

impl Agenda {
    /// Orders the meetings of so many districts in rounds, in each of which a district has one at most.
    fn schedule(&mut self, count: usize) {
        let mut taken = [1_u64; MOST_PARTS];
        self.rounds.clear();
        self.rounds.reserve(self.latest.len() / 2 + count);
        for a in 0..count {
            // Its meeting with itself is the longest, and so comes first.
            self.rounds.push((a << 8 | a) as u32);
            for b in (a + 1..count).filter(|b| self.latest[a * count + b] != END) {
                let round = (!(taken[a] | taken[b]) | 1 << 63).trailing_zeros();
                (taken[a], taken[b]) = (taken[a] | 1 << round, taken[b] | 1 << round);
                self.rounds.push(round << 16 | (a << 8 | b) as u32);
            }
        }
        self.rounds.sort_unstable();
        self.meetings.clear();
        self.meetings.reserve(self.rounds.capacity());
        self.meetings.extend(self.rounds.iter().map(|&code| [(code >> 8) as u8, code as u8].map(u16::from)));
    }
}

fn nothing<'a>() -> Share<'a> {
    Share::whole(&mut [], &mut [])
}

impl Tree {
    /// Adds what every pair gives to the fields and the blocks.
    #[inline(never)]
    pub(super) fn exchange_pulls(&mut self, tolerance: f32) {
        let Self { cells, districts, units, families, fields, poles, blocks, agenda, .. } = self;
        let map = Map { cells: &cells.families, families, poles, units, accuracy: Accuracy::new(tolerance) };
        let count = districts.len();
        agenda.visits.clear();
        agenda.latest.clear();
        agenda.latest.resize(count * count, END);
        agenda.stacks.take(count).for_each(|stack| stack.reserve(64));
        let sides = Sides([nothing(), Share::whole(fields, blocks)]);
        let mut top = Walk { map, sides, visits: &mut agenda.stacks[0], binding: None };
        for &family in &districts.open {
            top.enter(family);
            while let Some((visit, [a, b])) = top.go_until(Some(districts)) {
                let latest = &mut agenda.latest[usize::from(a.min(b)) * count + usize::from(a.max(b))];
                agenda.visits.push((visit, std::mem::replace(latest, agenda.visits.len() as u32)));
            }
        }
        agenda.schedule(count);

        let Agenda { visits, latest, meetings, stacks, .. } = agenda;
        let mut shares = districts.share(fields, blocks).zip(stacks.iter_mut());
        let mut parts: [_; 2 * DISTRICTS + 1] = std::array::from_fn(|_| shares.next());
        parallel::in_turns(&mut parts[..count], meetings, |index, own, other| {
            let (Some((own, stack)), [a, b]) = (own, meetings[index].map(usize::from)) else { return };
            let sides = match other.and_then(Option::as_mut) {
                Some((other, _)) => [own.lend(), other.lend()],
                None => [nothing(), own.lend()],
            };
            let mut walk = Walk { map, sides: Sides(sides), visits: stack, binding: None };
            for family in districts.families(a).filter(|&family| a == b && districts.is_closed(family)) {
                walk.enter(family);
                walk.finish();
            }
            let mut next = latest[a * count + b];
            while let Some(&(visit, earlier)) = visits.get(next as usize) {
                walk.visits.push(visit);
                walk.finish();
                next = earlier;
            }
        });
    }

    /// `Σ m·m/R` over every pair.
    pub(super) fn sum_binding(&mut self, tolerance: f32) -> f64 {
        let Self { cells, units, families, poles, blocks, .. } = self;
        let map = Map { cells: &cells.families, families, poles, units, accuracy: Accuracy::new(tolerance) };
        let sides = Sides([nothing(), Share::whole(&mut [], blocks)]);
        let mut walk = Walk { map, sides, visits: &mut Vec::new(), binding: Some(0.0) };
        for family in 0..families.len() {
            walk.enter(family);
            walk.finish();
        }
        walk.binding.unwrap_or_default()
    }
}
