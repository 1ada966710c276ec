// The events around the present frame, each with its cause.
import { html, keepingFocus, show } from "./dom.js";
import { countUpTo } from "./film.js";
import { sideIcon } from "./shapes.js";

// A match has thousands of events, so only so many on each side of the present are in the list.
const WINDOW = 40;
// The sentences of `explain` name a party as in "blue Hog Rider #12".
const PARTY = /(\b(?:blue|red) (?:(?!\b(?:blue|red) )[^#])*#\d+)/;
// That of a play or a press may end in a script's rule.
const RULE = /(?<= elixir)(, by .*)/;

export class EventList {
  /** The numbers of the events that pass, their frames, and the part of them that is in the list. */
  #passing = [];
  #frames = [];
  #window = [0, 0];
  #past = null;
  /** The rows in the list, by their events. They outlast a new window, and so keep the focus. */
  #laid = new Map();
  /** The event that was last reached as a cause. */
  #traced = null;

  constructor(film, select, jump) {
    Object.assign(this, { film, select, jump, showsAll: false });
    this.title = html("h2");
    const choice = (text, showsAll) => html("button", { class: "chip", onclick: () => this.#choose(showsAll) }, text);
    this.choices = html("span", { class: "choices" }, choice("Main", false), choice("All", true));
    this.list = html("ol");
    this.scroller = html("div", { class: "scroll", tabindex: -1 }, this.list);
    this.element = html(
      "section",
      { class: "events panel" },
      html("header", {}, this.title, this.choices),
      this.scroller,
    );
  }

  draw(frame, selected) {
    if (selected !== this.selected) this.#filter(selected);
    this.frame = frame;
    const past = countUpTo(this.#frames, frame);
    const [from, to] = this.#window;
    const isNearEdge = (from > 0 && past < from + WINDOW / 4) || (to < this.#passing.length && past > to - WINDOW / 4);
    const hasMoved = past !== this.#past;
    if (this.#past === null || (hasMoved && isNearEdge)) this.#lay(past - WINDOW, past + WINDOW);
    this.#past = past;
    this.#shade();
    if (hasMoved) this.#reveal(this.rows[past - 1 - this.#window[0]]);
  }

  #choose(showsAll) {
    this.showsAll = showsAll;
    this.#filter(this.selected);
    this.draw(this.frame, this.selected);
  }

  #filter(selected) {
    const { frame, source, target } = this.film.events;
    const all = () => [...frame.keys()];
    if (selected !== null)
      this.#passing = all().filter((event) => source[event] === selected || target[event] === selected);
    else this.#passing = this.showsAll ? all() : this.film.marks.map((mark) => mark.event);
    this.#frames = this.#passing.map((event) => frame[event]);
    [this.selected, this.#past, this.#traced, this.choices.hidden] = [selected, null, null, selected !== null];
    this.title.textContent = selected === null ? "Events" : `Events of #${selected}`;
    [...this.choices.children].forEach((button, index) =>
      button.setAttribute("aria-pressed", this.showsAll === (index === 1)),
    );
  }

  /** Goes to a cause. If the filter hides it, it joins the list until the filter changes. */
  #trace(event) {
    const { frame } = this.film.events;
    const place = countUpTo(this.#passing, event - 1);
    if (this.#passing[place] !== event) {
      this.#passing.splice(place, 0, event);
      this.#frames.splice(place, 0, frame[event]);
    }
    [this.#traced, this.#past] = [event, null];
    this.jump(frame[event]);
    this.#lay(place - WINDOW, place + WINDOW);
    this.#visit(place);
  }

  #visit(place) {
    const row = this.rows[place - this.#window[0]];
    this.#shade();
    this.#reveal(row);
    row.firstChild.focus({ preventScroll: true });
  }

  #lay(from, to) {
    this.#window = [from, to] = [Math.max(from, 0), Math.min(to, this.#passing.length)];
    const events = this.#passing.slice(from, to);
    this.#laid = new Map(events.map((event) => [event, this.#laid.get(event) ?? this.#row(event)]));
    this.rows = [...this.#laid.values()];
    const more = (text, wider, kept) => {
      const onclick = () => {
        this.#lay(...wider);
        this.#visit(kept);
      };
      return html("li", { class: "more" }, html("button", { class: "chip", onclick }, text));
    };
    const items = [
      from > 0 && more("Earlier", [from - 2 * WINDOW, to], from),
      this.rows,
      to < this.#passing.length && more("Later", [from, to + 2 * WINDOW], to),
      this.rows.length === 0 && html("li", { class: "more quiet" }, "None."),
    ];
    keepingFocus(
      this.list,
      () => show(this.list, items),
      () => this.scroller,
    );
  }

  #shade() {
    this.rows.forEach((row, index) => {
      const frame = this.#frames[this.#window[0] + index];
      row.className = frame > this.frame ? "event future" : frame === this.frame ? "event now" : "event";
      row.classList.toggle("traced", this.#passing[this.#window[0] + index] === this.#traced);
    });
  }

  /** `scrollIntoView` would move the whole page too. */
  #reveal(row) {
    const { scrollTop, clientHeight } = this.scroller;
    const top = row?.offsetTop ?? 0;
    const isInSight = top >= scrollTop && top + (row?.offsetHeight ?? 0) <= scrollTop + clientHeight;
    if (!isInSight) this.scroller.scrollTop = top - clientHeight / 3;
  }

  #row(event) {
    const { tick, frame, text, source, target, cause, causes } = this.film.events;
    const button = (name, act, ...children) => {
      const onclick = (click) => {
        click.stopPropagation();
        act();
      };
      return html("button", { class: name, onclick }, children);
    };
    const [sentence, rule] = text[event].split(RULE);
    const words = sentence.split(PARTY).map((part, index) => {
      const [side, id] = [part.split(" ")[0], Number(part.split("#")[1])];
      if (index % 2 === 0 || (id !== source[event] && id !== target[event])) return part;
      const name = [sideIcon(side), html("span", { class: "unseen" }, `${side} `), part.slice(side.length + 1)];
      const follow = () => {
        this.jump(frame[event]);
        this.select(id);
      };
      return button(`party ${side}`, follow, name);
    });
    const link = causes[cause[event]];
    const followLink = () => (link.event === null ? this.jump(link.frame) : this.#trace(link.event));
    // A routine cause has no row, so in the same frame there is nowhere to go.
    const isDeadEnd = link?.event === null && link.frame === frame[event];
    return html(
      "li",
      { onclick: () => this.jump(frame[event]) },
      html("button", { class: "when", "aria-label": "Go to this event" }, this.film.time(frame[event])),
      html("p", {}, words, rule && html("span", { class: "rule" }, rule)),
      html("span", { class: "number quiet", "data-tip": "The tick in which it happened" }, tick[event]),
      link && (isDeadEnd ? html("span", { class: "cause" }, link.text) : button("cause", followLink, link.text)),
    );
  }
}
