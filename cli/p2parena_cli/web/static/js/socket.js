// The line to this player's own process. Each new connection is told everything again, from `room`.

const RETRY_MS = 1500;
const MAX_RETRIES = 20;

let socket;

/** An `endless` line never gives up, and rests while its page is hidden. */
export const line = { endless: false, reconnect() {}, stop() {} };

export function connect(onMessage, onStatus, retries = 0) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    retries = 0;
    onMessage(JSON.parse(data));
  };
  socket.onopen = () => onStatus(true);
  const again = () => connect(onMessage, onStatus, retries + 1);
  let retry;
  socket.onclose = () => {
    const forGood = !line.endless && retries >= MAX_RETRIES;
    onStatus(false, forGood);
    if (!forGood && !(line.endless && document.hidden)) retry = setTimeout(again, RETRY_MS);
  };
  line.stop = () => {
    clearTimeout(retry);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    line.reconnect = () => {};
  };
  line.reconnect = () => {
    line.stop();
    onStatus(false, false);
    again();
  };
}

export function send(type, fields = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
  return socket.readyState === WebSocket.OPEN;
}
