// @ts-check
// The arena's floor, with `y` down from Red's end.
import { svg } from "./dom.js";

/** @typedef {{ x: number, y: number, width: number, height: number, terrain: string, colour: string }} Patch */

const TILE = 1000;

/**
 * What a patch is decorated with, as a path.
 * @type {Record<string, (patch: Patch) => string>}
 */
const TEXTURES = {
  bridge: ({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`,
  water: (patch) => spotsOn(patch, 2100, (x, y) => `M${x - 300} ${y}q150-130 300 0t300 0`),
  closed: (patch) => spotsOn(patch, 900, (x, y) => `M${x - 230} ${y + 110}a230 260 0 0 1 460 0`),
};

/**
 * Draws something every so far along a patch. Each row starts at another place.
 * @type {(patch: Patch, gap: number, draw: (x: number, y: number) => string) => string}
 */
function spotsOn({ x, y, width, height }, gap, draw) {
  let path = "";
  for (let along = 300 + ((1.7 * y) % gap); along < width - 250; along += gap) path += draw(x + along, y + height / 2);
  return path;
}

/** @param {Patch[]} patches The whole arena first, with `y` up. */
export function groundOf(patches) {
  const [{ width, height }] = patches;
  const turned = patches.map((patch) => ({ ...patch, y: height - patch.y - patch.height }));
  const fills = turned.map(({ terrain, colour, ...box }) => svg("rect", { ...box, class: terrain, fill: colour }));
  let squares = "";
  for (let y = 0; y < height; y += TILE) {
    for (let x = y % (2 * TILE); x < width; x += 2 * TILE) squares += `M${x} ${y}h${TILE}v${TILE}h${-TILE}z`;
  }
  const textures = Object.entries(TEXTURES).map(([terrain, draw]) => {
    const paths = turned.filter((patch) => patch.terrain === terrain).map(draw);
    return svg("path", { class: `texture ${terrain}`, d: paths.join("") });
  });
  return svg("g", { class: "ground" }, fills, svg("path", { class: "squares", d: squares }), textures);
}
