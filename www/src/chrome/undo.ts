import redoIcon from "lucide-static/icons/redo-2.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import type { Sandbox } from "../sandbox";
import { command } from "../ui/controls";

/** Undo and redo. */
export function addUndo(sandbox: Sandbox): void {
  const { runner, keys } = sandbox;
  const both = { compact: true, repeats: true };
  const undo = command(keys, { ...both, label: "Undo", icon: undoIcon, key: "Ctrl+Z", run: () => runner.undo() });
  const redo = command(keys, { ...both, label: "Redo", icon: redoIcon, key: "Ctrl+Shift+Z", run: () => runner.redo() });
  keys.bind({ key: "Ctrl+Y", label: "Redo", repeats: true, run: () => runner.redo() });
  sandbox.layout.strip.append(undo, redo);
  // Not `disabled`, which would drop the focus at the last undo.
  sandbox.watch(({ canUndo, canRedo }) => {
    undo.setAttribute("aria-disabled", String(!canUndo));
    redo.setAttribute("aria-disabled", String(!canRedo));
  });
}
