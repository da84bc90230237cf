// The page's script. It runs the sandbox on one thread, unless it can hand over to the bundle of threaded.ts.

import { mount, ready, World } from "../../lib";
import { start } from "./main";

async function handOver(script: string, threads: number | undefined): Promise<void> {
  // A page that is saved as one file must run from disk, so the other bundle writes out this one.
  Object.assign(globalThis, { caromBundle });
  const threaded: typeof import("./threaded") = await import(new URL("threaded.js", script).href);
  await threaded.startOn(threads);
}

function boot(): void {
  const script = (document.currentScript as HTMLScriptElement).src;
  const asked = new URLSearchParams(location.search).get("threads") ?? "";
  const threads = /^[1-9]\d*$/.test(asked) ? Number(asked) : undefined;
  if (!crossOriginIsolated || !script || (threads ?? navigator.hardwareConcurrency) === 1) start(1);
  else {
    handOver(script, threads).catch((error) => {
      console.warn("Carom runs on one thread.", error);
      start(1);
    });
  }
}

if (isLibrary) Object.assign(globalThis, { Carom: { mount, ready, World } });
else boot();
