import "./selection.css";
import pasteIcon from "lucide-static/icons/clipboard-paste.svg";
import copyIcon from "lucide-static/icons/copy.svg";
import duplicateIcon from "lucide-static/icons/copy-plus.svg";
import propertiesIcon from "lucide-static/icons/sliders-horizontal.svg";
import deleteIcon from "lucide-static/icons/trash.svg";
import type { Selection } from "../../../pkg/results.js";
import { msg, t } from "../language";
import type { Sandbox, Wording } from "../sandbox";
import { button, command } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { amount, brief } from "../ui/format";
import { kindName } from "../ui/kinds";
import { PROPERTIES, type Properties, SHARED } from "../ui/properties";
import { PropertyFields, picker } from "../ui/property-fields";
import { Clipboard } from "./clipboard";

/** The turns and the growths that each key gives. */
const TRANSFORMS = {
  Q: [msg("Turn the selection left"), 1, 0],
  E: [msg("Turn the selection right"), -1, 0],
  "Shift+Q": [msg("Shrink the selection"), 0, -1],
  "Shift+E": [msg("Grow the selection"), 0, 1],
} as const;
/** The engine's palette, which the colour picker offers first. */
const PALETTE = ["#ffb545", "#56b4e9", "#2fc49a", "#f2704b", "#d98fc0", "#7d8cf0", "#8a99a8"];

/** The bar of what can be done to the selection, its keys, and its panel of exact values. */
export function addSelection(sandbox: Sandbox, tool: { isInHand(): boolean; takeUp(): void }): void {
  const { runner, keys, layout, panels, view } = sandbox;
  const clipboard = new Clipboard(sandbox, tool.takeUp);
  const read = (): Selection => runner.selection();
  const change = (changes: Properties): string | undefined => runner.retypeSelection(changes);

  const [fields, subject] = [new PropertyFields((name) => sandbox.wording(name, "part")), h("h3")];
  const content = h("div", { class: "selection-panel" }, subject, fields.major, fields.more);
  const opened = (): void => {
    tool.takeUp();
    show();
  };
  const panel = { label: msg("Properties"), icon: propertiesIcon, key: "I", content, opened };

  const isFree = (): boolean => !document.activeElement?.closest("dialog");
  const when = (): boolean => isFree() && sandbox.status.selected > 0;
  const copy = (): void => void (clipboard.copy() && show());
  const remove = (): void => {
    runner.removeChosen();
    view.canvas.focus();
  };
  const compact = { compact: true, when };
  const color = h("input", { type: "color", "aria-label": t("Colour"), title: t("Colour"), list: "palette" });
  const showColor = picker(color, (value) => change({ color: value }));
  const [name, size] = [h("span"), h("small")];
  const paste = button({ label: t("Paste"), icon: pasteIcon, compact: true, run: () => clipboard.paste() });
  const commands = [
    command(keys, {
      ...compact,
      label: t("Duplicate"),
      icon: duplicateIcon,
      key: "Ctrl+D",
      run: () => runner.duplicate(),
    }),
    command(keys, {
      ...compact,
      label: t("Copy"),
      icon: copyIcon,
      key: "Ctrl+C",
      run: copy,
      when: () => when() && !String(getSelection()),
    }),
    paste,
    button({ label: t("Delete"), icon: deleteIcon, compact: true, run: remove }),
    panels.add(panel),
  ];
  const palette = h("datalist", { id: "palette" }, ...PALETTE.map((value) => h("option", { value })));
  const bar = h(
    "div",
    { class: "bar selection-bar", role: "group", "aria-label": t("Selection") },
    h("div", { class: "selection-name" }, name, size),
    color,
    palette,
    ...commands,
  );
  layout.overlay.append(bar);

  for (const [key, [label, turns, growths]] of Object.entries(TRANSFORMS)) {
    keys.bind({ key, label: t(label), when, repeats: true, run: () => runner.transform(turns, growths) });
  }
  keys.bind({ key: "Ctrl+X", label: t("Cut"), when, run: () => clipboard.copy() && remove() });
  const selectAll = (): void => {
    tool.takeUp();
    runner.selectAll(true);
  };
  keys.bind({
    key: "Ctrl+A",
    label: t("Select all"),
    when: () => isFree() && !document.activeElement?.closest(".panel"),
    run: selectAll,
  });
  const isOnTop = (): boolean => when() && !document.activeElement?.closest(".panel, .toolbox");
  keys.bind({ key: "Escape", label: t("Select nothing"), when: isOnTop, run: () => runner.selectAll(false) });

  let built = "";
  function show(): void {
    const isShown = tool.isInHand() && (sandbox.status.selected > 0 || clipboard.isFull);
    bar.hidden = !isShown;
    layout.stage.classList.toggle("selecting", isShown);
    if (panels.current === panel && !tool.isInHand()) panels.close();
    if (!isShown && panels.current !== panel) return;

    const selection = read();
    const { count, part, properties: values } = selection;
    const isSecret = (key: string): boolean => sandbox.hides(key, part ?? undefined);
    setText(
      name,
      count > 0
        ? `${nameOf(selection, sandbox.wording)}${isSecret("angle") ? "" : angleOf(values)}`
        : t("Nothing selected"),
    );
    setText(size, ["width", "height", "radius", "length"].some(isSecret) ? "" : sizeOf(values));
    for (const element of commands) element.hidden = element === paste ? !clipboard.isFull : count === 0;
    color.hidden = !("color" in values);
    showColor(String(values.color ?? PALETTE.at(-1)));
    if (panels.current !== panel) return;

    setText(subject, count > 0 ? nameOf(selection, sandbox.wording) : t("Select a part to see its values."));
    const key = JSON.stringify(part);
    if (key !== built)
      fields.build({ fields: part ? PROPERTIES[part.kind] : SHARED, read: () => read().properties, change });
    built = key;
    fields.show(count > 0 ? values : null, isSecret);
  }
  sandbox.watch(show);
}

export function nameOf({ count, part, properties }: Selection, wording: Wording): string {
  if (!part) return t("{count, plural, one {# part} other {# parts}}", { count });
  if (properties.name) return wording(String(properties.name), "part");
  const kind = String(properties.form ?? properties.type ?? part.kind);
  return properties.powered && kind === "hinge" ? t("Motor") : kindName(kind);
}

// The bar shows these two, to go by during a drag.

function angleOf({ angle }: Properties): string {
  const degrees = Math.round(((Number(angle ?? 0) * 180) / Math.PI) % 360);
  return degrees === 0 ? "" : ` · ${amount(brief(degrees, 3), "°")}`;
}

function sizeOf({ width, height, radius, length }: Properties): string {
  const metres = (...sizes: unknown[]): string => amount(sizes.map((each) => brief(Number(each), 3)).join(" × "), "m");
  if (radius) return t("radius {length}", { length: metres(radius) });
  return width ? metres(width, height) : length ? metres(length) : "";
}
