import type { World } from "../../lib";
import type { SceneInput } from "../../lib/view";
import { recordedCsv } from "./lab";
import type { Sandbox } from "./sandbox";

declare global {
  interface Window {
    carom: { readonly world: World; load(scene: SceneInput): void; pause(): void; play(): void; csv(): string };
  }
}

export function exposeToConsole(sandbox: Sandbox): void {
  const { view } = sandbox;
  window.carom = {
    world: view.world,
    load: (scene) => sandbox.load(scene),
    pause: () => view.pause(),
    play: () => view.play(),
    csv: () => recordedCsv(sandbox),
  };
}
