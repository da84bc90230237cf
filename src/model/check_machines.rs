//! What the values of a body and of a joint may be.

use glam::DVec2;

use super::{
    Body, Joint, JointKind, SceneError, Shape,
    check::{Check, Checked, data, layers, require, surface},
    limits,
};

impl Body {
    /// Its shapes are checked as they are cut into pieces.
    pub(crate) fn check(&self) -> Checked {
        Check::ANY.vector("position", self.position)?;
        Check::ANY.number("angle", self.angle)?;
        Check::ANY.vector("force", self.force)?;
        Check::ANY.number("torque", self.torque)?;
        Check::POSITIVE.optional("moment", self.moment)?;
        require(!(self.pinned && (self.driven || self.shake.is_some())), "pinned", || {
            "cannot go with `driven` or `shake`".into()
        })?;
        layers(self.layer, &self.ignores)?;
        if let Some(shake) = self.shake {
            Check::ANY.vector("shake.amplitude", shake.amplitude)?;
            Check::POSITIVE.number("shake.period", shake.period)?;
        }
        Ok(())
    }
}

#[inline(never)]
fn points(place: &str, points: &[DVec2], limit: usize) -> Checked {
    Check::count(place, points.len() as u64, limit)?;
    for (index, &point) in points.iter().enumerate() {
        Check::ANY.vector("", point).map_err(|error| error.within_item(place, index))?;
    }
    Ok(())
}

impl Shape {
    pub(crate) fn check(&self) -> Checked {
        let Self { rectangle, circle, polygon, segment, arc, from, to, .. } = self;
        let kinds = [rectangle.is_some(), circle.is_some(), !polygon.is_empty(), !segment.is_empty(), arc.is_some()];
        require(kinds.into_iter().filter(|&given| given).count() == 1, "", || {
            "needs exactly one of `box`, `circle`, `polygon`, `segment` and `arc`".into()
        })?;
        Check::RADIUS.vector("box", rectangle.unwrap_or(DVec2::ONE))?;
        Check::RADIUS.optional("circle", *circle)?;
        Check::RADIUS.optional("arc", *arc)?;
        points("polygon", polygon, limits::CORNERS)?;
        require(matches!(segment.len(), 0 | 2), "segment", || "must hold exactly two points".into())?;
        points("segment", segment, 2)?;
        for (place, angle) in [("from", *from), ("to", *to)] {
            require(angle.is_none() || arc.is_some(), place, || "is only for an `arc`".into())?;
            Check::ANY.optional(place, angle)?;
        }
        Check::ANY.vector("at", self.at)?;
        Check::ANY.number("angle", self.angle)?;
        Check::NOT_NEGATIVE.number("round", self.round)
    }
}

impl JointKind {
    /// Whether it has a length and two ends, rather than one place.
    pub(crate) fn has_ends(self) -> bool {
        matches!(self, Self::Rod | Self::Spring | Self::Rope)
    }

    /// Whether the things that it joins pass through each other.
    pub(crate) fn stops_collisions(self) -> bool {
        matches!(self, Self::Hinge | Self::Slider | Self::Weld)
    }
}

impl Joint {
    pub(crate) fn check(&self) -> Checked {
        use JointKind::*;
        data(self.data.as_deref())?;
        let (kind, fixing) = (self.kind, self.fixing.unwrap_or_default());
        let (is_fixed, has_motor) = (self.fixing.is_some(), matches!(kind, Hinge | Slider | Rod | Rope));
        // Each key: whether it is given, whether it may be, and whether it must be.
        let keys = [
            ("at", self.at.is_some(), kind.stops_collisions(), false),
            ("axis", self.axis.is_some(), kind == Slider, kind == Slider && !is_fixed),
            ("from", self.from.is_some(), kind.has_ends(), false),
            ("to", self.to.is_some(), kind.has_ends(), kind.has_ends() && self.b.is_none() && !is_fixed),
            ("over", !self.over.is_empty(), kind == Rope, false),
            ("length", self.length.is_some(), kind.has_ends(), false),
            ("stiffness", self.stiffness.is_some(), kind == Spring, kind == Spring),
            ("damping", self.damping.is_some(), kind == Spring, false),
            ("restitution", self.restitution.is_some(), kind == Rope, false),
            ("ratio", self.ratio.is_some(), kind == Gear, kind == Gear),
            ("limits", self.limits.is_some(), has_motor, false),
            ("motor", self.motor.is_some(), has_motor, false),
            ("breaksAt", self.breaks_at.is_some(), kind != Gear, false),
        ];
        for (key, is_given, is_allowed, is_needed) in keys {
            if (is_given && !is_allowed) || (is_needed && !is_given) {
                let (rule, kind) = (if is_given { "is not for" } else { "is needed by" }, super::json::write(&kind));
                return Err(SceneError::new(key, format!("{rule} this joint, whose type is {kind}")));
            }
        }
        require(Some(self.a) != self.b, "b", || "must be another thing than `a`".into())?;
        let fixed = [fixing.a, fixing.b, fixing.axis, DVec2::splat(fixing.angle)].map(|point| ("fixing", Some(point)));
        let given =
            [("at", self.at), ("axis", self.axis), ("from", self.from), ("to", self.to), ("limits", self.limits)];
        for (key, point) in given.into_iter().chain(fixed) {
            Check::ANY.vector(key, point.unwrap_or_default())?;
        }
        let axis = self.axis.unwrap_or(fixing.axis);
        require(kind != Slider || axis.try_normalize().is_some(), "axis", || "must not be zero".into())?;
        let limits = self.limits.unwrap_or_default();
        require(limits.x <= limits.y, "limits", || "must be [low, high], with the lower number first".into())?;
        points("over", &self.over, limits::PULLEYS)?;
        Check::NOT_NEGATIVE.optional("length", self.length)?;
        Check::NOT_NEGATIVE.optional("stiffness", self.stiffness)?;
        Check::NOT_NEGATIVE.optional("damping", self.damping)?;
        Check::NOT_NEGATIVE.optional("breaksAt", self.breaks_at)?;
        surface(self.restitution, None)?;
        Check::ANY.optional("ratio", self.ratio)?;
        Check::ANY.optional("motor.speed", self.motor.map(|motor| motor.speed))?;
        Check::NOT_NEGATIVE.optional("motor.most", self.motor.map(|motor| motor.most))
    }
}
