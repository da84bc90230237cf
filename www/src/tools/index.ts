import "./tools.css";
import foldIcon from "lucide-static/icons/chevron-up.svg";
import type { Sandbox } from "../sandbox";
import { button, choice, nameKey, relabel } from "../ui/controls";
import { h, icon } from "../ui/dom";
import { BALL, OPTIONS, type OptionName, TOOLS, type Tool } from "./catalogue";
import { addCursor } from "./cursor";

/** The rail of tools, and the card that explains the one in hand. A `tool` event on the sandbox picks one by its id. */
export function addTools(sandbox: Sandbox): void {
  const { runner, keys, layout, view } = sandbox;
  const chosen: Partial<Record<OptionName, string>> = {};
  let current = BALL;
  let attracting = false;
  let isDismissing = false;

  const options = new Map<OptionName, HTMLElement>();
  for (const name of Object.keys(OPTIONS) as OptionName[]) {
    const { label, values } = OPTIONS[name];
    const control = choice<string>(label, values, (value) => {
      chosen[name] = value;
      hold(current);
    });
    control.show(Object.keys(values)[0] ?? null);
    options.set(name, control.element);
  }

  const buttons = new Map(TOOLS.map((tool) => [tool, toolButton(tool)]));
  const rail = h("div", { class: "rail", role: "group", "aria-label": "Tools" }, ...buttons.values());
  const [title, help] = [h("strong"), h("span")];
  const card = h("div", { class: "tool-card" }, h("p", {}, title, help), ...options.values());
  const toolbox = h("div", { class: "toolbox" }, rail, card);
  const fold = button({ label: "Tools", run: () => unfold(!isOpen()) });
  fold.classList.add("fold");
  layout.overlay.append(toolbox);
  layout.strip.append(fold);

  function toolButton(tool: Tool): HTMLElement {
    const element = button({ ...tool, run: () => pick(tool) });
    nameKey(element, tool.key);
    element.title = `${tool.label} (${tool.key}). ${tool.help}`;
    const when = (): boolean => attracting || !tool.needsAttraction;
    keys.bind({ key: tool.key, label: `${tool.label} tool`, when, run: () => pick(tool) });
    return element;
  }

  function hold(tool: Tool): void {
    current = tool;
    const settings = (tool.options ?? []).map((name) => [name, chosen[name]]);
    runner.takeUp({ tool: tool.id, ...Object.fromEntries(settings) });
    for (const [each, element] of buttons) element.setAttribute("aria-pressed", String(each === tool));
    for (const [name, element] of options) element.hidden = !tool.options?.includes(name);
    title.textContent = tool.label;
    help.textContent = tool.help;
    card.style.setProperty("--row", String(TOOLS.indexOf(tool)));
    view.canvas.dataset.tool = tool.id;
    relabel(fold, tool);
    fold.setAttribute("aria-label", `Tools: ${tool.label}`);
    fold.append(icon(foldIcon));
  }

  /** Picking the tool in hand again shows or hides its card. */
  function pick(tool: Tool): void {
    // A folded toolbox covers the stage, so it stays open only while there is more to choose.
    const isDone = isFolded() && !tool.options;
    if (isDone) sandbox.toast.show(tool.help);
    open(!isDone && (tool !== current || !isOpen()));
    hold(tool);
  }

  function isFolded(): boolean {
    return fold.offsetParent !== null;
  }

  function isOpen(): boolean {
    return toolbox.classList.contains("open");
  }

  function open(on: boolean): void {
    const hadFocus = toolbox.contains(document.activeElement);
    toolbox.classList.toggle("open", on);
    fold.setAttribute("aria-expanded", String(on));
    // Whichever of the two the layout shows takes the focus.
    if (hadFocus && !on) for (const element of [fold, buttons.get(current)]) element?.focus();
  }

  function unfold(on: boolean): void {
    if (on) sandbox.panels.close();
    open(on);
    if (on) buttons.get(current)?.focus();
  }

  /** A press elsewhere closes the toolbox. Where that is a sheet, the stage gets neither the press nor further fingers. */
  function dismiss(event: PointerEvent): void {
    if ([toolbox, fold].some((element) => event.composedPath().includes(element))) return;
    if (event.isPrimary) isDismissing = isOpen() && isFolded();
    if (isDismissing && event.target === view.canvas) event.stopPropagation();
    open(false);
  }

  document.addEventListener("pointerdown", dismiss, { capture: true });
  keys.bind({ key: "Escape", label: "Close the tool's card", when: isOpen, run: () => open(false) });
  sandbox.addEventListener("tool", (event) =>
    hold(TOOLS.find(({ id }) => id === (event as CustomEvent).detail) ?? BALL),
  );
  hold(BALL);
  open(false);
  sandbox.watch((status) => {
    attracting = status.attracting;
    for (const [tool, element] of buttons) if (tool.needsAttraction) element.toggleAttribute("hidden", !attracting);
    if (current.needsAttraction && !attracting) hold(BALL);
  });
  addCursor(sandbox, () => {
    open(false);
    return current;
  });
}
