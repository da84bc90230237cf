//! Finding the pairs that may touch. None of these changes what happens, short of a crowd on one spot.

/// The grid's size. More cells are slower to clear, and fewer give false alarms.
pub const CELLS_PER_BALL: usize = 3;
/// A search gives up after this many finds, or after its share of `MOST_PAIRS`, whichever is more. Only a crowd on one
/// spot comes near it.
pub const FEWEST_FINDS: usize = 48;
pub const MOST_PAIRS: usize = 2_000_000;
/// A swept bound that covers more than one cell in this many is tested by every search, which is cheaper than listing it.
pub const EVERYWHERE: usize = 4;
/// So is any, once the large ones cover the grid this many times over.
pub const MOST_LAYERS: usize = 8;
/// The grid is sorted again within an interval once one ball in this many, and a few more, have left their cells.
pub const BALLS_PER_RELISTING: usize = 4;
pub const FEWEST_RELISTINGS: usize = 16;
/// A ball that keeps being struck is unlikely to get far, so its swept bound covers only this many radii of its path at
/// first. If it gets that far, the next covers `LONGER` times as much as it has come.
pub const BUSY_RADII: f64 = 2.0;
pub const LONGER: f64 = 2.0;
/// When fewer than one ball in this many can move, only those look for their neighbours.
pub const FEW_MOVING: usize = 6;

/// The cells that list walls are this many typical radii wide, unless the walls are too long for that.
pub const CELL_RADII: f64 = 3.0;
/// They list at most this many pieces of wall, and `PIECES_PER_WALL` more for each wall.
pub const BASE_PIECES: usize = 4096;
pub const PIECES_PER_WALL: usize = 8;
/// Walls whose distance is below this fraction of a ball's radius are one surface to it.
pub const JOINED: f64 = 1e-3;

/// The tests of neighbours, and as many of walls, that a step may make: these, and `TESTS_PER_BALL` more for each ball.
/// Ordinary scenes need a few for each.
pub const TESTS: usize = 2_000_000;
pub const TESTS_PER_BALL: usize = 250;
/// One part in this many is kept for the balls that have had few impacts.
pub const RESERVE: usize = 2;
/// Following a path that skims a surface costs as much as this many tests.
pub const SKIM_TESTS: usize = 100;

/// Balls are put in the order of their cells once in this many steps, if there are enough to overflow a cache.
pub const SORT_STEPS: u32 = 32;
pub const SORT_COUNT: usize = 2000;
/// From this many balls on, what an impact needs is seldom in the cache, and is read ahead.
pub const READ_AHEAD_COUNT: usize = 16_000;
/// With fewer balls than this, no bounces are taken in spatial blocks.
pub const FEWEST_IN_BLOCKS: usize = 14_000;
/// The balls in a block: few enough to stay in the cache. With fewer rows than these, too many bounces would be undone.
pub const BLOCK_BALLS: usize = 3000;
pub const BLOCK_ROWS: usize = 8;
/// A band of blocks has about so many rows and impacts at the least. What is within two rows of its border costs more.
pub const BAND_ROWS: usize = 32;
pub const BAND_EVENTS: usize = 200;
pub const MOST_BANDS: usize = 64;
/// A band gives up once it has undone this share of its bounces, and these few more.
pub const SETBACKS_PER_BOUNCE: f64 = 0.5;
pub const FREE_SETBACKS: usize = 64;
/// Blocks are not tried when more than one ball in this many is a solver body.
pub const BALLS_PER_BODY: usize = 16;
/// A ball in a band searches by the bound of its whole flight, if that is within so many of its radii: a tighter one would
/// cost more than it spares.
pub const SNUG_RADII: f64 = 1.3;
