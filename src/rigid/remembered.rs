//! The contacts of the interval before, until their pairs are found again.

use super::{mover::NONE, pairs::Loads};

/// A mover, and one of its pieces.
pub(super) type Side = [u32; 2];

#[derive(Clone, Copy, Debug)]
struct Contact {
    sides: [Side; 2],
    feature: u8,
    loads: Loads,
    /// The next that is listed with the same mover, which is the lower of the two.
    next: u32,
}

#[derive(Debug, Default)]
pub(super) struct Remembered {
    contacts: Vec<Contact>,
    /// By mover: its latest.
    heads: Vec<u32>,
}

impl Remembered {
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.heads.clear();
    }

    pub fn make_room(&mut self, movers: usize) {
        self.heads.resize(movers, NONE);
    }

    #[inline(always)]
    pub fn add(&mut self, sides @ [[a, _], [b, _]]: [Side; 2], feature: u8, loads: Loads) {
        let next = std::mem::replace(&mut self.heads[a.min(b) as usize], self.contacts.len() as u32);
        self.contacts.push(Contact { sides, feature, loads, next });
    }

    /// The loads of a contact, and whether it had its sides the other way round.
    #[inline(always)]
    pub fn find(&self, [own, its]: [Side; 2], feature: u8) -> Option<(Loads, bool)> {
        let mut next = self.heads[own[0].min(its[0]) as usize];
        while let Some(known) = self.contacts.get(next as usize) {
            if (known.sides == [own, its] || known.sides == [its, own]) && known.feature == feature {
                return Some((known.loads, known.sides[0] != own));
            }
            next = known.next;
        }
        None
    }
}
