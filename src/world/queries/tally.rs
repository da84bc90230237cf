//! What each force gives a watched thing in a step.
//!
//! No force keeps accounts. The step says which one has just had its turn, and whatever has changed since the one before,
//! in the thing's velocity or in what its acceleration will add to that, is put down to it.

use glam::DVec2;

use crate::{forces::fields::Medium, model::Thing, world::World};

/// A turn in a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Stage {
    /// The first, which also gives a body its applied force.
    Applied,
    Buoyancy,
    Electric,
    /// The fields of regions, until the span ends and the electric one is taken out.
    Magnetic,
    Controls,
    Attraction,
    Drag,
    /// The ledgers tell what this was made of.
    Drift,
}

#[derive(Clone, Debug)]
pub(super) struct Account {
    pub thing: Thing,
    /// By stage, in the latest step. Nothing, until it has been through a whole one.
    pub gains: Option<[DVec2; 8]>,
    /// By how much its velocity and its spin changed in that step.
    pub change: (DVec2, f64),
    /// As the span opened: its place, its spin, and what the regions had given it.
    opening: (DVec2, f64, DVec2),
    /// The velocity that it was bound for after the latest turn.
    bound_for: DVec2,
}

impl World {
    /// From now on, has each step keep what [`forces_on`](Self::forces_on) needs of these things, and of no others.
    pub fn watch_forces(&mut self, things: &[Thing]) {
        let accounts = &mut self.queries.accounts;
        accounts.retain(|account| things.contains(&account.thing));
        for &thing in things {
            if accounts.iter().all(|account| account.thing != thing) {
                let (change, opening, bound_for) = Default::default();
                accounts.push(Account { thing, gains: None, change, opening, bound_for });
            }
        }
    }

    #[inline(always)]
    fn each_account(&mut self, visit: impl Fn(&Self, &mut Account, &crate::balls::Balls, usize)) {
        if self.queries.accounts.is_empty() {
            return;
        }
        let mut accounts = std::mem::take(&mut self.queries.accounts);
        for account in &mut accounts {
            match self.find(account.thing) {
                Some((centres, slot)) => visit(self, account, centres, slot),
                None => account.gains = None,
            }
        }
        self.queries.accounts = accounts;
    }

    pub(super) fn open_accounts(&mut self) {
        self.each_account(|_, account, _, _| {
            (account.gains, account.change) = (Some(Default::default()), Default::default())
        });
    }

    /// To be called before the forces open a span of this `duration`.
    pub(in crate::world) fn open_tally(&mut self, duration: f64) {
        self.each_account(|world, account, centres, slot| {
            let regions = account.gains.unwrap_or_default()[Stage::Magnetic as usize];
            account.opening = (centres.position[slot], centres.spin[slot], regions);
            account.bound_for = centres.velocity[slot] + centres.fall(slot, world.settings.gravity) * duration;
            account.change.0 -= centres.velocity[slot];
        });
    }

    /// To be called after each turn in a span of this `duration`.
    #[inline(never)]
    pub(in crate::world) fn tally(&mut self, stage: Stage, duration: f64) {
        self.each_account(|_, account, centres, slot| {
            let bound_for = centres.velocity[slot] + centres.acceleration[slot] * duration;
            let gain = bound_for - std::mem::replace(&mut account.bound_for, bound_for);
            if let Some(gains) = &mut account.gains {
                gains[stage as usize] += gain;
            }
        });
    }

    /// The same for the closing turn of the liquids, whose drag is no part of their buoyancy.
    pub(in crate::world) fn tally_liquid(&mut self, duration: f64) {
        self.tally(Stage::Buoyancy, duration);
        self.each_account(|world, account, _, slot| {
            let slowing = world.fields.slowing(matches!(account.thing, Thing::Body(_)), slot) * duration;
            if let Some(gains) = &mut account.gains {
                gains[Stage::Buoyancy as usize] -= slowing;
                gains[Stage::Drag as usize] += slowing;
            }
        });
    }

    pub(in crate::world) fn close_tally(&mut self, duration: f64) {
        self.each_account(|world, account, centres, slot| {
            let ((start, spin, before), medium) = (account.opening, Medium::new(&world.regions, &world.settings));
            account.change = (account.change.0 + centres.velocity[slot], account.change.1 + centres.spin[slot] - spin);
            if let Some(gains) = &mut account.gains {
                let (electric, magnetic) = medium.fields_along(start, centres.position[slot] - start);
                let electric = match magnetic == 0.0 {
                    true => gains[Stage::Magnetic as usize] - before,
                    false => electric * (centres.extras(slot).charge * centres.inverse_mass[slot] * duration),
                };
                gains[Stage::Magnetic as usize] -= electric;
                gains[Stage::Electric as usize] += electric;
            }
        });
    }
}
