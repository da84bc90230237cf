//! The bytes in which a save holds what its scene does not show. Each value is written so that its usual bytes are
//! zeros, and a run of zeros takes two bytes: a zero, and how many.

use glam::DVec2;

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    /// The length of the run of zeros that the bytes end in.
    zeros: u8,
    has_news: bool,
}

impl Writer {
    /// Nothing, if all that was written is zero.
    pub fn finish(self) -> Option<Vec<u8>> {
        self.has_news.then_some(self.bytes)
    }

    #[inline(never)]
    fn byte(&mut self, byte: u8) {
        self.zeros = if byte == 0 { self.zeros % u8::MAX + 1 } else { 0 };
        self.has_news |= byte != 0;
        match self.zeros {
            0 => self.bytes.push(byte),
            1 => self.bytes.extend([0, 1]),
            run => self.bytes.last_mut().into_iter().for_each(|last| *last = run),
        }
    }

    /// Seven bits a byte, the lowest first (LEB128).
    #[inline(never)]
    pub fn whole(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8);
    }

    pub fn count(&mut self, count: usize) {
        self.whole(count as u32);
    }

    /// Short if `value` is near `usual`.
    pub fn near(&mut self, value: u32, usual: u32) {
        self.whole(distance(value, usual));
    }

    #[inline(never)]
    pub fn single(&mut self, value: f32) {
        value.to_le_bytes().into_iter().for_each(|byte| self.byte(byte));
    }

    /// Short if `value` is `usual`.
    #[inline(never)]
    pub fn number(&mut self, value: f64, usual: f64) {
        (value.to_bits() ^ unsigned_zero(usual)).to_le_bytes().into_iter().for_each(|byte| self.byte(byte));
    }

    pub fn vector(&mut self, value: DVec2, usual: DVec2) {
        self.number(value.x, usual.x);
        self.number(value.y, usual.y);
    }
}

/// Reads what a [`Writer`] wrote, given the same usual values. Anyone may have written the bytes, so each method gives
/// nothing at their end, and for a value that is out of range or not finite.
pub(crate) struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// What is left of a run of zeros.
    zeros: u8,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), zeros: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.len() == 0 && self.zeros == 0
    }

    #[inline(never)]
    fn byte(&mut self) -> Option<u8> {
        if self.zeros == 0 {
            match *self.bytes.next()? {
                0 => self.zeros = *self.bytes.next()?,
                byte => return Some(byte),
            }
        }
        self.zeros = self.zeros.checked_sub(1)?;
        Some(0)
    }

    /// So many bytes, the lowest first.
    #[inline(never)]
    fn bits(&mut self, bytes: u32) -> Option<u64> {
        (0..bytes).try_fold(0, |bits, place| Some(bits | u64::from(self.byte()?) << (8 * place)))
    }

    #[inline(never)]
    pub fn whole(&mut self) -> Option<u32> {
        let mut value = 0;
        for place in 0..5 {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return value.try_into().ok();
            }
        }
        None
    }

    pub fn below(&mut self, limit: usize) -> Option<usize> {
        self.whole().map(|value| value as usize).filter(|&value| value < limit)
    }

    pub fn near(&mut self, usual: u32) -> Option<u32> {
        Some(at_distance(self.whole()?, usual))
    }

    #[inline(never)]
    pub fn single(&mut self) -> Option<f32> {
        Some(f32::from_bits(self.bits(4)? as u32)).filter(|value| value.is_finite())
    }

    #[inline(never)]
    pub fn number(&mut self, usual: f64) -> Option<f64> {
        Some(f64::from_bits(self.bits(8)? ^ unsigned_zero(usual))).filter(|value| value.is_finite())
    }

    pub fn vector(&mut self, usual: DVec2) -> Option<DVec2> {
        Some(DVec2::new(self.number(usual.x)?, self.number(usual.y)?))
    }
}

/// 0, −1, 1, −2… from `usual` become 0, 1, 2, 3…
pub(crate) fn distance(value: u32, usual: u32) -> u32 {
    let difference = value.wrapping_sub(usual) as i32;
    ((difference << 1) ^ (difference >> 31)) as u32
}

pub(crate) fn at_distance(distance: u32, usual: u32) -> u32 {
    usual.wrapping_add((distance >> 1) ^ (distance & 1).wrapping_neg())
}

/// The bits of a scene's number, which must not hang on the sign of a zero: `JSON.stringify` drops that.
pub(crate) fn unsigned_zero(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

/// For `?`.
pub(crate) fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
