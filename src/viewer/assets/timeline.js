// The whole match from left to right: plays, fallen towers, tower hit points, elixir and, in a review, the chance of winning.
import { outlines } from "./data.js";
import { capital, figure, html, show, svg } from "./dom.js";
import { steps, valueAt } from "./film.js";
import { CROWN, outline, sideIcon } from "./shapes.js";

const SIDES = ["blue", "red"];
// Each band's top and height, in pixels.
const BANDS = { plays: [18, 32], towers: [58, 58], elixir: [124, 44], chance: [176, 56] };
const AXIS_HEIGHT = 18;
const INSET = 8;
// The scale of hit points starts at a multiple of this.
const HP_STEP = 1000;
// How many pixels a finger must move sideways to scrub. Until then it may be scrolling the page.
const SWIPE = 10;

export class Timeline {
  /** Where the pointer that is down began, and whether it scrubs. */
  #drag = null;

  constructor(film, jump) {
    Object.assign(this, { film, jump, frame: film.first, width: 0 });
    const isMissing = { elixir: film.is_sandbox, chance: !film.review };
    this.bands = Object.entries(BANDS).filter(([name]) => !isMissing[name]);
    const [top, height] = this.bands.at(-1)[1];
    this.bottom = top + height;
    const totals = SIDES.flatMap((side) => steps(film.players[side].tower_hp).values.slice(1));
    this.mostHp = Math.max(...totals);
    this.leastHp = Math.max(Math.ceil(Math.min(...totals) / HP_STEP - 1) * HP_STEP, 0);
    this.playhead = svg("line", { class: "playhead", y1: 0, y2: this.bottom + 3 });
    this.chart = svg("svg", {
      height: this.bottom + AXIS_HEIGHT,
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#release(event),
      // The browser has taken the gesture for a scroll.
      onpointercancel: () => (this.#drag = null),
    });
    this.readings = { towers: SIDES.map(() => html("span")), chance: SIDES.map(() => html("span")) };
    const key = ([name, [y, size]]) => {
      const readings = this.readings[name]?.map((reading, index) =>
        html("span", { class: `reading ${SIDES[index]}` }, sideIcon(SIDES[index]), reading),
      );
      return html(
        "div",
        { style: `top: ${y}px; height: ${size}px` },
        name === "towers" ? "Tower hp" : capital(name),
        readings,
      );
    };
    this.element = html("div", { class: "timeline" }, html("div", { class: "keys" }, this.bands.map(key)), this.chart);
    new ResizeObserver(([{ contentRect }]) => this.#lay(contentRect.width)).observe(this.chart);
  }

  draw(frame) {
    this.frame = frame;
    this.playhead.setAttribute("transform", `translate(${this.#x(frame)})`);
    const moment = this.film.review?.chances.findLast(({ tick }) => tick <= frame);
    SIDES.forEach((side, index) => {
      this.readings.towers[index].textContent = figure(valueAt(this.film.players[side].tower_hp, frame));
      if (moment) this.readings.chance[index].textContent = `${figure(100 * moment[side])}%`;
    });
  }

  #x(frame) {
    const { first, last } = this.film;
    return INSET + ((frame - first) / Math.max(last - first, 1)) * (this.width - 2 * INSET);
  }

  #press(event) {
    const isMouse = event.pointerType === "mouse";
    if (isMouse) {
      this.#pick(event);
      if (event.target.closest("[data-frame]")) return;
      this.chart.setPointerCapture(event.pointerId);
    }
    this.#drag = { x: event.clientX, y: event.clientY, scrubs: isMouse };
  }

  #move(event) {
    if (!this.#drag) return;
    const [across, down] = [Math.abs(event.clientX - this.#drag.x), Math.abs(event.clientY - this.#drag.y)];
    this.#drag.scrubs ||= across > Math.max(SWIPE, down);
    if (this.#drag.scrubs) this.#scrub(event);
    else if (down > SWIPE) this.#drag = null;
  }

  #release(event) {
    if (this.#drag && !this.#drag.scrubs) this.#pick(event);
    this.#drag = null;
  }

  /** Goes to the mark under a pointer, or else to its place. */
  #pick(event) {
    const frame = event.target.closest("[data-frame]")?.dataset.frame;
    if (frame) this.jump(Number(frame));
    else this.#scrub(event);
  }

  #scrub({ clientX }) {
    const share = (clientX - this.chart.getBoundingClientRect().left - INSET) / (this.width - 2 * INSET);
    this.jump(this.film.first + share * (this.film.last - this.film.first));
  }

  #lay(width) {
    if (width <= 2 * INSET) return;
    this.width = width;
    const curves = SIDES.map((side) => [this.#towers(side), !this.film.is_sandbox && this.#elixir(side)]);
    show(
      this.chart,
      this.#stretches(),
      this.#axis(),
      curves,
      this.film.review && this.#chances(),
      this.film.marks.map((mark) => this.#mark(mark)),
      this.playhead,
    );
    this.draw(this.frame);
  }

  /** A series as the points of a line of steps. */
  #trace(series, y) {
    const { first, last } = this.film;
    const { frames, values } = steps(series);
    const turns = frames.map((frame, index) =>
      frame > first ? `H${this.#x(frame).toFixed(1)}V${y(values[index]).toFixed(1)}` : "",
    );
    return `M${this.#x(first)} ${y(valueAt(series, first))}${turns.join("")}H${this.#x(last)}`;
  }

  #towerY(hp) {
    const [top, height] = BANDS.towers;
    return top + (height * (this.mostHp - hp)) / (this.mostHp - this.leastHp);
  }

  #towers(side) {
    return svg("path", {
      class: `towers ${side}`,
      d: this.#trace(this.film.players[side].tower_hp, (hp) => this.#towerY(hp)),
    });
  }

