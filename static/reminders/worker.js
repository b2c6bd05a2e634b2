// A service worker. It shows each reminder that is pushed to it, and opens the site when one is tapped.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const icon = "/static/common/icons/hen-192.png";
  // One tag for each page, so that a newer reminder takes the place of one that is out of date.
  event.waitUntil(self.registration.showNotification(title, { body, icon, data: path, tag: path, renotify: true }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
