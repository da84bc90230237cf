// The page's link code, loaded into Node, and what its tests and its fuzzer share.

import { readFileSync } from "node:fs";
import { transform } from "esbuild";

const source = readFileSync(new URL("../../www/src/documents/address.ts", import.meta.url), "utf8");
const { code } = await transform(source, { loader: "ts" });
export const { galleryFragment, linkFragment, readFragment } = await import(
  `data:text/javascript,${encodeURIComponent(code)}`
);

/** A well-formed link around any bytes. */
export function linkAround(bytes) {
  const base64 = bytes.toString("base64");
  const data = base64.replaceAll("Z", "Zc").replaceAll("+", "Za").replaceAll("/", "Zb").replaceAll("=", "");
  return `#v1n${data.length}z${data}`;
}

/** Choices that are the same for the same positive `seed` (Park and Miller's generator). */
export function dice(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  return { below, pick: (items) => items[below(items.length)] };
}
