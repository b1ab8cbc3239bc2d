// The overlay: a canvas for each part named in the URL, on a transparent page. Each has a slot of a fixed size, which
// it keeps while it has nothing to show, so that no part ever moves another.

import { Grid, plainText } from "./cells.js";
import { Feed } from "./feed.js";
import { PARTS } from "./parts.js";

// In pixels: a cell at scale 1, the plate's margin around a part, and the gap between parts.
const [ACROSS, DOWN, PADDING, GAP] = [10, 20, 12, 12];

const query = new URLSearchParams(location.search);
const asked = Math.min(4, Math.max(0.5, Number(query.get("scale")) || 1));
const names = (query.get("parts") || Object.keys(PARTS).join()).split(",").filter(Boolean);
const canvases = new Map(names.map((name) => [name, document.createElement("canvas")]));
for (const [name, canvas] of canvases) {
  document.body.appendChild(document.createElement("div")).append(Object.assign(canvas, { id: name, hidden: true }));
}
document.body.classList.toggle("plated", query.get("plate") !== "0");
document.body.style.setProperty("--padding", `${PADDING}px`);
document.body.style.setProperty("--gap", `${GAP}px`);

let scale = asked;
let isLive = false;
layOut();
addEventListener("resize", () => {
  layOut();
  if (isLive) paint(feed.rows.map((_, y) => y));
});
const feed = new Feed("overlay", paint, hide);

// A stream is better off with no figures than with stale ones.
function hide() {
  isLive = false;
  canvases.forEach((canvas) => (canvas.hidden = true));
}

// The scale is the one asked for, or else the largest tenth at which every slot is on the page.
function layOut() {
  for (scale = asked; scale > 0.1; scale = (Math.ceil(scale * 10) - 1) / 10) {
    const slots = [...canvases].map(([name, { parentElement: slot }]) => {
      const [, , columns, rows] = PARTS[name];
      slot.style.width = `${Math.ceil(columns * ACROSS * scale) + 2 * PADDING}px`;
      slot.style.height = `${Math.ceil(rows * DOWN * scale) + 2 * PADDING}px`;
      return slot;
    });
    if (slots.map((slot) => slot.getBoundingClientRect()).every(({ top, right }) => top >= 0 && right <= innerWidth)) return;
  }
}

function paint(changed) {
  isLive = true;
  document.body.style.setProperty("--plate", `${feed.colours.ground}dd`);
  for (const [name, canvas] of canvases) {
    const [, top, columns, height] = PARTS[name];
    if (!changed.some((y) => y >= top && y < top + height)) continue;
    const all = feed.rows.slice(top, top + height);
    const inked = all.map((cells) => cells.some(({ text, back }) => text !== " " || back !== "ground"));
    // The dice fill more or less of their room from one frame to the next, so they keep all of it.
    const rows = name === "dice" ? all : all.slice(inked.indexOf(true), inked.lastIndexOf(true) + 1);
    canvas.hidden = !inked.includes(true);
    canvas.textContent = plainText(rows);
    if (canvas.hidden) continue;
    const grid = new Grid(canvas, columns, rows.length, columns * ACROSS * scale, rows.length * DOWN * scale, true);
    rows.forEach((cells, y) => grid.paintRow(y, cells.slice(0, columns), feed.colours));
  }
}
