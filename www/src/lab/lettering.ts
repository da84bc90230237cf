// The words that go with the overlays, laid over the stage.

import "./lettering.css";
import { h, setText } from "../ui/dom";
import { brief, formatNumber } from "../ui/format";
import { addHandles, place } from "./handles";
import type { Vector } from "./instruments";
import type { Lab } from "./lab";
import { overlap } from "./overlap";
import { paintLettering } from "./paint-lettering";
import { numbered } from "./parts";

/** The width and height in pixels that a letter of a label takes, about. */
const LETTER = [7.5, 16];

/** Lifts a label above any that it would overlap, and adds it to them. Widths are guessed, to spare a layout. */
function findRoom([left, top]: Vector, text: string, taken: DOMRect[]): Vector {
  const width = LETTER[0] * text.length;
  const box = new DOMRect(left - width / 2, top - LETTER[1] / 2, width, LETTER[1]);
  for (const other of [...taken].sort((a, b) => b.y - a.y)) {
    if (overlap(box, other)) box.y = other.y - LETTER[1];
  }
  taken.push(box);
  return [left, box.y + LETTER[1] / 2];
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
    const { open, velocity, momentum, acceleration, centerOfMass, grid } = setup;
    const hasHandles = setup.ruler || setup.protractor || setup.gates.length > 0;
    layer.hidden = !(open || velocity || momentum || acceleration || centerOfMass || grid || hasHandles);
    if (layer.hidden) return;
    const lettering = lab.instruments.lettering();

    while (labels.childElementCount > lettering.labels.length) labels.lastChild?.remove();
    const taken: DOMRect[] = [];
    lettering.labels.forEach(({ pixel, face, speed, symbol }, index) => {
      const label = (labels.children[index] ?? labels.appendChild(h("span"))) as HTMLElement;
      const pace =
        speed === null || lab.instruments.withholds(face, "speed")
          ? ""
          : `${formatNumber(speed < 1e-9 ? 0 : speed)} m/s`;
      const text = symbol ?? `${face && (face.name || numbered(face))}\u2002${pace}`.trim();
      setText(label, text);
      place(label, findRoom(pixel, text, taken));
    });

    scaleBar.hidden = !grid;
    scaleBar.style.width = `${lettering.gridStep * lettering.scale}px`;
    setText(scaleBar, `${brief(lettering.gridStep, 3)} m`);
    showHandles(lettering);
  }
}
