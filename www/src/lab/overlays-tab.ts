import { type Message, msg, t } from "../language";
import { toggle } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { numberField } from "../ui/field";
import { amount, brief } from "../ui/format";
import type { Vector } from "./instruments";
import type { Lab, Section } from "./lab";
import { measured } from "./numbers";
import { readouts, remark } from "./widgets";

const ARROWS = {
  velocity: msg("Velocity arrows"),
  momentum: msg("Momentum arrows"),
  acceleration: msg("Acceleration arrows"),
};
const GUIDES = { centerOfMass: msg("Centre of mass"), grid: msg("Grid and scale") };
/** In real seconds, the time between strobe marks until another is typed. */
const STROBE_INTERVAL = 0.2;

/** Switches for what is drawn on the stage. */
export function overlaysTab(lab: Lab): Section {
  const { instruments } = lab;
  const switches = (Object.entries({ ...ARROWS, ...GUIDES }) as [keyof (typeof ARROWS & typeof GUIDES), Message][]).map(
    ([key, label]) => ({ key, ...toggle(t(label), (on) => lab.update({ [key]: on })) }),
  );

  /** Marks fall on steps. */
  function inWholeSteps(time: number): number {
    const { dt } = lab.sandbox.view.world.settings();
    return Math.max(1, Math.round(time / dt)) * dt;
  }
  const strobe = toggle(t("Strobe marks"), (on) => {
    lab.update({ strobe: on ? inWholeSteps(STROBE_INTERVAL * instruments.progress().second) : null });
  });
  const interval = numberField({ label: t("Time between marks"), unit: "s" }, (time) => {
    if (!time || time < 0 || time > 1e60) return t("must be positive, and at most 1e60");
    lab.update({ strobe: inWholeSteps(time) });
    return undefined;
  });
  const intervalRow = h("div", { class: "lab-fields lab-halves" }, interval.element);

  /** From squares of the grid, counted from the middle of the stage. */
  function placed(...points: Vector[]): Vector[] {
    const { center, gridStep } = instruments.lettering();
    const [x, y] = center.map((coordinate) => Math.round(coordinate / gridStep));
    return points.map(([right, up]) => [(x + right) * gridStep, (y + up) * gridStep]);
  }
  const ruler = toggle(t("Ruler"), (on) => lab.update({ ruler: on ? placed([-1, -1], [1, -1]) : null }));
  const protractor = toggle(t("Protractor"), (on) =>
    lab.update({ protractor: on ? placed([1, 0], [0, 0], [1, 1]) : null }),
  );

  const freeBody = toggle(t("Free-body arrows"), (freeBody) => lab.update({ freeBody }));
  const [forces, whose] = [readouts(), remark()];
  const diagram = h("div", { class: "lab-forces", role: "group", "aria-label": t("Forces") }, whose, forces.element);
  function showForces(): void {
    const { chosen } = lab;
    const found = instruments.lettering().labels.flatMap((label) => instruments.forceOf(label, chosen) ?? []);
    const text = ({ size, degrees }: (typeof found)[number]): string => {
      if (Number.isNaN(size)) return t("hidden");
      const [force, angle] = [measured(size, "N"), amount(brief(Math.round(10 * degrees) / 10, 4), "°")];
      return size ? t("{force} at {angle}", { force, angle }) : force;
    };
    setText(
      whose,
      chosen
        ? t("On {name}:", { name: instruments.nameOf(chosen) })
        : t("Choose a ball or a body, on the stage or in the inspector."),
    );
    forces.show(found.map((force) => [force.name, text(force)]));
  }

  const elements = switches.map(({ element }) => element);
  const element = h(
    "div",
    {},
    freeBody.element,
    diagram,
    ...elements.slice(0, 3),
    remark(t("Arrows of one kind share a scale. Above 200 balls and bodies, only the chosen one has them.")),
    h("hr"),
    ...elements.slice(3),
    strobe.element,
    intervalRow,
    ruler.element,
    protractor.element,
    remark(t("Drag their handles, or move them with the arrow keys.")),
  );
  return {
    element,
    refresh() {
      const { setup } = lab;
      for (const { key, show } of switches) show(setup[key]);
      freeBody.show(setup.freeBody);
      diagram.hidden = !setup.freeBody;
      if (setup.freeBody) showForces();
      strobe.show(setup.strobe !== null);
      intervalRow.hidden = setup.strobe === null;
      interval.show(brief(inWholeSteps(setup.strobe ?? 0), 6));
      protractor.show(setup.protractor !== null);
      ruler.show(setup.ruler !== null);
    },
  };
}
