// Entries stay on the phone until the server has said that it has them. Each has a key, so it is saved only once.

const RETRY_MS = 3000;
const PATIENCE_MS = 8000;
const form = document.getElementById("entries");
const STORE = `pad-${form.dataset.whose}`;

let saved = []; // Those that the server has, and the page does not show yet.
let isSending = false;
let tell = () => {};
let warn = () => {};

// Read afresh each time, since two tabs share it.
const unsent = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");

function keep(entries) {
  if (entries.length) localStorage.setItem(STORE, JSON.stringify(entries));
  else localStorage.removeItem(STORE);
}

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
      body: new URLSearchParams({ ...entry, value: entry.value ?? "", is_sure: "on" }),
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
    keep(unsent().filter((other) => other.key !== entry.key));
    if (!answer.refused) saved.push({ ...entry, version: answer.version });
    tell(answer.refused && { ...entry, reason: answer.refused });
  }
  if (!unsent().length) warn(""); // Another tab may have sent them.
  isSending = false;
}

export function send(entry) {
  const key = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  keep([...unsent(), { ...entry, key }]);
  tell();
  flush();
}

// What a page of this version does not show yet.
export function ahead(version) {
  saved = saved.filter((entry) => entry.version > version);
  return [...saved, ...unsent().map((entry) => ({ ...entry, isUnsent: true }))];
}

// `listener` is given an entry that was refused, if that is the news. After each try, `onTrouble` is given
// the server's reason for saving nothing just now, or "".
export function watch(listener, onTrouble) {
  [tell, warn] = [listener, onTrouble];
  setInterval(flush, RETRY_MS);
  addEventListener("online", flush);
  flush();
}
