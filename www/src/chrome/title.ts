import "./title.css";
import type { Sandbox } from "../sandbox";
import { h, setText } from "../ui/dom";

/** Says which scene this is. */
export function addTitle(sandbox: Sandbox): void {
  const name = h("span", { class: "scene-name" });
  sandbox.layout.placeBar.append(h("h1", { class: "brand" }, "Carom"), name);
  sandbox.watch((status) => setText(name, status.name || "Untitled"));
}
