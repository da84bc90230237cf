import type { World } from "../../lib";
import type { SceneInput } from "../../lib/view";
import type { Documents } from "./documents";
import { recordedCsv } from "./lab";
import type { Sandbox } from "./sandbox";

declare global {
  interface Window {
    carom: {
      readonly world: World;
      readonly threads: number;
      load(scene: SceneInput): void;
      pause(): void;
      play(): void;
      csv(): string;
    };
  }
}

export function exposeToConsole(sandbox: Sandbox, documents: Documents, threads: number): void {
  const { view } = sandbox;
  window.carom = {
    world: view.world,
    threads,
    load: (scene) => documents.load(scene),
    pause: () => view.pause(),
    play: () => view.play(),
    csv: () => recordedCsv(sandbox),
  };
}
