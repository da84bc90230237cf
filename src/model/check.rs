//! What each value may be. Scenes and edits pass the same checks.

use glam::DVec2;
use serde_json::Value;

use super::{
    About, Ball, Bounds, EdgeMode, Emitter, Fill, Range, Recipe, Rod, Scene, SceneError, Settings, Spring, VERSION,
    Wall,
    limits::{self, LARGEST, SMALLEST},
};

pub(super) type Checked = Result<(), SceneError>;

/// The values that a number may take.
#[derive(Clone, Copy)]
pub(crate) struct Check {
    low: f64,
    high: f64,
}

impl Check {
    pub const ANY: Self = Self { low: -LARGEST, high: LARGEST };
    pub const POSITIVE: Self = Self { low: SMALLEST, high: LARGEST };
    pub const NOT_NEGATIVE: Self = Self { low: 0.0, high: LARGEST };
    pub const SIGNED_SHARE: Self = Self { low: -1.0, high: 1.0 };
    const SHARE: Self = Self { low: 0.0, high: 1.0 };
    pub const RADIUS: Self = Self { low: limits::RADIUS[0], high: limits::RADIUS[1] };

    #[inline(never)]
    pub fn number(self, place: &str, value: f64) -> Checked {
        if (self.low..=self.high).contains(&value) { Ok(()) } else { Err(self.refuse(place, value)) }
    }

    #[inline(never)]
    pub fn vector(self, place: &str, value: DVec2) -> Checked {
        self.number(place, value.x)?;
        self.number(place, value.y)
    }

    /// Refuses a list that would hold `count` things.
    pub fn count(place: &str, count: u64, limit: usize) -> Checked {
        require(count <= limit as u64, place, || too_many(limit))
    }

    #[inline(never)]
    pub fn optional(self, place: &str, value: Option<f64>) -> Checked {
        value.map_or(Ok(()), |value| self.number(place, value))
    }

    fn range(self, place: &str, range: Range) -> Checked {
        self.number(place, range.low)?;
        self.number(place, range.high)?;
        require(range.low <= range.high, place, || "must be [low, high], with the lower number first".into())
    }

    #[cold]
    fn refuse(self, place: &str, value: f64) -> SceneError {
        let rule = match value {
            _ if !value.is_finite() => return SceneError::new(place, "must be a finite number"),
            _ if self.high == 1.0 => format!("must be from {} to 1", self.low as i32),
            _ if self.low > 0.0 && value <= 0.0 => "must be positive".into(),
            _ if self.low == 0.0 && value < 0.0 => "must be 0 or more".into(),
            _ => format!("must be within the limits of {} and {}", shown(self.low), shown(self.high)),
        };
        SceneError::new(place, format!("{rule}, not {}", shown(value)))
    }
}

fn shown(value: f64) -> String {
    let text = super::json::write(&value);
    text.strip_suffix(".0").unwrap_or(&text).into()
}

pub(super) fn require(holds: bool, place: &str, problem: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(SceneError::new(place, problem())) }
}

pub(super) fn too_many(limit: usize) -> String {
    format!("more than the limit of {limit}")
}

pub(super) fn version(version: u32) -> Checked {
    require(version <= VERSION, "version", || {
        format!("this file (version {version}) is newer than this program, which reads version {VERSION}")
    })?;
    require(version == VERSION, "version", || format!("must be {VERSION}"))
}

pub(super) fn layers(layer: u32, ignores: &[u32]) -> Checked {
    ignores.iter().map(|&layer| ("ignores", layer)).chain([("layer", layer)]).try_for_each(|(place, layer)| {
        require(layer < u32::BITS, place, || format!("a layer is a number from 0 to 31, not {layer}"))
    })
}

pub(super) fn rectangle(min: DVec2, max: DVec2) -> Checked {
    Check::ANY.vector("min", min)?;
    Check::ANY.vector("max", max)?;
    require((max - min).min_element() >= SMALLEST, "max", || "must be above and to the right of `min`".into())
}

pub(crate) fn surface(restitution: Option<f64>, friction: Option<f64>) -> Checked {
    Check::SHARE.optional("restitution", restitution)?;
    Check::NOT_NEGATIVE.optional("friction", friction)
}

