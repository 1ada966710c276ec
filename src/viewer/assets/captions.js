// Names on the arena: one for each group of like units, where there is room.
import { clamp } from "./dom.js";
import { nameOf } from "./shapes.js";

// Lengths are in thousandths of a tile.
const GROUP_GAP = 3000;
const MARGIN = 150;

function groupsOf(units) {
  const groups = [];
  for (const unit of units.filter(({ look }) => look.body !== "tower" || look.name !== look.card)) {
    const name = nameOf(unit.look);
    const isNear = (other) => Math.hypot(other.x - unit.x, other.y - unit.y) < GROUP_GAP;
    const joined = groups.filter(
      (group) => group.name === name && group.side === unit.side && group.units.some(isNear),
    );
    for (const group of joined) groups.splice(groups.indexOf(group), 1);
    groups.push({ name, side: unit.side, units: [...joined.flatMap((group) => group.units), unit] });
  }
  return groups;
}

function boxOf(units) {
  const edge = (pick, axis, sign) => pick(...units.map((unit) => unit[axis] + sign * unit.look.size * 1.15));
  return {
    left: edge(Math.min, "x", -1),
    right: edge(Math.max, "x", 1),
    low: edge(Math.min, "y", -1),
    high: edge(Math.max, "y", 1),
  };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.low < b.high && b.low < a.high;

/** Each caption's text, side and centre. `extras` are further circles to name. */
export function captionsOf(units, extras, arena) {
  const bodies = units.map((unit) => boxOf([unit]));
  const [placed, line, letter] = [[], 1.2 * arena.captionSize, 0.65 * arena.captionSize];
  const place = (text, side, spotsFor) => {
    const half = (text.length * letter) / 2;
    const boxes = spotsFor(half).map(([x, y]) => {
      [x, y] = [clamp(x, half + MARGIN, arena.width - half - MARGIN), clamp(y, line, arena.height - line)];
      return { text, side, x, y, left: x - half, right: x + half, low: y - line / 2, high: y + line / 2 };
    });
    const free = boxes.find((box) => ![...placed, ...bodies].some((other) => overlap(box, other)));
    if (free) placed.push(free);
  };

  const weight = (group) => group.units.reduce((sum, unit) => sum + unit.maxHp, 0);
  for (const group of groupsOf(units).sort((a, b) => weight(b) - weight(a))) {
    const { left, right, low, high } = boxOf(group.units);
    const statuses = new Set(group.units.flatMap((unit) => unit.statuses.map((status) => status.name)));
    const count = group.units.length > 1 ? ` ×${group.units.length}` : "";
    const [x, y, gap] = [(left + right) / 2, (low + high) / 2, line / 2 + 30];
    place([group.name + count, ...statuses].join(" · "), group.side, (half) => [
      [x, low - gap],
      [right + half + MARGIN, y],
      [left - half - MARGIN, y],
      [x, high + gap + 300],
    ]);
  }
  for (const { text, side, x, y, radius } of extras) {
    place(text, side, () => [
      [x, y + radius + line / 2],
      [x, y - radius - line / 2],
      [x, y],
    ]);
  }
  return placed;
}
