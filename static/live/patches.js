// Each step of a patch is a new line, or a [start, end] run of the old lines.
const patched = (old, patch) => patch.flatMap((step) => (Array.isArray(step) ? old.slice(...step) : step));

// Reads one link's messages, in order. Those that bring patches are given the `html` that results.
export function messageReader() {
  const lines = {}; // The latest of each kind, which the next message of that kind patches.
  return (text) => {
    const message = JSON.parse(text);
    if (message.parts) {
      lines[message.type] = message.parts.map((patch, part) => patched(lines[message.type]?.[part], patch));
      message.html = lines[message.type].flat().join("\n");
    }
    return message;
  };
}
