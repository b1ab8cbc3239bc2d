// The viewscreen, as large as the window allows. A key from 1 to 5, or a click on an option, is a vote.

import { Grid, plainText } from "./cells.js";
import { Feed } from "./feed.js";

const NARROW_WINDOW = 760;
// A cell's width over its height may stretch between these to fill the window.
const [THINNEST, FATTEST] = [0.46, 0.6];

const canvas = document.querySelector("canvas");
const status = document.querySelector("[role=status]");
const wanted = () => (new URLSearchParams(location.search).has("compact") || innerWidth < NARROW_WINDOW ? "compact" : "full");
const feed = new Feed(wanted(), paint, (reason) => (status.textContent = reason || "Signal lost: reconnecting"), voter());
let grid;

// One browser has one vote, through reloads and across tabs.
function voter() {
  try {
    return (localStorage.voter ??= crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
  } catch {
    return "";
  }
}

function paint(changed) {
  if (changed.length === feed.height) {
    const down = Math.min(innerHeight / feed.height, innerWidth / feed.width / THINNEST);
    const across = Math.min(innerWidth / feed.width, down * FATTEST);
    grid = new Grid(canvas, feed.width, feed.height, across * feed.width, down * feed.height);
    for (const role of ["ground", "active"]) document.body.style.setProperty(`--${role}`, feed.colours[role]);
  }
  for (const y of changed) grid.paintRow(y, feed.rows[y], feed.colours);
  canvas.firstElementChild.textContent = plainText(feed.rows);
  status.textContent = feed.refused || (feed.voted ? `Your vote: ${feed.voted}` : "");
}

async function vote(choice) {
  if (!(await feed.vote(choice))) status.textContent = "Signal lost: your vote was not sent";
}

function ballotAt({ offsetX, offsetY }) {
  const [x, y] = [(offsetX / canvas.clientWidth) * feed.width, (offsetY / canvas.clientHeight) * feed.height];
  return feed.ballots.find(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
}

addEventListener("resize", () => {
  feed.switchTo(wanted());
  if (grid) paint([...feed.rows.keys()]);
});
addEventListener("keydown", (event) => {
  if (/^[1-5]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) vote(event.key);
});
canvas.addEventListener("click", (event) => ballotAt(event) && vote(ballotAt(event)[4]));
canvas.addEventListener("mousemove", (event) => (canvas.style.cursor = ballotAt(event) ? "pointer" : ""));
