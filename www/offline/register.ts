// Starts the service worker, once the page's own downloads are over.

const DELAY_MS = 3000;

/** Browsers offer one on HTTPS and on localhost. `npm start` has none, so that it always serves the latest files. */
export function keepOffline(): void {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  setTimeout(() => void navigator.serviceWorker.register("./offline.js").catch(console.warn), DELAY_MS);
}
