//! Rays.

use glam::DVec2;
use serde::Serialize;

use super::Party;
use crate::{
    geometry::{Sighting, heading, unturned},
    rigid::Who,
    world::World,
};

/// Where a ray has met something.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "RayHit"))]
#[non_exhaustive]
pub struct Hit {
    /// On its surface.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub point: DVec2,
    /// The surface's unit normal there, towards the ray.
    #[cfg_attr(test, schemars(with = "[f64; 2]"))]
    pub normal: DVec2,
    /// A ball, a body or a wall.
    pub struck: Party,
}

impl World {
    /// The first ball, body or wall on the straight way from one point to another. The ray passes through sensors, edges,
    /// one-way walls from behind, and whatever it starts inside.
    pub fn cast(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let (along, mut nearest, mut hit) = ((to - from).try_normalize()?, from.distance(to), None::<Hit>);
        let numbered = |count: usize, who: fn(u32) -> Who| (0..count as u32).map(who);
        let kinds = [
            numbered(self.balls.len(), Who::Ball),
            numbered(self.bodies.len(), Who::Body),
            numbered(self.walls.len(), Who::Wall),
        ];
        for who in kinds.into_iter().flatten() {
            let place @ (centre, angle) = self.place(who);
            if self
                .centre(who)
                .is_some_and(|(centres, slot)| along.perp_dot(centre - from).abs() > centres.radius[slot])
            {
                continue;
            }
            if let Who::Body(slot) = who {
                let rigid = &self.bodies.rigid[slot as usize];
                if rigid.sensor || rigid.form.distance(unturned(heading(angle), from - rigid.origin)) < 0.0 {
                    continue;
                }
            }
            if let Who::Wall(index) = who
                && self.walls[index as usize].facing().is_some_and(|facing| facing.dot(along) >= 0.0)
            {
                continue;
            }
            let struck = self.party(who)?;
            for piece in 0..self.piece_count(who) {
                self.lay(who, piece, place).0.figure().sight(from, along, &mut |Sighting { distance, normal }| {
                    let wins_tie = || hit.is_none_or(|known| struck.code() < known.struck.code());
                    if distance >= 0.0 && (distance < nearest || (distance == nearest && wins_tie())) {
                        (nearest, hit) = (distance, Some(Hit { point: from + along * distance, normal, struck }));
                    }
                });
            }
        }
        hit
    }
}
