// The words that go with the overlays, laid over the stage.

import "./lettering.css";
import { msg, t } from "../language";
import { h, setText } from "../ui/dom";
import { amount, brief, formatNumber } from "../ui/format";
import { numbered } from "../ui/kinds";
import { addHandles, place } from "./handles";
import type { Label, Vector } from "./instruments";
import type { Lab } from "./lab";
import { paintLettering } from "./paint-lettering";
import { findRoom } from "./placing";

/** In ems, as lettering.css has it. */
const WIDEST = 16;

/** Measures a label on a canvas, which spares a layout. */
function gaugeFor(layer: HTMLElement): (text: string) => number {
  const context = h("canvas").getContext("2d");
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(layer);
  if (context) context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  // With every digit as wide as a nought, as on the page, a label holds still while its number runs.
  return (text) =>
    Math.min(context?.measureText(text.replace(/\d/g, "0")).width ?? 0, WIDEST * Number.parseFloat(fontSize));
}

function wordsOf({ instruments, chosen, sandbox }: Lab, label: Label): string {
  const [{ face, speed, symbol }, force] = [label, instruments.forceOf(label, chosen)];
  if (force) return Number.isNaN(force.size) ? force.name : `${force.name}\u2002${amount(brief(force.size, 3), "N")}`;
  const isTold = speed !== null && !instruments.withholds(face, "speed");
  const pace = isTold ? amount(formatNumber(speed < 1e-9 ? 0 : speed), "m/s") : "";
  if (symbol) return symbol === "CM" ? t(msg("CM", "centre of mass")) : symbol;
  return `${face && (face.name ? sandbox.wording(face.name, "part") : numbered(face))}\u2002${pace}`.trim();
}

/** Returns what to call after each frame. */
export function addLettering(lab: Lab): () => void {
  const labels = h("div", { "aria-hidden": "true" });
  const scaleBar = h("div", { class: "lab-scale" });
  const layer = h("div", { class: "lab-lettering", hidden: true }, labels, scaleBar);
  const showHandles = addHandles(lab, layer);
  lab.sandbox.layout.overlay.prepend(layer);
  let gauge: ((text: string) => number) | undefined;

  lab.sandbox.addEventListener("picture", (event) => {
    update();
    if (!layer.hidden) paintLettering(layer, (event as CustomEvent<CanvasRenderingContext2D>).detail);
  });
  return update;

  function update(): void {
    const { setup } = lab;
    const { open, freeBody, velocity, momentum, acceleration, centerOfMass, grid } = setup;
    const hasHandles = setup.ruler || setup.protractor || setup.gates.length > 0;
    layer.hidden = !(open || freeBody || velocity || momentum || acceleration || centerOfMass || grid || hasHandles);
    if (layer.hidden) return;
    const lettering = lab.instruments.lettering();

    while (labels.childElementCount > lettering.labels.length) labels.lastChild?.remove();
    gauge ??= gaugeFor(layer);
    const widthOf = gauge;
    const fixed = showHandles(lettering).map(([text, pixel]): [number, Vector] => [widthOf(text), pixel]);
    const texts = lettering.labels.map((label) => wordsOf(lab, label));
    const pixels = findRoom(lettering.labels, texts.map(widthOf), lettering.size, fixed);
    lettering.labels.forEach((wanted, index) => {
      const label = (labels.children[index] ?? labels.appendChild(h("span"))) as HTMLElement;
      setText(label, texts[index]);
      label.classList.toggle("lab-force", wanted.force !== null);
      label.style.borderColor = wanted.color ?? "transparent";
      place(label, pixels[index], wanted.side);
    });

    scaleBar.hidden = !grid;
    scaleBar.style.width = `${lettering.gridStep * lettering.scale}px`;
    setText(scaleBar, `${brief(lettering.gridStep, 3)} m`);
  }
}
