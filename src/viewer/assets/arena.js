// The arena, in thousandths of a tile. Blue's end is at the bottom.
import { captionsOf } from "./captions.js";
import { outlines } from "./data.js";
import { clamp, onChange, show, svg } from "./dom.js";
import { CROWN, bodyOf, outline } from "./shapes.js";

// How many frames a splash, and the place of a play, stay in sight.
const BURST_FRAMES = 8;
const PLAY_FRAMES = 20;
// A smaller splash or area is an attack's, and goes unnamed.
const NAMED_RADIUS = 2000;
const CAPTION_PIXELS = 11;
const BAR_HEIGHT = 190;
const WINGS = "M0-3L-19-10Q-18 4 0 5Q18 4 19-10z";

const headSize = (look) => (look.radius >= NAMED_RADIUS ? 330 : 150);

export class Arena {
  #sprites = new Map();
  #drawCaptions = () => {};
  captionSize = 520;
  /** What can be clicked, each with its id, centre and size: units and shots, and the circles on the ground. */
  bodies = [];
  circles = [];

  constructor(film) {
    const [{ width, height }] = film.ground;
    Object.assign(this, { film, width, height });
    const layer = (name) => (this[name] = svg("g", { class: name }));
    const layers = ["overlay", "areas", "guides", "strikes", "standing", "walking", "flying", "shots", "captions"];
    const attributes = { class: "arena", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The arena" };
    this.element = svg("svg", attributes, this.#ground(), layers.map(layer));
    new ResizeObserver(([{ contentRect }]) => {
      this.captionSize = clamp((CAPTION_PIXELS * width) / contentRect.width, 480, 900);
      this.#drawCaptions();
    }).observe(this.element);
  }

  /** The point of the arena under a pointer. */
  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return { x, y: this.height - y };
  }

  at({ x, y }) {
    return `translate(${x} ${this.height - y})`;
  }

  draw(frame, units, selected) {
    const byId = new Map(units.map((unit) => [unit.id, unit]));
    for (const [id, sprite] of this.#sprites) {
      if (byId.has(id)) continue;
      sprite.element.remove();
      this.#sprites.delete(id);
    }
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
    this.#drawCaptions = () => show(this.captions, captionsOf(units, effects, this).map(text));
    this.#drawCaptions();
  }

  #ground() {
    const patch = ({ x, y, width, height, colour }) =>
      svg("rect", { x, y: this.height - y - height, width, height, fill: colour });
    let squares = "";
    for (let y = 0; y < this.height; y += 1000) {
      for (let x = y % 2000; x < this.width; x += 2000) squares += `M${x} ${y}h1000v1000h-1000z`;
    }
    return svg("g", { class: "ground" }, this.film.ground.map(patch), svg("path", { class: "squares", d: squares }));
  }

  #line(from, to, name) {
    return svg("line", { class: name, x1: from.x, y1: this.height - from.y, x2: to.x, y2: this.height - to.y });
  }

  #drawUnit(unit) {
    if (!this.#sprites.has(unit.id)) {
      const element = svg("g", { "data-id": unit.id });
      this.#sprites.set(unit.id, {
        element,
        dress: onChange(() => show(element, partsOf(this.#sprites.get(unit.id).unit))),
      });
    }
    const sprite = Object.assign(this.#sprites.get(unit.id), { unit });
    const layer = unit.states.includes("flying")
      ? this.flying
      : unit.look.body === "troop"
        ? this.walking
        : this.standing;
    if (sprite.element.parentNode !== layer) layer.append(sprite.element);
    sprite.element.setAttribute("class", ["unit", unit.side, unit.look.body, ...unit.states].join(" "));
    sprite.element.setAttribute("transform", this.at(unit));
    sprite.dress([unit.look.name, unit.hp, unit.maxHp, unit.shield, unit.statuses]);
  }

  #guides(unit, byId) {
    const ring = (name, r) => r && svg("circle", { class: name, r, transform: this.at(unit) });
    const points = [[unit.x, unit.y], ...unit.route].map(([x, y]) => `${x},${this.height - y}`).join(" ");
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

    for (const effect of this.film.effectsAt(frame)) {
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
        above.push(svg("rect", { class: `roller ${side}`, x, y, width, height, rx: 400, transform: this.at(effect) }));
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
    for (const { kind, side, at, frame: start } of this.film.marks) {
      const age = (frame - start) / PLAY_FRAMES;
      if (kind !== "play" || age < 0 || age >= 1) continue;
      below.push(disc(`tap ${side}`, 700 + 700 * age, { x: at[0] * 1000, y: at[1] * 1000 }, { opacity: 1 - age }));
    }
    show(this.areas, below);
    show(this.shots, above);
    return named;
  }

  #shot(shot, to) {
    const size = headSize(shot.look);
    const tail = (4 * size) / (Math.hypot(to.x - shot.x, to.y - shot.y) || Infinity);
    const behind = { x: shot.x - (to.x - shot.x) * tail, y: shot.y - (to.y - shot.y) * tail };
    const head = outline(outlines[shot.side].troop, size, { transform: this.at(shot) });
    return svg("g", { class: `shot ${shot.side}` }, this.#line(behind, shot, "tail"), head);
  }
}

function partsOf({ side, look, hp, maxHp, shield, statuses }) {
  const [corners, size, isTower] = [bodyOf(side, look), look.size, look.body === "tower"];
  const [width, top] = [Math.max(2 * size, 900), Math.min(...corners.map(([, y]) => y)) * size - BAR_HEIGHT - 110];
  const bar = (name, share, y) =>
    svg("rect", { class: name, x: -width / 2, y, width: width * share, height: BAR_HEIGHT, rx: 70 });
  const label = isTower
    ? [
        svg("path", { class: "emblem", d: CROWN, transform: `translate(0 ${-0.25 * size}) scale(${size / 34})` }),
        svg("text", { y: 0.48 * size, "font-size": 480 + size / 7 }, hp),
      ]
    : svg("text", { "font-size": 240 + 0.5 * size }, look.initials);
  return [
    outline(corners, size, { class: "shadow" }),
    statuses.map(({ colour }, index) =>
      outline(corners, size + 130 * (index + 1), { class: "status", stroke: colour }),
    ),
    svg("path", { class: "wings", d: WINGS, transform: `scale(${size / 10})` }),
    outline(corners, size, { class: "body" }),
    label,
    look.form &&
      outline(outlines[look.form], 220, {
        class: `badge ${look.form}`,
        transform: `translate(${0.6 * size + 190} ${-0.6 * size - 140})`,
      }),
    (isTower || hp < maxHp) && [bar("well", 1, top), bar("hp", hp / maxHp, top)],
    shield > 0 &&
      bar("shield", Math.min(shield / (look.figures.shield ?? shield), 1), top - (hp < maxHp ? BAR_HEIGHT + 30 : 0)),
  ];
}
