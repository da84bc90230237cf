import type { World } from "../../lib";
import type { SceneInput } from "../../lib/view";
import type { Documents } from "./documents";
import { recordedCsv } from "./lab";
import type { Sandbox } from "./sandbox";

declare global {
  interface Window {
    carom: { readonly world: World; load(scene: SceneInput): void; pause(): void; play(): void; csv(): string };
  }
}

export function exposeToConsole(sandbox: Sandbox, documents: Documents): void {
  const { view } = sandbox;
  window.carom = {
    world: view.world,
    load: (scene) => documents.load(scene),
    pause: () => view.pause(),
    play: () => view.play(),
    csv: () => recordedCsv(sandbox),
  };
}
