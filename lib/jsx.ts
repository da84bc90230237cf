// `<carom-scene>` in JSX. A project without React's types passes over the part that needs them.
// biome-ignore-all lint/suspicious/noTsIgnore: whether there is an error depends on what the user has installed.

import type { SceneElement } from "./element.js";

type Reflected = "src" | "scene" | "paused" | "background" | "walls" | "pointer" | "keys" | "image" | "emoji";

/** What JSX may set on `<carom-scene>`. */
export interface SceneAttributes
  extends Partial<Pick<SceneElement, Reflected | "obstacles" | "elements" | "impacts" | "sound">> {}

declare global {
  namespace JSX {
    interface IntrinsicElements {
      "carom-scene": SceneAttributes & { [other: string]: unknown };
    }
  }
}

/** @ts-ignore */
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      /** @ts-ignore */
      "carom-scene": DetailedHTMLProps<HTMLAttributes<SceneElement>, SceneElement> & SceneAttributes;
    }
  }
}
