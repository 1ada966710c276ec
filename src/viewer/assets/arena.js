// The arena, in thousandths of a tile. Blue's end is at the bottom, unless it is turned round.
import { spriteOf } from "./art.js";
import { captionsOf } from "./captions.js";
import { outlines } from "./data.js";
import { clamp, show, svg } from "./dom.js";
import { groundOf } from "./ground.js";
import { bodyOf, outline } from "./shapes.js";
import { Sprite } from "./sprite.js";

// How many frames a splash or a death, and the place of a play, stay in sight.
const BURST_FRAMES = 8;
const PLAY_FRAMES = 20;
// A smaller splash or area is an attack's, and goes unnamed.
const NAMED_RADIUS = 2000;
// A spell with a smaller radius is one part of a larger one.
const EMBLEM_SIZE = 1300;
const CAPTION_PIXELS = 11;

const headSize = (look) => (look.radius >= NAMED_RADIUS ? 330 : 150);

export class Arena {
  #sprites = new Map();
  #drawCaptions = () => {};
  /** What glides between frames: each element, and where it is now and next. */
  #movers = [];
  /** By a shot's or an area's id, the picture of its spell. */
  #emblems = new Map();
  namesUnits = true;
  captionSize = 520;
  /** What can be clicked, each with its id, centre and size: units and shots, and the circles on the ground. */
  bodies = [];
  circles = [];

  /** The film may be replaced by another of the same arena. */
  constructor(film, isTurned = false) {
    const [{ width, height }] = film.ground;
    this.film = film;
    this.width = width;
    this.height = height;
    this.isTurned = isTurned;
    /** For the page's own marks, on the ground and over all else. */
    this.overlay = svg("g", { class: "overlay" });
    this.markers = svg("g", { class: "markers" });
    const layer = (name) => (this[name] = svg("g", { class: name }));
    const layers = ["areas", "guides", "strikes", "standing", "walking", "flying", "shots", "spells", "captions"];
    const attributes = { class: "arena", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The arena" };
    const ground = groundOf(film.ground);
    if (isTurned) ground.setAttribute("transform", `rotate(180 ${width / 2} ${height / 2})`);
    this.element = svg("svg", attributes, ground, this.overlay, layers.map(layer), this.markers);
    new ResizeObserver(([{ contentRect }]) => {
      this.captionSize = clamp((CAPTION_PIXELS * width) / contentRect.width, 480, 900);
      this.#drawCaptions();
    }).observe(this.element);
  }

  /** The point of the arena under a pointer. */
  pointAt({ clientX, clientY }) {
    return this.turn(new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse()));
  }

  /** From a point of the arena to one of the picture, or back. */
  turn({ x, y }) {
    return this.isTurned ? { x: this.width - x, y } : { x, y: this.height - y };
  }

  at(point) {
    const { x, y } = this.turn(point);
    return `translate(${x} ${y})`;
  }

  /** Moves units and shots this share of the way to the next frame. */
  glide(share) {
    for (const { element, x, y, nextX, nextY } of this.#movers) {
      element.setAttribute("transform", this.at({ x: x + (nextX - x) * share, y: y + (nextY - y) * share }));
    }
  }

  draw(frame, units, selected) {
    const byId = new Map(units.map((unit) => [unit.id, unit]));
    for (const [id, sprite] of this.#sprites) {
      if (byId.has(id)) continue;
      sprite.element.remove();
      this.#sprites.delete(id);
    }
    this.#movers = [];
    units.forEach((unit) => this.#drawUnit(unit));
    const strikers = units.filter((unit) => unit.states.includes("attacking") && byId.has(unit.target));
    show(
      this.strikes,
      strikers.map((unit) => this.#line(unit, byId.get(unit.target), `strike ${unit.side}`)),
    );
    show(this.guides, byId.has(selected) && this.#guides(byId.get(selected), byId));
    [this.bodies, this.circles] = [units.map(({ id, x, y, look }) => ({ id, x, y, size: look.size })), []];
    const effects = this.#drawEffects(frame, selected);
    const text = (caption) =>
      svg("text", { class: caption.side, transform: this.at(caption), "font-size": this.captionSize }, caption.text);
    this.#drawCaptions = () => show(this.captions, captionsOf(this.namesUnits ? units : [], effects, this).map(text));
    this.#drawCaptions();
  }

  #line(from, to, name) {
    const [start, end] = [this.turn(from), this.turn(to)];
    return svg("line", { class: name, x1: start.x, y1: start.y, x2: end.x, y2: end.y });
  }

  #move(element, { x, y, nextX, nextY }) {
    element.setAttribute("transform", this.at({ x, y }));
    if (x !== nextX || y !== nextY) this.#movers.push({ element, x, y, nextX, nextY });
    return element;
  }

  #drawUnit(unit) {
    if (!this.#sprites.has(unit.id)) this.#sprites.set(unit.id, new Sprite(unit));
    const sprite = this.#sprites.get(unit.id);
    const layer = unit.states.includes("flying")
      ? this.flying
      : unit.look.body === "troop"
        ? this.walking
        : this.standing;
    if (sprite.element.parentNode !== layer) layer.append(sprite.element);
    sprite.draw(unit);
    this.#move(sprite.element, unit);
  }

  #guides(unit, byId) {
    const ring = (name, r) => r && svg("circle", { class: name, r, transform: this.at(unit) });
    const corners = [unit, ...unit.route.map(([x, y]) => ({ x, y }))].map((corner) => this.turn(corner));
    const points = corners.map(({ x, y }) => `${x},${y}`).join(" ");
    const target = byId.get(unit.target);
    return [
      unit.look.sight > (unit.look.reach ?? Infinity) && ring("sight", unit.look.sight),
      ring("reach", unit.look.reach),
      unit.route.length > 0 && svg("polyline", { class: "route", points }),
      target && this.#line(unit, target, "aim"),
      target &&
        outline(bodyOf(target.side, target.look), target.look.size + 260, { class: "aim", transform: this.at(target) }),
      outline(bodyOf(unit.side, unit.look), unit.look.size + 240, { class: "chosen", transform: this.at(unit) }),
    ];
  }

