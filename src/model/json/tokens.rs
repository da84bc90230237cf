//! A cursor in text that is known to be valid JSON.

use std::borrow::Cow;

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest }
    }

    /// The first byte of the next token. In valid JSON, commas and colons say nothing.
    pub fn peek(&mut self) -> u8 {
        self.take(self.run(|byte| byte <= b' ' || byte == b',' || byte == b':'));
        self.rest.bytes().next().unwrap_or_default()
    }

    /// A bracket, a number, a word, or a string with its quotes.
    pub fn next(&mut self) -> &'a str {
        let length = match self.peek() {
            b'[' | b']' | b'{' | b'}' => 1,
            b'"' => {
                let (bytes, mut end) = (self.rest.as_bytes(), 1);
                while bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => self.run(|byte| byte > b' ' && !matches!(byte, b',' | b']' | b'}')),
        };
        self.take(length)
    }

    /// Takes the next token if it is an integer. `-0` is not one, since its sign would be lost.
    pub fn next_integer(&mut self) -> Option<i64> {
        let token = self.clone().next();
        let integer = token.parse().ok().filter(|_| token != "-0")?;
        self.next();
        Some(integer)
    }

    /// Passes over a value and all that is in it.
    pub fn skip_value(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.next() {
                "[" | "{" => depth += 1,
                "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return;
            }
            self.take(self.run(|byte| !matches!(byte, b'"' | b'[' | b']' | b'{' | b'}')));
        }
    }

    /// How many bytes are left.
    pub fn left(&self) -> usize {
        self.rest.len()
    }

    /// Passes over the items that are left in the list that it is in, and counts them.
    pub fn count_items(&mut self) -> usize {
        let mut count = 0;
        while !matches!(self.peek(), 0 | b']') {
            self.skip_value();
            count += 1;
        }
        count
    }

    fn run(&self, belongs: impl Fn(u8) -> bool) -> usize {
        self.rest.bytes().take_while(|&byte| belongs(byte)).count()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length).unwrap_or_default();
        taken
    }
}

/// What a string token says. Half of a surrogate pair becomes U+FFFD.
pub(super) fn string(token: &str) -> Cow<'_, str> {
    let inside = token.get(1..token.len() - 1).unwrap_or_default();
    if !inside.as_bytes().contains(&b'\\') {
        return inside.into();
    }
    let (mut units, mut plain) = (inside.encode_utf16(), Vec::new());
    while let Some(unit) = units.next() {
        let escaped = if unit == u16::from(b'\\') { units.next() } else { None };
        plain.push(match escaped.map(|letter| letter as u8) {
            None => unit,
            Some(b'u') => {
                let digits = units.by_ref().take(4).filter_map(|digit| char::from(digit as u8).to_digit(16));
                digits.fold(0, |code, digit| 16 * code + digit as u16)
            }
            Some(b'b') => 0x08,
            Some(b't') => 0x09,
            Some(b'n') => 0x0a,
            Some(b'f') => 0x0c,
            Some(b'r') => 0x0d,
            Some(itself) => itself.into(),
        });
    }
    String::from_utf16_lossy(&plain).into()
}

/// The number nearest to a number token.
#[cfg(any(feature = "sandbox", not(target_arch = "wasm32")))]
pub(super) fn number(token: &str) -> f64 {
    token.parse().unwrap_or(f64::NAN)
}

/// JavaScript rounds as Rust does, and spares the npm package 12 kB of tables.
#[cfg(all(not(feature = "sandbox"), target_arch = "wasm32"))]
pub(super) use js_sys::parse_float as number;
