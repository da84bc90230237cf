import { inSentence, t } from "../language";
import { h, setText } from "../ui/dom";
import { peaksOf } from "./curves";
import { exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import { QUANTITIES, type Quantity, TIME } from "./quantities";
import { type Table, tabulate } from "./table";
import { foldable, tableView } from "./widgets";

/** The peaks of the first graph that has any. */
export function peaks(lab: Lab): Section {
  let table = (): Table => [];
  const [title, view] = [h("span"), tableView(t("Peaks"))];
  const body = { element: view.element, refresh: () => view.show(table()) };
  const section = foldable(
    lab,
    "peaks",
    title,
    body,
    exportButtons(
      lab,
      () => t("the peaks"),
      () => table(),
    ),
  );
  return {
    element: section.element,
    refresh(progress) {
      const found = lab.setup.graphs
        .map((graph) => ({ graph, list: peaksOf(lab, graph) }))
        .find(({ list }) => list.length > 0);
      section.element.hidden = !found;
      if (!found) return;
      const { graph, list } = found;
      const heading = QUANTITIES[graph.y as Quantity];
      setText(title, t("Peaks of {quantity}", { quantity: inSentence(heading.label) }));
      table = () =>
        tabulate(list, [
          [{ label: t("Peak") }, (_, index) => index + 1],
          [TIME, ({ time }) => time],
          [heading, ({ value }) => value],
          [{ label: t("Ratio to the last") }, ({ value }, index) => value / list[index - 1]?.value],
        ]);
      section.refresh(progress);
    },
  };
}
