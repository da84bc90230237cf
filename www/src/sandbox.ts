import type { World } from "../../lib";
import { type SceneInput, View } from "../../lib/view";
import type { Runner } from "../../pkg/carom.js";
import type { Layout } from "./layout";
import { Keys } from "./ui/keys";
import { PanelHost } from "./ui/panel-host";
import { Toast } from "./ui/toast";

/** Mirrors `Status` in src/view/status.rs. */
export interface Status {
  name: string | null;
  playing: boolean;
  time: number;
  balls: number;
  framesPerSecond: number;
  secondsPerStep: number;
  lag: number;
  trails: boolean;
  following: number | null;
  steerable: boolean;
  warnings: string[];
}

/** What every feature of the page is handed. */
export class Sandbox {
  readonly runner: Runner;
  readonly keys = new Keys();
  readonly panels: PanelHost;
  readonly toast: Toast;
  readonly #watchers: ((status: Status) => void)[] = [];

  constructor(
    readonly view: View,
    readonly layout: Layout,
  ) {
    this.runner = View.runner(view);
    this.panels = new PanelHost(layout, this.keys);
    this.toast = new Toast(layout.overlay);
    Object.assign(view.canvas, { id: "stage", tabIndex: 0 });
    view.canvas.setAttribute("role", "application");
    view.canvas.setAttribute("aria-label", "Stage");
    view.addEventListener("error", (event) => this.toast.show((event as ErrorEvent).message));
    view.addEventListener("frame", () => {
      const status = this.status;
      for (const watcher of this.#watchers) watcher(status);
    });
  }

  get status(): Status {
    return this.runner.status();
  }

  /** Calls `watcher` now and after every frame. Whatever changes the world or the view brings a frame. */
  watch(watcher: (status: Status) => void): void {
    this.#watchers.push(watcher);
    watcher(this.status);
  }
}

declare global {
  interface Window {
    carom: { readonly world: World; load(scene: SceneInput): void; pause(): void; play(): void };
  }
}

export function exposeToConsole({ view }: Sandbox): void {
  window.carom = {
    world: view.world,
    load: (scene) => view.load(scene),
    pause: () => view.pause(),
    play: () => view.play(),
  };
}
