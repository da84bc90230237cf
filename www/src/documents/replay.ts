// A run gives the same bits everywhere, so a moment of an unchanged scene can be told by its count of steps.

import { type About, World } from "../../../lib";
import { View } from "../../../lib/view";
import { h } from "../ui/dom";
import type { Room } from "./rooms";

/** The text of a scene at one of its starts, fitted to each room in turn, and with `about` in the place of its own. */
export function startOf(text: string, start: string | undefined, rooms: Room[], about: About): string {
  let world = new World(text, start);
  try {
    for (const room of rooms) {
      const written = world;
      world = fitted(written.save(), room);
      written.free();
    }
    world.setAbout({ name: null, description: null, note: null, view: null, lab: null });
    world.setAbout(about);
    return world.save();
  } finally {
    world.free();
  }
}

/** Only a view fits bounds to a window, so one is mounted out of sight, and gone before it is painted. */
function fitted(scene: string, [width, height]: Room): World {
  const room = h("div", { style: `position: fixed; width: ${width}px; height: ${height}px` });
  const stage = h("div", { style: "width: 1px; height: 1px" });
  document.body.append(room);
  room.append(stage);
  let view: View | undefined;
  try {
    view = new View(stage, scene, { room, paused: true, webgl: false });
    return View.runner(view).moment();
  } finally {
    view?.destroy();
    room.remove();
  }
}

/** Returns whether the steps were all taken within so many milliseconds. */
export function replay(world: World, steps: number, milliseconds: number): boolean {
  const deadline = Date.now() + milliseconds;
  for (let step = 0; step < steps; step++) {
    if (Date.now() > deadline) return false;
    world.step();
  }
  return true;
}
