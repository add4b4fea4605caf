// A WebSocket that comes back by itself.

const FIRST_WAIT = 250;
const LONGEST_WAIT = 3000;
// A phone that changes networks is not told that its connection is dead.
const PING_AFTER = 5000;
const DEAD_AFTER = 14000;

export class Line {
  constructor(link, onFrame, onDrop) {
    Object.assign(this, { link, onFrame, onDrop, wait: FIRST_WAIT, ended: false });
    this.connect();
    setInterval(() => this.check(), PING_AFTER);
  }

  connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.heard = Date.now();
    this.socket = new WebSocket(`${scheme}://${location.host}/ws/${this.link}`);
    this.socket.onclose = () => this.dropped();
    this.socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.heard = Date.now();
      this.wait = FIRST_WAIT;
      this.ended ||= frame.type === "closed";
      this.onFrame(frame);
    };
  }

  dropped() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    if (this.ended) return;
    this.onDrop();
    setTimeout(() => this.connect(), this.wait);
    this.wait = Math.min(this.wait * 2, LONGEST_WAIT);
  }

  check() {
    // A hidden tab's timers are too slow to judge by.
    if (document.hidden) this.heard = Date.now();
    if (this.socket && Date.now() - this.heard > DEAD_AFTER) this.dropped();
    else this.send({ type: "ping" });
  }

  send(message) {
    const open = this.socket?.readyState === WebSocket.OPEN;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }
}
