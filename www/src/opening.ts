/** Pixels to a metre at the start, which makes a fall from the top of a laptop's window last about a second. */
const SCALE = 100;
/** The share of the window that the balls cover. */
const COVER = 0.27;
/** The share of the window's height in which they start. */
const DEPTH = 0.62;

interface Ball {
  position: [number, number];
  velocity: [number, number];
  radius: number;
  rolling: number;
}

/** A pit of balls just tossed in the air, for a window of this many pixels. */
export function openingScene(pixelsAcross: number, pixelsHigh: number): object {
  const [width, height] = [Math.max(pixelsAcross, 200) / SCALE, Math.max(pixelsHigh, 200) / SCALE];
  const largest = 0.3 * (width * height * 0.01) ** 0.12;
  const random = sequence();
  const radii: number[] = [];
  for (let area = 0; area < COVER * width * height; ) {
    const radius = largest * (0.3 + 0.8 * random() ** 2.4);
    radii.push(radius);
    area += Math.PI * radius ** 2;
  }

  const balls: Ball[] = [];
  // The large ones go first, while there is room for them.
  for (const radius of radii.sort((a, b) => b - a)) {
    const spots = Array.from({ length: 40 }, (): [number, number] => [
      radius + random() * (width - 2 * radius),
      radius + random() * (DEPTH * height - 2 * radius),
    ]);
    const position = spots.find((spot) => balls.every((ball) => isClear(spot, radius, ball)));
    if (!position) continue;
    const toss = Math.sqrt(9.81 * height) * (position[1] / height) * (0.2 + 0.7 * random());
    balls.push({ position, velocity: [3 * random() - 1.5, toss], radius, rolling: 0.02 });
  }
  return {
    version: 1,
    name: "Ball pit",
    view: { boundsFollowWindow: true },
    gravity: [0, -9.81],
    bounds: { min: [0, 0], max: [width, height] },
    balls,
  };
}

function isClear([x, y]: [number, number], radius: number, other: Ball): boolean {
  return (x - other.position[0]) ** 2 + (y - other.position[1]) ** 2 > (radius + other.radius) ** 2;
}

/** The same numbers between 0 and 1 at every visit (Park and Miller's generator). */
function sequence(): () => number {
  let state = 20_011;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