  /** Red's grows up from the middle and Blue's down, toward their ends of the arena. */
  #elixir(side) {
    const [top, height] = BANDS.elixir;
    const [middle, scale] = [top + height / 2, (side === "red" ? -height : height) / 200 / this.film.elixir_cap];
    const line = this.#trace(this.film.players[side].elixir, (held) => middle + held * scale);
    return svg("path", { class: `elixir ${side}`, d: `${line}V${middle}H${INSET}z` });
  }

  /** The side that is ahead fills its half of the band, as with the elixir. A dot marks each mistake. */
  #chances() {
    const [{ chances, mistakes }, [top, height]] = [this.film.review, BANDS.chance];
    const [middle, y] = [top + height / 2, (blue) => (top + height * blue).toFixed(1)];
    const area = (side) => {
      const bound = side === "blue" ? Math.max : Math.min;
      const line = chances.map(({ tick, blue }) => `L${this.#x(tick).toFixed(1)} ${y(bound(blue, 0.5))}`);
      return svg("path", { class: `chance ${side}`, d: `M${INSET} ${middle}${line.join("")}V${middle}z` });
    };
    const dot = ({ tick, side, cost }) =>
      svg("circle", {
        class: `blunder ${side}`,
        cx: this.#x(tick),
        cy: y(chances.findLast((moment) => moment.tick <= tick).blue),
        r: 5,
        "data-frame": tick,
        "data-tip": `${this.film.time(tick)} · ${side}'s play costs ${figure(100 * cost, 1)} points`,
      });
    return [SIDES.map(area), mistakes.map(dot)];
  }

  #stretches() {
    const { first, last, players } = this.film;
    const starts = [first, ...steps(players.stretch).frames.filter((frame) => frame > first)];
    return starts.map((start, index) => {
      const { period, elixir_rate: rate } = this.film.clock(start);
      const [x, width] = [this.#x(start), this.#x(starts[index + 1] ?? last) - this.#x(start)];
      const pace = rate > 1 ? `×${rate}` : "";
      const label = [`${period} ${pace}`, pace].find((text) => text.length * 6.5 < width);
      return [
        svg("rect", { class: `stretch ${index % 2 ? "odd" : ""}`, x, width, height: this.bottom }),
        svg("text", { x: x + 4, y: 12 }, label),
      ];
    });
  }

  #axis() {
    const { first, last, tick_ms: tickMs } = this.film;
    const strides = [1, 2, 5, 10, 15, 30, 60, 120].map((seconds) => (seconds * 1000) / tickMs);
    const stride = strides.find((frames) => this.#x(first + frames) - INSET > 55) ?? strides.at(-1);
    const labels = [];
    for (let frame = Math.ceil(first / stride) * stride; frame <= last; frame += stride) {
      const x = Math.min(Math.max(this.#x(frame), 14), this.width - 14);
      labels.push(svg("text", { class: "time", x, y: this.bottom + 15 }, this.film.time(frame)));
    }
    const [top, height] = BANDS.towers;
    const floor = svg("line", {
      class: "floor",
      x1: INSET,
      x2: this.width - INSET,
      y1: top + height,
      y2: top + height,
    });
    return [labels, floor, svg("text", { x: INSET + 4, y: top + height - 4 }, figure(this.leastHp))];
  }

  #mark({ kind, side, label, frame, event }) {
    if (kind === "other") return null;
    const text = kind === "fall" ? `${side} ${label} falls` : this.film.events.text[event];
    const lane = BANDS.plays[0] + (side === "red" ? 8 : 24);
    const y = kind === "fall" ? this.#towerY(valueAt(this.film.players[side].tower_hp, frame)) : lane;
    const shape = {
      play: () => outline(outlines[side].troop, this.width > 450 ? 4.2 : 3),
      press: () => outline(outlines.hero, 5.5),
      refusal: () => svg("path", { d: "M-4-4l8 8m0-8l-8 8" }),
      fall: () => svg("path", { d: CROWN, transform: "scale(0.75)" }),
    }[kind]();
    const attributes = {
      class: `mark ${kind} ${side}`,
      transform: `translate(${this.#x(frame)} ${y})`,
      "data-frame": frame,
    };
    return svg("g", { ...attributes, "data-tip": `${this.film.time(frame)} · ${text}` }, shape);
  }
}
