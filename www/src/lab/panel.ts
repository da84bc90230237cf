import type { Documents } from "../documents";
import "./panel.css";
import "./fields.css";
import "./readings.css";
import "./lesson.css";
import { msg, spoken, t } from "../language";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { saveTable } from "./export";
import { exportTab } from "./export-tab";
import { labelsShown } from "./findings";
import { gates } from "./gates";
import { graphs } from "./graphs";
import { impacts } from "./impacts";
import { inputs } from "./inputs";
import { inspector } from "./inspector";
import type { Lab, Section } from "./lab";
import type { SectionName } from "./lesson";
import { lessonTab } from "./lesson-tab";
import { orbit } from "./orbit";
import { overlaysTab } from "./overlays-tab";
import { peaks } from "./peaks";
import { readings, readingsShown } from "./readings";
import { type Setup, TABS } from "./setup";
import { shelf } from "./shelf";
import { Stopwatch } from "./stopwatch";
import { Trials } from "./trials";
import { trialsTab } from "./trials-tab";
import { foldable, type Pairs } from "./widgets";

const TAB_LABELS = {
  measure: msg("Measure"),
  trials: msg("Trials"),
  overlays: msg("Overlays"),
  lesson: msg("Lesson"),
  export: msg("Export"),
};
/** How far each key moves along the tabs. */
const TAB_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export interface Built {
  /** Brings the tabs up to date. */
  refresh(): void;
  readings(): Pairs;
}

/** Fills `content` with the lab's tabs. */
export function buildPanel(lab: Lab, documents: Documents, content: HTMLElement): Built {
  const trials = new Trials(lab, documents, () => content.isConnected && refresh());
  const [read, stopwatch] = [readings(lab, trials), new Stopwatch(lab)];
  const ifShown = (name: SectionName, section: Section): Section => {
    const element = h("div", {}, section.element);
    return {
      element,
      refresh(progress) {
        element.hidden = !lab.setup.shows.includes(name);
        if (!element.hidden) section.refresh(progress);
      },
    };
  };
  const pages: Record<Setup["tab"], Section> = {
    measure: stack(
      note(lab),
      inputs(lab),
      ifShown("inspector", inspector(lab)),
      read,
      ifShown("stopwatch", stopwatch),
      ifShown("gates", gates(lab)),
      ifShown("orbit", orbit(lab)),
      ifShown("impacts", impacts(lab)),
      graphs(lab, trials),
      ifShown("peaks", peaks(lab)),
      shelf(lab, read),
    ),
    trials: trialsTab(lab, trials),
    overlays: overlaysTab(lab),
    lesson: lessonTab(lab),
    export: exportTab(lab, trials),
  };
  const page = h("div", { role: "tabpanel", id: "lab-page" }, ...TABS.map((tab) => pages[tab].element));
  const count = h("sup");
  const tabs = TABS.map((tab, index) => {
    const element = h("button", { type: "button", role: "tab", id: `lab-${tab}-tab`, "aria-controls": page.id });
    element.append(t(TAB_LABELS[tab]), tab === "trials" ? count : "");
    element.addEventListener("click", () => {
      lab.update({ tab });
      content.parentElement?.scrollTo(0, 0);
      if (tab === "trials") void trials.read();
      refresh();
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in TAB_KEYS)) return;
      event.preventDefault();
      const next = tabs.at((index + TAB_KEYS[event.key] * (spoken().language.isRightToLeft ? -1 : 1)) % TABS.length);
      next?.focus();
      next?.click();
    });
    return element;
  });
  const keep = button({
    label: t("Keep trial"),
    once: true,
    run: () => void keepTrial(lab, trials, stopwatch),
  });
  content.append(
    h("div", { class: "lab-top" }, h("div", { role: "tablist", "aria-label": t("Lab") }, ...tabs), keep),
    page,
  );

  function refresh(): void {
    TABS.forEach((tab, index) => {
      const isShown = tab === lab.setup.tab;
      tabs[index].setAttribute("aria-selected", String(isShown));
      tabs[index].tabIndex = isShown ? 0 : -1;
      pages[tab].element.hidden = !isShown;
    });
    setText(count, String(trials.list.length || ""));
    page.setAttribute("aria-labelledby", `lab-${lab.setup.tab}-tab`);
    pages[lab.setup.tab].refresh(lab.instruments.progress());
  }
  return { refresh, readings: () => readingsShown(lab, trials) };
}

async function keepTrial(lab: Lab, trials: Trials, stopwatch: Stopwatch): Promise<void> {
  const { sandbox, instruments, setup } = lab;
  const { toast } = sandbox;
  const { whole, atStart } = instruments.progress();
  if (atStart) return toast.show(t("There is nothing to keep yet. Play first."));
  if (!whole) return toast.show(t("This run was not recorded from its start. Reset, and play it again."));
  try {
    const { number, findings } = await trials.keep(stopwatch.elapsed);
    const lacking =
      setup.readings.length > 0 && findings.find(({ role, value }) => role === "result" && value === null);
    toast.show(
      lacking
        ? t("Kept as trial {number}, but with no value for {reading}. The run may need longer.", {
            number,
            reading: labelsShown(lab).get(lacking.label) ?? lacking.label,
          })
        : t("Kept as trial {number}. Change one thing, and run it again.", { number }),
    );
  } catch (error) {
    const action = {
      label: t("Save file"),
      run: () =>
        saveTable(
          sandbox,
          () => t("the trials"),
          () => trials.table(),
        ),
    };
    toast.show(
      t("This trial is in the table, but cannot be stored: {reason}.", { reason: (error as Error).message }),
      action,
    );
  }
}

function stack(...sections: Section[]): Section {
  return {
    element: h("div", {}, ...sections.map(({ element }) => element)),
    refresh(progress) {
      for (const section of sections) section.refresh(progress);
    },
  };
}

/** The author's note, as plain text. */
function note(lab: Lab): Section {
  const text = h("p", { dir: "auto" });
  const section = foldable(lab, "note", t("Note"), { element: text, refresh: () => setText(text, lab.note) });
  section.element.classList.add("lab-note");
  return {
    element: section.element,
    refresh(progress) {
      section.element.hidden = lab.note.trim() === "";
      section.refresh(progress);
    },
  };
}
