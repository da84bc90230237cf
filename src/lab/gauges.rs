//! The columns of the recording that hold one number each: those of links, of a gas, and the forces on a thing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{forces::KINDS, quantity::Quantity};
use crate::part::PartId;

/// No more columns than this are begun.
const MOST_GAUGES: usize = 240;
/// The impacts of one step are too few to give a pressure, so each row shows the mean over this many.
const PRESSURE_ROWS: usize = 50;

/// Numbers for the rows from `first` on. NaN leaves a gap.
#[derive(Clone)]
struct Gauge {
    first: usize,
    values: Vec<f64>,
}

#[derive(Clone, Default)]
pub(super) struct Gauges(BTreeMap<(PartId, Quantity), Gauge>);

/// Says what some stored numbers are.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Span {
    part: PartId,
    quantity: Quantity,
    first: usize,
    pub count: usize,
}

impl Gauges {
    pub fn put(&mut self, row: usize, part: PartId, measured: impl IntoIterator<Item = (Quantity, f64)>) {
        for (quantity, value) in measured {
            if self.0.len() == MOST_GAUGES && !self.0.contains_key(&(part, quantity)) {
                continue;
            }
            let gauge = self.0.entry((part, quantity)).or_insert(Gauge { first: row, values: Vec::new() });
            if let Some(index) = row.checked_sub(gauge.first) {
                gauge.values.resize(gauge.values.len().max(index + 1), f64::NAN);
                gauge.values[index] = value;
            }
        }
    }

    /// A kind of force gets no column until it acts. The weight always has one, which tells the rows that were measured.
    pub fn put_forces(&mut self, row: usize, part: PartId, measured: [(Quantity, f64); KINDS.len()]) {
        for (quantity, value) in measured {
            if value != 0.0 || quantity == Quantity::Weight || self.0.contains_key(&(part, quantity)) {
                self.put(row, part, [(quantity, value)]);
            }
        }
    }

    pub fn has(&self, part: PartId, quantity: Quantity) -> bool {
        self.0.contains_key(&(part, quantity)) || self.weight_beside(part, quantity).is_some()
    }

    /// Nothing unless `quantity` is a kind of force.
    fn weight_beside(&self, part: PartId, quantity: Quantity) -> Option<&Gauge> {
        self.0.get(&(part, Quantity::Weight)).filter(|_| KINDS.iter().any(|&(_, kind)| kind == quantity))
    }

    pub fn column(&self, part: PartId, quantity: Quantity, rows: usize) -> Option<Vec<f64>> {
        let (own, weight) = (self.0.get(&(part, quantity)), self.weight_beside(part, quantity));
        let span = if quantity == Quantity::Pressure { PRESSURE_ROWS } else { 1 };
        let read = |Gauge { first, values }: &Gauge, row: usize| {
            let index = row.checked_sub(*first)?;
            Some(values.get((index + 1).checked_sub(span)?..=index)?.iter().sum::<f64>() / span as f64)
        };
        let idle = |row| read(weight?, row).filter(|weight| weight.is_finite()).map(|_| 0.0);
        let value = |row| own.and_then(|own| read(own, row)).or_else(|| idle(row)).unwrap_or(f64::NAN);
        own.or(weight).map(|_| (0..rows).map(value).collect())
    }

    pub fn truncate(&mut self, rows: usize) {
        self.0.retain(|_, gauge| {
            gauge.values.truncate(rows.saturating_sub(gauge.first));
            !gauge.values.is_empty()
        });
    }

    /// Of the first so many rows.
    pub fn spans(&self, rows: usize) -> Vec<Span> {
        let span = |(&(part, quantity), &Gauge { first, ref values }): (&(PartId, Quantity), &Gauge)| Span {
            part,
            quantity,
            first,
            count: values.len().min(rows.saturating_sub(first)),
        };
        self.0.iter().map(span).filter(|span| span.count > 0).collect()
    }

    pub fn numbers(&self, span: Span) -> &[f64] {
        &self.0[&(span.part, span.quantity)].values[..span.count]
    }

    /// Takes its numbers off the front of `numbers`. None if there are too few, or they lie beyond the `rows`.
    pub fn from_numbers(spans: &[Span], rows: usize, numbers: &mut &[f64]) -> Option<Self> {
        let gauge = |&Span { part, quantity, first, count }: &Span| {
            let values = numbers.split_off(..count).filter(|_| first <= rows.saturating_sub(count))?;
            Some(((part, quantity), Gauge { first, values: values.to_vec() }))
        };
        spans.iter().take(MOST_GAUGES).map(gauge).collect::<Option<_>>().map(Self)
    }
}
