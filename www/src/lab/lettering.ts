// The words that go with the overlays, laid over the stage.

import "./lettering.css";
import { msg, t } from "../language";
import { h, setText } from "../ui/dom";
import { amount, brief, formatNumber } from "../ui/format";
import { numbered } from "../ui/kinds";
import { addHandles, place } from "./handles";
import type { Label, Vector } from "./instruments";
import type { Lab } from "./lab";
import { overlap } from "./overlap";
import { paintLettering } from "./paint-lettering";

/** The width and height in pixels that a letter of a label takes, about. */
const LETTER = [7.5, 18];
/** A label is brought onto the stage from up to this many pixels off it. */
const VERGE = 48;

/**
 * The pixel for a label that lies on this `side` of it: moved onto a `stage` of this size, and above or below any of the
 * `taken`, to which it is added. Widths are guessed, to spare a layout.
 */
function findRoom([left, top]: Vector, side: Vector, text: string, stage: Vector, taken: DOMRect[]): Vector {
  const size = [LETTER[0] * text.length, LETTER[1]];
  const wanted = new DOMRect(left + ((side[0] - 1) * size[0]) / 2, top + ((side[1] - 1) * size[1]) / 2, ...size);
  const box = DOMRect.fromRect(wanted);
  if ([left, top].every((pixel, axis) => pixel >= -VERGE && pixel <= stage[axis] + VERGE)) {
    box.x = Math.max(0, Math.min(box.x, stage[0] - box.width));
    box.y = Math.max(0, Math.min(box.y, stage[1] - box.height));
  }
  // Pushed in from an edge, it would cover what it names.
  if (side[1] === 0 && Math.abs(box.x - wanted.x) > LETTER[0]) box.y -= LETTER[1];
  const way = side[1] > 0 ? 1 : -1;
  for (const other of [...taken].sort((a, b) => way * (a.y - b.y))) {
    if (overlap(box, other)) box.y = other.y + way * LETTER[1];
  }
  taken.push(box);
  return [left + box.x - wanted.x, top + box.y - wanted.y];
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
    const taken: DOMRect[] = [];
    lettering.labels.forEach((wanted, index) => {
      const label = (labels.children[index] ?? labels.appendChild(h("span"))) as HTMLElement;
      const [{ pixel, side }, text] = [wanted, wordsOf(lab, wanted)];
      setText(label, text);
      label.classList.toggle("lab-force", wanted.force !== null);
      label.style.borderColor = wanted.color ?? "transparent";
      place(label, findRoom(pixel, side, text, lettering.size, taken), side);
    });

    scaleBar.hidden = !grid;
    scaleBar.style.width = `${lettering.gridStep * lettering.scale}px`;
    setText(scaleBar, `${brief(lettering.gridStep, 3)} m`);
    showHandles(lettering);
  }
}
