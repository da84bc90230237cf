//! Every ball's state, as an array per property.
//!
//! A ball's index in the arrays is its *slot*. Slots change as balls leave and as neighbours are brought together in
//! memory; ids never do.

mod alike;
pub(crate) mod dress;
pub(crate) mod memory;
mod records;

use std::ops::Range;

use glam::DVec2;

pub(crate) use self::records::*;
use self::{alike::Alike, dress::Dress};
use crate::{
    model::{Ball, Color, Home, Paint, Steering},
    parallel,
};

/// Stands for a slot that is gone, in a map from old slots to new.
pub(crate) const GONE: u32 = u32::MAX;
/// Up to this many balls are removed one by one; more, in one pass over all.
const FEW_REMOVALS: usize = 4;

macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $list:ident<$kind:ty>,)*) => {
        /// One ball's entry in every array.
        #[derive(Clone, Debug)]
        pub(crate) struct Row {
            $($(#[$doc])* pub $name: $kind,)*
        }

        #[derive(Clone, Debug, Default)]
        pub(crate) struct Balls {
            $($(#[$doc])* pub $name: $list<$kind>,)*
            /// `(id, slot)`, by ascending id.
            by_id: Vec<(u32, u32)>,
            /// Goes up whenever a ball is added, removed, edited or put somewhere else by anything but its motion, so
            /// that cached forces know that they are stale.
            pub revision: u64,
            /// The balls in the slots below this one are asleep or pinned, and a step passes them over.
            pub dormant: usize,
            /// Goes up whenever slots change.
            pub arrangement: u64,
            /// False only if no ball has any [`Extras`].
            pub has_extras: bool,
            /// False only if no ball has a bump, a scale for gravity, or air that slows its spin.
            pub has_quirks: bool,
            /// The new slot of each old one, after the latest removal or reordering.
            moved: Vec<u32>,
            /// The slots that `moved` does not map to themselves, unless a reordering has left it all to be made anew.
            remapped: Vec<u32>,
            is_reordered: bool,
        }

        impl Balls {
            pub fn reserve(&mut self, count: usize) {
                $(self.$name.reserve_exact(count);)*
                self.by_id.reserve_exact(count);
            }

            fn push_row(&mut self, row: Row) {
                self.note_extras(&row);
                $(self.$name.push(row.$name);)*
            }

            /// Puts `row` in the place of the ball in `slot`, whose id it must have.
            pub fn replace(&mut self, slot: usize, row: Row) {
                debug_assert_eq!(self.id[slot], row.id);
                self.note_extras(&row);
                $(self.$name[slot] = row.$name;)*
                self.revision += 1;
            }

            fn swap_remove(&mut self, slot: usize) {
                $(self.$name.swap_remove(slot);)*
            }

            /// Swaps each slot in turn with its entry in `partners`, an array at a time, which keeps to the cache.
            fn swap_each(&mut self, partners: &[u32]) {
                let columns: [&mut (dyn FnMut() + Send); _] = [$(&mut || {
                    partners.iter().enumerate().for_each(|(slot, &partner)| self.$name.swap(slot, partner as usize))
                }),*];
                parallel::each(columns.into_iter(), |swap| swap());
            }
        }
    };
}

columns! {
    id: Vec<u32>,
    position: Vec<DVec2>,
    /// The position at the start of the step, for drawing between steps.
    previous: Vec<DVec2>,
    velocity: Vec<DVec2>,
    /// Held constant through a drift: gravity and every other force but contacts and drag.
    acceleration: Alike<DVec2>,
    /// The part of the acceleration that attraction gives.
    pull: Alike<DVec2>,
    spin: Alike<f64>,
    angle: Alike<f64>,
    radius: Vec<f64>,
    mass: Vec<f64>,
    /// Zero for a pinned ball.
    inverse_mass: Vec<f64>,
    material: Alike<Material>,
    rest: Vec<Rest>,
    coasting: Vec<Coasting>,
    look: Vec<Look>,
    shimmer: Alike<Shimmer>,
    /// The time that it has left; infinite for most.
    lifetime: Alike<f64>,
    home: Vec<Home>,
    /// The id of the emitter that made it, or `GONE`.
    emitter: Alike<u32>,
    rare: Vec<Option<Box<Rare>>>,
}

impl Row {
    /// A scene's ball with its defaults filled in. `seed` turns the palette.
    pub fn new(id: u32, ball: Ball, seed: u64) -> Self {
        let Ball { position, radius, angle, inertia, restitution, friction, rolling, cycle, fade, .. } = ball;
        let mass = ball.mass.unwrap_or(ball.area());
        let (velocity, spin) = if ball.pinned { (DVec2::ZERO, 0.0) } else { (ball.velocity, ball.spin) };
        let Ball { force, torque, air, charge, gravity_scale, bump, static_friction, .. } = ball;
        let layers = layer_bits(ball.layer, &ball.ignores);
        let extras = Extras { force, torque, air, charge, gravity_scale, bump, static_friction, layers };
        let color = ball.color.as_ref().and_then(Paint::plain).unwrap_or(Color::of_ball(id, seed));
        let dress = Dress::of(&ball);
        let Ball { name, steering, data, .. } = ball;
        let rare = Rare { name, steering, dress, data, extras, ..Rare::default() };
        Self {
            id,
            position,
            previous: position,
            velocity,
            acceleration: DVec2::ZERO,
            pull: DVec2::ZERO,
            spin,
            angle,
            radius,
            mass,
            inverse_mass: if ball.pinned { 0.0 } else { 1.0 / mass },
            material: Material { inertia, restitution, friction, rolling },
            rest: Rest::default(),
            coasting: Coasting::default(),
            look: Look { color },
            shimmer: Shimmer { cycle, fade },
            lifetime: ball.lifetime.unwrap_or(f64::INFINITY),
            home: ball.home.map_or(Home { position, velocity }, |home| *home),
            emitter: ball.emitter.unwrap_or(GONE),
            rare: (rare != Rare::default()).then(|| Box::new(rare)),
        }
    }
}

impl Balls {
    fn note_extras(&mut self, row: &Row) {
        if let Some(Rare { extras, .. }) = row.rare.as_deref() {
            self.has_extras |= *extras != Extras::NONE;
            self.has_quirks |= extras.has_quirks();
        }
    }

    /// The ball in `slot` as a scene would hold it, with its id, mass and colour spelled out.
    pub fn describe(&self, slot: usize) -> Ball {
        let Material { inertia, restitution, friction, rolling } = self.material[slot];
        let (Look { color }, Shimmer { cycle, fade }) = (self.look[slot], self.shimmer[slot]);
        let (position, velocity, home) = (self.position[slot], self.velocity[slot], self.home[slot]);
        let Extras { force, torque, air, charge, gravity_scale, bump, static_friction, layers } = *self.extras(slot);
        let (layer, ignores) = layer_numbers(layers);
        let mut ball = Ball {
            id: Some(self.id[slot]),
            name: self.rare[slot].as_ref().and_then(|rare| rare.name.clone()),
            position,
            radius: self.radius[slot],
            velocity,
            spin: self.spin[slot],
            angle: self.angle[slot],
            mass: Some(self.mass[slot]),
            inertia,
            restitution,
            bump,
            friction,
            static_friction,
            rolling,
            pinned: self.is_pinned(slot),
            layer,
            ignores,
            gravity_scale,
            force,
            torque,
            air,
            charge,
            lifetime: Some(self.lifetime[slot]).filter(|lifetime| lifetime.is_finite()),
            color: Some(color.into()),
            cycle,
            fade,
            steering: self.steering(slot).map(Box::new),
            home: (home != Home { position, velocity }).then(|| Box::new(home)),
            emitter: Some(self.emitter[slot]).filter(|&emitter| emitter != GONE),
            data: self.rare[slot].as_ref().and_then(|rare| rare.data.clone()),
            ..Ball::new(position, 0.0)
        };
        if let Some(dress) = self.dress(slot) {
            dress.put_on(&mut ball);
        }
        ball
    }

    /// Gives the ball in `slot` the name, looks and data of `row`, and leaves its motion alone.
    pub fn restyle(&mut self, slot: usize, row: Row) {
        let repulsion = self.rare[slot].as_ref().map_or(DVec2::ZERO, |rare| rare.repulsion);
        (self.look[slot], self.shimmer[slot], self.rare[slot]) = (row.look, row.shimmer, row.rare);
        if let Some(rare) = &mut self.rare[slot] {
            rare.repulsion = repulsion;
        }
    }

    #[inline(always)]
    pub fn dress(&self, slot: usize) -> Option<&Dress> {
        self.rare[slot].as_ref()?.dress.as_deref()
    }

    /// How far to the front the ball in `slot` is drawn.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn order(&self, slot: usize) -> f64 {
        self.dress(slot).map_or(0.0, |dress| dress.order + 0.0)
    }

    /// The red, green, blue and opacity that the ball in `slot` shows at `time`.
    #[inline(always)]
    pub fn color(&self, slot: usize, time: f64) -> [u8; 4] {
        self.cycled_and_faded(slot, time, self.look[slot].color, u8::MAX)
    }

    /// Likewise, if it begins with this colour and opacity.
    #[inline(always)]
    pub fn cycled_and_faded(&self, slot: usize, time: f64, color: Color, opacity: u8) -> [u8; 4] {
        let Shimmer { cycle, fade } = self.shimmer[slot];
        let [red, green, blue] = if cycle > 0.0 { color.turned(time / f64::from(cycle)) } else { color }.0;
        let faded = || (f64::from(opacity) * (self.lifetime[slot] / f64::from(fade)).min(1.0) + 0.5) as u8;
        [red, green, blue, if fade > 0.0 { faded() } else { opacity }]
    }

    /// What makes the ball in `slot` a ship, if it is one.
    pub fn steering(&self, slot: usize) -> Option<Steering> {
        self.rare[slot].as_ref()?.steering.as_deref().copied()
    }

    #[inline(always)]
    pub fn extras(&self, slot: usize) -> &Extras {
        self.rare[slot].as_ref().map_or(&Extras::NONE, |rare| &rare.extras)
    }

    /// The acceleration that this `gravity` gives the ball in `slot`.
    pub fn fall(&self, slot: usize, gravity: DVec2) -> DVec2 {
        gravity * self.extras(slot).gravity_scale
    }

    /// The moment of inertia of the ball in `slot`.
    pub fn moment(&self, slot: usize) -> f64 {
        self.material[slot].inertia * self.mass[slot] * self.radius[slot] * self.radius[slot]
    }

    /// The constant torque on the ball in `slot`, and that of this step.
    #[inline(always)]
    pub fn torque(&self, slot: usize) -> f64 {
        self.rare[slot].as_ref().map_or(0.0, |rare| rare.extras.torque + rare.twist)
    }

    pub fn twist_mut(&mut self, slot: usize) -> &mut f64 {
        (self.has_extras, self.revision) = (true, self.revision + 1);
        &mut self.rare[slot].get_or_insert_default().twist
    }

    /// The coefficient that holds a contact of the ball in `slot` while it does not slide.
    #[inline(always)]
    pub fn static_friction(&self, slot: usize) -> f64 {
        let friction = self.material[slot].friction;
        if self.has_extras { self.extras(slot).static_friction.unwrap_or(friction) } else { friction }
    }

    /// Whether the layers of the balls in two slots keep them from colliding.
    #[inline(always)]
    pub fn ignore_each_other(&self, slot: usize, second: usize) -> bool {
        self.has_extras && pass_through(self.extras(slot).layers, self.extras(second).layers)
    }

    /// Gives a ball the charge and the applied forces of another that has merged into it.
    pub fn absorb_extras(&mut self, survivor: usize, gone: usize) {
        if let Some(other) = self.rare[gone].take() {
            let own = self.rare[survivor].get_or_insert_default();
            own.extras.force += other.extras.force;
            own.extras.torque += other.extras.torque;
            own.extras.charge += other.extras.charge;
            own.repulsion += other.repulsion;
            own.twist += other.twist;
        }
    }

    /// Turns the balls in `slots` by their spins, for this long.
    pub fn turn(&mut self, slots: Range<usize>, duration: f64) {
        if self.spin.is_zero() && self.angle.is_zero() {
            return;
        }
        let spins = &self.spin.spread()[slots.clone()];
        parallel::runs(&mut self.angle.spread()[slots], move |first, angles| {
            angles.iter_mut().zip(&spins[first..]).for_each(|(angle, spin)| *angle += spin * duration);
        });
    }

    pub fn len(&self) -> usize {
        self.id.len()
    }

    /// The slots that a step has to look at.
    pub fn active(&self) -> Range<usize> {
        self.dormant..self.len()
    }

    /// To be called when the ball in `slot` may move or change.
    pub fn activate(&mut self, slot: usize) {
        if slot < self.dormant {
            self.dormant = 0;
        }
    }

    pub fn is_pinned(&self, slot: usize) -> bool {
        self.inverse_mass[slot] == 0.0
    }

    pub fn slot(&self, id: u32) -> Option<usize> {
        self.rank(id).ok().map(|rank| self.by_id[rank].1 as usize)
    }

    /// Every slot, in the order of the ids.
    pub fn slots_by_id(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.by_id.iter().map(|&(_, slot)| slot as usize)
    }

    /// The slot of the ball that comes at this place in the order of the ids.
    #[inline(always)]
    pub fn slot_at_rank(&self, rank: usize) -> usize {
        self.by_id[rank].1 as usize
    }

    fn rank(&self, id: u32) -> Result<usize, usize> {
        // Until a ball is removed, its id is its rank.
        if self.by_id.get(id as usize).is_some_and(|&(known, _)| known == id) {
            return Ok(id as usize);
        }
        self.by_id.binary_search_by_key(&id, |&(id, _)| id)
    }

    /// Adds a ball, whose id must be higher than every other, and returns its slot.
    pub fn push(&mut self, row: Row) -> usize {
        let slot = self.len();
        debug_assert!(self.by_id.last().is_none_or(|&(id, _)| id < row.id));
        self.by_id.push((row.id, slot as u32));
        self.push_row(row);
        self.revision += 1;
        slot
    }

    /// Gives the ball with the highest id a lower one, which no other has.
    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub fn renumber_newest(&mut self, id: u32) {
        if let Some((_, slot)) = self.by_id.pop() {
            self.id[slot as usize] = id;
            self.by_id.insert(self.by_id.partition_point(|&(other, _)| other < id), (id, slot));
        }
    }

    /// Removes the balls in `slots`, which it empties, and returns the new slot of each old one.
    pub fn remove(&mut self, slots: &mut Vec<u32>) -> &[u32] {
        slots.sort_unstable();
        slots.dedup();
        // The map is repaired rather than made anew, so that removing one ball costs little in a large world.
        let count = self.len() as u32;
        if std::mem::take(&mut self.is_reordered) {
            self.moved.clear();
        }
        for slot in self.remapped.drain(..) {
            self.moved[slot as usize] = slot;
        }
        self.moved.extend(self.moved.len() as u32..count);
        let few = slots.len() <= FEW_REMOVALS;
        // Until the second loop, `moved` holds the old slot of each new one.
        for &slot in slots.iter().rev() {
            let (slot, last) = (slot as usize, self.len() - 1);
            if few {
                let [gone, filler] = [slot, last].map(|slot| self.rank(self.id[slot]).expect("every ball has a rank"));
                self.by_id[filler].1 = slot as u32;
                self.by_id.remove(gone);
            }
            self.moved[slot] = self.moved[last];
            self.swap_remove(slot);
        }
        let left = self.len() as u32;
        self.moved[left as usize..count as usize].fill(GONE);
        self.remapped.extend(left..count);
        for slot in slots.drain(..).take_while(|&slot| slot < left) {
            let filler = std::mem::replace(&mut self.moved[slot as usize], GONE);
            self.moved[filler as usize] = slot;
            self.remapped.push(slot);
        }
        self.revision += 1;
        self.arrangement += 1;
        if few { &self.moved } else { self.follow_moves() }
    }

    /// Puts the ball in slot `order[i]` into slot `i`, and returns the new slot of each old one. Spoils `order`.
    pub fn reorder(&mut self, order: &mut [u32]) -> &[u32] {
        self.moved.resize(self.id.len(), 0);
        self.remapped.clear();
        self.is_reordered = true;
        self.arrangement += 1;
        for (slot, &old) in order.iter().enumerate() {
            self.moved[old as usize] = slot as u32;
        }
        // A ball that earlier swaps have displaced is found by following them.
        for slot in 0..order.len() {
            while (order[slot] as usize) < slot {
                order[slot] = order[order[slot] as usize];
            }
        }
        self.swap_each(order);
        self.follow_moves()
    }

    fn follow_moves(&mut self) -> &[u32] {
        let moved = &self.moved;
        self.by_id.retain_mut(|(_, slot)| {
            *slot = moved[*slot as usize];
            *slot != GONE
        });
        moved
    }
}
