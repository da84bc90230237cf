// REBOUND's native tree code, driven through Python.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { cache, Failure, output, say, which } from "../../scripts/shell.mjs";
import { install } from "../../scripts/tools.mjs";

const VERSION = "5.2.5";
const home = join(cache, `rebound-${VERSION}`);
const python = join(home, process.platform === "win32" ? "Scripts" : "bin", "python");

export function suits({ attracts }) {
  if (attracts && !which("python3")) say("REBOUND is left out, since there is no python3");
  return attracts && which("python3");
}

export function load() {
  if (output([python, "-c", "import rebound; print(rebound.__version__)"]) !== VERSION) {
    install("a Python environment", ["python3", "-m", "venv", home]);
    install("REBOUND", [python, "-m", "pip", "install", "--quiet", `rebound==${VERSION}`]);
  }
  return { title: "REBOUND", start };
}

async function start(scene) {
  const script = fileURLToPath(new URL("rebound_driver.py", import.meta.url));
  const child = spawn(python, [script], { stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (line) => {
    child.stdin.write(`${line}\n`);
    const { done, value } = await answers.next();
    if (done) throw new Failure("REBOUND stopped");
    return JSON.parse(value);
  };
  await ask(JSON.stringify(scene));
  return { step: () => ask("step"), state: () => ask("state"), free: () => child.stdin.end() };
}
