import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { textField } from "../ui/field";
import { counted } from "../ui/format";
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
  const student = textField({ label: "Your name" }, (student) => void lab.update({ student }));
  const answers = h("textarea", { rows: 5, "aria-label": "Your answers", placeholder: "Your answers" });
  answers.addEventListener("input", () => lab.update({ answers: answers.value }));
  const start = h(
    "div",
    {},
    h("hr"),
    heading("Start"),
    remark("Reset returns to the start, and the recording begins there."),
    h(
      "div",
      { class: "lab-wide" },
      button({ label: "Make this moment the start", run: () => lab.sandbox.runner.labStartHere() }),
    ),
  );
  const element = h(
    "div",
    {},
    heading("Report"),
    h(
      "div",
      { class: "lab-report" },
      student.element,
      answers,
      h(
        "div",
        { class: "lab-buttons" },
        button({ label: "Save report", run: () => void saveReport(lab, trials) }),
        button({ label: "Print report", run: () => void printReport(lab, trials) }),
      ),
    ),
    remark("One page with the note, the picture, the graphs, the trials and your answers."),
    h("hr"),
    heading(
      "Recording",
      exportButtons(lab, "the recording", () => recordedTable(lab.instruments)),
    ),
    extent,
    comma.element,
    start,
  );
  return {
    element,
    refresh({ tracked, mostSteps }) {
      const whose = counted(tracked.length, tracked.some(({ kind }) => kind === "body") ? "thing" : "ball");
      setText(
        extent,
        `A row for each step, up to ${counted(mostSteps, "step")}, with the position and velocity of ${whose}. ` +
          "In a scene of more than ten, choose a ball or a body to record it.",
      );
      comma.show();
      start.hidden = lab.setup.locked;
      student.show(lab.setup.student);
      if (answers.value !== lab.setup.answers) answers.value = lab.setup.answers;
    },
  };
}
