// Looks up what the kernel computed for a frame.
import { capital, minutes } from "./dom.js";

// How many frames a hit shows for.
const HURT_FRAMES = 2;

const decoded = new WeakMap();

/** A series' changes as frames and the values that hold from them. */
export function steps(series) {
  if (!decoded.has(series)) {
    const [frames, values] = [[0], [0]];
    for (const [wait, change] of series) {
      frames.push(frames.at(-1) + wait);
      values.push(values.at(-1) + change);
    }
    decoded.set(series, { frames, values });
  }
  return decoded.get(series);
}

/** How many of some rising numbers are no more than this one. */
export function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function valueAt(series, frame) {
  const { frames, values } = steps(series);
  return values[countUpTo(frames, frame) - 1];
}

const lasts = (frame) => (track) => track.first <= frame && frame <= track.last;

export class Film {
  constructor(reel) {
    Object.assign(this, reel);
    this.tracks = new Map(reel.units.tracks.map((track) => [track.id, track]));
    this.sentences = reel.warnings.map((warning) => `${capital(warning)}.`);
    this.marks = reel.events.marks.map((mark) => ({ ...mark, frame: reel.events.frame[mark.event] }));
  }

  /** The time since the match began. */
  time(frame) {
    return minutes((frame * this.tick_ms) / 1000);
  }

  /** A unit at a frame, or at the nearest frame of its life. */
  unit(id, frame) {
    const track = this.tracks.get(id);
    if (!track) return null;
    const at = (name, later = 0) => valueAt(track[name], Math.max(frame + later, track.first));
    const lost = (name) => at(name, -HURT_FRAMES) - at(name);
    const [state, cellsLeft] = [at("state"), at("cells_left")];
    return {
      id,
      side: track.side,
      first: track.first,
      last: track.last,
      isAlive: lasts(frame)(track),
      look: this.units.looks[at("look")],
      x: at("x"),
      y: at("y"),
      nextX: at("x", 1),
      nextY: at("y", 1),
      // A building's decay is no hit.
      isHurt: lost("hp") + lost("shield") > at("max_hp") / 100,
      hp: at("hp"),
      maxHp: at("max_hp"),
      shield: at("shield"),
      states: this.units.states.filter((_, bit) => (state >> bit) & 1),
      statuses: this.units.statuses[at("statuses")],
      target: at("target"),
      route: cellsLeft ? this.units.routes[at("route")].slice(-cellsLeft) : [],
    };
  }

  unitsAt(frame) {
    return this.units.tracks.filter(lasts(frame)).map((track) => this.unit(track.id, frame));
  }

  /** The units whose last frame lies between two others. */
  goneBetween(after, before) {
    const gone = this.units.tracks.filter(({ last }) => after < last && last < before);
    return gone.map((track) => this.unit(track.id, track.last));
  }

  effectsAt(frame) {
    return this.effects.tracks.filter(lasts(frame)).map((track) => {
      const [x, y, toX, toY] = [track.x, track.y, track.to_x, track.to_y].map((series) => valueAt(series, frame));
      const [nextX, nextY] = [track.x, track.y].map((series) => valueAt(series, frame + 1));
      const { id, side, spell } = track;
      return { id, side, spell, look: this.effects.looks[track.look], x, y, nextX, nextY, toX, toY };
    });
  }

  /** Whether this is the id of a unit, a shot, an area or a play. */
  has(id) {
    return this.tracks.has(id) || this.party(id) !== null;
  }

  /** A shot, an area or a play: what it is, its frames and its maker's id. */
  party(id) {
    const { frame, source, target, parties, profiles } = this.events;
    const tracks = this.effects.tracks.filter((track) => track.id === id);
    const look = this.effects.looks[(tracks[0] ?? this.effects.bursts.find((burst) => burst.id === id))?.look];
    // One that is older than the film may be in no event.
    const profile = profiles[parties[id]] ?? (tracks[0] && { side: tracks[0].side, name: look.name });
    if (!profile) return null;
    const deeds = [...frame.keys()].filter((event) => source[event] === id || target[event] === id);
    const birth = deeds.find((event) => target[event] === id);
    return {
      ...profile,
      id,
      look,
      first: tracks[0]?.first ?? frame[deeds[0]],
      last: tracks.at(-1)?.last ?? frame[deeds[0]],
      maker: source[birth],
    };
  }

  /** As in "blue Knight #9". */
  mention(id, frame) {
    const known = this.unit(id, frame) ?? this.party(id);
    return known && `${known.side} ${known.name ?? known.look.name} #${id}`;
  }

  player(side, frame) {
    const { elixir, crowns, hand, next, buttons } = this.players[side];
    const face = (slot) => this.players.faces[valueAt(slot, frame)] ?? null;
    return {
      elixir: valueAt(elixir, frame) / 100,
      crowns: valueAt(crowns, frame),
      hand: hand.map(face),
      next: face(next),
      buttons: this.players.buttons[valueAt(buttons, frame)],
    };
  }

  clock(frame) {
    const { seconds_left: seconds, stretch, stretches } = this.players;
    return { seconds: valueAt(seconds, frame), ...stretches[valueAt(stretch, frame)] };
  }
}
