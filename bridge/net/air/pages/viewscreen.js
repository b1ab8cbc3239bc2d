// The viewscreen: the picture, as large as the window allows, or on a phone the story as text. A key from 1 to 5, or a
// press on an option, is a vote.

import { Grid, plainText } from "./cells.js";
import { Feed } from "./feed.js";
import { showStory } from "./phone.js";

const [NARROW_WINDOW, LOW_WINDOW] = [760, 480];
// A cell's width over its height may stretch between these to fill the window.
const [THINNEST, FATTEST] = [0.46, 0.6];

const query = new URLSearchParams(location.search);
const [canvas, status] = ["canvas", "[role=status]"].map((selector) => document.querySelector(selector));
const feed = new Feed(layOut(), show, (reason) => say(reason || "Signal lost: reconnecting"), voter());
let grid;

// Returns the picture that suits the window. A small source in OBS is no phone.
function layOut() {
  const isSmall = (innerWidth < NARROW_WINDOW || innerHeight < LOW_WINDOW) && !window.obsstudio;
  const isText = query.has("text") || (isSmall && !query.has("compact"));
  document.querySelector(".picture").hidden = isText;
  document.querySelector(".phone").hidden = !isText;
  document.querySelector(isText ? "footer" : "body").append(status);
  return isText ? "story" : query.has("compact") || innerWidth < NARROW_WINDOW ? "compact" : "full";
}

// One browser has one vote, through reloads and across tabs.
function voter() {
  try {
    return (localStorage.voter ??= crypto.getRandomValues(new BigUint64Array(1))[0].toString(36));
  } catch {
    return "";
  }
}

// A screen reader speaks whatever is written here, even if it is the same.
function say(words) {
  if (status.textContent !== words) status.textContent = words;
}

function show(changed) {
  for (const [role, colour] of Object.entries(feed.colours)) document.body.style.setProperty(`--${role}`, colour);
  if (feed.story) showStory(feed.story, feed.voted, vote);
  else paint(changed);
  say(feed.refused || (feed.voted ? `Your vote: ${feed.voted}` : ""));
}

function paint(changed) {
  if (changed.length === feed.height) {
    const down = Math.min(innerHeight / feed.height, innerWidth / feed.width / THINNEST);
    const across = Math.min(innerWidth / feed.width, down * FATTEST);
    grid = new Grid(canvas, feed.width, feed.height, across * feed.width, down * feed.height);
  }
  for (const y of changed) grid.paintRow(y, feed.rows[y], feed.colours);
  canvas.firstElementChild.textContent = plainText(feed.rows);
}

async function vote(choice) {
  if (!(await feed.vote(choice))) say("Signal lost: your vote was not sent. Vote again in a moment");
}

function ballotAt({ offsetX, offsetY }) {
  const [x, y] = [(offsetX / canvas.clientWidth) * feed.width, (offsetY / canvas.clientHeight) * feed.height];
  return feed.ballots.find(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
}

addEventListener("resize", () => {
  feed.switchTo(layOut());
  if (feed.story) showStory(feed.story, feed.voted, vote);
  else if (grid) paint([...feed.rows.keys()]);
});
addEventListener("keydown", (event) => {
  if (/^[1-5]$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) vote(event.key);
});
canvas.addEventListener("click", (event) => ballotAt(event) && vote(ballotAt(event)[4]));
canvas.addEventListener("mousemove", (event) => (canvas.style.cursor = ballotAt(event) ? "pointer" : ""));
