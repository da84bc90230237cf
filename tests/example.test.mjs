import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../scripts/shell.mjs";

const csv = (...args) =>
  spawnSync("cargo", ["run", "-q", "--example", "csv", "--", ...args], { cwd: root, encoding: "utf8" });

test("the Rust example prints each ball at each step", () => {
  const [header, ...lines] = csv("examples/snow.json", "30").stdout.trim().split("\n");
  assert.equal(header, "time,id,x,y,vx,vy,spin");
  const rows = lines.map((line) => line.split(",").map(Number));
  const [time, , , , , vy] = rows.findLast(([, id]) => id === 0);
  assert.equal(new Set(rows.map(([time]) => time)).size, 31);
  // Under gravity g and linear drag k, a ball falls at (g / k)(1 − exp(−kt)).
  assert.ok(Math.abs(vy + (2 / 1.5) * (1 - Math.exp(-1.5 * time))) < 1e-3, `${vy}`);
});

test("the Rust example names the file that is wrong", () => {
  const { status, stderr } = csv("package.json");
  assert.equal(status, 1);
  assert.match(stderr, /package\.json: version: expected a whole number/);
});
