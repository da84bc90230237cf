import { type SceneInput, View } from "../../lib/view";
import type { Runner } from "../../pkg/carom.js";
import type { PartId, Status } from "../../pkg/results.js";
import { lookUp, t } from "./language";
import { retold } from "./language/retelling";
import type { Layout } from "./layout";
import { Keys } from "./ui/keys";
import { PanelHost } from "./ui/panel-host";
import { Toast } from "./ui/toast";

export type { Status };

/** How a text of a scene is shown. The names of its parts and of its starts have a `context`. */
export type Wording = (text: string, context?: "part" | "start") => string;

export function titleOf({ name }: { name: string | null }): string {
  return name ? lookUp(name, "title") : t("Untitled");
}

/**
 * What every feature of the page is handed. It fires `load` or `switch` as soon as there is another work, and `edit` after a frame in
 * which the world was edited.
 */
export class Sandbox extends EventTarget {
  readonly runner: Runner;
  readonly keys = new Keys();
  readonly panels: PanelHost;
  readonly toast: Toast;
  /** Whether a lesson hides the value at this path, or one within it: of `part`, or else of any part. */
  hides: (key: string, part?: PartId) => boolean = () => false;
  /** Whether a lesson has put the tools away. */
  isLocked: () => boolean = () => false;
  /** For the running scene. */
  wording: Wording = (text) => text;
  readonly #watchers: ((status: Status) => void)[] = [];
  #edits = 0;

  constructor(
    readonly view: View,
    readonly layout: Layout,
  ) {
    super();
    this.runner = View.runner(view);
    View.keepStepping(view);
    this.panels = new PanelHost(layout, this.keys);
    this.toast = new Toast(layout.overlay);
    Object.assign(view.canvas, { id: "stage", tabIndex: 0 });
    view.canvas.setAttribute("role", "application");
    view.canvas.setAttribute("aria-label", t("Stage"));
    view.addEventListener("error", (event) => this.toast.show(retold((event as ErrorEvent).message)));
    addEventListener("pointerdown", ({ target }) => target === view.canvas || this.runner.giveWay(), { capture: true });
    addEventListener("keydown", ({ repeat }) => repeat || this.runner.giveWay(), { capture: true });
    view.addEventListener("frame", () => {
      const status = this.status;
      if (status.edits !== this.#edits) {
        this.#edits = status.edits;
        this.dispatchEvent(new Event("edit"));
      }
      for (const watcher of this.#watchers) watcher(status);
    });
  }

  get status(): Status {
    return this.runner.status();
  }

  /** Replaces the scene. One that is wrong throws, and the old one runs on. Features open scenes through `Documents`. */
  load(scene: SceneInput): void {
    this.view.load(scene);
    this.#loaded();
  }

  /** Likewise, with the text of a stored work. */
  unpack(parcel: string): void {
    this.runner.unpack(parcel);
    this.#loaded();
  }

  /** Goes to another work without a load: by Clear, or by undoing or redoing one. */
  switchWork(how: "clear" | "undo" | "redo"): void {
    this.runner[how]();
    this.#loaded("switch");
  }

  #loaded(event = "load"): void {
    this.#edits = this.status.edits;
    this.dispatchEvent(new Event(event));
  }

  /** Calls `watcher` now and after every frame. Whatever changes the world or the view brings a frame. */
  watch(watcher: (status: Status) => void): void {
    this.#watchers.push(watcher);
    watcher(this.status);
  }
}
