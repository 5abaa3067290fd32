// What a view gets: its address, the session, and regions that keep themselves up to date.
import { pause } from "./api.js";
import { fill, h, note } from "./dom.js";
import { state } from "./session.js";

const REST_MS = 250;
const RETRY_MS = 3000;
const FOCUSABLE = "a, button, input, select, summary, textarea, [tabindex]";

// Redraws without losing the keyboard's place or closing what the reader has opened.
export function redraw(region, content) {
  const focused = [...region.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  const wasOpen = [...region.querySelectorAll("details")].map((details) => details.open);
  fill(region, content);
  region.querySelectorAll("details").forEach((details, index) => {
    details.open = details.open || Boolean(wasOpen[index]);
  });
  const again = region.querySelectorAll(FOCUSABLE)[focused];
  if (again) again.focus({ preventScroll: true });
}

export class Page {
  // The router adds `subject`, `subjects`, `query`, `reload()` and `remake()`.
  constructor() {
    this.listeners = [];
    this.closers = [];
    this.missed = [];
    this.closed = false;
  }

  get session() {
    return state.session;
  }

  get contests() {
    return state.contests;
  }

  get contest() {
    return state.contest;
  }

  // Calls `listener(name, data)` for each event while the view is shown.
  on(listener) {
    this.listeners.push(listener);
  }

  // Calls `closer()` when the view is left.
  onClose(closer) {
    if (this.closed) closer();
    else this.closers.push(closer);
  }

  hear(name, data) {
    if (this.missed) this.missed.push([name, data]);
    else this.listeners.forEach((listener) => listener(name, data));
  }

  // Events that came while the view was loading may be newer than what it loaded.
  open() {
    const missed = this.missed;
    this.missed = null;
    missed.forEach(([name, data]) => this.hear(name, data));
  }

  close() {
    this.closed = true;
    this.closers.splice(0).forEach((closer) => closer());
  }

  // An element that shows `draw(await load())`, anew after "online", "contest" and each event that
  // `matters(name, data)`, but only if the data has changed. Its refresh() does the same on demand,
  // and its show(data) draws data that has come another way.
  async live(load, draw, matters = () => false) {
    const region = h("div", { class: "stack" });
    let shown = null;
    let wanted = false;
    let busy = false;
    region.show = (data) => {
      if (JSON.stringify(data) === shown) return;
      shown = JSON.stringify(data);
      redraw(region, draw(data));
    };
    const update = async () => region.show(await load());
    // The header says so when the daemon is away, and "online" follows when it is back.
    function failed(error) {
      if (error.status === 403 || error.status === 404) {
        shown = null;
        fill(region, note("bad", error.message));
      } else if (error.status || error.away) setTimeout(region.refresh, RETRY_MS);
      else console.error(error);
    }
    region.refresh = async () => {
      wanted = true;
      if (busy) return;
      busy = true;
      while (wanted && !this.closed) {
        wanted = false;
        await update().catch(failed);
        await pause(REST_MS);
      }
      busy = false;
    };
    await update();
    this.on((name, data) => (name === "online" || name === "contest" || matters(name, data)) && region.refresh());
    return region;
  }
}
