import "./layout.css";
import "./top-bar.css";
import { t } from "./language";
import { h } from "./ui/dom";

/** The places on the page where features put their controls. */
export interface Layout {
  /** The stage and the open panel together. */
  room: HTMLElement;
  /** Holds the canvas. */
  stage: HTMLElement;
  /** What it holds lies over the stage, and lets the pointer through. It has no box of its own. */
  overlay: HTMLElement;
  /** Top left: where you are. */
  placeBar: HTMLElement;
  /** Top right: a button for each panel. */
  panelBar: HTMLElement;
  /** Below the stage: time. */
  strip: HTMLElement;
}

export function createLayout(): Layout {
  const placeBar = h("div", { class: "bar" });
  const panelBar = h("nav", { class: "bar", "aria-label": t("Panels") });
  const overlay = h("div", { class: "overlay" }, h("div", { class: "top" }, placeBar, panelBar));
  const stage = h("div", { class: "stage" }, overlay);
  const room = h("main", { class: "room" }, stage);
  const strip = h("footer", { class: "strip" });
  document.body.append(room, strip);
  return { room, stage, overlay, placeBar, panelBar, strip };
}
