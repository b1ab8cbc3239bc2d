// Paints terminal cells on a canvas. Blocks, rules, caps and braille are drawn as shapes on whole pixels, so they join
// without seams at any size and need no font.

const FONTS = '"DejaVu Sans Mono", Menlo, Consolas, "Liberation Mono", monospace';
const LEFT_CAP = "\ue0b6";
const RIGHT_CAP = "\ue0b4";

// Each is left, top, right and bottom, in eighths of a cell.
const BOXES = {
  "▀": [0, 0, 8, 4], "▐": [4, 0, 8, 8], "━": [0, 3.5, 8, 4.5], "■": [0.8, 1.5, 7.2, 6.5], "▪": [2, 3, 6, 5],
  "▘": [0, 0, 4, 4], "▝": [4, 0, 8, 4], "▖": [0, 4, 4, 8], "▗": [4, 4, 8, 8],
};
[..."▁▂▃▄▅▆▇█"].forEach((glyph, index) => (BOXES[glyph] = [0, 7 - index, 8, 8]));
[..."▏▎▍▌▋▊▉"].forEach((glyph, index) => (BOXES[glyph] = [0, 0, index + 1, 8]));
// The column and row of each of a braille character's eight bits.
const DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]];

export class Grid {
  // Sizes are in CSS pixels. With `isClear`, the ground is left transparent.
  constructor(canvas, columns, rows, width, height, isClear = false) {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    Object.assign(this, { columns, isClear, across: canvas.width / columns, down: canvas.height / rows });
    this.pen = canvas.getContext("2d");
    this.pen.textAlign = "center";
    this.fontSize = Math.min(this.across / 0.6, this.down * 0.88);
  }

  paintRow(y, cells, colours) {
    const pen = this.pen;
    pen.save();
    pen.beginPath();
    pen.rect(...this.box(0, y, this.columns, y + 1));
    pen.clip();
    cells.forEach(({ back }, x) => this.fill(this.box(x, y, x + 1, y + 1), back, colours));
    cells.forEach((cell, x) => cell.text.trim() && this.glyph(x, y, cell, cells[x + 1]?.text === "" ? 2 : 1, colours));
    pen.restore();
  }

  // Neighbours round to the same edge, which is what leaves no seam.
  box(left, top, right, bottom) {
    const [x, y] = [Math.round(left * this.across), Math.round(top * this.down)];
    return [x, y, Math.max(1, Math.round(right * this.across) - x), Math.max(1, Math.round(bottom * this.down) - y)];
  }

  fill(box, role, colours) {
    this.pen.fillStyle = colours[role];
    if (this.isClear && role === "ground") this.pen.clearRect(...box);
    else this.pen.fillRect(...box);
  }

  glyph(x, y, { text, fore, bold }, span, colours) {
    const pen = this.pen;
    const [left, top, width, height] = this.box(x, y, x + span, y + 1);
    const bits = text.codePointAt(0) - 0x2800;
    pen.fillStyle = colours[fore];
    if (Object.hasOwn(BOXES, text)) {
      const [l, t, r, b] = BOXES[text].map((eighths) => eighths / 8);
      this.fill(this.box(x + l, y + t, x + r, y + b), fore, colours);
    } else if (text === LEFT_CAP || text === RIGHT_CAP) {
      const turn = text === LEFT_CAP ? Math.PI : 0;
      pen.beginPath();
      pen.ellipse(turn ? left + width : left, top + height / 2, width, height / 2, turn, -Math.PI / 2, Math.PI / 2);
      pen.fill();
    } else if (bits >= 0 && bits < 256) {
      const size = Math.max(1, Math.round(this.across / 4));
      DOTS.forEach(([column, row], bit) => {
        const [dotX, dotY] = this.box(x + (column + 0.25) / 2, y + (row + 0.25) / 4, 0, 0);
        if (bits & (1 << bit)) pen.fillRect(dotX, dotY, size, size);
      });
    } else if (text === "░") {
      pen.globalAlpha = 0.25;
      pen.fillRect(left, top, width, height);
      pen.globalAlpha = 1;
    } else {
      pen.font = `${bold ? "bold " : ""}${this.fontSize}px ${FONTS}`;
      pen.fillText(text, left + width / 2, Math.round(top + height / 2 + this.fontSize * 0.35), width * 1.2);
    }
  }
}

// What a screen reader gets in place of the canvas.
export function plainText(rows) {
  const words = rows.map((cells) => cells.map(({ text }) => text).join(""));
  return words.join("\n").replace(/[\u2500-\u259f\u2800-\u28ff\ue0b4\ue0b6]/g, " ");
}