  /** Returns those that deserve a caption. */
  #drawEffects(frame, selected) {
    const [below, above, named] = [[], [], []];
    const name = ({ side, look }, { x, y }) => {
      const isNew = !named.some((other) => other.text === look.name && other.x === x && other.y === y);
      if (isNew && look.radius >= NAMED_RADIUS) named.push({ text: look.name, side, x, y, radius: look.radius });
    };
    const disc = (kind, r, at, more) => svg("circle", { class: kind, r, transform: this.at(at), ...more });
    const offer = (places, id, { x, y }, size) => {
      places.push({ id, x, y, size });
      if (id === selected) this.guides.append(disc("chosen", size + 240, { x, y }));
    };

    const effects = this.film.effectsAt(frame);
    this.#drawEmblems(effects.filter(({ spell, look }) => spell && look.radius >= EMBLEM_SIZE));
    for (const effect of effects) {
      const { id, side, look } = effect;
      const to = { x: effect.toX, y: effect.toY };
      if (look.shape === "area") {
        below.push(disc(`area ${side}`, look.radius || 250, effect));
        offer(this.circles, id, effect, look.radius || 250);
        name(effect, effect);
      } else if (look.shape === "tether") {
        below.push(this.#line(effect, to, `tether ${side}`));
        below.at(-1).style.strokeWidth = 2 * look.radius;
        offer(this.circles, id, { x: (effect.x + to.x) / 2, y: (effect.y + to.y) / 2 }, look.radius);
      } else if (look.shape === "roller") {
        const [x, y, width, height] = [-look.radius, -look.depth, 2 * look.radius, 2 * look.depth];
        above.push(this.#move(svg("rect", { class: `roller ${side}`, x, y, width, height, rx: 400 }), effect));
        offer(this.bodies, id, effect, look.depth);
        offer(this.circles, id, effect, look.radius);
        named.push({ text: look.name, side, x: effect.x, y: effect.y, radius: look.depth });
      } else {
        const lands = look.shape === "shot";
        if (look.radius) below.push(disc(`${lands ? "landing" : "area"} ${side}`, look.radius, lands ? to : effect));
        above.push(this.#shot(effect, to));
        offer(this.bodies, id, effect, headSize(look));
        if (look.radius) offer(this.circles, id, lands ? to : effect, look.radius);
        if (lands) name(effect, to);
      }
    }

    for (const { id, side, look: number, frame: start, x, y } of this.film.effects.bursts) {
      if (frame < start || frame >= start + BURST_FRAMES) continue;
      const look = this.film.effects.looks[number];
      below.push(disc(`burst ${side}`, look.radius, { x, y }, { opacity: 1 - (frame - start) / BURST_FRAMES }));
      offer(this.circles, id, { x, y }, look.radius);
      name({ side, look }, { x, y });
    }
    for (const unit of this.film.goneBetween(frame - BURST_FRAMES, frame)) {
      const age = (frame - unit.last) / BURST_FRAMES;
      above.push(disc("puff", unit.look.size * (0.9 + 0.8 * age), unit, { opacity: 1 - age }));
    }
    for (const { kind, side, at, frame: start } of this.film.marks) {
      const age = (frame - start) / PLAY_FRAMES;
      if (kind !== "play" || age < 0 || age >= 1) continue;
      below.push(disc(`tap ${side}`, 700 + 700 * age, { x: at[0] * 1000, y: at[1] * 1000 }, { opacity: 1 - age }));
    }
    show(this.areas, below);
    show(this.shots, above);
    return named;
  }

  #drawEmblems(effects) {
    const [corner, side, old] = [-EMBLEM_SIZE / 2, EMBLEM_SIZE, this.#emblems];
    this.#emblems = new Map();
    for (const effect of effects) {
      const [href, key] = [spriteOf(effect.spell, effect.spell), `${effect.id} ${effect.spell}`];
      const emblem = old.get(key) ?? svg("image", { href, x: corner, y: corner, width: side, height: side });
      if (this.#emblems.has(key)) continue;
      if (!old.delete(key)) this.spells.append(emblem);
      this.#emblems.set(key, this.#move(emblem, effect));
      emblem.classList.toggle("lingering", effect.look.shape === "area");
    }
    old.forEach((emblem) => emblem.remove());
  }

  #shot(shot, to) {
    const size = headSize(shot.look);
    const tail = (4 * size) / (Math.hypot(to.x - shot.x, to.y - shot.y) || Infinity);
    const [start, end] = [this.turn(shot), this.turn(to)];
    const behind = svg("line", { class: "tail", x1: (start.x - end.x) * tail, y1: (start.y - end.y) * tail });
    return this.#move(svg("g", { class: `shot ${shot.side}` }, behind, outline(outlines[shot.side].troop, size)), shot);
  }
}
