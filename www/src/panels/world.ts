import worldIcon from "lucide-static/icons/sliders-horizontal.svg";
import type { Reading, WorldSettings } from "../../../pkg/results.js";
import type { Sandbox } from "../sandbox";
import { type Control, choice, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { slider } from "../ui/slider";

const EDGES = { bounce: "Bounce", wrap: "Wrap", remove: "Remove", respawn: "Respawn", open: "Open" };
const COLLISIONS = { bounce: "Collide", merge: "Merge", none: "Pass through" };

/** The laws of the running world. */
export function addWorldPanel(sandbox: Sandbox): void {
  const { runner, panels } = sandbox;
  const setter =
    (name: keyof WorldSettings) =>
    (value: number | string | boolean): string | undefined =>
      runner.changeSetting({ [name]: value });

  function settingSlider(
    name: "gravity" | "bounce" | "friction" | "air",
    label: string,
    unit?: string,
  ): Control<Reading> {
    const restore = (): void => {
      runner.endAction();
      runner.changeSetting({ restore: name });
      runner.endAction();
    };
    const change = (value: number): string | undefined => (value < 0 ? "must be 0 or more" : setter(name)(value));
    return slider({ label, unit, change, restore });
  }

  const gravity = settingSlider("gravity", "Gravity", "m/s²");
  const bounce = settingSlider("bounce", "Bounce");
  const friction = settingSlider("friction", "Friction");
  const air = settingSlider("air", "Air drag", "/s");
  const edges = choice("Edges", EDGES, setter("edges"));
  const collisions = choice("Ball collisions", COLLISIONS, setter("collisions"));
  const attraction = toggle("Attraction between balls", setter("attraction"));
  const coulomb = toggle("Force between charges", setter("coulomb"));

  function refresh(): void {
    const settings: WorldSettings = runner.worldSettings();
    gravity.show(settings.gravity);
    bounce.show(settings.bounce);
    friction.show(settings.friction);
    air.show(settings.air);
    edges.show(settings.edges);
    collisions.show(settings.collisions);
    attraction.show(settings.attraction);
    coulomb.show(settings.coulomb === true);
    coulomb.element.hidden = settings.coulomb === null;
  }

  const sliders = [gravity, bounce, friction, air].map(({ element }) => element);
  const laws = [edges, collisions, attraction, coulomb].map(({ element }) => element);
  const content = h("div", {}, ...sliders, h("hr"), ...laws);
  // A whole drag of a slider is one step for undo.
  content.addEventListener("change", () => runner.endAction());
  const panel = { label: "World", icon: worldIcon, key: "W", content, opened: refresh };
  panels.add(panel);
  sandbox.watch(() => panels.current === panel && refresh());
}
