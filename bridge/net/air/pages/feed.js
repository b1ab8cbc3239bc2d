// Keeps a picture up to date from the server, and reconnects by itself.

const FIRST_WAIT = 250;
const LONGEST_WAIT = 5000;
const LONGEST_MESSAGE = 60;

export class Feed {
  // `onChange` gets the rows that changed. `onLost` gets the server's reason, if it gave one.
  constructor(picture, onChange, onLost, voter = "") {
    Object.assign(this, { picture, onChange, onLost, voter });
    Object.assign(this, { width: 0, height: 0, rows: [], colours: {}, ballots: [], voted: 0, refused: "", wait: FIRST_WAIT });
    this.connect();
  }

  connect() {
    const url = new URL(`feed/${this.picture}?voter=${this.voter}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new WebSocket(url);
    // A server that has restarted has a new key.
    this.socket.onopen = () => (this.key = null);
    this.socket.onmessage = (event) => this.take(JSON.parse(event.data));
    this.socket.onclose = (event) => {
      this.onLost(event.reason);
      // At scattered times, so that an audience does not all come back at once.
      setTimeout(() => this.connect(), this.wait * (0.5 + Math.random()));
      this.wait = Math.min(LONGEST_WAIT, 2 * this.wait);
    };
  }

  switchTo(picture) {
    if (picture === this.picture) return;
    this.picture = picture;
    if (this.socket.readyState === WebSocket.CLOSED) return;
    this.socket.onclose = null;
    this.socket.close();
    this.connect();
  }

  // The key shows that this is one of the broadcast's own pages. Resolves to whether the vote was sent.
  async vote(choice) {
    const key = await (this.key ??= fetch("key").then((response) => response.text(), () => (this.key = null)));
    if (this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(`${choice} ${key}`.slice(0, LONGEST_MESSAGE));
    return true;
  }

  take({ size, colours, spans = [], ballots = this.ballots, voted = 0, refused = "" }) {
    Object.assign(this, { ballots, voted, refused, wait: FIRST_WAIT });
    if (size) {
      [this.width, this.height] = size;
      Object.assign(this, { colours, rows: Array.from({ length: this.height }, () => []) });
    }
    const roles = Object.keys(this.colours);
    for (const [y, x, runs] of spans) {
      const cells = runs.flatMap(([texts, ink]) =>
        Array.from(texts, (text) => ({ text, bold: ink & 1, fore: roles[(ink >> 1) & 31], back: roles[ink >> 6] })),
      );
      this.rows[y].splice(x, cells.length, ...cells);
    }
    this.onChange([...new Set(spans.map(([y]) => y))]);
  }
}
