import type { Sandbox } from "../sandbox";
import { h } from "../ui/dom";
import { formatNumber } from "../ui/format";
import type { Tool } from "./catalogue";

const WAYS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] } as const;
const GUIDE =
  "Arrows move the cursor. Enter uses the tool, and holding it pours. Shift+Enter takes aim or picks up, and Enter lets go. " +
  "N chooses a ball, Ctrl+arrows nudge it, Delete removes it.";

/** Works the stage from the keyboard. `takeUp` gives the tool that is about to be used. */
export function addCursor(sandbox: Sandbox, takeUp: () => Tool): void {
  const { runner, keys, view, layout } = sandbox;
  const guide = h("p", { id: "stage-guide", class: "stage-guide", hidden: true }, GUIDE);
  const news = h("p", { class: "unseen", "aria-live": "polite" });
  layout.overlay.append(guide, news);
  view.canvas.setAttribute("aria-describedby", guide.id);

  function announce(): void {
    const { chosen, balls } = sandbox.status;
    const ball = chosen === null ? undefined : view.world.ball(chosen);
    const place = ball?.position.map((value) => formatNumber(value)).join(", ");
    news.textContent = `${ball ? `${ball.name ?? `Ball ${chosen}`} at ${place}` : "No ball chosen"}. ${balls} in all.`;
  }

  /** Arrows and Delete mean other things inside a panel or a dialog. */
  const isFree = (): boolean => !document.activeElement?.closest(".panel, dialog");
  function bind(key: string, label: string, act: () => void, when = isFree): void {
    const run = (): void => {
      view.canvas.focus();
      act();
      announce();
    };
    keys.bind({ key, label, when, repeats: !key.endsWith("Enter"), run });
  }

  for (const [side, [right, down]] of Object.entries(WAYS)) {
    const way = side.toLowerCase();
    const shipless = (): boolean => isFree() && !sandbox.status.steerable;
    bind(`Arrow${side}`, `Move the cursor ${way}`, () => runner.moveCursor(right, down), shipless);
    bind(`Ctrl+Arrow${side}`, `Nudge the chosen ball ${way}`, () => runner.nudge(right, down));
  }
  // Enter is the mouse button, except that a tool that needs a drag stays pressed until the next one.
  let isHeld = false;
  bind("Enter", "Use the tool at the cursor", () => {
    isHeld = !takeUp().drags && !sandbox.status.pressing;
    runner.toggleCursor();
  });
  view.canvas.addEventListener("keyup", ({ key }) => {
    if (key !== "Enter" || !isHeld) return;
    isHeld = false;
    if (sandbox.status.pressing) runner.toggleCursor();
    announce();
  });
  bind("Shift+Enter", "Take aim, or pick up a ball, until Enter", () => {
    takeUp();
    runner.toggleCursor();
    // A press that has moved is a drag, and so pours nothing.
    if (sandbox.status.pressing) runner.moveCursor(0, -1);
  });
  bind("N", "Choose the next ball", () => runner.chooseNext(true));
  bind("Shift+N", "Choose the ball before", () => runner.chooseNext(false));
  for (const key of ["Delete", "Backspace"]) bind(key, "Remove the chosen ball", () => runner.removeChosen());
  const when = (): boolean => document.activeElement === view.canvas && sandbox.status.pointing;
  keys.bind({ key: "Escape", label: "Hide the cursor", when, run: () => runner.hideCursor() });

  view.canvas.addEventListener("keyup", ({ key }) => key === "Tab" && runner.moveCursor(0, 0));
  view.canvas.addEventListener("blur", () => runner.hideCursor());
  sandbox.watch(({ pointing }) => guide.toggleAttribute("hidden", !pointing));
}
