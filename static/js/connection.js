// Keeps one socket open, in hidden tabs too, and says plainly when it is not.
const SILENCE = 40000; // the server speaks at least every 15 seconds

export function keepConnected({ address, onUpdate, catchUp }) {
  const badge = document.getElementById("connection");
  let socket = null;
  let timer;
  let failures = 0;

  function say(state, text) {
    badge.className = state;
    if (badge.textContent !== text) badge.textContent = text;
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
  }

  function connect() {
    hangUp();
    socket = new WebSocket(location.origin.replace("http", "ws") + address());
    socket.onclose = lost;
    socket.onmessage = (event) => {
      failures = 0;
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE);
      say("live", "Live");
      onUpdate(JSON.parse(event.data));
    };
    timer = setTimeout(lost, 10000);
  }

  async function lost() {
    hangUp();
    say("offline", "Offline");
    // Plain HTTP tells a lost seat from a lost server, and keeps play going where sockets are blocked.
    if (await catchUp().catch(() => true)) {
      // Jitter, so that a restart is not met by every page at once.
      if (!socket) timer = setTimeout(connect, Math.min(4000, 300 * 2 ** failures++) * (0.5 + Math.random()));
    } else {
      say("offline", "Not seated");
    }
  }

  // A phone that wakes may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
  return { isLive: () => badge.className === "live" };
}
