//! What one rod or joint asks of the things at its ends, and the least move that gives it that.

use glam::DVec2;

use crate::{
    geometry::heading,
    model::{Fixing, Joint, JointKind},
    space::Period,
};

/// A thing, or the fixed world.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Where its centre is.
    pub position: DVec2,
    pub angle: f64,
    /// That centre in its own frame.
    pub centre: DVec2,
    /// 1 along each axis on which it may move, and otherwise 0.
    pub freedom: DVec2,
    /// How readily it turns, against how readily it moves.
    pub turning: f64,
}

impl Node {
    /// From its centre to a point of its own frame.
    pub fn arm(&self, point: DVec2) -> DVec2 {
        if point == self.centre { DVec2::ZERO } else { heading(self.angle).rotate(point - self.centre) }
    }
}

/// One number that should be zero, and how it grows as each node moves and turns.
pub(super) struct Row {
    pub misfit: f64,
    pub along: [DVec2; 2],
    pub lever: [f64; 2],
}

impl Row {
    /// For the points at these arms, which `misfit` grows with as they move `along`.
    pub fn at(arms: [DVec2; 2], along: [DVec2; 2], misfit: f64) -> Self {
        Self { misfit, along, lever: [0, 1].map(|end| arms[end].perp_dot(along[end])) }
    }

    /// Moves the nodes until it fits, and returns the size of the misfit. `size` is that of the linkage.
    pub fn relax(self, nodes: &mut [Node; 2], size: f64) -> f64 {
        let Self { misfit, along, lever } = self;
        let share =
            |end: usize| nodes[end].freedom.dot(along[end] * along[end]) + nodes[end].turning * lever[end] * lever[end];
        let yielding = share(0) + share(1);
        if yielding > 0.0 {
            // A rod that is almost square to the way its ball may move must not fling it off.
            let reach = misfit.abs().max(size) / yielding.sqrt();
            let push = (misfit / yielding).clamp(-reach, reach);
            for (end, node) in nodes.iter_mut().enumerate() {
                node.position -= node.freedom * along[end] * push;
                node.angle -= (node.turning * lever[end] * push).clamp(-MOST_TURN, MOST_TURN);
            }
        }
        misfit.abs()
    }
}

/// In radians. An arm is straight only for small turns.
const MOST_TURN: f64 = 0.5;

/// Fits the nodes to a joint as well as one pass can, and returns the worst misfit that it found, as a length.
pub(super) fn relax(joint: &Joint, nodes: &mut [Node; 2], period: Period, size: f64) -> f64 {
    let Fixing { a, b, axis, angle } = joint.fixing.unwrap_or_default();
    let past = |value: f64, limits: Option<DVec2>| limits.map_or(0.0, |limits| value - value.clamp(limits.x, limits.y));
    let ratio = joint.ratio.unwrap_or(1.0);
    let turned = nodes[0].angle - ratio * nodes[1].angle - angle;
    let twist = match joint.kind {
        JointKind::Hinge => past(turned, joint.limits),
        JointKind::Weld | JointKind::Slider | JointKind::Gear => turned,
        _ => 0.0,
    };
    let worst = Row { misfit: twist * size, along: [DVec2::ZERO; 2], lever: [size, -ratio * size] }.relax(nodes, size);

    let mut arms = [nodes[0].arm(a), nodes[1].arm(b)];
    let [from, to] = [0, 1].map(|end| nodes[end].position + arms[end]);
    let mut gap = period.shortest(from - to);
    let row = match joint.kind {
        JointKind::Gear | JointKind::Spring => return worst,
        JointKind::Rod | JointKind::Rope => {
            let path: Vec<DVec2> = [from].into_iter().chain(joint.over.iter().copied()).chain([to]).collect();
            let legs: Vec<DVec2> = path.windows(2).map(|leg| period.shortest(leg[1] - leg[0])).collect();
            let misfit = legs.iter().map(|leg| leg.length()).sum::<f64>() - joint.length.unwrap_or(0.0);
            let [first, last] = [legs[0], legs[legs.len() - 1]].map(|leg| leg.normalize_or(DVec2::NEG_Y));
            Row::at(arms, [-first, last], if joint.kind == JointKind::Rope { misfit.max(0.0) } else { misfit })
        }
        kind => {
            if kind == JointKind::Slider {
                let axis = heading(nodes[1].angle).rotate(axis).normalize_or_zero();
                let travel = axis * (gap.dot(axis) - past(gap.dot(axis), joint.limits));
                (gap, arms[1]) = (gap - travel, arms[1] + travel);
            }
            let along = gap.normalize_or_zero();
            Row::at(arms, [along, -along], gap.length())
        }
    };
    worst.max(row.relax(nodes, joint.length.unwrap_or(size)))
}
