// Checks of the arguments that never reach the engine as they are. Each refusal names the argument.

import type { Thing, Vector } from "../pkg/carom.js";

const shown = (value: unknown): string => (typeof value === "string" ? `"${value}"` : String(value));

export function checkVector(name: string, value: Readonly<Vector>): Vector {
  if (value?.length !== 2 || ![...value].every(Number.isFinite)) {
    throw new Error(`${name}: must be [x, y], of finite numbers, not ${shown(value)}`);
  }
  return [value[0], value[1]];
}

/** As the engine takes it: whether it is a body, and its id. */
export function checkThing(name: string, value: Thing): [isBody: boolean, id: number] {
  const [[kind, id] = [], ...others] = Object.entries(value ?? {});
  if ((kind !== "ball" && kind !== "body") || others.length > 0 || typeof id !== "number" || id !== id >>> 0) {
    throw new Error(`${name}: must be { ball: id } or { body: id }`);
  }
  return [kind === "body", id];
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") throw new Error(`${name}: must be a function`);
}

export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) throw new Error(`${name}: must be one of ${choices.join(", ")}, not ${shown(value)}`);
}

export function checkKeys(name: string, value: object, keys: readonly string[]): void {
  if (typeof value !== "object" || !value) throw new Error(`${name}s: must be an object, not ${shown(value)}`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown) throw new Error(`unknown ${name} \`${unknown}\`; expected one of ${keys.join(", ")}`);
}
