// What the scenes are built from.

export const EARTH = [0, -9.81];

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const scene = (size, more) => ({ version: 1, dt: 1 / 60, bounds: { min: [0, 0], max: size }, ...more });
