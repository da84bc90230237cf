import "./tools.css";
import foldIcon from "lucide-static/icons/chevron-up.svg";
import { listed, t } from "../language";
import type { Sandbox } from "../sandbox";
import { button, relabel } from "../ui/controls";
import { h, icon } from "../ui/dom";
import { Card, faceOf, toolButton } from "./card";
import { BALL, GROUPS, type Group, SELECT, TOOLS, type Tool } from "./catalogue";
import { addCoach } from "./coach";
import { addCursor } from "./cursor";
import { addSelection } from "./selection";

const groupOf = (tool: Tool): Group => GROUPS.find(({ tools }) => tools.includes(tool)) ?? GROUPS[0];

/** The rail of tools, and the card that explains the one in hand. A `tool` event on the sandbox picks one by its id. */
export function addTools(sandbox: Sandbox): void {
  const { runner, keys, layout, view } = sandbox;
  /** The tool that each group was last used for. */
  const latest = new Map<Group, Tool>();
  let current = BALL;
  let attracting = false;
  let isDismissing = false;

  const card = new Card(pickMember, () => hold(current));
  const buttons = new Map(GROUPS.map((group) => [group, groupButton(group)]));
  const rail = h("div", { class: "rail", role: "group", "aria-label": t("Tools") }, ...buttons.values());
  const toolbox = h("div", { class: "toolbox" }, rail, card.element);
  const fold = button({ label: t("Tools"), run: () => unfold(!isOpen()) });
  fold.classList.add("fold");
  layout.overlay.append(toolbox);
  layout.strip.append(fold);

  function groupButton(group: Group): HTMLElement {
    const [{ key, tools }, label] = [group, t(group.label)];
    const [first] = tools;
    const isMany = tools.length > 1;
    const usual = (): Tool => latest.get(group) ?? first;
    const help = isMany ? t("{sentence}.", { sentence: listed(tools.map((tool) => t(tool.label))) }) : t(first.help);
    const element = toolButton({ label, icon: first.icon, help }, key, () => pick(usual()));
    element.classList.toggle("many", isMany);
    const next = (): Tool => (tools.includes(current) ? tools[(tools.indexOf(current) + 1) % tools.length] : usual());
    const when = (): boolean => attracting || !first.needsAttraction;
    const action = isMany ? t("{tools}, one after another", { tools: label }) : t("{tool} tool", { tool: label });
    keys.bind({ key, label: action, when, run: () => pick(next()) });
    for (const tool of isMany ? tools : []) {
      if (tool.key)
        keys.bind({ key: tool.key, label: t("{tool} tool", { tool: t(tool.label) }), run: () => pick(tool) });
    }
    return element;
  }

  function hold(tool: Tool): void {
    const group = groupOf(tool);
    if (tool.pauses && tool !== current) view.pause();
    current = tool;
    latest.set(group, tool);
    runner.takeUp({ tool: tool.id, ...card.settings(tool) });
    for (const [each, element] of buttons) element.setAttribute("aria-pressed", String(each === group));
    buttons.get(group)?.firstChild?.replaceWith(icon(tool.icon));
    card.show(tool, group);
    view.canvas.dataset.tool = tool.id;
    relabel(fold, faceOf(tool));
    fold.setAttribute("aria-label", `${t("Tools")}: ${t(tool.label)}`);
    fold.append(icon(foldIcon));
  }

  /** Picking the tool in hand again shows or hides its card. */
  function pick(tool: Tool): void {
    // A folded toolbox covers the stage, so it stays open only while there is more to choose.
    const isDone = isFolded() && !tool.options && groupOf(tool).tools.length === 1;
    if (isDone) sandbox.toast.show(t(tool.help));
    open(!isDone && (tool !== current || !isOpen() || (isFolded() && groupOf(tool).tools.length > 1)));
    hold(tool);
  }

  /** From the card. That is the last choice on a small screen, where the hint line then says how to use it. */
  function pickMember(tool: Tool): void {
    hold(tool);
    if (isFolded()) open(false);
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
    layout.stage.classList.toggle("choosing", on);
    fold.setAttribute("aria-expanded", String(on));
    // Whichever of the two the layout shows takes the focus.
    if (hadFocus && !on) for (const element of [fold, buttons.get(groupOf(current))]) element?.focus();
  }

  function unfold(on: boolean): void {
    if (on) sandbox.panels.close();
    open(on);
    if (on) buttons.get(groupOf(current))?.focus();
  }

  /** A press elsewhere closes the toolbox. Where that is a sheet, the stage gets neither the press nor further fingers. */
  function dismiss(event: PointerEvent): void {
    if ([toolbox, fold].some((element) => event.composedPath().includes(element))) return;
    if (event.isPrimary) isDismissing = isOpen() && isFolded();
    if (isDismissing && event.target === view.canvas) event.stopPropagation();
    open(false);
  }

  document.addEventListener("pointerdown", dismiss, { capture: true });
  keys.bind({ key: "Escape", label: t("Close the tool's card"), when: isOpen, run: () => open(false) });
  sandbox.addEventListener("tool", (event) =>
    hold(TOOLS.find(({ id }) => id === (event as CustomEvent).detail) ?? BALL),
  );
  hold(BALL);
  open(false);
  sandbox.watch((status) => {
    attracting = status.attracting;
    for (const [{ tools }, element] of buttons) element.hidden = Boolean(tools[0].needsAttraction) && !attracting;
    if (current.needsAttraction && !attracting) hold(BALL);
  });
  addCursor(
    sandbox,
    () => current,
    () => open(false),
  );
  addSelection(sandbox, { isInHand: () => current === SELECT, takeUp: () => current === SELECT || hold(SELECT) });
  addCoach(sandbox, () => current);
  const when = (): boolean => sandbox.status.drafting;
  keys.bind({ key: "Escape", label: t("Drop a polygon that is not yet closed"), when, run: () => runner.abandon() });
}
