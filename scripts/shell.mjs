// Finding and running programs.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(new URL("..", import.meta.url)));

/** Where tools are installed, so that every clone shares them. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "carom");

const windows = process.platform === "win32";

/** A failure whose message says all that the user needs. */
export class Failure extends Error {}

export const say = (text) => console.error(`carom: ${text}`);

/** The full path of a program on PATH, if it is there. */
export function which(name) {
  const endings = windows ? [".exe", ".cmd"] : [""];
  return process.env.PATH.split(delimiter)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find((path) => existsSync(path));
}

export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/** Installs the npm packages of `folder`, again whenever its lock file changes. */
export function needPackages(folder = root) {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const installed = join(folder, "node_modules", ".installed-lock");
  if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
    say("installing npm packages");
    // This one runs before cross-spawn is there, so it has no word that any shell would need quoted.
    const command = "npm ci --prefix . --include=dev --ignore-scripts";
    const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: "inherit" });
    if (status !== 0) throw new Failure(`could not install npm packages. This would, in ${folder}:\n\n  ${command}`);
    writeFileSync(installed, lock);
  }
  putOnPath(join(folder, "node_modules", ".bin"));
}

let crossSpawn;

/** Windows runs npm and its packages' commands only through a shell, whose quoting cross-spawn knows. */
function spawner() {
  if (!crossSpawn) {
    needPackages();
    crossSpawn = createRequire(import.meta.url)("cross-spawn");
  }
  return crossSpawn;
}

const spawn = ([program, ...args], options) => spawner().sync(program, args, { cwd: root, ...options });

/** Runs a command in view of the user, and says whether it succeeded. */
export const attempt = (command, options) => spawn(command, { stdio: "inherit", ...options }).status === 0;

export function run(command, options) {
  if (!attempt(command, options)) throw new Failure(`this failed: ${command.join(" ")}`);
}

/** Like `run`, while other work goes on. */
export async function runAside([program, ...args], options) {
  const [status] = await once(spawner()(program, args, { cwd: root, stdio: "inherit", ...options }), "close");
  if (status !== 0) throw new Failure(`this failed: ${program} ${args.join(" ")}`);
}

/** What a command prints; nothing if it is missing or fails. */
export function output(command, options) {
  const { status, stdout } = spawn(command, { encoding: "utf8", ...options });
  return status === 0 ? stdout.trim() : "";
}

/** Runs a script's work, and reports a `Failure` without a stack trace. */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    say(error.message);
    process.exit(1);
  }
}
