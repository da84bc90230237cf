//! One coefficient of all the balls and bodies, present and to come: what Bounce and Friction show and set.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::template::Stuff;
use crate::{
    part::{Kind, PartId},
    world::{Edit, World},
};

/// A scene in which more parts than this differ from its usual ball is not remembered part by part.
const MOST_EXCEPTIONS: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Coefficient {
    Restitution,
    Friction,
}

impl Coefficient {
    pub const BOTH: [Self; 2] = [Self::Restitution, Self::Friction];

    fn pick<T>(self, restitution: T, friction: T) -> T {
        match self {
            Self::Restitution => restitution,
            Self::Friction => friction,
        }
    }

    pub fn of(self, stuff: Stuff) -> f64 {
        self.pick(stuff.restitution, stuff.friction)
    }

    /// The edit that gives every ball this value.
    pub fn edit(self, value: f64) -> Edit {
        let (restitution, friction) = self.pick((Some(value), None), (None, Some(value)));
        Edit::Material { restitution, friction }
    }

    /// Each thing's and each emitter's, and whether nothing can push that part.
    fn values(self, world: &World) -> impl Iterator<Item = (PartId, f64, bool)> {
        let things = [(Kind::Ball, &world.balls), (Kind::Body, &world.bodies.centres)];
        let of_things = things.into_iter().flat_map(move |(kind, all)| {
            (0..all.len()).map(move |slot| {
                let material = &all.material[slot];
                (kind.with(all.id[slot]), self.pick(material.restitution, material.friction), all.is_pinned(slot))
            })
        });
        of_things.chain(world.emitters().map(move |emitter| {
            let id = Kind::Emitter.with(emitter.id.unwrap_or_default());
            (id, self.pick(emitter.ball.restitution, emitter.ball.friction), false)
        }))
    }

    /// The value at every contact between balls, unless they differ. A contact takes the smaller of its two sides, so a
    /// peg with a higher one changes nothing. With no ball that moves, it is that of the next, which is of `stuff`.
    pub fn common(self, world: &World, stuff: Stuff) -> Option<f64> {
        let common = self.values(world).find(|&(.., is_peg)| !is_peg).map_or(self.of(stuff), |(_, value, _)| value);
        self.values(world).all(|(_, value, is_peg)| value == common || is_peg && value > common).then_some(common)
    }
}

/// The values that a scene came with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FirstValues {
    pub usual: f64,
    pub common: Option<f64>,
    exceptions: Vec<(PartId, f64)>,
}

impl FirstValues {
    pub fn of(coefficient: Coefficient, world: &World, stuff: Stuff) -> Option<Self> {
        let usual = coefficient.of(stuff);
        let others = coefficient.values(world).filter(|&(_, value, _)| value != usual);
        let exceptions: Vec<_> = others.map(|(id, value, _)| (id, value)).take(MOST_EXCEPTIONS + 1).collect();
        (exceptions.len() <= MOST_EXCEPTIONS).then(|| Self {
            usual,
            common: coefficient.common(world, stuff),
            exceptions,
        })
    }

    /// The edits that give the exceptions their values back in `world`.
    pub fn exceptions(&self, coefficient: Coefficient, world: &World) -> Vec<Edit> {
        let edit = |&(id, value): &(PartId, f64)| {
            let keys = json!({ coefficient.pick("restitution", "friction"): value });
            let patch = if id.kind == Kind::Emitter { json!({ "ball": keys }) } else { keys };
            id.patch(world, Value::as_object(&patch)?).ok()
        };
        self.exceptions.iter().filter_map(edit).collect()
    }
}
