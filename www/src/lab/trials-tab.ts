import removeIcon from "lucide-static/icons/x.svg";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { decimalCommaToggle, exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import type { Trial, Trials } from "./trials";
import { heading, remark, tableView } from "./widgets";

/** The table of kept runs. `changed` is called when rows come or go. */
export function trialsTab(lab: Lab, trials: Trials, changed: () => void): Section {
  function remove(message: string, isDoomed: (trial: Trial) => boolean): void {
    const [before, scene] = [trials.list, lab.sandbox.status.name];
    trials.list = before.filter((trial) => !isDoomed(trial));
    element.focus();
    changed();
    lab.sandbox.toast.show(message, {
      label: "Undo",
      run() {
        if (lab.sandbox.status.name === scene) trials.list = before;
        changed();
      },
    });
  }

  const view = tableView("Table of trials", (row) => {
    const { number } = trials.list[row];
    const run = (): void => remove(`Removed trial ${number}.`, (trial) => trial.number === number);
    return button({ label: `Remove trial ${number}`, icon: removeIcon, compact: true, run });
  });
  const clear = button({ label: "Remove all", run: () => remove("Removed all trials.", () => true) });
  const comma = decimalCommaToggle();
  const filled = h(
    "div",
    { class: "lab-trials" },
    heading(
      "Kept runs",
      h("span", { class: "lab-actions" }, clear),
      exportButtons(lab, "the trials", () => trials.table()),
    ),
    view.element,
    remark("What you changed comes first, then the results. Scroll sideways for more."),
    comma.element,
  );
  const empty = remark(
    "Run the scene, and press Keep trial. Its inputs and results become a row here, and its curve stays on the graph. " +
      "Then change one thing, and run it again.",
  );
  const element = h("div", { tabindex: -1 }, filled, empty);
  return {
    element,
    refresh() {
      filled.hidden = trials.list.length === 0;
      empty.hidden = !filled.hidden;
      view.show(trials.table());
      comma.show();
    },
  };
}
