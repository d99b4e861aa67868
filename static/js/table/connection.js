// Keeps one socket open, in hidden tabs too, and says plainly when it is not.
const SILENCE = 40000; // the server speaks at least every 15 seconds

export function keepConnected({ address, onUpdate, onBack, catchUp }) {
  const badge = document.getElementById("connection");
  let socket = null;
  let timer;
  let failures = 0;

  function say(state, text) {
    badge.className = state;
    if (badge.textContent !== text) badge.textContent = text;
  }

  // The buttons go, since none would work. The log and the chat box stay.
  function shutOut(why) {
    const notice = document.getElementById("shut-out");
    notice.hidden = !why;
    for (const each of notice.children) each.hidden = each.dataset.why !== why;
    document.body.classList.toggle("shut-out", Boolean(why));
    if (why) document.getElementById("popup").close();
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
      if (badge.className !== "live") {
        shutOut(null);
        onBack();
      }
      say("live", "Live");
      onUpdate(JSON.parse(event.data));
    };
    timer = setTimeout(lost, 10000);
  }

  async function lost() {
    hangUp();
    if (badge.className !== "offline") say("offline", "Offline");
    // Plain HTTP tells a lost seat from a lost server, and keeps play going where sockets are blocked.
    const trouble = await catchUp().then(() => "", (error) => error.kind);
    if (socket) return;
    const words = { "signed out": "Signed out", gone: "Not seated" }[trouble];
    say("offline", words ?? "Offline");
    if (words || !trouble) shutOut(words && trouble);
    // Jitter, so that a restart is not met by every page at once. Whoever is signed out may sign in in another tab.
    const pause = words ? 5000 : Math.min(4000, 300 * 2 ** failures++);
    if (trouble !== "gone") timer = setTimeout(connect, pause * (0.5 + Math.random()));
  }

  // A phone that wakes may hold a socket that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
  return { isLive: () => badge.className === "live" };
}
