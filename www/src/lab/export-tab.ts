import { t } from "../language";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { textField } from "../ui/field";
import { decimalCommaToggle, exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import { recordedTable } from "./recording";
import { printReport, saveReport } from "./report";
import type { Trials } from "./trials";
import { heading, remark } from "./widgets";

/** A student's report, the whole recording, and the form of exported numbers. */
export function exportTab(lab: Lab, trials: Trials): Section {
  const extent = remark();
  const comma = decimalCommaToggle();
  const student = textField({ label: t("Your name") }, (student) => void lab.update({ student }));
  const answers = h("textarea", {
    rows: 5,
    dir: "auto",
    "aria-label": t("Your answers"),
    placeholder: t("Your answers"),
  });
  answers.addEventListener("input", () => lab.update({ answers: answers.value }));
  const start = h(
    "div",
    {},
    h("hr"),
    heading(t("Start")),
    remark(t("Reset returns to the start, and the recording begins there.")),
    h(
      "div",
      { class: "lab-wide" },
      button({ label: t("Make this moment the start"), run: () => lab.sandbox.runner.labStartHere() }),
    ),
  );
  const element = h(
    "div",
    {},
    heading(t("Report")),
    h(
      "div",
      { class: "lab-report" },
      student.element,
      answers,
      h(
        "div",
        { class: "lab-buttons" },
        button({ label: t("Save report"), run: () => void saveReport(lab, trials) }),
        button({ label: t("Print report"), run: () => void printReport(lab, trials) }),
      ),
    ),
    remark(t("One page with the note, the picture, the graphs, the trials and your answers.")),
    h("hr"),
    heading(
      t("Recording"),
      exportButtons(
        lab,
        () => t("the recording"),
        () => recordedTable(lab.instruments),
      ),
    ),
    extent,
    comma.element,
    start,
  );
  return {
    element,
    refresh({ tracked, mostSteps }) {
      const count = tracked.length;
      const things = tracked.some(({ kind }) => kind === "body")
        ? t("{count, plural, one {# thing} other {# things}}", { count })
        : t("{count, plural, one {# ball} other {# balls}}", { count });
      setText(
        extent,
        t(
          "A row for each step, up to {steps, number} steps, with the position and velocity of {things}. In a scene of more than ten, choose a ball or a body to record it.",
          { steps: mostSteps, things },
        ),
      );
      comma.show();
      start.hidden = lab.setup.locked;
      student.show(lab.setup.student);
      if (answers.value !== lab.setup.answers) answers.value = lab.setup.answers;
    },
  };
}
