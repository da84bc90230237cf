import removeIcon from "lucide-static/icons/x.svg";
import { t } from "../language";
import type { Trial } from "../store/records";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { decimalCommaToggle, exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import { trialPlot } from "./trial-plot";
import type { Trials } from "./trials";
import { heading, remark, tableView } from "./widgets";

/** The table of kept runs. */
export function trialsTab(lab: Lab, trials: Trials): Section {
  function remove(message: string, doomed: Trial[]): void {
    element.focus();
    lab.sandbox.toast.show(message, { label: t("Undo"), run: trials.remove(doomed) });
  }

  const view = tableView(t("Table of trials"), (row) => {
    const { number } = trials.list[row];
    const run = (): void => remove(t("Removed trial {number}.", { number }), [trials.list[row]]);
    return button({ label: t("Remove trial {number}", { number }), icon: removeIcon, compact: true, once: true, run });
  });
  const clear = button({ label: t("Remove all"), run: () => remove(t("Removed all trials."), trials.list) });
  const plot = trialPlot(lab, trials);
  const comma = decimalCommaToggle();
  const filled = h(
    "div",
    { class: "lab-trials" },
    heading(
      t("Kept runs"),
      h("span", { class: "lab-actions" }, clear),
      exportButtons(
        lab,
        () => t("the trials"),
        () => trials.table(),
      ),
    ),
    view.element,
    plot.element,
    comma.element,
  );
  const empty = remark(
    t(
      "Run the scene, and press Keep trial. Its inputs and results become a row here, and its curve stays on the graph. Then change one thing, and run it again.",
    ),
  );
  const element = h("div", { tabindex: -1 }, filled, empty);
  return {
    element,
    refresh(progress) {
      filled.hidden = trials.list.length === 0;
      empty.hidden = !filled.hidden;
      view.show(trials.table({ brief: true }));
      if (!filled.hidden) plot.refresh(progress);
      comma.show();
    },
  };
}
