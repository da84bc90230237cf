import redoIcon from "lucide-static/icons/redo-2.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import type { Sandbox } from "../sandbox";
import { button } from "../ui/controls";

/** Undo and redo. */
export function addUndo(sandbox: Sandbox): void {
  const { runner, keys } = sandbox;
  const command = (label: string, icon: string, key: string, run: () => void): HTMLElement =>
    button({ label, icon, run, compact: true, shortcut: { keys, key, repeats: true } });
  const undo = command("Undo", undoIcon, "Ctrl+Z", () => runner.undo());
  const redo = command("Redo", redoIcon, "Ctrl+Shift+Z", () => runner.redo());
  keys.bind({ key: "Ctrl+Y", label: "Redo", repeats: true, run: () => runner.redo() });
  sandbox.layout.strip.append(undo, redo);
  // Not `disabled`, which would drop the focus at the last undo.
  sandbox.watch(({ canUndo, canRedo }) => {
    undo.setAttribute("aria-disabled", String(!canUndo));
    redo.setAttribute("aria-disabled", String(!canRedo));
  });
}
