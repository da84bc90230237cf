//! How much a scene may hold. Past one of these, it is refused with a message that names the limit.

/// Bytes of JSON text.
pub const TEXT: usize = 500_000_000;
/// Bytes of a thing's `text` or `emoji`, and of a colour.
pub const LABEL: usize = 1_000;
/// Bytes of the URL of a thing's `image`.
pub const IMAGE: usize = 1_000_000;
/// Levels of nesting in `lab`, and in a part's `data`.
pub const NESTING: usize = 64;
/// Balls in a world. No other list in a scene may be longer.
pub const BALLS: usize = 1_000_000;
/// Walls in a world.
pub const WALLS: usize = 100_000;
/// Springs in a world, and likewise rods.
pub const LINKS: usize = 1_000_000;
/// Bodies in a world.
pub const BODIES: usize = 100_000;
/// Shapes in a body.
pub const SHAPES: usize = 256;
/// Corners of a polygon.
pub const CORNERS: usize = 256;
/// Joints in a world.
pub const JOINTS: usize = 100_000;
/// Points that one rope runs `over`.
pub const PULLEYS: usize = 64;
/// Regions in a world.
pub const REGIONS: usize = 256;
/// Emitters in a world.
pub const EMITTERS: usize = 1_000;
/// Fills in a scene.
pub const FILLS: usize = 1_000;
/// Balls that one emitter makes in one step: its `rate` times `dt`.
pub const BIRTHS: f64 = 100_000.0;
/// The size of any number. A product of five of them is still finite.
pub const LARGEST: f64 = 1e60;
/// The size of a number that must be positive.
pub const SMALLEST: f64 = 1e-60;
/// The smallest and the largest radius, whose default masses lie within the limits too.
pub const RADIUS: [f64; 2] = [1e-25, 1e25];
/// The highest id.
pub(crate) const ID: u32 = u32::MAX - 1;
/// The highest tally: what a JavaScript number holds exactly.
pub(crate) const TALLY: u64 = 1 << 53;
