import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { h, setText } from "../ui/dom";
import { formatNumber, series } from "../ui/format";
import { numbered } from "../ui/kinds";
import { FIELDS, SELECT, type Tool } from "./catalogue";
import { nameOf } from "./selection";

const WAYS = {
  Left: [-1, 0, msg("Move the cursor left"), msg("Nudge the chosen ball or the selection left")],
  Right: [1, 0, msg("Move the cursor right"), msg("Nudge the chosen ball or the selection right")],
  Up: [0, -1, msg("Move the cursor up"), msg("Nudge the chosen ball or the selection up")],
  Down: [0, 1, msg("Move the cursor down"), msg("Nudge the chosen ball or the selection down")],
} as const;
const GUIDE = msg(
  "Arrows move the cursor. Enter uses the tool, and holding it pours. Shift+Enter takes aim or picks up, and Enter lets go. N chooses a ball, Ctrl+arrows nudge it, Delete removes it.",
);
const BUILDING_GUIDE = msg(
  "Arrows move the cursor. Enter uses the tool there; for a drag, Enter begins and Enter ends.",
);
const SELECTING_GUIDE = msg(
  "N selects the next part. Enter begins and ends a drag, and Shift+Enter adds a part. Ctrl+arrows move the selection, Q and E turn it, with Shift they resize it, and I shows its values.",
);

/** Works the stage from the keyboard. `using` is called before each key acts. */
export function addCursor(sandbox: Sandbox, inHand: () => Tool, using: () => void): void {
  const { runner, keys, view, layout } = sandbox;
  const guide = h("p", { id: "stage-guide", class: "stage-guide", hidden: true });
  const news = h("p", { class: "unseen", "aria-live": "polite" });
  layout.overlay.append(guide, news);
  view.canvas.setAttribute("aria-describedby", guide.id);

  const isBuilding = (): boolean => Boolean(inHand().pauses || (inHand().drags && FIELDS.tools.includes(inHand())));

  function state(): string {
    const { chosen, balls, selected, building } = sandbox.status;
    if (inHand() === SELECT) {
      return selected > 0
        ? t("{name} selected.", { name: nameOf(runner.selection(), sandbox.wording) })
        : t("Nothing selected.");
    }
    if (inHand().isRegion) {
      return t("{count, plural, one {# region} other {# regions}} in all.", { count: view.world.regions().length });
    }
    if (isBuilding()) {
      const { bodies, joints } = building;
      return t(
        "{bodies, plural, one {# shape} other {# shapes}} and {joints, plural, one {# joint} other {# joints}} in all.",
        { bodies, joints },
      );
    }
    const ball = chosen === null ? undefined : view.world.ball(chosen);
    if (!ball || chosen === null) return t("No ball chosen. {count} in all.", { count: balls });
    const name = ball.name ? sandbox.wording(ball.name, "part") : numbered({ kind: "ball", id: chosen });
    const place = series(ball.position.map((value) => formatNumber(value)));
    return t("{name} at {place}. {count} in all.", { name, place, count: balls });
  }
  const announce = (): void => setText(news, state());

  /** Arrows and Delete mean other things inside a panel or a dialog. */
  const isFree = (): boolean => !document.activeElement?.closest(".panel, dialog");
  function bind(key: string, label: string, act: () => void, when = isFree): void {
    const run = (): void => {
      using();
      view.canvas.focus();
      act();
      announce();
    };
    keys.bind({ key, label, when, repeats: !key.endsWith("Enter"), run });
  }

  // Motors leave the arrows to the cursor while the world is paused, or a machine could not be finished.
  const isUnsteered = (): boolean => {
    const { steerable, ship, playing } = sandbox.status;
    return isFree() && !ship && !(steerable && playing);
  };
  for (const [side, [right, down, moving, nudging]] of Object.entries(WAYS)) {
    bind(`Arrow${side}`, t(moving), () => runner.moveCursor(right, down), isUnsteered);
    bind(`Ctrl+Arrow${side}`, t(nudging), () => runner.nudge(right, down));
  }
  // Enter is the mouse button, except that a tool that needs a drag stays pressed until the next one.
  let isHeld = false;
  bind("Enter", t("Use the tool at the cursor"), () => {
    isHeld = !inHand().drags && !sandbox.status.pressing;
    runner.toggleCursor(false);
  });
  view.canvas.addEventListener("keyup", ({ key }) => {
    if (key !== "Enter" || !isHeld) return;
    isHeld = false;
    if (sandbox.status.pressing) runner.toggleCursor(false);
    announce();
  });
  bind("Shift+Enter", t("Take aim or pick up, until Enter; add to the selection"), () => {
    runner.toggleCursor(true);
    if (inHand() === SELECT) return sandbox.status.pressing ? runner.toggleCursor(true) : undefined;
    // A press that has moved is a drag, and so pours nothing.
    if (sandbox.status.pressing) runner.moveCursor(0, -1);
  });
  bind("N", t("Choose the next ball or part"), () => runner.chooseNext(true));
  bind("Shift+N", t("Choose the ball or part before"), () => runner.chooseNext(false));
  for (const key of ["Delete", "Backspace"])
    bind(key, t("Remove the chosen ball or the selection"), () => runner.removeChosen());
  const when = (): boolean => document.activeElement === view.canvas && sandbox.status.pointing;
  keys.bind({ key: "Escape", label: t("Hide the cursor"), when, run: () => runner.hideCursor() });

  view.canvas.addEventListener("keyup", ({ key }) => key === "Tab" && runner.moveCursor(0, 0));
  view.canvas.addEventListener("blur", () => runner.hideCursor());
  sandbox.watch(({ pointing }) => {
    guide.hidden = !pointing;
    setText(guide, t(inHand() === SELECT ? SELECTING_GUIDE : isBuilding() ? BUILDING_GUIDE : GUIDE));
  });
}
