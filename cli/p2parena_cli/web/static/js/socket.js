// The line to this player's own process. Each new connection is told everything again, from `room`.

const RETRY_MS = 1500;
const MAX_RETRIES = 20;

let socket;

export function connect(onMessage, onStatus, retries = 0) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    retries = 0;
    onMessage(JSON.parse(data));
  };
  socket.onopen = () => onStatus(true);
  socket.onclose = () => {
    onStatus(false, retries >= MAX_RETRIES);
    if (retries < MAX_RETRIES) setTimeout(() => connect(onMessage, onStatus, retries + 1), RETRY_MS);
  };
}

export function send(type, fields = {}) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type, ...fields }));
}
