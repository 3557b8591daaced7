// The service worker. It stores the whole site, so that one visit is enough to use it offline.

import { matchPrecache, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

/** All that is in dist/, which scripts/build.mjs puts here. */
declare const SITE_FILES: PrecacheEntry[];
// The worker's own types cannot share a program with the page's.
declare const self: {
  clients: { claim(): Promise<void> };
  addEventListener(type: "activate", listener: (event: { waitUntil(work: Promise<void>): void }) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
};
interface Fetching {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

// Pages come from the network while there is one, so that a link made by a newer release opens in that release.
self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const { origin, pathname } = new URL(event.request.url);
  const stored = async () => (await matchPrecache(origin + pathname.replace(/\/$/, "/index.html"))) ?? Response.error();
  event.respondWith(fetch(event.request).catch(stored));
});
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
precacheAndRoute(SITE_FILES);
