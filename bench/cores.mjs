// node bench/cores.mjs [workload[:count] ...]: natively, a step on one thread and on every core, and the share of it
// that stays serial.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { TARGET } from "../scripts/compile.mjs";
import { Failure, main, run } from "../scripts/shell.mjs";
import { table } from "./report.mjs";
import { seeded, WORKLOADS } from "./workloads.mjs";

const USUAL = ["big-gas", "big-gas:1000000", "galaxy", "galaxy:1000000", "pile", "crates"];

await main(() => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
  const unknown = names.find((name) => !Object.hasOwn(WORKLOADS, name.replace(/:[1-9]\d*$/, "")));
  if (unknown)
    throw new Failure(`"${unknown}" is not one of ${Object.keys(WORKLOADS).join(", ")}, with or without a count`);
  run(["cargo", "build", "--release", "--features", "threads", "--example", "cores"]);
  const [program, file] = [join(TARGET, "release/examples/cores"), join(TARGET, "cores-scene.json")];
  const threads = Math.max(2, availableParallelism());
  const results = names.map((name) => {
    const [scene, given] = name.split(":");
    const { make, warmup, steps, ...workload } = WORKLOADS[scene];
    const count = Number(given ?? workload.count);
    writeFileSync(file, JSON.stringify(make(count, seeded(1)).scene));
    const { alone, shared, serial } = JSON.parse(execFileSync(program, [file, warmup, steps, threads].map(String)));
    return { scene, count, ms: shared, alone, gain: alone / shared, serialShare: serial / alone };
  });
  console.log(table(`A native step on ${threads} threads`, results));
});
