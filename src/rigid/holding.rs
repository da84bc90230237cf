//! Static friction among bodies. In a world that has none, the lists here stay empty.

use super::{
    Rigid, Setting,
    by_mover::{ByMover, Rarity},
    contact::Contact,
    islands::Tick,
    mover::Who,
    row::{FRICTION, Row},
};
use crate::{
    collision::{Rubbing, Stiction},
    math::{greater, lesser},
    rigid::pairs::weight,
};

/// Of static friction.
#[derive(Debug, Default)]
pub(super) struct Coefficient(f64);

impl Rarity for Coefficient {
    fn may_occur(setting: &Setting) -> bool {
        setting.balls.has_extras | setting.bodies.centres.has_extras | setting.colliders.has_static_friction
    }

    #[inline(never)]
    fn of(setting: &Setting, who: Who) -> Self {
        Self(match who {
            Who::Body(slot) => setting.bodies.centres.static_friction(slot as usize),
            Who::Ball(slot) => setting.balls.static_friction(slot as usize),
            Who::Wall(index) => setting.walls[index as usize].holding(),
            Who::Edge(_) => setting.settings.bounds.map_or(f64::INFINITY, |bounds| bounds.holding()),
        })
    }
}

#[derive(Debug, Default)]
pub(super) struct Holding {
    pub coefficients: ByMover<Coefficient>,
    /// By pair, while it has a row.
    contacts: Vec<Option<Stiction>>,
}

impl Holding {
    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        self.coefficients.is_in_use()
    }

    /// Whether a mover's two coefficients differ.
    #[inline(always)]
    pub fn concerns(&self, mover: u32, friction: f64) -> bool {
        self.coefficients.get(mover).is_some_and(|holding| holding.0 > friction)
    }

    /// The static coefficient of a contact.
    fn between(&self, movers: [u32; 2]) -> f64 {
        let [a, b] = movers.map(|mover| self.coefficients.get(mover).map_or(0.0, |holding| holding.0));
        lesser(a, b)
    }

    pub fn open(&mut self, setting: &Setting) {
        self.coefficients.open(setting);
        self.contacts.clear();
    }

    /// Returns whether the row of a pair, whose levers have these `speeds`, must be solved again.
    fn revise(&mut self, pair: u32, row: &mut Row<f64>, speeds: [f64; 4]) -> bool {
        let Some(Some(stiction)) = self.contacts.get_mut(pair as usize) else { return false };
        let [first, second, friction, _] = row.impulses();
        let is_wrong = stiction.revise(speeds[FRICTION], first + second, friction);
        row.set_coefficient(stiction.coefficient());
        is_wrong
    }
}

impl Rigid {
    /// Gives the new row of a pair the coefficient that suits its slip as of the kick before.
    #[cold]
    pub(super) fn hold(&mut self, index: u32, row: &mut Row<f64>, tick: Tick, is_rough: bool) {
        let pair = &self.pairs.list[index as usize];
        let sides @ [a, b] = self.things.sides(pair.movers);
        let stiction = Stiction::new(lesser(a.friction, b.friction), self.things.holding.between(pair.movers), || {
            let speeds = sides.map(|side| side.motion.speed_at(tick.now - tick.lag));
            Rubbing {
                slip: row.speeds(&speeds.map(|speed| [speed.linear.x, speed.linear.y, speed.spin]))[FRICTION],
                passing: speeds[0].linear.distance(speeds[1].linear),
                fall: greater((pair.loads[0] + pair.loads[1]).into(), weight(sides)) * self.dt,
                is_rough,
            }
        });
        stiction.iter().for_each(|stiction| row.set_coefficient(stiction.coefficient()));
        let contacts = &mut self.things.holding.contacts;
        contacts.resize(self.pairs.list.len(), None);
        contacts[index as usize] = stiction;
    }

    /// In an impact, a contact that slips no faster than a step's weight could make it is held as if it did not. Or a block
    /// that is set down on a slope, or tapped there, would never stay.
    #[cold]
    pub(super) fn hold_through_impact(&self, contact: &mut Contact, slip: f64) {
        let sides @ [a, b] = self.things.sides(contact.movers);
        let holding = self.things.holding.between(contact.movers);
        if slip.abs() <= holding * weight(sides) * self.dt {
            contact.row.set_coefficient(greater(holding, lesser(a.friction, b.friction)));
        }
    }

    /// Once an island has been solved, lets its contacts break loose or stop. Returns whether any has.
    #[cold]
    pub(super) fn revise_holds(&mut self, island: u32) -> bool {
        let (Self { things, contacts, working, speeds, islands, .. }, mut is_wrong) = (self, false);
        match &mut islands.list[island as usize] {
            _ if things.holding.contacts.is_empty() => {}
            island if island.is_crowd => island.crowd.visit_rows(Some(speeds), &mut |pair, row, speeds| {
                is_wrong |= things.holding.revise(pair, row, speeds);
            }),
            _ => contacts.iter_mut().for_each(|contact| {
                let speeds = contact.speeds(working);
                is_wrong |= things.holding.revise(contact.pair, &mut contact.row, speeds);
            }),
        }
        is_wrong
    }
}
