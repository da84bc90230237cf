// Anyone may have written a set-up, so each key is read with one of these.

import type { Vector } from "./instruments";

/** As for any number in a scene. */
const LARGEST = 1e60;

export const keysOf = (value: unknown): Record<string, unknown> => Object(value);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const isId = (value: unknown): value is number => typeof value === "number" && value === value >>> 0;
export const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LARGEST;
export const positive = (value: unknown): number | null => (isNumber(value) && value > 0 ? value : null);

export function oneOf<Value>(values: readonly Value[], value: unknown): Value | undefined {
  return values.find((each) => each === value);
}

export const keyIn = <Key extends string>(table: Record<Key, unknown>, value: unknown): Key | undefined =>
  oneOf(Object.keys(table) as Key[], value);

export const isVector = (value: unknown): value is Vector =>
  listOf(value).length === 2 && listOf(value).every(isNumber);

/** So many points, or else null. */
export function pointsOf(value: unknown, count: number): Vector[] | null {
  return listOf(value).length === count && listOf(value).every(isVector) ? (value as Vector[]) : null;
}
