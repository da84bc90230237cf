import redoIcon from "lucide-static/icons/redo-2.svg";
import undoIcon from "lucide-static/icons/undo-2.svg";
import type { Documents } from "../documents";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { command } from "../ui/controls";

/** Undo and redo. */
export function addUndo(sandbox: Sandbox, documents: Documents): void {
  const { keys } = sandbox;
  const both = { compact: true, repeats: true };
  const undo = command(keys, {
    ...both,
    label: t("Undo"),
    icon: undoIcon,
    key: "Ctrl+Z",
    // A polygon that is not yet closed goes first.
    run: () => (sandbox.status.drafting ? sandbox.runner.abandon() : documents.retrace("undo")),
  });
  const redo = command(keys, {
    ...both,
    label: t("Redo"),
    icon: redoIcon,
    key: "Ctrl+Shift+Z",
    run: () => documents.retrace("redo"),
  });
  keys.bind({ key: "Ctrl+Y", label: t("Redo"), repeats: true, run: () => documents.retrace("redo") });
  sandbox.layout.strip.append(undo, redo);
  // Not `disabled`, which would drop the focus at the last undo.
  sandbox.watch((status) => {
    undo.setAttribute("aria-disabled", String(status.undo === null && !status.drafting));
    redo.setAttribute("aria-disabled", String(status.redo === null));
  });
}
