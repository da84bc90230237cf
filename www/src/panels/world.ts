import worldIcon from "lucide-static/icons/sliders-horizontal.svg";
import type { Sandbox } from "../sandbox";
import { type Control, choice, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { type Reading, slider } from "../ui/slider";

const EDGES = { bounce: "Bounce", wrap: "Wrap", remove: "Remove", respawn: "Respawn", open: "Open" };
const COLLISIONS = { bounce: "Collide", merge: "Merge", none: "Pass through" };

/** Mirrors `Dials` in src/editor/dials.rs. */
interface Dials {
  gravity: Reading;
  bounce: Reading;
  friction: Reading;
  air: Reading;
  edges: keyof typeof EDGES | null;
  collisions: keyof typeof COLLISIONS;
  attraction: boolean;
}

/** The laws of the running world. */
export function addWorldPanel(sandbox: Sandbox): void {
  const { runner, panels } = sandbox;
  const turn =
    (dial: keyof Dials) =>
    (value: number | string | boolean): string | undefined =>
      runner.turn({ [dial]: value });

  function dial(name: "gravity" | "bounce" | "friction" | "air", label: string, unit?: string): Control<Reading> {
    const restore = (): void => {
      runner.endAction();
      runner.turn({ restore: name });
      runner.endAction();
    };
    const change = (value: number): string | undefined => (value < 0 ? "must be 0 or more" : turn(name)(value));
    return slider({ label, unit, change, restore });
  }

  const gravity = dial("gravity", "Gravity", "m/s²");
  const bounce = dial("bounce", "Bounce");
  const friction = dial("friction", "Friction");
  const air = dial("air", "Air drag", "/s");
  const edges = choice("Edges", EDGES, turn("edges"));
  const collisions = choice("Ball collisions", COLLISIONS, turn("collisions"));
  const attraction = toggle("Attraction between balls", turn("attraction"));

  function refresh(): void {
    const dials: Dials = runner.dials();
    gravity.show(dials.gravity);
    bounce.show(dials.bounce);
    friction.show(dials.friction);
    air.show(dials.air);
    edges.show(dials.edges);
    collisions.show(dials.collisions);
    attraction.show(dials.attraction);
  }

  const sliders = [gravity, bounce, friction, air].map(({ element }) => element);
  const content = h("div", {}, ...sliders, h("hr"), edges.element, collisions.element, attraction.element);
  // A whole drag of a slider is one step for undo.
  content.addEventListener("change", () => runner.endAction());
  const panel = { label: "World", icon: worldIcon, key: "W", content, opened: refresh };
  panels.add(panel);
  sandbox.watch(() => panels.current === panel && refresh());
}
