//! Looking into a world. Everything comes in the shape that a scene gives it, by ascending id.

use glam::DVec2;

use super::World;
use crate::model::{About, Ball, Emitter, Region, Rod, Settings, Spring, Wall};

impl World {
    /// The simulated time so far.
    pub fn time(&self) -> f64 {
        self.clock.now()
    }

    /// How many balls there are.
    pub fn count(&self) -> usize {
        self.balls.len()
    }

    /// What holds for the whole world.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The world's words and looks.
    pub fn about(&self) -> &About {
        &self.about
    }

    /// The ball with this id, with its `id`, `mass` and `color` spelled out.
    pub fn ball(&self, id: u32) -> Option<Ball> {
        self.balls.slot(id).map(|slot| self.describe(slot))
    }

    /// Every ball, as [`ball`](Self::ball) gives it.
    pub fn balls(&self) -> impl ExactSizeIterator<Item = Ball> + '_ {
        self.balls.slots_by_id().map(|slot| self.describe(slot))
    }

    /// Every wall.
    pub fn walls(&self) -> impl ExactSizeIterator<Item = Wall> + '_ {
        self.walls.iter().cloned()
    }

    /// Whether any ball has a charge.
    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub(crate) fn has_charges(&self) -> bool {
        self.balls.has_extras && (0..self.balls.len()).any(|slot| self.balls.extras(slot).charge != 0.0)
    }

    /// Every region.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = Region> + '_ {
        self.regions.iter().cloned()
    }

    /// The region with this id.
    pub fn region(&self, id: u32) -> Option<Region> {
        self.regions().find(|region| region.id == Some(id))
    }

    /// Every spring.
    pub fn springs(&self) -> impl ExactSizeIterator<Item = Spring> + '_ {
        self.links.springs().iter().map(|spring| Spring {
            id: Some(spring.id),
            a: spring.a,
            b: spring.b,
            stiffness: spring.stiffness,
            length: Some(spring.length),
            damping: spring.damping,
            breaks_at: spring.breaks_at,
            color: spring.trim.color.clone(),
            hidden: spring.trim.hidden,
            data: spring.trim.data.clone(),
        })
    }

    /// Every rod.
    pub fn rods(&self) -> impl ExactSizeIterator<Item = Rod> + '_ {
        self.links.rods().iter().map(|rod| Rod {
            id: Some(rod.id),
            a: rod.a,
            b: rod.b,
            length: Some(rod.length),
            breaks_at: rod.breaks_at,
            color: rod.trim.color.clone(),
            hidden: rod.trim.hidden,
            data: rod.trim.data.clone(),
        })
    }

    /// Every emitter.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = Emitter> + '_ {
        self.population.sources.iter().map(|source| Emitter { id: Some(source.id), ..source.emitter.clone() })
    }

    /// Whether an emitter with this cap has reached it.
    #[cfg(all(feature = "sandbox", any(target_arch = "wasm32", test)))]
    pub(crate) fn has_full_emitter(&self, cap: u32) -> bool {
        self.population.sources.iter().any(|source| source.emitter.cap == Some(cap) && source.is_full())
    }

    /// The red, green, blue and opacity that the ball with this id shows now, as its colour cycles and fades.
    pub fn shade(&self, id: u32) -> Option<[u8; 4]> {
        self.balls.slot(id).map(|slot| self.color(slot))
    }

    #[inline(always)]
    pub(crate) fn color(&self, slot: usize) -> [u8; 4] {
        self.balls.color(slot, self.time())
    }

    fn describe(&self, slot: usize) -> Ball {
        let ball = self.balls.describe(slot);
        if self.controls.carries_pinned(self.balls.id[slot]) {
            return Ball { pinned: true, velocity: DVec2::ZERO, spin: 0.0, ..ball };
        }
        ball
    }
}
