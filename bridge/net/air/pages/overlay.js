// The overlay: a canvas for each part named in the URL, on a transparent page. A part with nothing to show is hidden.

import { Grid, plainText } from "./cells.js";
import { Feed } from "./feed.js";
import { PARTS } from "./parts.js";

const [ACROSS, DOWN] = [10, 20];

const query = new URLSearchParams(location.search);
const scale = Math.min(4, Math.max(0.5, Number(query.get("scale")) || 1));
const names = (query.get("parts") || Object.keys(PARTS).join()).split(",").filter(Boolean);
const canvases = new Map(names.map((name) => [name, document.createElement("canvas")]));
for (const [name, canvas] of canvases) document.body.append(Object.assign(canvas, { id: name, hidden: true }));
document.body.classList.toggle("plated", query.get("plate") !== "0");

// A stream is better off with no figures than with stale ones.
const feed = new Feed("overlay", paint, () => canvases.forEach((canvas) => (canvas.hidden = true)));

function paint(changed) {
  document.body.style.setProperty("--plate", `${feed.colours.ground}dd`);
  for (const [name, canvas] of canvases) {
    const [, top, , height] = PARTS[name];
    if (!changed.some((y) => y >= top && y < top + height)) continue;
    const rows = feed.rows.slice(top, top + height);
    const widths = rows.map((cells) => cells.findLastIndex(({ text, back }) => text !== " " || back !== "ground") + 1);
    const [columns, used] = [Math.max(...widths), widths.findLastIndex(Boolean) + 1];
    canvas.hidden = !used;
    canvas.textContent = plainText(rows);
    if (!used) continue;
    const grid = new Grid(canvas, columns, used, columns * ACROSS * scale, used * DOWN * scale, true);
    rows.slice(0, used).forEach((cells, y) => grid.paintRow(y, cells, feed.colours));
  }
}
