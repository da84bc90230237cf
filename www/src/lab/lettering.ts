// The words that go with the overlays, laid over the stage.

import "./lettering.css";
import { h, setText } from "../ui/dom";
import { brief, formatNumber } from "../ui/format";
import { type Lettering, numbered, type Vector } from "./instruments";
import type { Lab } from "./lab";
import { reading } from "./numbers";
import { overlap } from "./overlap";
import { paintLettering } from "./paint-lettering";

/** Pixels that a key moves an end of the ruler; ten times as many with Shift. */
const NUDGES: Record<string, Vector> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The width and height in pixels that a letter of a label takes, about. */
const LETTER = [7.5, 16];

function pixelOf([x, y]: Vector, { center, scale, size }: Lettering): Vector {
  return [size[0] / 2 + (x - center[0]) * scale, size[1] / 2 - (y - center[1]) * scale];
}

function pointAt([left, top]: Vector, { center, scale, size }: Lettering): Vector {
  return [center[0] + (left - size[0] / 2) / scale, center[1] - (top - size[1] / 2) / scale];
}

function place(element: HTMLElement, [left, top]: Vector): void {
  element.style.transform = `translate(${left}px, ${top}px) translate(-50%, -50%)`;
}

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
  const [scaleBar, length] = [h("div", { class: "lab-scale" }), h("span", { class: "lab-length" })];
  const ends = [0, 1].map((index) => rulerEnd(lab, index));
  const ruler = h("div", {}, length, ...ends);
  const layer = h("div", { class: "lab-lettering", hidden: true }, labels, scaleBar, ruler);
  lab.sandbox.layout.overlay.prepend(layer);

  lab.sandbox.addEventListener("picture", (event) => {
    update();
    if (!layer.hidden) paintLettering(layer, (event as CustomEvent<CanvasRenderingContext2D>).detail);
  });
  return update;

  function update(): void {
    const { setup } = lab;
    const { open, velocity, momentum, acceleration, centerOfMass, grid } = setup;
    layer.hidden = !(open || velocity || momentum || acceleration || centerOfMass || grid || setup.ruler);
    if (layer.hidden) return;
    const lettering = lab.instruments.lettering();

    while (labels.childElementCount > lettering.labels.length) labels.lastChild?.remove();
    const taken: DOMRect[] = [];
    lettering.labels.forEach(({ pixel, face, speed, symbol }, index) => {
      const label = (labels.children[index] ?? labels.appendChild(h("span"))) as HTMLElement;
      const pace = speed === null ? "" : `${formatNumber(speed < 1e-9 ? 0 : speed)} m/s`;
      const text = symbol ?? `${face && (face.name || numbered(face))}\u2002${pace}`.trim();
      setText(label, text);
      place(label, findRoom(pixel, text, taken));
    });

    scaleBar.hidden = !grid;
    scaleBar.style.width = `${lettering.gridStep * lettering.scale}px`;
    setText(scaleBar, `${brief(lettering.gridStep, 3)} m`);

    ruler.hidden = !setup.ruler;
    if (!setup.ruler) return;
    const [from, to] = setup.ruler;
    const text = `${reading(Math.hypot(to[0] - from[0], to[1] - from[1]))} m`;
    setText(length, text);
    place(length, pixelOf([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], lettering));
    setup.ruler.forEach((point, index) => {
      place(ends[index], pixelOf(point, lettering));
      ends[index].setAttribute("aria-label", `Ruler end ${index + 1}, ${text} from the other`);
    });
  }
}

function rulerEnd(lab: Lab, index: number): HTMLElement {
  const handle = h("button", { type: "button", class: "lab-handle" });

  function moveTo(pixel: (current: Vector) => Vector): void {
    const [lettering, { ruler }] = [lab.instruments.lettering(), lab.setup];
    if (!ruler) return;
    const [left, top] = pixel(pixelOf(ruler[index], lettering));
    const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));
    const point = pointAt([within(left, lettering.size[0]), within(top, lettering.size[1])], lettering);
    lab.update({ ruler: index === 0 ? [point, ruler[1]] : [ruler[0], point] });
  }

  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const { left, top } = lab.sandbox.view.canvas.getBoundingClientRect();
    moveTo(() => [event.clientX - left, event.clientY - top]);
  });
  handle.addEventListener("keydown", (event) => {
    if (!(event.key in NUDGES)) return;
    event.preventDefault();
    const [right, down] = NUDGES[event.key].map((pixels) => pixels * (event.shiftKey ? 10 : 1));
    moveTo(([left, top]) => [left + right, top + down]);
  });
  return handle;
}
