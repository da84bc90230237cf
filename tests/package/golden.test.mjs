// The package's engine is a build of its own, and must give the same bits as the others.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ready, World } from "../../dist/carom.js";
import { GOLDEN, hashOf, SCENES, STEPS } from "../golden-kit.mjs";

test("chaotic runs give the golden hash in the package's build", async () => {
  await ready();
  assert.equal(hashOf(World, SCENES, STEPS), GOLDEN);
});
