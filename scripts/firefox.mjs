// The second browser, for `npm test -- firefox`.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { cache, Failure, putOnPath, which } from "./shell.mjs";
import { installFromConda } from "./tools.mjs";

const PROGRAMS = ["firefox", "geckodriver"];

/** Puts Firefox and its driver on PATH. */
export function needFirefox() {
  const folder = join(cache, "firefox");
  putOnPath(join(folder, "bin"));
  if (PROGRAMS.every(which)) return;
  if (!which("micromamba")) throw new Failure("put firefox and geckodriver on PATH, or micromamba to install them");
  installFromConda("Firefox and its driver", folder, PROGRAMS);
}

/** A headless Firefox, driven by Selenium: Playwright works only with its own patched build. */
export async function launchFirefox() {
  const { Driver, Options, ServiceBuilder } = await import("selenium-webdriver/firefox.js");
  const options = new Options().setBinary(realpathSync(which("firefox"))).addArguments("--headless");
  return Driver.createSession(options, new ServiceBuilder(which("geckodriver")).build());
}
