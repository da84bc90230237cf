// The three browser engines, driven by Selenium: Playwright works only with its own builds of Firefox and WebKit.

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { canUseApt, FLAGS, installWithApt } from "./chromium.mjs";
import { cache, Failure, putOnPath, say, which } from "./shell.mjs";
import { installFromConda } from "./tools.mjs";

const FIREFOX = ["firefox", "geckodriver"];
const WEBKIT = { programs: ["WebKitWebDriver", "xvfb-run"], packages: ["webkit2gtk-driver", "xvfb", "xauth"] };

function skip(browser, remedy) {
  if (process.env.GITHUB_ACTIONS && process.platform === "linux") throw new Failure(`no ${browser}: ${remedy}`);
  say(`SKIPPED the tests in ${browser}: ${remedy}`);
}

/** Puts Firefox and its driver on PATH, if it can. */
export function needFirefox() {
  const folder = join(cache, "firefox");
  putOnPath(join(folder, "bin"));
  if (FIREFOX.every(which)) return;
  if (which("micromamba")) installFromConda("Firefox and its driver", folder, FIREFOX);
  else skip("Firefox", "put firefox and geckodriver on PATH, or micromamba to install them");
}

/** Says so beforehand, if `needWebKit` will change anything outside the checkout and the cache. */
export function warnOfWebKit() {
  if (WEBKIT.programs.every(which) || !canUseApt()) return;
  say(`the check \`browsers\` will install system packages: ${WEBKIT.packages.join(", ")}`);
}

/** Installs WebKit, if it can. That has no headless mode: this returns the words that give a command a screen. */
export function needWebKit() {
  if (!WEBKIT.programs.every(which)) {
    if (canUseApt()) installWithApt("WebKit and its driver", ["--no-install-recommends", ...WEBKIT.packages]);
    else skip("WebKit", `on Debian or Ubuntu, install ${WEBKIT.packages.join(", ")}`);
  }
  return WEBKIT.programs.every(which) ? ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x900x24"] : [];
}

/** For each, the `programs` that it needs, and a `launch` that gives its driver. */
export const BROWSERS = {
  Chromium: {
    programs: [],
    async launch() {
      const { Driver, Options, ServiceBuilder } = await import("selenium-webdriver/chrome.js");
      const flags = ["--headless", ...FLAGS, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
      const options = new Options().setBinaryPath(process.env.CHROMIUM).addArguments(...flags);
      return Driver.createSession(options, new ServiceBuilder(process.env.CHROMEDRIVER).build());
    },
  },

  Firefox: {
    programs: FIREFOX,
    async launch() {
      const { Driver, Options, ServiceBuilder } = await import("selenium-webdriver/firefox.js");
      const options = new Options().setBinary(realpathSync(which("firefox"))).addArguments("--headless");
      return Driver.createSession(options, new ServiceBuilder(which("geckodriver")).build());
    },
  },

  WebKit: {
    programs: WEBKIT.programs,
    async launch() {
      const [{ Capabilities, WebDriver }, { Executor, HttpClient }, { DriverService }] = await Promise.all(
        ["", "/http/index.js", "/remote/index.js"].map((part) => import(`selenium-webdriver${part}`)),
      );
      // Safari has shared memory, but this port leaves it off.
      const environment = { ...process.env, JSC_useSharedArrayBuffer: "1" };
      const service = new DriverService.Builder(which("WebKitWebDriver"))
        .setLoopback(true)
        .setEnvironment(environment)
        .build();
      const executor = new Executor(new HttpClient(await service.start()));
      return WebDriver.createSession(executor, new Capabilities({ browserName: "MiniBrowser" }), () => service.kill());
    },
  },
};
