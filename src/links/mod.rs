use glam::DVec2;

use crate::{balls::Balls, forces::Span, scene::Settings};

/// A spring between two ball ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
    pub stiffness: f64,
    pub damping: f64,
}

/// A rod between two ball ids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rod {
    pub id: u32,
    pub a: u32,
    pub b: u32,
    pub length: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    springs: Vec<Spring>,
    rods: Vec<Rod>,
}

impl Links {
    pub fn springs(&self) -> &[Spring] {
        &self.springs
    }
    pub fn rods(&self) -> &[Rod] {
        &self.rods
    }
    pub fn springs_mut(&mut self) -> &mut Vec<Spring> {
        &mut self.springs
    }
    pub fn rods_mut(&mut self) -> &mut Vec<Rod> {
        &mut self.rods
    }
    /// Hands the links of ball id `gone` to `survivor`, which has absorbed it.
    pub fn follow(&mut self, _gone: u32, _survivor: u32) {}
    /// Drops the links whose balls have been removed.
    pub fn prune(&mut self, _balls: &Balls) {}
    pub fn longest_span(&mut self, _balls: &Balls, _settings: &Settings) -> f64 {
        f64::INFINITY
    }
    pub fn open(&mut self, _balls: &mut Balls, _settings: &Settings, _span: Span) {}
    pub fn close(&mut self, _balls: &mut Balls, _settings: &Settings, _span: Span) {}
    /// The rods at `slot` as of the latest `open`: the slot at the other end, and what to add to the difference of
    /// the positions (other less this) for the seams that the rod crosses.
    pub fn rods_at(&self, _slot: usize) -> impl Iterator<Item = (usize, DVec2)> + '_ {
        std::iter::empty()
    }
    pub fn potential(&self, _balls: &Balls, _settings: &Settings) -> f64 {
        0.0
    }
    /// Whether work has been cut short since the last call.
    pub fn take_strain(&mut self) -> bool {
        false
    }
}
