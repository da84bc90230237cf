//! What can be read off a row of points: its area, its extremes, its period and its best straight line.

/// To count as a swing, a curve must get this share of its amplitude away from its middle.
const SWING: f64 = 0.1;
/// A curve repeats if no cycle is further than this share from their mean.
const REGULAR: f64 = 0.1;
/// A curve that varies by less than this share of its size is flat but for rounding.
const FLAT: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

/// By trapezoids, or `in_steps`, where each point has the mean since the one before.
pub(super) fn area(points: &[Point], in_steps: bool) -> f64 {
    let height = |a: Point, b: Point| if in_steps { b.y } else { 0.5 * (a.y + b.y) };
    points.windows(2).map(|pair| height(pair[0], pair[1]) * (pair[1].x - pair[0].x)).sum()
}

/// The greatest y, or with a `sign` of −1 the least. On a smooth crest it is the top of the parabola there.
pub(super) fn extreme(points: &[Point], sign: f64) -> Option<f64> {
    let top = (0..points.len()).max_by(|&a, &b| (sign * points[a].y).total_cmp(&(sign * points[b].y)))?;
    let Some(near) = top.checked_sub(2).and_then(|first| points.get(first..=top + 2)) else {
        return Some(points[top].y);
    };
    let slope = |index: usize| (near[index + 1].y - near[index].y) / (near[index + 1].x - near[index].x);
    let bend = |index: usize| (slope(index + 1) - slope(index)) / (near[index + 2].x - near[index].x);
    let is_smooth = [0, 2].into_iter().all(|index| (bend(index) / bend(1) - 1.0).abs() < 0.5);
    let rise = slope(1) + bend(1) * (near[2].x - near[1].x);
    Some(near[2].y - if is_smooth { rise * rise / (4.0 * bend(1)) } else { 0.0 })
}

/// The mean time between crossings of the curve's middle, the same way. None unless there are two, evenly spaced.
pub(super) fn period(points: &[Point]) -> Option<f64> {
    let (high, low) = (extreme(points, 1.0)?, extreme(points, -1.0)?);
    let (mut middle, margin) = (0.5 * (high + low), 0.5 * SWING * (high - low));
    if high - low <= FLAT * high.abs().max(low.abs()) {
        return None;
    }
    // A swing that dies away is not centred between its extremes, but on its mean over whole cycles.
    let mut cycles = [1.0, -1.0].into_iter().map(|way| crossings(points, middle, margin, way));
    if let Some(times) = cycles.find(|times| times.len() > 1) {
        let [from, to] = [times[0], times[times.len() - 1]].map(|time| points.partition_point(|point| point.x < time));
        middle = area(&points[from..=to], false) / (points[to].x - points[from].x);
    }
    let ways = [1.0, -1.0].map(|way| crossings(points, middle, margin, way));
    let cycles: Vec<f64> = ways.iter().flat_map(|times| times.windows(2).map(|pair| pair[1] - pair[0])).collect();
    let mean = cycles.iter().sum::<f64>() / cycles.len() as f64;
    (mean.is_finite() && cycles.iter().all(|cycle| (cycle - mean).abs() <= REGULAR * mean)).then_some(mean)
}

/// When the curve rises through `level`, or with a `way` of −1 falls, having been `margin` short of it.
fn crossings(points: &[Point], level: f64, margin: f64, way: f64) -> Vec<f64> {
    let (mut times, mut is_primed) = (Vec::new(), false);
    for pair in points.windows(2) {
        let [before, after] = [pair[0], pair[1]].map(|point| way * (point.y - level));
        is_primed |= before < -margin;
        if is_primed && after >= 0.0 {
            times.push(pair[0].x + (pair[1].x - pair[0].x) * before / (before - after));
            is_primed = false;
        }
    }
    times
}

/// By least squares, with standard errors from the scatter about it. Those of two points are NaN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub slope: f64,
    pub intercept: f64,
    pub slope_error: f64,
    pub intercept_error: f64,
}

/// None unless the points differ in x.
pub(super) fn line(points: &[Point]) -> Option<Line> {
    let count = points.len() as f64;
    let sum = |term: &dyn Fn(&Point) -> f64| points.iter().map(term).sum::<f64>();
    let (x, y) = (sum(&|point| point.x) / count, sum(&|point| point.y) / count);
    let spread = sum(&|point| (point.x - x) * (point.x - x));
    if points.len() < 2 || spread <= count * (FLAT * x) * (FLAT * x) {
        return None;
    }
    let slope = sum(&|point| (point.x - x) * (point.y - y)) / spread;
    let miss = |point: &Point| (point.y - y) - slope * (point.x - x);
    let variance = if points.len() > 2 { sum(&|point| miss(point) * miss(point)) / (count - 2.0) } else { f64::NAN };
    Some(Line {
        slope,
        intercept: y - slope * x,
        slope_error: (variance / spread).sqrt(),
        intercept_error: (variance * (1.0 / count + x * x / spread)).sqrt(),
    })
}
