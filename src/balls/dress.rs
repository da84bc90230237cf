//! How a thing is drawn, where that is more than a plain colour.

use std::sync::Arc;

use crate::model::{Ball, Paint};

/// The fields are those of a scene's ball.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dress {
    /// A colour that is no plain one.
    pub color: Option<Paint>,
    pub image: Option<Artwork>,
    pub emoji: Option<Artwork>,
    pub text: Option<Artwork>,
    pub order: f64,
    pub hidden: bool,
}

/// A URL or some words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Artwork {
    pub source: Arc<str>,
    /// A hash by which each frame finds its picture, since a URL may hold a whole image.
    pub fingerprint: u64,
}

impl Artwork {
    #[inline(never)]
    fn of(source: &Option<Arc<str>>) -> Option<Self> {
        let source = source.clone().filter(|source| !source.is_empty())?;
        // FNV-1a.
        let fingerprint = source
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
        Some(Self { source, fingerprint })
    }
}

impl Dress {
    /// Nothing, for a plain ball.
    pub fn of(ball: &Ball) -> Option<Box<Self>> {
        let dress = Self {
            color: ball.color.clone().filter(|color| color.plain().is_none()),
            image: Artwork::of(&ball.image),
            emoji: Artwork::of(&ball.emoji),
            text: Artwork::of(&ball.text),
            order: ball.order,
            hidden: ball.hidden,
        };
        (dress != Self::default()).then(|| Box::new(dress))
    }

    pub fn put_on(&self, ball: &mut Ball) {
        let source = |artwork: &Option<Artwork>| artwork.as_ref().map(|artwork| Arc::clone(&artwork.source));
        (ball.image, ball.emoji, ball.text) = (source(&self.image), source(&self.emoji), source(&self.text));
        (ball.color, ball.order, ball.hidden) = (self.color.clone().or(ball.color.take()), self.order, self.hidden);
    }
}
