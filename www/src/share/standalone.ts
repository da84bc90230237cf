// Files that run with no server. A page on disk can fetch nothing, so they are made of the bundle's own source.

import styles from "bundle:styles";
import { inertJson } from "../../../lib/snippet";
import template from "../../index.html";
import { MESSAGE_ID } from "../documents/message";
import { catalogueElements } from "../language/loading";
import { h } from "../ui/dom";
import { download } from "../ui/output";

/** The whole sandbox in one file, with every language, which opens on `message`. */
export async function saveWebPage(name: string | null, message: string): Promise<void> {
  const catalogues = await catalogueElements();
  const page = new DOMParser().parseFromString(template, "text/html");
  if (name) page.title = name;
  page.querySelector("link[rel=stylesheet]")?.replaceWith(h("style", {}, styles));
  const data = h("script", { type: "application/json", id: MESSAGE_ID }, inertJson(JSON.stringify(message)));
  // A parsed document runs no scripts.
  page.querySelector("script[src]")?.replaceWith(data, ...catalogues, h("script", {}, `(${caromBundle})()`));
  download(name, new Blob(["<!doctype html>\n", page.documentElement.outerHTML], { type: "text/html" }), "html");
}

/** What an embedded scene needs beside its page. */
export function saveScript(): void {
  download("carom", new Blob([`(${caromBundle})(true)`], { type: "text/javascript" }), "global.js");
}
