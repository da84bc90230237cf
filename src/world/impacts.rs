//! The log of impacts, for sound, scoring and the lab.

use glam::DVec2;
use serde::Serialize;

use super::World;
use crate::{
    forces::{Span, drag},
    model::Drag,
    solver::{self, Motion, Partner},
};

/// One bounce.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "AnyImpact"))]
#[non_exhaustive]
pub struct Impact {
    /// The exact time.
    pub time: f64,
    /// Where the two touched.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub point: DVec2,
    /// Their speed of approach along the normal.
    pub speed: f64,
    /// The ball that struck, whenever a ball took part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Side"))]
    pub ball: Option<Side>,
    /// Otherwise, the body that struck.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Side"))]
    pub body: Option<Side>,
    /// What it struck.
    pub struck: Struck,
}

/// A ball's or a body's part in an impact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Side {
    /// Its id.
    pub id: u32,
    /// Its mass.
    pub mass: f64,
    /// Its velocity just before.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub velocity_before: DVec2,
    /// Its velocity just after.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub velocity_after: DVec2,
    /// Its spin just before.
    pub spin_before: f64,
    /// Its spin just after.
    pub spin_after: f64,
}

/// What a ball or a body struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "AnyStruck"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Struck {
    /// Another ball.
    Ball(Side),
    /// A body.
    Body(Side),
    /// The wall with this id.
    Wall(u32),
    /// The `"left"`, `"right"`, `"bottom"` or `"top"` edge.
    Edge(&'static str),
}

#[derive(Clone, Debug, Default)]
pub(super) struct ImpactLog {
    cap: usize,
    impacts: Vec<Impact>,
    /// How many of a step's impacts the lab wants to see. It has a list of its own, so that it takes none from the log.
    watched: usize,
    /// Likewise for sound, which shares that list.
    heard: usize,
    latest: Vec<Impact>,
}

impl World {
    /// From now on, keeps up to `cap` impacts for [`take_impacts`](Self::take_impacts). Zero switches the log off.
    pub fn log_impacts(&mut self, cap: usize) {
        self.log.cap = cap;
        self.log.impacts.truncate(cap);
        self.ration_log();
    }

    /// The impacts since the last call, in order of time. Those past the cap were counted, but not kept.
    pub fn take_impacts(&mut self) -> Vec<Impact> {
        let impacts = std::mem::take(&mut self.log.impacts);
        self.ration_log();
        impacts
    }

    /// From now on, keeps up to `most` of each step's impacts until the next step.
    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub(crate) fn watch_impacts(&mut self, most: usize) {
        self.log.watched = most;
        self.ration_log();
    }

    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub(crate) fn latest_impacts(&self) -> &[Impact] {
        &self.log.latest[..self.log.latest.len().min(self.log.watched)]
    }

    /// From now on, keeps up to `most` of each step's impacts for `heard_impacts`.
    #[cfg(any(target_arch = "wasm32", test))]
    pub(crate) fn hear_impacts(&mut self, most: usize) {
        self.log.heard = most;
        self.ration_log();
    }

    #[cfg(any(target_arch = "wasm32", test))]
    pub(crate) fn heard_impacts(&self) -> &[Impact] {
        &self.log.latest[..self.log.latest.len().min(self.log.heard)]
    }

    fn ration_log(&mut self) {
        let ImpactLog { cap, ref impacts, watched, heard, .. } = self.log;
        self.solver.report.log_limit = cap.saturating_sub(impacts.len()).max(watched).max(heard);
    }

    /// Gives the impacts that the latest drift logged, from the one at `first`, the velocities that drag leaves at their
    /// times. The impulse shrinks with the speed of approach, which keeps the momentum and the restitution.
    pub(super) fn correct_for_drag(&mut self, first: usize, span: Span) {
        let Self { balls, bodies, settings, solver, .. } = self;
        let may_drag = drag::acts(settings) || balls.has_extras || bodies.centres.has_extras;
        for impact in solver.report.log.iter_mut().skip(first).filter(|_| may_drag) {
            let mut before = impact.before;
            for (motion, side) in before.iter_mut().zip([impact.thing, impact.partner]) {
                let (balls, id) = match side {
                    Partner::Ball(id) => (&*balls, id),
                    Partner::Body(id) => (&bodies.centres, id),
                    Partner::Wall(_) | Partner::Edge(_) => continue,
                };
                if let Some(slot) = balls.slot(id).filter(|&slot| !balls.is_pinned(slot)) {
                    let (time, drag) = (impact.time - span.start, drag::on(balls, slot, settings));
                    if drag != Drag::default() {
                        motion.velocity = drag::true_velocity(balls, slot, drag, span, time, motion.velocity);
                    }
                }
            }
            let approach = |[own, its]: [Motion; 2]| (own.velocity - its.velocity).dot(impact.normal);
            let speed = approach(before) + (impact.speed - approach(impact.before));
            if speed > 0.0 && impact.speed > 0.0 && before != impact.before {
                for ((after, old), new) in impact.after.iter_mut().zip(impact.before).zip(before) {
                    after.velocity = new.velocity + (after.velocity - old.velocity) * (speed / impact.speed);
                }
                (impact.before, impact.speed) = (before, speed);
            }
        }
    }

    /// Takes over the step's impacts from the solver. Call it before the clock ticks.
    pub(super) fn collect_impacts(&mut self) {
        let start = self.time();
        self.log.latest.clear();
        let found = &mut self.solver.report.log;
        for solver::Impact { time, thing, partner, point, speed, masses, before, after, .. } in found.drain(..) {
            let side = |id, index: usize| Side {
                id,
                mass: masses[index],
                velocity_before: before[index].velocity,
                velocity_after: after[index].velocity,
                spin_before: before[index].spin,
                spin_after: after[index].spin,
            };
            let struck = match partner {
                Partner::Ball(id) => Struck::Ball(side(id, 1)),
                Partner::Body(id) => Struck::Body(side(id, 1)),
                Partner::Wall(index) => Struck::Wall(self.walls[index as usize].id.unwrap_or(index)),
                Partner::Edge(index) => Struck::Edge(["left", "right", "bottom", "top"][usize::from(index)]),
            };
            let ball = if let Partner::Ball(id) = thing { Some(side(id, 0)) } else { None };
            let body = if let Partner::Body(id) = thing { Some(side(id, 0)) } else { None };
            let impact = Impact { time: start + time, point, speed, ball, body, struck };
            if self.log.impacts.len() < self.log.cap {
                self.log.impacts.push(impact);
            }
            if self.log.latest.len() < self.log.watched.max(self.log.heard) {
                self.log.latest.push(impact);
            }
        }
        self.ration_log();
    }
}
