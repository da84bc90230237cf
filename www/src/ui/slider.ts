import "./slider.css";
import restoreIcon from "lucide-static/icons/rotate-ccw.svg";
import type { Reading } from "../../../pkg/results.js";
import { inSentence, t } from "../language";
import { button, type Control } from "./controls";
import { h } from "./dom";
import { type Commit, numberField } from "./field";
import { amount, brief } from "./format";

/** As many digits as the box has room for. */
const DIGITS = 4;
/** The pixels that a finger must go sideways to be dragging the slider, and not scrolling past it. */
const SLIP = 8;

interface SliderOptions {
  label: string;
  unit?: string;
  change: Commit<number>;
  restore: () => void;
}

/** A slider from zero to `most` in about a hundred round steps, with a box to type in and a way back. */
export function slider({ label, unit, change, restore }: SliderOptions): Control<Reading> {
  const input = h("input", { type: "range", class: "range", min: 0, "aria-label": label });
  const field = numberField({ label, unit }, (value) => (value === null ? undefined : change(value)), t("mixed"));
  const back = button({
    label: t("Put {setting} back to the scene's own", { setting: inSentence(label) }),
    icon: restoreIcon,
    compact: true,
    run() {
      input.focus();
      restore();
    },
  });
  let reading: Reading = { value: 0, most: 1, isChanged: false };
  let shown = "";

  function show(next: Reading): void {
    // A scale that shrank under the thumb would run away from the pointer.
    reading = input.matches(":active") ? { ...next, most: reading.most } : next;
    const { value, most, isChanged } = reading;
    field.show(value === null ? "" : brief(value, DIGITS));
    if (shown === JSON.stringify(reading)) return;
    shown = JSON.stringify(reading);
    input.max = String(most);
    input.step = `1e${Math.round(Math.log10(most)) - 2}`;
    input.valueAsNumber = value ?? most / 2;
    input.style.setProperty("--filled", String(Math.min((value ?? 0) / most, 1)));
    input.classList.toggle("mixed", value === null);
    input.setAttribute("aria-valuetext", value === null ? t("mixed") : amount(brief(value, DIGITS), unit));
    back.disabled = !isChanged;
  }

  onSlide(
    input,
    (value) => {
      shown = "";
      change(value);
    },
    () => {
      shown = "";
      show(reading);
    },
  );
  return { element: h("div", { class: "slider-field" }, input, field.element, back), show };
}

/** Calls `slide` with each value that is meant, and `undo` after one that came of a finger that is scrolling. */
function onSlide(input: HTMLInputElement, slide: (value: number) => void, undo: () => void): void {
  let finger: { x: number; y: number; intent?: "slide" | "scroll"; value?: number } | undefined;
  input.addEventListener("pointerdown", ({ pointerType, clientX, clientY }) => {
    finger = pointerType === "touch" ? { x: clientX, y: clientY } : undefined;
  });
  input.addEventListener("pointermove", ({ clientX, clientY }) => {
    const [across, down] = [clientX - (finger?.x ?? 0), clientY - (finger?.y ?? 0)].map(Math.abs);
    if (finger && Math.max(across, down) > SLIP) finger.intent ??= across > down ? "slide" : "scroll";
  });
  input.addEventListener("pointercancel", () => {
    if (finger) finger.intent ??= "scroll";
  });
  input.addEventListener("pointerup", () => {
    if (finger && finger.intent !== "scroll" && finger.value !== undefined) slide(finger.value);
    if (finger?.intent !== "scroll") finger = undefined;
  });
  // Unlike the pointer's events, these go on through a scroll.
  for (const end of ["touchend", "touchcancel"]) {
    input.addEventListener(end, () => {
      finger = undefined;
    });
  }
  input.addEventListener("input", () => {
    if (finger) finger.value = finger.intent ? undefined : input.valueAsNumber;
    if (!finger || finger.intent === "slide") slide(input.valueAsNumber);
    else undo();
  });
}
