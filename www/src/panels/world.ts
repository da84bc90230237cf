import worldIcon from "lucide-static/icons/sliders-horizontal.svg";
import type { Reading, WorldSettings } from "../../../pkg/results.js";
import { msg, t, translated } from "../language";
import type { Sandbox } from "../sandbox";
import { type Control, choice, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { slider } from "../ui/slider";

const EDGES = {
  bounce: msg("Bounce"),
  wrap: msg("Wrap"),
  remove: msg("Remove"),
  respawn: msg("Respawn"),
  open: msg("Open"),
};
const COLLISIONS = { bounce: msg("Collide"), merge: msg("Merge"), none: msg("Pass through") };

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
    const change = (value: number): string | undefined => (value < 0 ? t("must be 0 or more") : setter(name)(value));
    return slider({ label, unit, change, restore });
  }

  const gravity = settingSlider("gravity", t("Gravity"), "m/s²");
  const bounce = settingSlider("bounce", t("Bounce"));
  const friction = settingSlider("friction", t("Friction"));
  const air = settingSlider("air", t("Air drag"), "/s");
  const edges = choice(t("Edges"), translated(EDGES), setter("edges"));
  const collisions = choice(t("Ball collisions"), translated(COLLISIONS), setter("collisions"));
  const attraction = toggle(t("Attraction between balls"), setter("attraction"));
  const coulomb = toggle(t("Force between charges"), setter("coulomb"));

  function refresh(): void {
    const settings: WorldSettings = runner.worldSettings();
    gravity.show(settings.gravity);
    bounce.show(settings.bounce);
    friction.show(settings.friction);
    air.show(settings.air);
    for (const [key, { element }] of Object.entries({ gravity, restitution: bounce, friction, drag: air }))
      element.hidden = sandbox.hides(key);
    content.inert = sandbox.isLocked();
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
  const panel = { label: msg("World"), icon: worldIcon, key: "W", content, opened: refresh };
  panels.add(panel);
  sandbox.watch(() => panels.current === panel && refresh());
}
