import { msg, t } from "../language";
import { h } from "../ui/dom";
import { keyLabel } from "../ui/key-names";
import type { Binding } from "../ui/keys";

const SIGNS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  ...(/Mac|iP/.test(navigator.userAgent) && { Ctrl: "⌘" }),
};

/** What the engine and the browser listen for themselves. */
const UNBOUND = [
  { key: "Ctrl+V", label: msg("Paste parts, or open a copied scene or link") },
  ...["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"].map((key) => ({
    key,
    label: msg("Steer a ship, or work motors"),
  })),
];

/** A row for each action, with every key that does it. */
export function keyList(bindings: Binding[]): HTMLElement {
  const actions = new Map<string, Set<string>>();
  const unbound = UNBOUND.map(({ key, label }) => ({ key, label: t(label) }));
  for (const { label, key } of [...bindings, ...unbound])
    actions.set(label, (actions.get(label) ?? new Set()).add(key));
  const rows = [...actions].map(([label, keys]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, ...[...keys].map(cap))),
  );
  return h("dl", { class: "keys" }, ...rows);
}

function cap(key: string): HTMLElement {
  // A plus at the end is the key itself.
  const parts = key.split(/\+(?=.)/).map((part) => SIGNS[part] ?? keyLabel(part));
  return h("kbd", { dir: "ltr" }, parts.join(" "));
}
