// The page's script. It fetches the bundle on threads if the page may share memory, and else the one on one thread.

const { src } = document.currentScript as HTMLScriptElement;
const beside = (file: string): string => new URL(file, src).href;

function add<Tag extends "script" | "link">(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>): void {
  document.head.append(Object.assign(document.createElement(tag), properties));
}

function runOnOneThread(): void {
  const onerror = (): void => document.getElementById("failure")?.removeAttribute("hidden");
  for (const file of ["engine.js", "sandbox.js"]) add("script", { src: beside(file), async: false, onerror });
}

async function runOnThreads(threads: number | undefined): Promise<void> {
  add("link", { rel: "preload", as: "fetch", crossOrigin: "anonymous", href: beside("threaded.wasm") });
  const threaded: typeof import("./threaded") = await import(beside("threaded.js"));
  await threaded.startOn(threads);
}

const asked = new URLSearchParams(location.search).get("threads") ?? "";
const threads = /^[1-9]\d*$/.test(asked) ? Number(asked) : undefined;
if (!crossOriginIsolated || (threads ?? navigator.hardwareConcurrency) === 1) runOnOneThread();
else {
  runOnThreads(threads).catch((error) => {
    console.warn("Carom runs on one thread.", error);
    runOnOneThread();
  });
}
