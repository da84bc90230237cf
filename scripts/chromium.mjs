// The browser that the tests run in. Set CHROMIUM or CHROMEDRIVER to a program's path to choose another.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cache, Failure, output, say, which } from "./shell.mjs";
import { install } from "./tools.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];

/** Keep the browser off the network, and let it draw WebGL without a GPU. */
export const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--enable-unsafe-swiftshader",
];

const findChromium = () => process.env.CHROMIUM || NAMES.map(which).find(Boolean) || USUAL_PLACES.find(existsSync);
const findDriver = () => process.env.CHROMEDRIVER || which("chromedriver");

/** The path of a build from Chrome for Testing, which is downloaded unless the cache has it. */
function download(build) {
  say(`fetching ${build}`);
  const place = ["--path", join(cache, "browsers"), "--format", "{{path}}"];
  const path = output(["npx", "--yes", "@puppeteer/browsers@2", "install", build, ...place]);
  if (path) return path;
  const command = "sudo apt-get install chromium chromium-driver";
  throw new Failure(`could not download ${build}. On Debian, this would do instead:\n\n  ${command}`);
}

/** Sets CHROMIUM and CHROMEDRIVER, installing whichever is missing. */
export function needChromium() {
  if (!(findChromium() && findDriver()) && process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    install("Debian's package lists", ["apt-get", "update"]);
    install("Chromium and its driver", ["apt-get", "install", "-y", "chromium", "chromium-driver"]);
  }
  process.env.CHROMIUM = findChromium() || download("chrome@stable");
  const version = () => output([process.env.CHROMIUM, "--version"]).match(/\d+/)?.[0] ?? "stable";
  process.env.CHROMEDRIVER = findDriver() || download(`chromedriver@${version()}`);
}

/** A headless Chromium, driven by Playwright. */
export async function launchChromium({ args = [], ...options } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Failure("no Chromium on PATH: set CHROMIUM, or let `npm test` install one");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: [...FLAGS, ...args], ...options });
}
