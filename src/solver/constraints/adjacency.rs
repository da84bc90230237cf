//! The persistent contacts of each solver body.

use std::ops::Range;

use wide::u32x4;

use super::zone::Lane;
use crate::{collision::Other, math::set_bits};

const END: u32 = u32::MAX;
/// Six balls fit round one of their own size, so only a large ball needs a second page.
const PAGE: usize = 8;

/// A contact, with its first body.
pub(super) type Led = (u32, Other, Lane);

#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    others: [Other; PAGE],
    lanes: [Lane; PAGE],
    used: u8,
    /// A bit for each contact of which it is the first body.
    leading: u8,
    /// Whether its body bears on another ball.
    pub wedged: bool,
    next: u32,
}

impl Page {
    /// A constant would be copied by a call out of wasm, which is slow for so little.
    #[inline(always)]
    pub fn empty() -> Self {
        let others = [std::hint::black_box(Other::NOTHING); PAGE];
        Self { others, lanes: [Lane::FIRST; PAGE], used: 0, leading: 0, wedged: false, next: END }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.used as usize == PAGE
    }

    /// It must not be full.
    #[inline(always)]
    pub fn add(&mut self, other: Other, lane: Lane, leading: bool) {
        let place = self.used as usize % PAGE;
        (self.others[place], self.lanes[place]) = (other, lane);
        self.leading |= u8::from(leading) << place;
        self.used += 1;
    }

    #[inline(always)]
    fn position(&self, other: Other) -> Option<usize> {
        let ([low, high], wanted): ([u32x4; 2], _) = (bytemuck::cast(self.others), u32x4::splat(bytemuck::cast(other)));
        let bits = low.simd_eq(wanted).to_bitmask() | high.simd_eq(wanted).to_bitmask() << 4;
        (bits != 0).then(|| bits.trailing_zeros() as usize % PAGE)
    }
}

#[derive(Debug, Default)]
pub(super) struct Adjacency {
    /// Each body's latest page.
    pub pages: Vec<Page>,
    /// The pages that have filled up.
    full: Vec<Page>,
}

impl Adjacency {
    /// Starts over with `count` bodies, whose pages are yet to be emptied.
    pub fn reset(&mut self, count: usize) {
        self.pages.resize(count, Page::empty());
        self.full.clear();
    }

    pub fn add_body(&mut self) {
        self.pages.push(Page::empty());
    }

    #[inline(always)]
    pub fn add(&mut self, body: u32, other: Other, lane: Lane, leading: bool) {
        let page = &mut self.pages[body as usize];
        if page.is_full() {
            let fresh = Page { wedged: page.wedged, next: self.full.len() as u32, ..Page::empty() };
            self.full.push(std::mem::replace(page, fresh));
        }
        page.add(other, lane, leading);
    }

    #[inline(always)]
    fn pages(&self, body: u32) -> impl Iterator<Item = &Page> {
        std::iter::successors(self.pages.get(body as usize), |page| self.full.get(page.next as usize))
    }

    #[inline(always)]
    pub fn find(&self, body: u32, other: Other) -> Option<Lane> {
        self.pages(body).find_map(|page| page.position(other).map(|place| page.lanes[place]))
    }

    /// Whether `other` is on the body's latest page, which for most is the only one.
    #[inline(always)]
    pub fn is_recent(&self, body: u32, other: Other) -> bool {
        self.pages[body as usize].position(other).is_some()
    }

    #[inline(always)]
    pub fn each(&self, body: u32, mut visit: impl FnMut(Other, Lane)) {
        for page in self.pages(body) {
            for (&other, &lane) in page.others.iter().zip(&page.lanes).take(page.used as usize) {
                if other != Other::NOTHING {
                    visit(other, lane);
                }
            }
        }
    }

    /// The same, but only those of which it is the first body, so that each contact comes up once.
    #[inline(always)]
    pub fn each_led(&self, body: u32, mut visit: impl FnMut(Other, Lane)) {
        for page in self.pages(body) {
            for place in set_bits(page.leading.into()) {
                visit(page.others[place % PAGE], page.lanes[place % PAGE]);
            }
        }
    }

    /// Those of all these `bodies`, in turn. `list` is only for its memory.
    #[inline(always)]
    pub fn led_by<'a>(&self, bodies: Range<usize>, list: &'a mut Vec<Led>) -> &'a [Led] {
        let (room, mut count) = (PAGE * (bodies.len() + self.full.len()), 0);
        list.resize(list.len().max(room), (0, Other::NOTHING, Lane::FIRST));
        let list = &mut list[..];
        for (page, body) in self.pages[bodies.clone()].iter().zip(bodies.start as u32..) {
            if (page.leading.count_ones() > 3) | (page.next != END) {
                self.each_led(body, |other, lane| (list[count], count) = ((body, other, lane), count + 1));
                continue;
            }
            // How many it leads cannot be foreseen, so three are written down with no branch.
            let mut bits = u32::from(page.leading);
            for led in &mut list[count..count + 3] {
                let place = bits.trailing_zeros() as usize % PAGE;
                (*led, bits) = ((body, page.others[place], page.lanes[place]), bits & bits.wrapping_sub(1));
            }
            count += page.leading.count_ones() as usize;
        }
        &list[..count]
    }

    pub fn remove(&mut self, body: u32, other: Other) {
        let mut page = &mut self.pages[body as usize];
        loop {
            if let Some(place) = page.position(other) {
                page.others[place] = Other::NOTHING;
                page.leading &= !(1 << place);
            }
            let next = page.next as usize;
            let Some(next) = self.full.get_mut(next) else { return };
            page = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_keeps_more_contacts_than_a_page_holds() {
        let mut adjacency = Adjacency::default();
        adjacency.add_body();
        (0..3 * PAGE).for_each(|slot| adjacency.add(0, Other::ball(slot), Lane::FIRST, slot % 2 == 0));
        adjacency.remove(0, Other::ball(2));
        assert!((0..3 * PAGE).all(|slot| adjacency.find(0, Other::ball(slot)).is_some() == (slot != 2)));
        let mut led = 0;
        adjacency.each_led(0, |_, _| led += 1);
        assert_eq!(led, 3 * PAGE / 2 - 1);
    }

    #[test]
    fn the_led_contacts_of_many_bodies_are_those_of_each_in_turn() {
        let (mut adjacency, mut wanted) = (Adjacency::default(), Vec::new());
        for body in 0..3 * PAGE as u32 {
            adjacency.add_body();
            adjacency.pages[body as usize].wedged = true;
            (0..body as usize).for_each(|slot| adjacency.add(body, Other::ball(slot), Lane::FIRST, slot % 3 != 1));
            adjacency.remove(body, Other::ball(2));
            adjacency.each_led(body, |other, lane| wanted.push((body, other, lane)));
        }
        assert_eq!(adjacency.led_by(0..3 * PAGE, &mut Vec::new()), wanted);
        assert!(adjacency.pages.iter().all(|page| page.wedged));
    }
}
