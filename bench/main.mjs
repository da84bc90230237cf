import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildEngine } from "../scripts/compile.mjs";
import { Failure, main, needPackages, root, say } from "../scripts/shell.mjs";
import { calls } from "./calls.mjs";
import { withAndWithoutOddments } from "./oddments.mjs";
import { race } from "./race.mjs";
import { chart, figure, table } from "./report.mjs";
import { scaling } from "./scaling.mjs";
import { spikes } from "./spikes.mjs";
import { WORKLOADS } from "./workloads.mjs";

const PEERS = ["box2d", "rapier", "matter", "rebound"];
const NAMES = [...Object.keys(WORKLOADS), "spikes", "calls", "scaling"];

const USAGE = `npm run bench -- [workload ...] [option ...]

Workloads, all by default: ${NAMES.join(" ")}

  --peers a,b    the engines to compare with, or "none" (${PEERS.join(",")})
  --count N      the balls or bodies in each workload, in calls and in the gas of spikes, and the most in scaling
  --seed N       the seed of the scenes (1)
  --chart FILE   also draw the times as SVG
  --built        time pkg/ as it is, without building`;

function readArguments() {
  const [string, boolean] = [{ type: "string" }, { type: "boolean" }];
  const options = { peers: string, count: string, seed: string, chart: string, built: boolean, help: boolean };
  const known = (names, choices) => {
    const unknown = names.find((name) => !choices.includes(name));
    if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${choices.join(", ")}`);
    return names;
  };
  const whole = (name, text) => {
    if (text !== undefined && !/^[1-9]\d*$/.test(text)) throw new Error(`--${name} takes a positive whole number`);
    return text && Number(text);
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return {
      ...values,
      names: known(positionals.length > 0 ? positionals : NAMES, NAMES),
      peers: values.peers === "none" ? [] : known(values.peers?.split(",") ?? PEERS, PEERS),
      count: whole("count", values.count),
      seed: whole("seed", values.seed) ?? 1,
    };
  } catch (error) {
    throw new Failure(`${error.message}\n\n${USAGE}`);
  }
}

/** Those of the named engines that can run the workload, freshly loaded. */
async function enginesFor(workload, names) {
  const engines = [];
  for (const name of names) {
    const { suits, load } = await import(`./engines/${name}.mjs`);
    if (suits(workload)) engines.push(await load());
  }
  return engines;
}

/** The workload of that name, with `count` balls if that is given. */
const sized = (name, count) => ({ ...WORKLOADS[name], ...(count && { count }) });

await main(async () => {
  const { names, peers, count, seed, ...options } = readArguments();
  if (options.help) return console.log(USAGE);
  if (!options.built) await buildEngine();
  if (peers.length > 0) needPackages(join(root, "bench"));
  console.log(`${cpus()[0].model}, one thread, Node ${process.versions.node}, seed ${seed}\n`);

  const races = [];
  for (const name of names.filter((name) => name in WORKLOADS)) {
    const workload = sized(name, count);
    const title = `${workload.title}, ${workload.count.toLocaleString("en")} ${workload.bodies ? "bodies" : "balls"}`;
    const engines = await enginesFor(workload, ["carom", ...(workload.oddments ? [] : peers)]);
    const results = await race(workload.oddments ? withAndWithoutOddments(engines[0]) : engines, workload, seed);
    console.log(table(title, results));
    races.push({ title, results });
  }
  if (options.chart) {
    writeFileSync(resolve(process.env.INIT_CWD ?? ".", options.chart), chart(races));
    say(`wrote ${options.chart}`);
  }
  if (names.includes("spikes")) {
    const gas = sized("big-gas", count);
    const { gasMs, results } = await spikes(gas, seed);
    console.log(
      table(`Spikes, beside ${figure(gasMs)} ms a step for a gas of ${gas.count.toLocaleString("en")} balls`, results),
    );
  }
  if (names.includes("calls")) {
    const [[{ World }], balls] = [await enginesFor({}, ["carom"]), count ?? 1000];
    console.log(table(`Calls on a sleeping pile of ${balls.toLocaleString("en")} balls`, calls(World, balls)));
  }
  for (const name of names.includes("scaling") ? ["big-gas", "galaxy"] : []) {
    const results = await scaling(WORKLOADS[name], count ?? 1_000_000, seed);
    console.log(table(`${WORKLOADS[name].title}: scaling`, results));
  }
});
