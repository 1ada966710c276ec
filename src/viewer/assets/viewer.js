// The replay viewer: the arena, the players, the timeline, the inspector and the events, at one frame.
import { Arena } from "./arena.js";
import { html, warningsOf } from "./dom.js";
import { EventList } from "./events.js";
import { Inspector } from "./inspector.js";
import { clockOf, lineupOf, playerOf } from "./scoreboard.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

// How far from a body's edge a click may fall, in thousandths of a tile. A finger is wider than a Skeleton.
const CLICK_SLACK = 700;

// Whether the focus was last moved by a pointer. `:focus-visible` cannot tell: a key press turns it on.
let wasPointed = false;
document.addEventListener("pointerdown", () => (wasPointed = true), true);
document.addEventListener("keydown", ({ key }) => (wasPointed &&= key !== "Tab"), true);

export class Viewer {
  selected = null;
  #onView;

  /** `players` may tell who has each seat. `onView` hears of each moment and selection that the reader moves to. */
  constructor(film, { title, notes = [], players = {} }, onView) {
    const [jump, select] = [(frame) => this.transport.jump(frame), (id) => this.select(id)];
    this.#onView = onView;
    this.film = film;
    this.transport = new Transport(
      film,
      () => this.#draw(),
      (share) => this.arena.glide(share),
    );
    this.arena = new Arena(film);
    this.inspector = new Inspector(film, select, jump);
    this.events = new EventList(film, select, jump);
    this.gauges = [
      clockOf(film, players),
      playerOf(film, "blue", players.blue?.name),
      playerOf(film, "red", players.red?.name),
      new Timeline(film, jump),
    ];
    const [clock, blue, red, timeline] = this.gauges.map((gauge) => gauge.element);
    const game = html("span", { class: "chip" }, `game ${film.game}`);
    const mode = film.mode !== "standard" && html("span", { class: "chip" }, film.mode);
    const warnings = warningsOf([...film.sentences, ...notes]);
    this.element = html(
      "div",
      { class: "viewer" },
      html("header", { class: "top" }, html("h1", {}, title), game, mode, clock, warnings),
      html("div", { class: "field" }, this.arena.element),
      blue,
      red,
      html("section", { class: "controls panel" }, this.transport.element, timeline),
      this.inspector.element,
      this.events.element,
      lineupOf(players),
    );
    this.arena.element.addEventListener("click", (click) => this.select(this.#idAt(this.arena.pointAt(click))));
  }

  /** Shows a view from an address, whose values may be any text or missing. */
  open({ tick, unit }) {
    const onView = this.#onView;
    this.#onView = () => {};
    this.transport.jump(Number(tick) || 0);
    this.select(Number.parseInt(unit, 10));
    this.#onView = onView;
  }

  select(id) {
    this.selected = this.film.has(id) ? id : null;
    this.#draw();
  }

  onKey(event) {
    const action = event.key === "Escape" ? () => this.select(null) : this.transport.action(event);
    // Space works a control that was reached by keyboard. A list of choices keeps the up and down arrows.
    const isTaken = event.key === " " && !wasPointed && event.target.matches("button, select");
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  #idAt({ x, y }) {
    const distance = (body) => Math.hypot(body.x - x, body.y - y);
    const gap = (body) => distance(body) - body.size;
    // Of the bodies under the pointer the one with the nearest centre, so that a troop can be picked off a tower.
    const rank = (body) => (gap(body) <= 0 ? distance(body) - 1e6 : gap(body));
    const { bodies, circles } = this.arena;
    const near = bodies.filter((body) => gap(body) < CLICK_SLACK).sort((a, b) => rank(a) - rank(b));
    const around = circles.filter((circle) => gap(circle) <= 0).sort((a, b) => a.size - b.size);
    return (near[0] ?? around[0])?.id ?? null;
  }

  #draw() {
    const { frame } = this.transport;
    const units = this.film.unitsAt(frame);
    this.arena.draw(frame, units, this.selected);
    this.gauges.forEach((gauge) => gauge.draw(frame));
    this.inspector.draw(frame, units, this.selected);
    this.events.draw(frame, this.selected);
    this.#onView({ tick: frame, unit: this.selected });
  }
}
