// The service worker. It keeps one whole version of the site, and serves that with the headers that threads need.

import { addPlugins, precacheAndRoute } from "workbox-precaching";
import ISOLATION from "./isolation.json";

declare const self: ServiceWorkerGlobalScope;
/** From scripts/site.mjs. A file of another version fails its `integrity`, and the whole installation with it. */
declare const FILES: { url: string; revision: string; integrity: string }[];

addPlugins([
  {
    // `npm start` marks its files, so that a reload shows a change to them.
    async cachedResponseWillBeUsed({ event, request, cachedResponse }) {
      const isDraft = event.type === "fetch" && cachedResponse?.headers.has("Carom-Draft");
      return isDraft ? fetch(request).catch(() => cachedResponse) : cachedResponse;
    },

    async handlerWillRespond({ event, response }) {
      if (event.type !== "fetch") return response;
      const { body, status, headers } = response;
      return new Response(body, { status, headers: { ...Object.fromEntries(headers), ...ISOLATION } });
    },
  },
]);
precacheAndRoute(FILES, { ignoreURLParametersMatching: [/./] });

self.onactivate = (event) => event.waitUntil(self.clients.claim());

/** A page asks this version to take over. It is answered only if that must wait for other pages. */
async function takeOver(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(self.registration.scope)).length > 1) asker?.postMessage(null);
  else await self.skipWaiting();
}

self.onmessage = (event) => event.waitUntil(takeOver(event.source));
