// The same page, on the threaded engine. It is a bundle of its own, as that engine has other bindings.

import { whenLoaded } from "../../lib/ready";
import { ready } from "../../lib/threads";
import { start } from "./main";

/** Throws, before it has touched the page, if the engine cannot load. The first frame does not wait for the workers. */
export async function startOn(threads: number | undefined): Promise<void> {
  const running = ready({ threads });
  await Promise.race([running, whenLoaded]);
  start(running);
}
