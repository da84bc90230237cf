// Workers, in a browser and in Node.

/** What a browser's worker and Node's have in common. */
export interface Port {
  postMessage(message: unknown): void;
}

interface NodeWorker extends Port {
  once(type: string, listener: () => void): NodeWorker;
  unref(): void;
}

interface NodeModules {
  os: { availableParallelism(): number };
  worker_threads: { Worker: new (source: string, options: object) => NodeWorker; parentPort: MessagePort };
}

/** In milliseconds. A worker that has not answered by then is done without. */
const PATIENCE = 5000;

/** Nothing, in a browser. An import would trouble its bundlers. */
export function nodeModule<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: Name): NodeModules[Name] } };
  return process?.getBuiltinModule?.(name);
}

export const cores = (): number =>
  globalThis.navigator?.hardwareConcurrency ?? nodeModule("os")?.availableParallelism() ?? 1;

/** Runs `source` in a new worker, sends it `greeting`, and waits for its answer. */
export function startWorker(source: string, greeting: unknown): Promise<Port> {
  let timer: ReturnType<typeof setTimeout>;
  const answer = new Promise<Port>((resolve, reject) => {
    timer = setTimeout(reject, PATIENCE);
    if (globalThis.crossOriginIsolated === false) throw new Error("the page may not share memory");
    const Thread = globalThis.Worker ? undefined : nodeModule("worker_threads")?.Worker;
    if (Thread) {
      const worker = new Thread(source, { eval: true, execArgv: [] });
      worker.once("error", reject).once("message", () => resolve(worker));
      // The program may end while it sleeps.
      worker.unref();
      return worker.postMessage(greeting);
    }
    // The script is inside this one, so that no bundler or server has a file to lose.
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => reject(event.preventDefault());
    worker.postMessage(greeting);
  });
  return answer.finally(() => clearTimeout(timer));
}
