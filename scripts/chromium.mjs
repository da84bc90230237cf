// The browser that the tests run in. Set CHROMIUM or CHROMEDRIVER to a program's path to choose another.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { cache, Failure, output, say, which } from "./shell.mjs";
import { install } from "./tools.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];
/** Where a download looks first. */
const BUILD_LIST = "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions.json";
const PACKAGES = ["chromium", "chromium-driver"];
const APT_INSTALL = ["apt-get", "install", "-y", ...PACKAGES];

/** The last such list counts, so this repeats what matters of Playwright's. */
const DISABLED_FEATURES = [
  // Each window would load these pages of the browser's own, which takes twice the work of opening the sandbox.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"],
  // These call on the network.
  ...["AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"],
  // These get in a driver's way.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"],
];

/** Keep the browser off the network, and let it draw WebGL without a GPU. */
export const FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  `--disable-features=${DISABLED_FEATURES}`,
  "--disable-sync",
  "--enable-unsafe-swiftshader",
];

const findChromium = () => process.env.CHROMIUM || NAMES.map(which).find(Boolean) || USUAL_PLACES.find(existsSync);
const findDriver = () => process.env.CHROMEDRIVER || which("chromedriver");
const hasBoth = () => Boolean(findChromium() && findDriver());
export const canUseApt = () => process.getuid?.() === 0 && existsSync("/etc/debian_version");

export function installWithApt(what, packages) {
  install("Debian's package lists", ["apt-get", "update"]);
  install(`${what}, as system packages`, ["apt-get", "install", "-y", ...packages]);
}

/** The path of a build from Chrome for Testing, which is downloaded unless the cache has it. Empty if that fails. */
function download(build) {
  say(`fetching ${build} into ${cache}`);
  const place = ["--path", join(cache, "browsers"), "--format", "{{path}}"];
  return output(["npx", "--yes", "@puppeteer/browsers@2", "install", build, ...place]);
}

/** Sets CHROMIUM and CHROMEDRIVER to a pair that runs, and returns whether it could. */
function takeFromCache() {
  // On Windows, Chrome answers `--version` by opening a window.
  const asksVersion = process.platform !== "win32";
  const browser = findChromium() || download("chrome@stable");
  // A download lacks the system's libraries on a bare Linux, and then prints no version.
  const version = browser && (asksVersion ? output([browser, "--version"]).match(/\d+/)?.[0] : "stable");
  const driver = version && (process.env.CHROMEDRIVER || download(`chromedriver@${version}`));
  if (driver) Object.assign(process.env, { CHROMIUM: browser, CHROMEDRIVER: driver });
  return Boolean(driver);
}

/** Behind a firewall a download can take minutes to fail. */
function canDownload() {
  return fetch(BUILD_LIST, { method: "HEAD", signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** Says so beforehand, if `needChromium` may change anything outside the checkout and the cache. */
export function warnOfSystemPackages() {
  if (hasBoth() || !canUseApt()) return;
  say(`unless a browser can be downloaded into ${cache}, this will install system packages: ${APT_INSTALL.join(" ")}`);
  say("to prevent that, stop now (Ctrl+C) and set CHROMIUM and CHROMEDRIVER");
}

/** Sets CHROMIUM and CHROMEDRIVER. What is missing goes into the cache, or failing that into the system. */
export async function needChromium() {
  if (!hasBoth()) {
    if ((!canUseApt() || (await canDownload())) && takeFromCache()) return;
    if (!canUseApt()) {
      throw new Failure(
        `could not download a browser. On Debian, this would do instead:\n\n  sudo ${APT_INSTALL.join(" ")}`,
      );
    }
    installWithApt("Chromium and its driver", PACKAGES);
  }
  Object.assign(process.env, { CHROMIUM: findChromium(), CHROMEDRIVER: findDriver() });
}

/** A headless Chromium, driven by Playwright. */
export async function launchChromium({ args = [], ...options } = {}) {
  const executablePath = findChromium();
  if (!executablePath) throw new Failure("no Chromium on PATH: set CHROMIUM, or let `npm test` install one");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: [...FLAGS, ...args], ...options });
}
