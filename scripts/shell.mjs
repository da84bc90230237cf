// Finding and running programs.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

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

function spawn([program, ...args], options) {
  // Windows runs npm and its packages' commands only through a shell.
  const shell = which(program)?.endsWith(".cmd");
  return spawnSync(program, shell ? args.map((arg) => `"${arg}"`) : args, { cwd: root, shell, ...options });
}

/** Runs a command in view of the user, and says whether it succeeded. */
export const attempt = (command, options) => spawn(command, { stdio: "inherit", ...options }).status === 0;

export function run(command, options) {
  if (!attempt(command, options)) throw new Failure(`this failed: ${command.join(" ")}`);
}

/** What a command prints; nothing if it is missing or fails. */
export function output(command) {
  const { status, stdout } = spawn(command, { encoding: "utf8" });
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