fn tally(place: &str, count: u64) -> Checked {
    require(count <= limits::TALLY, place, || format!("more than the limit of {}", limits::TALLY))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

fn nesting(place: &str, depth: usize) -> Checked {
    require(depth <= limits::NESTING, place, || format!("nested deeper than the limit of {}", limits::NESTING))
}

pub(super) fn data(data: Option<&Value>) -> Checked {
    nesting("data", data.map_or(0, depth))
}

fn length(place: &str, text: Option<&str>, limit: usize) -> Checked {
    require(text.is_none_or(|text| text.len() <= limit), place, || format!("is longer than the limit of {limit} bytes"))
}

impl Scene {
    /// Checks what belongs to the scene alone. Its parts are checked as a world takes them in.
    pub(crate) fn check(&self) -> Checked {
        version(self.version)?;
        Check::NOT_NEGATIVE.number("time", self.time)?;
        tally("impacts", self.impacts)?;
        Check::count("balls", self.balls.len() as u64, limits::BALLS)?;
        Check::count("bodies", self.bodies.len() as u64, limits::BODIES)?;
        Check::count("joints", self.joints.len() as u64, limits::JOINTS)?;
        Check::count("fills", self.fills.len() as u64, limits::FILLS)?;
        let mut count = self.balls.len() as u64;
        for (index, fill) in self.fills.iter().enumerate() {
            fill.check().map_err(|error| error.within_item("fills", index))?;
            count = count.saturating_add(fill.count());
            require(count <= limits::BALLS as u64, "", || format!("the balls come to {}", too_many(limits::BALLS)))
                .map_err(|error| error.within_item("fills", index))?;
        }
        Ok(())
    }
}

impl About {
    pub(crate) fn check(&self) -> Checked {
        nesting("lab", 1 + self.lab.iter().flat_map(|lab| lab.values()).map(depth).max().unwrap_or(0))?;
        Check::POSITIVE.optional("view.speed", self.view.speed)?;
        match (self.view.min, self.view.max) {
            (Some(min), Some(max)) => rectangle(min, max).map_err(|error| error.within("view")),
            (None, None) => Ok(()),
            _ => Err(SceneError::new("view", "needs both `min` and `max`, or neither")),
        }
    }
}

impl Settings {
    pub(crate) fn check(&self) -> Checked {
        Check::POSITIVE.number("dt", self.dt)?;
        tally("seed", self.seed)?;
        Check::ANY.vector("gravity", self.gravity)?;
        Check::NOT_NEGATIVE.number("drag.linear", self.drag.linear)?;
        Check::NOT_NEGATIVE.number("drag.quadratic", self.drag.quadratic)?;
        Check::NOT_NEGATIVE.number("drag.braking", self.drag.braking)?;
        Check::NOT_NEGATIVE.number("drag.spin", self.drag.spin)?;
        if let Some(attraction) = self.attraction {
            Check::ANY.number("attraction.G", attraction.g)?;
            Check::NOT_NEGATIVE.number("attraction.softening", attraction.softening)?;
        }
        if let Some(coulomb) = self.coulomb {
            Check::ANY.number("coulomb.k", coulomb.k)?;
            Check::NOT_NEGATIVE.number("coulomb.softening", coulomb.softening)?;
        }
        self.bounds.as_ref().map_or(Ok(()), Bounds::check).map_err(|error| error.within("bounds"))
    }
}

impl Bounds {
    fn check(&self) -> Checked {
        rectangle(self.min, self.max)?;
        let paired = |a, b| (a == EdgeMode::Wrap) == (b == EdgeMode::Wrap);
        let edges = self.edges;
        require(paired(edges.left, edges.right), "edges", || "`left` and `right` must both wrap, or neither".into())?;
        require(paired(edges.bottom, edges.top), "edges", || "`bottom` and `top` must both wrap, or neither".into())?;
        Check::NOT_NEGATIVE.optional("staticFriction", self.static_friction)?;
        surface(self.restitution, self.friction)
    }
}

impl Ball {
    pub(crate) fn check(&self) -> Checked {
        Check::ANY.vector("position", self.position)?;
        Check::RADIUS.number("radius", self.radius)?;
        Check::ANY.vector("velocity", self.velocity)?;
        Check::ANY.number("spin", self.spin)?;
        Check::ANY.number("angle", self.angle)?;
        Check::POSITIVE.optional("mass", self.mass)?;
        Check::POSITIVE.number("inertia", self.inertia)?;
        surface(Some(self.restitution), Some(self.friction))?;
        Check::NOT_NEGATIVE.optional("staticFriction", self.static_friction)?;
        Check::NOT_NEGATIVE.number("rolling", self.rolling)?;
        layers(self.layer, &self.ignores)?;
        Check::ANY.vector("force", self.force)?;
        Check::ANY.number("torque", self.torque)?;
        Check::NOT_NEGATIVE.number("air.linear", self.air.linear)?;
        Check::NOT_NEGATIVE.number("air.quadratic", self.air.quadratic)?;
        Check::NOT_NEGATIVE.number("air.spin", self.air.spin)?;
        Check::NOT_NEGATIVE.number("bump", self.bump)?;
        Check::ANY.number("gravityScale", self.gravity_scale)?;
        Check::ANY.number("charge", self.charge)?;
        Check::NOT_NEGATIVE.optional("lifetime", self.lifetime)?;
        Check::NOT_NEGATIVE.number("cycle", self.cycle.into())?;
        Check::NOT_NEGATIVE.number("fade", self.fade.into())?;
        length("image", self.image.as_deref(), limits::IMAGE)?;
        length("emoji", self.emoji.as_deref(), limits::LABEL)?;
        length("text", self.text.as_deref(), limits::LABEL)?;
        require(self.image.is_none() || self.emoji.is_none(), "emoji", || "cannot go with `image`".into())?;
        Check::ANY.number("order", self.order)?;
        data(self.data.as_deref())?;
        if let Some(steering) = &self.steering {
            Check::NOT_NEGATIVE.number("steering.thrust", steering.thrust)?;
            Check::NOT_NEGATIVE.number("steering.turn", steering.turn)?;
        }
        if let Some(home) = &self.home {
            Check::ANY.vector("home.position", home.position)?;
            Check::ANY.vector("home.velocity", home.velocity)?;
        }
        Ok(())
    }
}

impl Recipe {
    fn check(&self) -> Checked {
        Check::RADIUS.range("radius", self.radius)?;
        self.mass.map_or(Ok(()), |mass| Check::POSITIVE.range("mass", mass))?;
        Check::NOT_NEGATIVE.range("speed", self.speed)?;
        Check::ANY.range("direction", self.direction)?;
        Check::ANY.range("spin", self.spin)?;
        Check::ANY.range("angle", self.angle)?;
        self.lifetime.map_or(Ok(()), |lifetime| Check::NOT_NEGATIVE.range("lifetime", lifetime))?;
        require(self.charge == 0.0 || self.shapes.is_empty(), "charge", || {
            "is for balls, and `shapes` makes bodies".into()
        })?;
        require(!self.blend || self.colors.iter().all(|color| color.plain().is_some()), "blend", || {
            "needs `colors` that are written #rrggbb, #rgb or as names".into()
        })?;
        self.shared().check()
    }

    /// The bytes that a save repeats for each of its balls.
    fn baggage(&self) -> u64 {
        let texts = [&self.image, &self.emoji, &self.text].into_iter().flatten().map(|text| text.len());
        (texts.sum::<usize>() + self.data.as_deref().map_or(0, |data| super::json::write(data).len())) as u64
    }

    /// A ball with what all of the recipe's balls share.
    pub(crate) fn shared(&self) -> Ball {
        let Self { velocity, inertia, restitution, friction, rolling, pinned, cycle, fade, .. } = *self;
        let Self { static_friction, air, charge, bump, gravity_scale, .. } = *self;
        let [image, emoji, text] = [&self.image, &self.emoji, &self.text].map(Option::clone);
        let (order, hidden, data) = (self.order, self.hidden, self.data.clone());
        let plain = Ball { image, emoji, text, order, hidden, data, ..Ball::new(DVec2::ZERO, self.radius.low) };
        let plain = Ball { static_friction, air, charge, bump, gravity_scale, ..plain };
        Ball { velocity, inertia, restitution, friction, rolling, pinned, cycle, fade, ..plain }
    }
}

impl Wall {
    pub(crate) fn check(&self) -> Checked {
        data(self.data.as_deref())?;
        Check::ANY.vector("from", self.from)?;
        Check::ANY.vector("to", self.to)?;
        Check::NOT_NEGATIVE.number("bump", self.bump)?;
        Check::NOT_NEGATIVE.optional("staticFriction", self.static_friction)?;
        surface(self.restitution, self.friction)
    }
}

impl Spring {
    pub(crate) fn check(&self) -> Checked {
        data(self.data.as_deref())?;
        Check::NOT_NEGATIVE.number("stiffness", self.stiffness)?;
        Check::NOT_NEGATIVE.optional("length", self.length)?;
        Check::NOT_NEGATIVE.optional("breaksAt", self.breaks_at)?;
        Check::NOT_NEGATIVE.number("damping", self.damping)
    }
}

impl Rod {
    pub(crate) fn check(&self) -> Checked {
        Check::NOT_NEGATIVE.optional("breaksAt", self.breaks_at)?;
        data(self.data.as_deref())?;
        Check::NOT_NEGATIVE.optional("length", self.length)
    }
}

impl Emitter {
    pub(crate) fn check(&self, dt: f64) -> Checked {
        Check::ANY.vector("position", self.position)?;
        Check::ANY.vector("to", self.to.unwrap_or_default())?;
        Check::NOT_NEGATIVE.vector("size", self.size)?;
        Check::NOT_NEGATIVE.number("rate", self.rate)?;
        require(self.rate * dt <= limits::BIRTHS, "rate", || {
            format!("makes {} balls in a step of `dt`", too_many(limits::BIRTHS as usize))
        })?;
        Check::NOT_NEGATIVE.number("wait", self.wait)?;
        tally("drawn", self.drawn)?;
        data(self.data.as_deref())?;
        self.ball.check().map_err(|error| error.within("ball"))
    }
}

impl Fill {
    fn check(&self) -> Checked {
        let layouts = [self.grid.is_some(), self.scatter.is_some(), self.disc.is_some(), self.ring.is_some()];
        require(layouts.into_iter().filter(|&given| given).count() == 1, "", || {
            "needs exactly one of `grid`, `scatter`, `disc` and `ring`".into()
        })?;
        if let Some(grid) = self.grid {
            Check::ANY.vector("grid.from", grid.from)?;
            Check::POSITIVE.number("grid.spacing", grid.spacing)?;
            Check::NOT_NEGATIVE.number("grid.jitter", grid.jitter)?;
        }
        if let Some(scatter) = self.scatter {
            rectangle(scatter.min, scatter.max).map_err(|error| error.within("scatter"))?;
        }
        if let Some(disc) = self.disc {
            Check::ANY.vector("disc.center", disc.center)?;
            Check::POSITIVE.number("disc.radius", disc.radius)?;
            Check::NOT_NEGATIVE.number("disc.hole", disc.hole)?;
            require(disc.hole < disc.radius, "disc.hole", || "must be less than `radius`".into())?;
            Check::POSITIVE.optional("disc.falloff", disc.falloff)?;
        }
        if let Some(ring) = self.ring {
            Check::ANY.vector("ring.center", ring.center)?;
            Check::POSITIVE.number("ring.radius", ring.radius)?;
        }
        if let Some(links) = self.links {
            require(self.grid.is_some() || self.ring.is_some(), "links", || "needs a `grid` or a `ring`".into())?;
            Check::NOT_NEGATIVE.optional("links.stiffness", links.stiffness)?;
            Check::NOT_NEGATIVE.number("links.damping", links.damping)?;
            Check::NOT_NEGATIVE.optional("links.breaksAt", links.breaks_at)?;
        }
        require(self.count().saturating_mul(self.ball.baggage()) <= limits::TEXT as u64, "ball", || {
            format!("its images, texts and data would make a save longer than the limit of {} bytes", limits::TEXT)
        })?;
        self.ball.check().map_err(|error| error.within("ball"))
    }
}
