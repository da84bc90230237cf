//! What can be asked of a world beyond its state: the forces at contacts and on a thing, events, and rays.
//!
//! None of it bears on a run. The solvers write ledgers only while something here wants them.

mod cast;
mod contacts;
mod events;
mod free_body;
mod overlaps;
mod party;
mod sensors;
mod tally;
mod touches;
mod track;

pub(super) use self::tally::Stage;
pub use self::{
    cast::Hit,
    contacts::Contact,
    events::Event,
    free_body::{Force, ForceKind, FreeBody},
    party::Party,
};
use self::{events::Events, sensors::Sensors, tally::Account, touches::Touches};
use super::World;
use crate::{
    forces::Span,
    model::Thing,
    rigid::{Push, Who},
    tuning::fields::{BOOKINGS, FEW_TO_BOOK},
};

/// Everything here is sorted by keys of this one type, since each type that is sorted adds to the wasm.
type Key = [u64; 4];

#[derive(Clone, Debug, Default)]
pub(super) struct Queries {
    /// Whether the impulses at all contacts are wanted, however large the world.
    wants_contacts: bool,
    /// Those that have been booked in the latest step, each with the lesser party first.
    pushes: Vec<Push<Party>>,
    accounts: Vec<Account>,
    events: Events,
    sensors: Sensors,
    touches: Touches,
}

impl World {
    /// The slot of a thing, with the list that it is in.
    pub(crate) fn find(&self, thing: Thing) -> Option<(&crate::balls::Balls, usize)> {
        match thing {
            Thing::Ball(id) => self.balls.slot(id).map(|slot| (&self.balls, slot)),
            Thing::Body(id) => self.bodies.centres.slot(id).map(|slot| (&self.bodies.centres, slot)),
        }
    }

    pub(super) fn begin_queries(&mut self) {
        self.queries.pushes.clear();
        self.settle_events();
        self.open_accounts();
    }

    /// To be called before the forces open a span.
    pub(super) fn open_ledgers(&mut self, span: Span) {
        let (Queries { wants_contacts, accounts, events, .. }, bodies) = (&self.queries, &self.bodies);
        let is_whole = *wants_contacts || events.is_on() || self.balls.len() + bodies.len() <= FEW_TO_BOOK;
        let wants_jolts = events.is_on() && bodies.rigid.iter().any(|rigid| rigid.sensor);
        let most = BOOKINGS[0] + BOOKINGS[1] * (self.balls.len() + bodies.len()) + events.room().min(BOOKINGS[2]);
        let room = most.saturating_sub(self.queries.pushes.len().max(self.solver.report.log.len()));
        let is_open = is_whole || !accounts.is_empty();
        for ledger in [&mut self.solver.report.ledger, &mut self.solver.rigid.ledger] {
            (ledger.is_open, ledger.is_whole, ledger.wants_jolts) = (is_open, is_whole, wants_jolts);
            ledger.room = room;
            ledger.chosen.clear();
            ledger.chosen.extend(accounts.iter().filter_map(|account| match account.thing {
                Thing::Ball(id) => self.balls.slot(id).map(|slot| Who::Ball(slot as u32)),
                Thing::Body(id) => bodies.centres.slot(id).map(|slot| Who::Body(slot as u32)),
            }));
        }
        if is_open {
            self.solver.report.log_limit = self.solver.report.log_limit.max(most);
        }
        if wants_jolts {
            self.start_tracks(span);
        }
    }

    /// To be called after a drift whose first impact is at `logged` in the log, and before any slot changes.
    pub(super) fn read_ledgers(&mut self, logged: usize) {
        if !self.solver.report.ledger.is_open {
            return;
        }
        let balls = &self.balls;
        self.solver.report.book_free_bounces(logged, |id| balls.slot(id).map(|slot| (slot, balls.radius[slot])));
        let mut pushes = std::mem::take(&mut self.queries.pushes);
        for ledger in [&self.solver.report.ledger, &self.solver.rigid.ledger] {
            pushes.extend(ledger.pushes.iter().filter_map(|push| self.named(push)));
            pushes.extend(ledger.woken.iter().filter_map(|&(contact, slept)| self.borne(contact, slept)));
        }
        self.queries.pushes = pushes;
        self.take_jolts();
        for ledger in [&mut self.solver.report.ledger, &mut self.solver.rigid.ledger] {
            ledger.pushes.clear();
            ledger.woken.clear();
            ledger.jolts.clear();
        }
    }
}
