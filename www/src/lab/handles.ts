// The ruler, the protractor and the photogates over the stage: a handle on each point, and a label.

import { t } from "../language";
import { h, setText } from "../ui/dom";
import { formatNumber } from "../ui/format";
import type { Lettering, Vector } from "./instruments";
import type { Lab } from "./lab";
import { reading } from "./numbers";

/** Pixels that a key moves a handle; ten times as many with Shift. */
const NUDGES: Record<string, Vector> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Guide {
  points: Vector[];
  text: string;
  /** The point that the text goes by, its class, and how many pixels below that point it is. */
  label: [Vector, string, number];
  /** What each point's handle is called. One with no name cannot be moved. */
  names: string[];
  move(points: Vector[]): void;
}

function pixelOf([x, y]: Vector, { center, scale, size }: Lettering): Vector {
  return [size[0] / 2 + (x - center[0]) * scale, size[1] / 2 - (y - center[1]) * scale];
}

function pointAt([left, top]: Vector, { center, scale, size }: Lettering): Vector {
  return [center[0] + (left - size[0] / 2) / scale, center[1] - (top - size[1] / 2) / scale];
}

/** Its middle goes on the pixel, or so many halves of its own size to the `right` of that and `below` it. */
export function place(element: HTMLElement, [left, top]: Vector, [right, below]: Vector = [0, 0]): void {
  element.style.transform = `translate(${left}px, ${top}px) translate(${50 * (right - 1)}%, ${50 * (below - 1)}%)`;
}

function guidesOf(lab: Lab): Guide[] {
  const { ruler, protractor, gates, locked } = lab.setup;
  const guides = gates.map(
    (points, index): Guide => ({
      points,
      text: t("Gate {number}", { number: index + 1 }),
      label: [points[1], "lab-gate", -16],
      names: locked ? [] : points.map((_, end) => t("Gate {number}, end {end}", { number: index + 1, end: end + 1 })),
      move: (moved) => lab.update({ gates: gates.map((beam, each) => (each === index ? moved : beam)) }),
    }),
  );
  if (ruler) {
    const [from, to] = ruler;
    const text = `${reading(Math.hypot(to[0] - from[0], to[1] - from[1]))} m`;
    const label: Guide["label"] = [[(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], "lab-length", 18];
    const names = [1, 2].map((end) => t("Ruler end {end}, {length} from the other", { end, length: text }));
    guides.push({ points: ruler, text, label, names, move: (ruler) => lab.update({ ruler }) });
  }
  if (protractor) {
    const [first, corner, second] = protractor;
    const [[ax, ay], [bx, by]] = [first, second].map(([x, y]) => [x - corner[0], y - corner[1]]);
    const text = `${formatNumber((Math.abs(Math.atan2(ax * by - ay * bx, ax * bx + ay * by)) * 180) / Math.PI, 1)}°`;
    const arm = (number: number): string => t("Protractor arm {number}, {angle}", { number, angle: text });
    const names = [arm(1), t("Protractor corner, {angle}", { angle: text }), arm(2)];
    const label: Guide["label"] = [corner, "lab-length lab-angle", 24];
    guides.push({ points: protractor, text, label, names, move: (protractor) => lab.update({ protractor }) });
  }
  return guides;
}

/** Fills `layer`, and returns what brings it up to date. That gives its texts, and the pixels that they are on. */
export function addHandles(lab: Lab, layer: HTMLElement): (lettering: Lettering) => [string, Vector][] {
  const [labels, handles] = [layer.appendChild(h("div")), layer.appendChild(h("div"))];
  const grips = (): { guide: Guide; index: number }[] =>
    guidesOf(lab).flatMap((guide) => guide.names.map((_, index) => ({ guide, index })));

  function handle(number: number): HTMLElement {
    return draggable(lab, (pixel) => {
      const [lettering, { guide, index }] = [lab.instruments.lettering(), grips()[number]];
      const [left, top] = pixel(pixelOf(guide.points[index], lettering));
      const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));
      const point = pointAt([within(left, lettering.size[0]), within(top, lettering.size[1])], lettering);
      guide.move(guide.points.map((old, each) => (each === index ? point : old)));
    });
  }

  return (lettering) => {
    const [guides, held] = [guidesOf(lab), grips()];
    while (labels.childElementCount > guides.length) labels.lastChild?.remove();
    while (handles.childElementCount > held.length) handles.lastChild?.remove();
    const written = guides.map(({ text, label: [point, kind, below] }, number): [string, Vector] => {
      const label = (labels.children[number] ?? labels.appendChild(h("span"))) as HTMLElement;
      label.className = kind;
      setText(label, text);
      const [left, top] = pixelOf(point, lettering);
      place(label, [left, top + below]);
      return [text, [left, top + below]];
    });
    held.forEach(({ guide, index }, number) => {
      const element = (handles.children[number] ?? handles.appendChild(handle(number))) as HTMLElement;
      element.classList.toggle("lab-post", guide.label[1] === "lab-gate");
      element.setAttribute("aria-label", guide.names[index]);
      place(element, pixelOf(guide.points[index], lettering));
    });
    return written;
  };
}

/** `moveTo` is told where the handle goes, as a function of where it is. */
function draggable(lab: Lab, moveTo: (pixel: (current: Vector) => Vector) => void): HTMLElement {
  const handle = h("button", { type: "button", class: "lab-handle" });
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
