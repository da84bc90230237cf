import "./theme.css";
import { mount, ready } from "../../lib";
import { addArrowPad } from "./chrome/arrow-pad";
import { markFilling } from "./chrome/filling";
import { addHint } from "./chrome/hint";
import { addLegend } from "./chrome/legend";
import { addReadout } from "./chrome/readout";
import { addTimeline } from "./chrome/timeline";
import { addTransport } from "./chrome/transport";
import { addUndo } from "./chrome/undo";
import { addWarnings } from "./chrome/warnings";
import { exposeToConsole } from "./console";
import { Documents } from "./documents";
import { OPENING } from "./documents/catalogue";
import { showFailure, watchForCrashes } from "./failure";
import { addGallery } from "./gallery";
import { addLab } from "./lab";
import { t } from "./language";
import { loadLanguage } from "./language/loading";
import { retold } from "./language/retelling";
import { createLayout } from "./layout";
import { addMore } from "./more";
import { showTheme, storedTheme } from "./more/theme";
import { keepOffline } from "./offline";
import { addViewPanel } from "./panels/view";
import { addWorldPanel } from "./panels/world";
import { Sandbox } from "./sandbox";
import { addShare } from "./share";
import { addTools } from "./tools";

/** Each adds its own controls to the page. Those that share a bar appear in this order. */
const FEATURES = [
  addGallery,
  markFilling,
  addHint,
  addTransport,
  addTimeline,
  addTools,
  addUndo,
  addReadout,
  addLegend,
  addWorldPanel,
  addViewPanel,
  addLab,
  addShare,
  addMore,
  addArrowPad,
  addWarnings,
];

async function open(threads: Promise<number> | number): Promise<void> {
  // The engine compiles while the page is laid out. `mount` reports any failure.
  void ready();
  showTheme(storedTheme());
  await loadLanguage();
  const layout = createLayout();
  const view = await mount(layout.stage, OPENING.text, {
    room: layout.room,
    keys: "page",
    pointer: { add: true, carry: true, zoom: true },
  });
  const sandbox = new Sandbox(view, layout);
  const documents = new Documents(sandbox);
  for (const add of FEATURES) add(sandbox, documents);
  watchForCrashes(sandbox);
  // The opening scene must not flash up before the one that the address stands for.
  layout.stage.classList.toggle("awaiting", Boolean(location.hash || history.state));
  await documents.start();
  layout.stage.classList.remove("awaiting");
  exposeToConsole(sandbox, documents, await threads);
  keepOffline(sandbox, documents);
}

/** Builds the page. `threads` is how many step its world. */
export function start(threads: Promise<number> | number): void {
  open(threads).catch((error: Error) => showFailure(t("Carom cannot start"), retold(error.message)));
}
