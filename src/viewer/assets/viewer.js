// The replay viewer: the arena, the players, the timeline, the inspector and the events, at one frame.
import { Arena } from "./arena.js";
import { capital, html } from "./dom.js";
import { EventList } from "./events.js";
import { Inspector } from "./inspector.js";
import { clockOf, playerOf } from "./scoreboard.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

// How far from a unit's edge a click may fall, in thousandths of a tile. A finger is wider than a Skeleton.
const CLICK_SLACK = 700;

export class Viewer {
  selected = null;

  /** `names` may give each side's deck. */
  constructor(film, title, names = {}) {
    const [jump, select] = [(frame) => this.transport.jump(frame), (id) => this.select(id)];
    this.film = film;
    this.transport = new Transport(film, () => this.#draw());
    this.arena = new Arena(film);
    this.inspector = new Inspector(film, select, jump);
    this.events = new EventList(film, select, jump);
    this.gauges = [
      clockOf(film),
      playerOf(film, "blue", names.blue),
      playerOf(film, "red", names.red),
      new Timeline(film, jump),
    ];
    const [clock, blue, red, timeline] = this.gauges.map((gauge) => gauge.element);
    const mode = film.mode !== "standard" && html("span", { class: "chip" }, film.mode);
    const warnings = film.warnings.map((warning) => html("p", { class: "warning" }, `${capital(warning)}.`));
    this.element = html(
      "div",
      { class: "viewer" },
      html("header", { class: "top" }, html("h1", {}, title), mode, clock, warnings),
      html("div", { class: "field" }, this.arena.element),
      blue,
      red,
      html("section", { class: "controls panel" }, this.transport.element, timeline),
      this.inspector.element,
      this.events.element,
    );
    this.arena.element.addEventListener("click", (click) => this.select(this.#unitAt(this.arena.pointAt(click))));
  }

  select(id) {
    this.selected = this.film.tracks.has(id) ? id : null;
    this.#draw();
  }

  onKey(event) {
    const action = event.key === "Escape" ? () => this.select(null) : this.transport.action(event);
    // Space works a control that was reached by keyboard, and the arrows a list of choices.
    const isTaken = event.target.matches(event.key === " " ? ":is(button, select).tabbed" : "select");
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  #unitAt({ x, y }) {
    const gap = (unit) => Math.hypot(unit.x - x, unit.y - y) - unit.look.size;
    // Of the bodies under the pointer the one with the nearest centre, so that a troop can be picked off a tower.
    const rank = (unit) => (gap(unit) <= 0 ? gap(unit) + unit.look.size - 1e6 : gap(unit));
    return this.units.filter((unit) => gap(unit) < CLICK_SLACK).sort((a, b) => rank(a) - rank(b))[0]?.id ?? null;
  }

  #draw() {
    const { frame } = this.transport;
    this.units = this.film.unitsAt(frame);
    this.arena.draw(frame, this.units, this.selected);
    this.gauges.forEach((gauge) => gauge.draw(frame));
    this.inspector.draw(frame, this.units, this.selected);
    this.events.draw(frame, this.selected);
  }
}

// By the time of a key press `:focus-visible` holds for a clicked control too, so it is noted as the focus comes.
document.addEventListener("focusin", ({ target }) =>
  target.classList.toggle("tabbed", target.matches(":focus-visible")),
);
