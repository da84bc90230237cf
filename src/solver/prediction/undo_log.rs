//! The bounces that were taken ahead of their turn, so that they can be undone (as in Jefferson's Time Warp, 1985).

use glam::DVec2;

use super::events::{Event, Events};
use crate::{
    collision::{Other, Path},
    parallel::Parts,
    solver::{
        context::Context,
        flight::{Flight, UNWRITTEN},
        report::Impact,
    },
    tuning::broad_phase::MOST_BANDS,
};

/// An entry is named by its page, which counts from one, and in so many low bits by its place there.
const PLACE_BITS: u32 = 24;
/// Stands for the page of an impact that has waited for its turn.
const STRICT: u32 = u32::MAX;

/// A ball as it was before a bounce.
#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct Entry {
    position: DVec2,
    velocity: DVec2,
    clock: f64,
    /// Not a number, if the bounce has left it as it was.
    spin: f64,
    pub partner: u32,
    /// Its entry before this one.
    pub earlier: u32,
}

impl Entry {
    /// The path that came before a `later` one.
    #[inline(always)]
    pub fn path(&self, later: &Path) -> Path {
        Path { position: self.position, velocity: self.velocity, clock: self.clock, ..*later }
    }

    /// Undoes the bounce for this side of it, and returns the spin that it had, if that has changed.
    pub fn restore(&self, flight: &mut Flight) -> Option<f64> {
        (flight.path, flight.entry, flight.hits) = (self.path(&flight.path), self.earlier, flight.hits - 1);
        Some(self.spin).filter(|spin| !spin.is_nan())
    }
}

/// What one band has written.
#[derive(Debug, Default)]
pub(in crate::solver) struct Page {
    /// The name of its first entry.
    first: u32,
    /// Two for each bounce.
    entries: Vec<Entry>,
    /// If impacts are logged, one for each bounce.
    pub impacts: Vec<Impact>,
}

impl Page {
    /// Starts over, as that of a `band` in the first `round` or the second.
    pub fn begin(&mut self, round: usize, band: usize) {
        self.first = ((1 + round * MOST_BANDS + band) as u32) << PLACE_BITS;
        self.entries.clear();
        self.impacts.clear();
    }

    pub fn bounces(&self) -> usize {
        self.entries.len() / 2
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.entries.len() == 1 << PLACE_BITS
    }

    /// Writes down one side of a bounce that is about to be made.
    #[inline(always)]
    pub fn write(&mut self, flight: &mut Flight, spin: Option<f64>, partner: usize) {
        let earlier = std::mem::replace(&mut flight.entry, self.first + self.entries.len() as u32);
        let (Path { position, velocity, clock, .. }, spin) = (flight.path, spin.unwrap_or(f64::NAN));
        self.entries.push(Entry { position, velocity, clock, spin, partner: partner as u32, earlier });
    }

    /// The entry of this name, which is here or on one of the pages of the `first_round`.
    #[inline(always)]
    pub fn read<'a>(&'a self, name: u32, first_round: &'a Parts<Self>) -> &'a Entry {
        self.entries.get(name.wrapping_sub(self.first) as usize).unwrap_or_else(|| {
            let page = &first_round[(name >> PLACE_BITS) as usize - 1];
            &page.entries[(name - page.first) as usize]
        })
    }
}

#[derive(Debug, Default)]
pub(in crate::solver) struct UndoLog {
    /// By round, and then by band.
    pub pages: [Parts<Page>; 2],
    /// How long the step's log of impacts was when this one opened.
    pub logged: usize,
    /// The slots that have been found to be ahead of the present.
    pub(super) ahead: Vec<u32>,
    /// The other impacts, while they are merged with these.
    in_turn: Vec<Impact>,
}

impl UndoLog {
    fn read(&self, name: u32) -> &Entry {
        let number = (name >> PLACE_BITS) as usize - 1;
        self.pages[number / MOST_BANDS][number % MOST_BANDS].read(name, &self.pages[0])
    }

    /// Undoes the bounces that the ball in `slot` has made after the `present`, and lists its partners as ahead.
    pub(super) fn undo(&mut self, cx: &mut Context, slot: u32, present: f64) {
        let flight = &mut cx.flights[slot as usize];
        while flight.is_ahead_of(present) {
            let entry = *self.read(flight.entry);
            if let Some(spin) = entry.restore(flight) {
                cx.balls.spin[slot as usize] = spin;
            }
            self.ahead.push(entry.partner);
            cx.report.impacts -= u64::from(slot < entry.partner);
        }
    }

    /// Whether the bounce at this `index` of a `page` stands, as it does if its first side can still be traced back to it.
    fn stands(&self, flights: &[Flight], page: &Page, index: usize) -> bool {
        let mut name = flights[page.entries[2 * index + 1].partner as usize].entry;
        while name != UNWRITTEN && name != page.first + 2 * index as u32 {
            name = self.read(name).earlier;
        }
        name != UNWRITTEN
    }

    /// Puts the bounces that stand into the step's log, in order of time. `queue` does the sorting.
    pub fn report(&mut self, cx: &mut Context, queue: &mut Events) {
        let pages = || self.pages.iter().flat_map(Parts::iter);
        let count: usize = pages().map(|page| page.impacts.len()).sum();
        if count == 0 {
            return;
        }
        // A small log has room only for the earliest, so only those are looked into.
        self.in_turn.extend(cx.report.log.drain(self.logged..));
        queue.begin(count + self.in_turn.len(), cx.offset + cx.end);
        let lists = pages().map(|page| &page.impacts).zip(0..).chain([(&self.in_turn, STRICT)]);
        for (impacts, number) in lists {
            impacts
                .iter()
                .enumerate()
                .for_each(|(index, impact)| queue.push(impact.time, index, Other::NOTHING, number));
        }
        while cx.report.has_room()
            && let Some(Event { slot: index, version: number, .. }) = queue.pop(f64::MAX, |_| {})
        {
            let (index, round) = (index as usize, usize::from(number as usize >= self.pages[0].len()));
            let page = (number != STRICT).then(|| &self.pages[round][number as usize - round * self.pages[0].len()]);
            if page.is_none_or(|page| self.stands(cx.flights, page, index)) {
                cx.report.log.push(page.map_or(&self.in_turn, |page| &page.impacts)[index]);
            }
        }
        self.in_turn.clear();
        self.pages.iter_mut().flat_map(Parts::iter_mut).for_each(|page| page.impacts.clear());
    }
}
