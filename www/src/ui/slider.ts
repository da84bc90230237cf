import type { Control } from "./controls";
import { h, setText } from "./dom";

interface SliderOptions {
  label: string;
  format: (value: number) => string;
  change: (value: number) => void;
}

/** A slider from zero to `most`, in about a hundred round steps. */
export function slider({ label, format, change }: SliderOptions): Control<{ value: number; most: number }> {
  const input = h("input", { type: "range", class: "range", min: 0, "aria-label": label });
  const reading = h("span", { class: "reading", "aria-hidden": "true" });
  let shown = "";
  input.addEventListener("input", () => {
    shown = "";
    change(input.valueAsNumber);
  });
  return {
    element: h("label", { class: "slider" }, h("span", {}, label), reading, input),
    show({ value, most }) {
      if (shown === `${value} ${most}`) return;
      shown = `${value} ${most}`;
      input.max = String(most);
      input.step = `1e${Math.round(Math.log10(most)) - 2}`;
      input.valueAsNumber = value;
      input.style.setProperty("--filled", String(Math.min(value / most, 1)));
      input.setAttribute("aria-valuetext", format(value));
      setText(reading, format(value));
    },
  };
}
