// A WebSocket that notices a dead link and reconnects by itself.

const SILENCE_MS = 12000; // Two missed heartbeats, and a margin.
const LONGEST_WAIT_MS = 5000;
const SIGNED_OUT = 4401;
const TOO_MANY = 4429;

// Each step of a patch is a new line, or a [start, end] run of the old lines.
const patched = (old, patch) => patch.flatMap((step) => (Array.isArray(step) ? old.slice(...step) : step));

export function connect(path, { onMessage, onLink }) {
  let socket = null;
  let timer;
  let failures = 0;
  let heardAt = Date.now();

  function after(ms, step) {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  // A dead link can take minutes to report its close, so the old socket is not waited for.
  function abandon() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lost() {
    abandon();
    onLink(false);
    const wait = Math.min(LONGEST_WAIT_MS, 300 * 2 ** failures++);
    after(wait * (0.6 + 0.4 * Math.random()), open);
  }

  // Trying again by the clock would only use up the same limit, so it waits until the person comes back to it.
  function turnedAway(reason) {
    abandon();
    clearTimeout(timer);
    onLink(false, reason);
    addEventListener("click", () => socket ?? open(), { once: true });
  }

  function open() {
    abandon();
    let refusal = "";
    let isFirst = true; // Until this connection has brought a page.
    const lines = {}; // The latest HTML of each kind, which the next message of that kind patches.
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
    socket.onmessage = (event) => {
      heardAt = Date.now();
      after(SILENCE_MS, lost);
      onLink(true);
      const message = JSON.parse(event.data);
      if (message.parts) {
        lines[message.type] = message.parts.map((patch, part) => patched(lines[message.type]?.[part], patch));
        message.html = lines[message.type].flat().join("\n");
      }
      refusal = message.type === "refused" ? message.reason : "";
      onMessage(message, isFirst);
      if (message.type === "page") [isFirst, failures] = [false, 0];
    };
    socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT) location.reload();
      else if (code === TOO_MANY && refusal) turnedAway(refusal);
      else lost();
    };
    after(SILENCE_MS, lost);
  }

  addEventListener("offline", lost);
  addEventListener("online", open);
  // Timers stand still while a tablet sleeps, so on waking the silence is measured by the clock.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && (!socket || Date.now() - heardAt > SILENCE_MS / 2)) open();
  });
  open();

  return {
    reopen: open,
    send(message) {
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
  };
}
