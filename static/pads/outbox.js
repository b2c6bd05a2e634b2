// Entries stay on the phone until the server has said that it has them. Each has a key, so it is saved only once.

const RETRY_MS = 3000;
const PATIENCE_MS = 8000;
const form = document.getElementById("entries");
const STORE = `pad-${form.dataset.pad}-${form.dataset.whose}`;
const REFUSED = `refused-${form.dataset.pad}`; // They stay until someone has seen why.

let saved = []; // Those that the server has, and the page does not show yet.
let isSending = false;
let tell = () => {};
let warn = () => {};

// Read afresh each time, since two tabs share it.
const read = (store) => JSON.parse(localStorage.getItem(store) ?? "[]");
const unsent = () => read(STORE);
export const refused = () => read(REFUSED);

function keep(store, entries) {
  if (entries.length) localStorage.setItem(store, JSON.stringify(entries));
  else localStorage.removeItem(store);
}

const without = (entries, { key }) => entries.filter((other) => other.key !== key);

// The server's own error page says why it cannot save. A proxy's does not.
const outageIn = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("outage")?.textContent;

async function ask(entry) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  const token = form.elements.csrfmiddlewaretoken.value;
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { Accept: "application/json", "X-CSRFToken": token },
      body: new URLSearchParams(Object.entries({ ...entry, is_sure: "on" }).filter(([, value]) => value !== null)),
      signal: request.signal,
    });
    return response.status === 503 ? { trouble: outageIn(await response.text()) } : await response.json();
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// One at a time and in order, so that a correction never overtakes what it corrects.
async function flush() {
  if (isSending) return;
  isSending = true;
  while (unsent().length) {
    const [entry] = unsent();
    const answer = await ask(entry);
    warn(answer?.trouble ?? "");
    if (!answer || "trouble" in answer) break;
    if (answer.refused) keep(REFUSED, [...without(refused(), entry), { ...entry, reason: answer.refused }]);
    else if (!answer.isHeld) saved.push({ ...entry, version: answer.version });
    keep(STORE, without(unsent(), entry));
    tell(Boolean(answer.refused));
  }
  if (!unsent().length) warn(""); // Another tab may have sent them.
  isSending = false;
}

export function send(entry) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  keep(STORE, [...unsent(), { ...entry, key }]);
  tell();
  flush();
}

export function discard(entry) {
  keep(REFUSED, without(refused(), entry));
  tell();
}

// They cannot go in the name of whoever is signed in now, and would otherwise never be seen again.
export function refuseOthers(reason) {
  for (const store of Object.keys(localStorage)) {
    if (!store.startsWith(`pad-${form.dataset.pad}-`) || store === STORE) continue;
    keep(REFUSED, [...refused(), ...read(store).map((entry) => ({ ...entry, reason }))]);
    keep(store, []);
  }
}

// What a page of this version does not show yet.
export function ahead(version) {
  saved = saved.filter((entry) => entry.version > version);
  return [...saved, ...unsent().map((entry) => ({ ...entry, isUnsent: true }))];
}

// `listener` is told whether the news is a refusal. After each try, `onTrouble` is given
// the server's reason for saving nothing just now, or "".
export function watch(listener, onTrouble) {
  [tell, warn] = [listener, onTrouble];
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  flush();
}
