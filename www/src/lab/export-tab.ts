import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { counted } from "../ui/format";
import { decimalCommaToggle, exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import { recordedTable } from "./recording";
import { heading, remark } from "./widgets";

/** The whole recording, the form of exported numbers, and the note that goes with a link. */
export function exportTab(lab: Lab): Section {
  const extent = remark();
  const comma = decimalCommaToggle();
  const note = h("textarea", { id: "lab-note", rows: 5, placeholder: "What should whoever opens it try?" });
  note.addEventListener("input", () => {
    lab.note = note.value;
  });
  const element = h(
    "div",
    {},
    heading(
      "Recording",
      exportButtons(lab, "the recording", () => recordedTable(lab.instruments)),
    ),
    extent,
    comma.element,
    h("hr"),
    heading(h("label", { for: note.id }, "Note for the link")),
    note,
    remark("A link from Share carries this note, your typed values, and the lab's graphs and overlays."),
    h("hr"),
    heading("Start"),
    remark("Reset returns to the start, and the recording begins there."),
    h(
      "div",
      { class: "lab-wide" },
      button({ label: "Make this moment the start", run: () => lab.sandbox.runner.labStartHere() }),
    ),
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
      if (note.value !== lab.note) note.value = lab.note;
    },
  };
}
