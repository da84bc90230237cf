import worldIcon from "lucide-static/icons/sliders-horizontal.svg";
import type { Sandbox } from "../sandbox";
import { choice, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { formatNumber } from "../ui/format";
import { slider } from "../ui/slider";

const EDGES = { bounce: "Bounce", wrap: "Wrap", remove: "Remove", respawn: "Respawn", open: "Open" };
const COLLISIONS = { bounce: "Collide", merge: "Merge", none: "Pass through" };

/** Mirrors `Dials` in src/editor/dials.rs. */
interface Dials {
  gravity: number;
  mostGravity: number;
  bounce: number;
  friction: number;
  air: number;
  mostAir: number;
  edges: keyof typeof EDGES | null;
  collisions: keyof typeof COLLISIONS;
  attraction: boolean;
}

/** The laws of the running world. */
export function addWorldPanel(sandbox: Sandbox): void {
  const { runner, panels } = sandbox;
  const turn =
    (dial: keyof Dials) =>
    (value: number | string | boolean): void =>
      runner.turn({ [dial]: value });

  const gravity = slider({ label: "Gravity", format: (g) => `${formatNumber(g)} m/s²`, change: turn("gravity") });
  const bounce = slider({ label: "Bounce", format: formatNumber, change: turn("bounce") });
  const friction = slider({ label: "Friction", format: formatNumber, change: turn("friction") });
  const air = slider({ label: "Air drag", format: (rate) => `${formatNumber(rate)} /s`, change: turn("air") });
  const edges = choice("Edges", EDGES, turn("edges"));
  const collisions = choice("Ball collisions", COLLISIONS, turn("collisions"));
  const attraction = toggle("Attraction between balls", turn("attraction"));

  function refresh(): void {
    const dials: Dials = runner.dials();
    gravity.show({ value: dials.gravity, most: dials.mostGravity });
    bounce.show({ value: dials.bounce, most: 1 });
    friction.show({ value: dials.friction, most: 1 });
    air.show({ value: dials.air, most: dials.mostAir });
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
