//! What the solver carries from one interval to the next, and a save with it: the loads of contacts, and who sleeps.

use glam::DVec2;

use super::{motion::Speed, mover::Who, pairs::Loads};
use crate::{
    balls::{Balls, memory::is_acceleration},
    bodies::Bodies,
    tape::{Reader, Writer, at_distance, distance, require},
};

/// A lasting contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cached {
    pub who: [Who; 2],
    /// Each side's piece.
    pub pieces: [u32; 2],
    pub feature: u8,
    pub loads: Loads,
}

/// A thing that was in an island.
#[derive(Clone, Copy, Debug)]
pub(super) struct Resident {
    pub who: Who,
    /// For how many intervals it has been all but still.
    pub calm: u8,
    /// What the forces gave it as it fell asleep.
    pub pull: Speed,
}

/// Some things, and their contacts.
#[derive(Clone, Debug, Default)]
pub(super) struct Company {
    pub residents: Vec<Resident>,
    pub contacts: Vec<Cached>,
}

impl Company {
    pub fn take_in(&mut self, other: &mut Self) {
        self.residents.extend(other.residents.drain(..).map(|resident| Resident { calm: 0, ..resident }));
        self.contacts.append(&mut other.contacts);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub(super) awake: Company,
    /// The islands that sleep. One with no residents is a vacant place.
    pub(super) sleepers: Vec<Company>,
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        self.awake.residents.is_empty() && self.sleepers.is_empty()
    }

    fn companies(&self) -> impl Iterator<Item = &Company> {
        [&self.awake].into_iter().chain(&self.sleepers)
    }

    pub(super) fn residents(&self) -> impl Iterator<Item = Who> {
        self.companies().flat_map(|company| &company.residents).map(|resident| resident.who)
    }

    /// Hands `visit` every contact, with whether it sleeps.
    pub fn each_lasting(&self, visit: &mut dyn FnMut(Cached, bool)) {
        for (number, company) in self.companies().enumerate() {
            company.contacts.iter().for_each(|&contact| visit(contact, number > 0));
        }
    }

    /// Tells the forces which things are borne by something.
    pub fn mark(&self, balls: &mut Balls, bodies: &mut Bodies, is_supported: bool) {
        let (balls, bodies) = (&mut balls.coasting[..], &mut bodies.centres.coasting[..]);
        self.residents().for_each(|who| match who {
            Who::Ball(slot) => balls[slot as usize].supported = is_supported,
            Who::Body(slot) => bodies[slot as usize].supported = is_supported,
            Who::Wall(_) | Who::Edge(_) => {}
        });
    }

    /// Wakes the island of a thing, or with none, every island.
    pub fn wake(&mut self, who: Option<Who>) {
        self.wake_if(&|resident| who.is_none_or(|who| resident == who));
    }

    /// Wakes the island of every thing whose [mark](Self::mark) has been taken off, and puts the marks back.
    pub fn wake_unmarked(&mut self, balls: &mut Balls, bodies: &mut Bodies) {
        self.wake_if(&|resident| match resident {
            Who::Ball(slot) => !balls.coasting[slot as usize].supported,
            Who::Body(slot) => !bodies.centres.coasting[slot as usize].supported,
            Who::Wall(_) | Who::Edge(_) => false,
        });
        self.mark(balls, bodies, true);
    }

    fn wake_if(&mut self, test: &dyn Fn(Who) -> bool) {
        for sleeper in &mut self.sleepers {
            if sleeper.residents.iter().any(|resident| test(resident.who)) {
                self.awake.take_in(sleeper);
            }
        }
        self.sleepers.retain(|sleeper| !sleeper.residents.is_empty());
    }

    /// Follows the bodies, or else the balls, to their new slots.
    pub fn follow(&mut self, of_bodies: bool, moved: &[u32]) {
        for Company { residents, contacts } in [&mut self.awake].into_iter().chain(&mut self.sleepers) {
            residents.retain_mut(|resident| resident.who.follow(of_bodies, moved));
            contacts.retain_mut(|contact| contact.who.iter_mut().all(|who| who.follow(of_bodies, moved)));
        }
    }

    pub fn remember(&self, tape: &mut Writer, gravity: DVec2) {
        tape.count(self.sleepers.len());
        for (number, Company { residents, contacts }) in self.companies().enumerate() {
            let mut before = 0;
            tape.count(residents.len());
            for &Resident { who, calm, pull } in residents {
                remember_who(tape, who, &mut before);
                tape.whole(calm.into());
                if number > 0 {
                    tape.vector(pull.linear, gravity);
                    tape.number(pull.spin, 0.0);
                }
            }
            tape.count(contacts.len());
            for &Cached { who, pieces, feature, loads } in contacts {
                who.into_iter().for_each(|who| remember_who(tape, who, &mut before));
                [pieces[0], pieces[1], feature.into()].into_iter().for_each(|number| tape.whole(number));
                loads.into_iter().for_each(|load| tape.single(load));
            }
        }
    }

    /// For a world with so many bodies and balls.
    pub fn recall(&mut self, tape: &mut Reader, counts: [usize; 2], gravity: DVec2) -> Option<()> {
        let mut is_listed = counts.map(|count| vec![false; count]);
        for number in 0..=tape.below(counts[0] + counts[1] + 1)? {
            let (mut company, mut before) = (Company::default(), 0);
            for _ in 0..tape.whole()? {
                let (who, calm, mut pull) =
                    (recall_who(tape, counts, &mut before)?, tape.below(256)? as u8, Speed::default());
                if number > 0 {
                    pull = Speed { linear: tape.vector(gravity).filter(is_acceleration)?, spin: tape.number(0.0)? };
                }
                let (kind, index) = who.code();
                require(!std::mem::replace(is_listed.get_mut(kind as usize)?.get_mut(index as usize)?, true))?;
                company.residents.push(Resident { who, calm, pull });
            }
            for _ in 0..tape.whole()? {
                let who = [recall_who(tape, counts, &mut before)?, recall_who(tape, counts, &mut before)?];
                let (pieces, feature) = ([tape.whole()?, tape.whole()?], tape.below(256)? as u8);
                let loads = [tape.single()?, tape.single()?, tape.single()?, tape.single()?, tape.single()?];
                company.contacts.push(Cached { who, pieces, feature, loads });
            }
            if number == 0 { self.awake = company } else { self.sleepers.push(company) }
        }
        Some(())
    }
}

impl Who {
    fn code(self) -> (u32, u32) {
        match self {
            Self::Body(slot) => (0, slot),
            Self::Ball(slot) => (1, slot),
            Self::Wall(index) => (2, index),
            Self::Edge(side) => (3, side),
        }
    }
}

/// It is never zero, so that a few bytes cannot ask for a long list.
fn remember_who(tape: &mut Writer, who: Who, before: &mut u32) {
    let (kind, index) = who.code();
    tape.whole(1 + kind + 4 * if kind < 2 { distance(index, std::mem::replace(before, index)) } else { index });
}

fn recall_who(tape: &mut Reader, counts: [usize; 2], before: &mut u32) -> Option<Who> {
    let code = tape.whole()?.checked_sub(1)?;
    let (kind, index) = (code as usize % 4, code / 4);
    if let Some(&count) = counts.get(kind) {
        *before = Some(at_distance(index, *before)).filter(|&slot| (slot as usize) < count)?;
    }
    [
        Some(Who::Body(*before)),
        Some(Who::Ball(*before)),
        Some(Who::Wall(index)),
        (index < 4).then_some(Who::Edge(index)),
    ][kind]
}
