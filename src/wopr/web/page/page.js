// textual.js makes the terminal and its websocket when the page has loaded. This chooses the size
// of the type first, remembers the visitor's place, and says why a connection has closed.
"use strict";

const ROOMY = { columns: 104, rows: 34 };
const LEAST = { columns: 82, rows: 27 }; // 80x24, with room for cells rounded up to whole pixels
const CELL = { width: 0.6, height: 1.32 }; // of Roboto Mono, in ems
const READABLE = 16; // pixels

const terminal = document.getElementById("terminal");
const again = document.getElementById("again");

// A browser may refuse storage. The visitor then logs on each time.
function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {}
}

// Only a closed tab hands on its game, and only once: a second tab must not take it from the first.
let place = recall("wopr.left") ?? { profile: recall("wopr.profile") ?? "", game: "" };
remember("wopr.left", null);
addEventListener("pagehide", () => place.game && remember("wopr.left", place));

function fontSize() {
  const fitting = ({ columns, rows }) =>
    Math.floor(Math.min(innerWidth / columns / CELL.width, innerHeight / rows / CELL.height));
  return Math.max(6, fitting(ROOMY), Math.min(READABLE, fitting(LEAST)));
}

function hear({ data }) {
  const [kind, news] = typeof data === "string" ? JSON.parse(data) : [];
  if (kind !== "place") return;
  place = { profile: news.profile, game: news.game };
  remember("wopr.profile", place.profile);
  if (news.paper) document.documentElement.style.setProperty("--paper", news.paper);
  document.documentElement.classList.add("playing");
  terminal.querySelector("textarea").focus();
}

function closed({ reason, wasClean }) {
  const why = reason || (wasClean ? "Connection closed." : "The server cannot be reached.");
  document.getElementById("message").textContent = why;
  document.documentElement.classList.remove("playing");
  again.hidden = false;
  again.focus();
}

// textual.js keeps its websocket to itself, so this is the way to hear it.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(`${address}&${new URLSearchParams(place)}`);
    this.addEventListener("message", hear);
    this.addEventListener("close", closed);
  }

  send(data) {
    if (this.readyState === this.OPEN) super.send(data);
  }
};

const startTerminal = window.onload;
window.onload = async () => {
  history.replaceState(null, "", location.pathname); // textual.js would take orders from a query
  await document.fonts.load('1em "Roboto Mono"').catch(() => {}); // the terminal measures it once
  terminal.dataset.fontSize = fontSize();
  terminal.style.fontSize = `${terminal.dataset.fontSize}px`;
  terminal.dataset.sessionWebsocketUrl = `ws://${location.host}${location.pathname}play`;
  startTerminal();
};

again.addEventListener("click", () => location.reload());
