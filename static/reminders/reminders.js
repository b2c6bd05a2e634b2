// Asks the browser for a push subscription, and hands it to the server.

const form = document.getElementById("push");
const button = document.getElementById("subscribe");
const canPush = form.dataset.key && "serviceWorker" in navigator && "PushManager" in globalThis;
const show = (id, isShown) => (document.getElementById(id).hidden = !isShown);

// Not `serviceWorker.ready`, which may be the score pad's.
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(form.dataset.worker);
  const coming = registration.installing ?? registration.waiting;
  while (!registration.active && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

async function subscribe() {
  // First, since Safari allows it only straight after the tap.
  if ((await Notification.requestPermission()) !== "granted") return show("blocked", true);
  const { pushManager } = await activeWorker();
  await (await pushManager.getSubscription())?.unsubscribe(); // It may be for another key, or have been dropped.
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}

if (button) {
  show("subscribe", canPush);
  show("cannot", !canPush);
  show("home-screen", Boolean(form.dataset.key) && isSecureContext && navigator.standalone === false);
  button.addEventListener("click", async () => {
    button.disabled = true;
    await subscribe().catch(() => show("cannot", true));
    button.disabled = false;
  });
}
