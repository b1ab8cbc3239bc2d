// Keeps a picture up to date from the server, and reconnects by itself.

const FIRST_WAIT = 250;
const LONGEST_WAIT = 5000;
const LONGEST_MESSAGE = 60;
const NO_UPGRADE = "The server answers, but its live feed is blocked. A proxy must pass WebSocket upgrades on: tell the host";

export class Feed {
  // `onChange` gets the rows that changed. `onLost` gets the reason, if one is known.
  constructor(picture, onChange, onLost, voter = "") {
    Object.assign(this, { picture, onChange, onLost, voter });
    Object.assign(this, { width: 0, height: 0, rows: [], colours: {}, ballots: [], voted: 0, refused: "", wait: FIRST_WAIT });
    Object.assign(this, { story: null, blocked: 0 });
    this.connect();
  }

  connect() {
    const url = new URL(`feed/${this.picture}?voter=${this.voter}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.socket = new WebSocket(url);
    let hasOpened = false;
    this.socket.onopen = () => {
      hasOpened = true;
      // A server that has restarted has a new key. It tells of a vote only if there is one.
      Object.assign(this, { key: null, voted: 0, refused: "" });
    };
    this.socket.onmessage = (event) => this.take(JSON.parse(event.data));
    this.socket.onclose = async (event) => {
      // Once could be a server that has just come up.
      this.blocked = !hasOpened && (await fetch("key").then(({ ok }) => ok, () => false)) ? this.blocked + 1 : 0;
      this.onLost(this.blocked > 1 ? NO_UPGRADE : event.reason);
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

  // A whole picture has a size, and the story has none. Both have colours.
  take({ size, colours, spans = [], ballots = this.ballots, voted = this.voted, refused = this.refused, ...story }) {
    Object.assign(this, { ballots, voted, refused, wait: FIRST_WAIT });
    if (colours) Object.assign(this, { colours, story: size ? null : story });
    if (size) {
      [this.width, this.height] = size;
      this.rows = Array.from({ length: this.height }, () => []);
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
