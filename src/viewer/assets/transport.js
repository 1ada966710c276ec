// Playing, pausing and moving through the frames.
import { clamp, html, svg } from "./dom.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const KEYS = [
  ["Space", "play"],
  ["← →", "tick"],
  ["Shift ← →", "second"],
  ["[ ]", "event"],
  ["− +", "speed"],
];
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  back: "M18 6l-9 6 9 6zM6 6h2.4v12H6z",
  on: "M6 6l9 6-9 6zM15.6 6H18v12h-2.4z",
};

function iconButton(name, label, onclick) {
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] }));
  return html("button", { class: name, "aria-label": label, onclick }, picture);
}

export class Transport {
  /** The animation frame that is asked for, while it plays. */
  #request = null;

  /** While it plays, `onGlide` hears how far it is on the way to the next frame. */
  constructor(film, onFrame, onGlide) {
    Object.assign(this, { film, onFrame, onGlide });
    this.frame = film.first;
    this.toggler = iconButton("play", "Play", () => this.toggle());
    this.speed = html(
      "select",
      { "aria-label": "Speed" },
      SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`)),
    );
    this.speed.value = 1;
    const oninput = () => this.jump(this.slider.valueAsNumber);
    this.slider = html("input", { type: "range", min: film.first, max: film.last, "aria-label": "Tick", oninput });
    // A finger moves the knob as it lands. If the browser then takes the gesture for a scroll, that is undone.
    this.slider.addEventListener("pointerdown", () => {
      const [frame, wasPlaying] = [this.frame, this.isPlaying];
      this.slider.onpointercancel = () => {
        this.jump(frame);
        if (wasPlaying) this.toggle();
      };
    });
    this.readout = html("output", { class: "tick" });
    this.element = html(
      "div",
      { class: "transport" },
      iconButton("back", "One tick back", () => this.jump(this.frame - 1)),
      this.toggler,
      iconButton("on", "One tick on", () => this.jump(this.frame + 1)),
      this.speed,
      html(
        "span",
        { class: "shortcuts" },
        KEYS.map(([keys, does]) => html("span", {}, html("kbd", {}, keys), does)),
      ),
      this.slider,
      this.readout,
    );
  }

  get isPlaying() {
    return this.#request !== null;
  }

  /** Pauses at a frame. */
  jump(frame) {
    this.pause();
    this.#seek(frame);
  }

  toggle() {
    if (this.isPlaying) return this.pause();
    let [exact, before] = [this.frame < this.film.last ? this.frame : this.film.first, null];
    const advance = (now) => {
      // A tab in the background gets no animation frames, and takes up where it was.
      exact += (Math.min(now - (before ?? now), 250) * this.speed.value) / this.film.tick_ms;
      before = now;
      this.#request = requestAnimationFrame(advance);
      if (Math.floor(exact) !== this.frame) this.#seek(Math.floor(exact));
      this.onGlide(exact % 1);
      if (this.frame === this.film.last) this.pause();
    };
    this.#request = requestAnimationFrame(advance);
    this.#offer("pause", "Pause");
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
    this.onGlide(0);
    this.#offer("play", "Play");
  }

  /** What a key does, if anything. */
  action({ key, shiftKey }) {
    const stride = shiftKey ? 1000 / this.film.tick_ms : 1;
    const marks = this.film.marks.map((mark) => mark.frame);
    const pace = (change) =>
      (this.speed.selectedIndex = clamp(this.speed.selectedIndex + change, 0, SPEEDS.length - 1));
    return {
      " ": () => this.toggle(),
      ArrowLeft: () => this.jump(this.frame - stride),
      ArrowRight: () => this.jump(this.frame + stride),
      Home: () => this.jump(this.film.first),
      End: () => this.jump(this.film.last),
      "[": () => this.jump(marks.findLast((frame) => frame < this.frame) ?? this.film.first),
      "]": () => this.jump(marks.find((frame) => frame > this.frame) ?? this.film.last),
      "-": () => pace(-1),
      "+": () => pace(1),
      "=": () => pace(1),
    }[key];
  }

  #offer(name, label) {
    this.toggler.setAttribute("aria-label", label);
    this.toggler.querySelector("path").setAttribute("d", ICONS[name]);
  }

  #seek(frame) {
    this.frame = this.slider.value = clamp(Math.round(frame), this.film.first, this.film.last);
    this.readout.textContent = `${this.film.time(this.frame)} · tick ${this.frame}`;
    this.onFrame(this.frame);
  }
}
