// The service worker: shows each push, and opens the guest's page on a tap. A push carries no
// link; push.js keeps that in this browser, under the subscriber's id.

async function linkOf(subscriber) {
  const kept = await (await caches.open("links")).match(`/links/${subscriber}`);
  return kept ? kept.text() : new URL("/", self.location).href;
}

async function show({ subscriber, title, body, tag }) {
  // A browser ends the subscription of a worker that shows nothing.
  const link = await linkOf(subscriber).catch(() => "/");
  await self.registration.showNotification(title, { body, tag, renotify: true, data: link });
}

async function open(link) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find((client) => client.url === link);
  await (showing ? showing.focus() : self.clients.openWindow(link));
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
