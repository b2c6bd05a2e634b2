// The usual way to the server.

import { messageReader } from "./patches.js";

export function openSocket(path, { onMessage, onClose }) {
  const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);
  const read = messageReader();
  socket.onmessage = (event) => onMessage(read(event.data));
  socket.onclose = (event) => onClose(event.code);
  return {
    send: (text) => socket.send(text),
    // A dead link can take minutes to report its close, so that is not waited for.
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
