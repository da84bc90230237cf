// Files that run with no server. A page on disk can fetch nothing, so they are made of the bundle's own source.

import styles from "bundle:styles";
import { inertJson } from "../../../lib/snippet";
import template from "../../index.html";
import { MESSAGE_ID } from "../documents/message";
import { catalogueElements } from "../language/loading";
import { h } from "../ui/dom";
import { download } from "../ui/output";

/** The engine's script and then the page's, each of which is one call. A page on threads has a server to ask for them. */
async function scripts(): Promise<string> {
  if (typeof caromBundle === "function") return `(${caromEngine.script})();(${caromBundle})()`;
  const texts = ["engine", "sandbox"].map(async (name) => {
    const response = await fetch(`dist/${name}.js`);
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    return response.text();
  });
  return (await Promise.all(texts)).join(";");
}

/** The whole sandbox in one file, with every language, which opens on `message`. */
export async function saveWebPage(name: string | null, message: string): Promise<void> {
  const [catalogues, script] = await Promise.all([catalogueElements(), scripts()]);
  const page = new DOMParser().parseFromString(template, "text/html");
  if (name) page.title = name;
  page.querySelector("link[rel=stylesheet]")?.replaceWith(h("style", {}, styles));
  const data = h("script", { type: "application/json", id: MESSAGE_ID }, inertJson(JSON.stringify(message)));
  // A parsed document runs no scripts.
  page.querySelector("script[src]")?.replaceWith(data, ...catalogues, h("script", {}, script));
  download(name, new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" }), "html");
}

/** What an embedded scene needs beside its page. */
export async function saveScript(): Promise<void> {
  const library = (await scripts()).replace(/\(\)\s*$/, "(true)");
  download("carom", new Blob([library], { type: "text/javascript" }), "global.js");
}
