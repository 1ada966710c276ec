// @ts-check
// Our own pictures of the cards and units: portraits for the page, and sprites for the arena.

import { ART_COLOURS } from "./art-parts.js";
import { artSubjects } from "./art-subjects.js";
import { svg } from "./dom.js";

/** @typedef {import("./art-parts.js").ArtDrawing} ArtLayers */

const ART_SPRITE_PIXELS = 96;
// Drawings fill 100 units, and this leaves room for their outlines.
const ART_SPAN = 106;

/** @type {ReturnType<typeof artSubjects> | undefined} */
let artCatalogue;
/** @type {Map<ArtLayers, string>} */
const artSprites = new Map();
/** @type {Map<string, [string, ArtLayers]>} */
const artStrangers = new Map();

const artLoaded = () => (artCatalogue ??= artSubjects());
const artPlainName = (/** @type {string} */ name) => name.replace(/^(evo|evolved|hero) /i, "");

/**
 * A card's backdrop and drawing.
 * @param {string} card
 */
function artOfCard(card) {
  const { cards, stranger } = artLoaded();
  const name = artPlainName(card);
  let found = cards.get(name) ?? artStrangers.get(name);
  if (!found) {
    const hash = [...name].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619) >>> 0, 2166136261);
    artStrangers.set(name, (found = stranger(hash)));
  }
  return found;
}

/**
 * A square picture of a card or tower troop, on a transparent ground.
 * @param {string} card
 * @returns {SVGElement}
 */
export function portraitOf(card) {
  const paths = artOfCard(card)[1].map(({ d, fill, stroke, width, matrix }) => {
    const transform = `matrix(${matrix.map((value) => +value.toFixed(3))})`;
    return svg("path", { d, fill, stroke, "stroke-width": width.toFixed(2), transform });
  });
  const viewBox = [-ART_SPAN / 2, -ART_SPAN / 2, ART_SPAN, ART_SPAN].join(" ");
  const rounded = { "stroke-linejoin": "round", "stroke-linecap": "round" };
  return svg("svg", { class: "portrait", viewBox, "aria-hidden": "true", ...rounded }, paths);
}

/**
 * The colour to put behind a card's portrait.
 * @param {string} card
 * @returns {string}
 */
export function tintOf(card) {
  return artOfCard(card)[0];
}

/** @param {ArtLayers} layers */
function artPainted(layers) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = ART_SPRITE_PIXELS;
  // The pixels are read straight back, which is slow from a graphics card.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return "";
  pen.lineJoin = pen.lineCap = "round";
  const [scale, middle] = [ART_SPRITE_PIXELS / ART_SPAN, ART_SPRITE_PIXELS / 2];
  // A pale edge goes under everything, so that the figure stands out on either side's colour.
  for (const isEdge of [true, false]) {
    for (const { d, fill, stroke, width, matrix } of layers) {
      const [a, b, c, e, x, y] = matrix;
      const path = new Path2D(d);
      pen.setTransform(scale, 0, 0, scale, middle, middle);
      pen.transform(a, b, c, e, x, y);
      if (!isEdge && fill !== "none") {
        pen.fillStyle = fill;
        pen.fill(path);
      }
      if (stroke === "none") continue;
      pen.strokeStyle = isEdge ? ART_COLOURS.white : stroke;
      pen.lineWidth = isEdge ? width + 4.5 / Math.hypot(a, b) : width;
      pen.stroke(path);
    }
  }
  return canvas.toDataURL();
}

/**
 * One unit as a PNG data URL. A unit with no drawing looks like the card that led to it.
 * @param {string} unit
 * @param {string} card
 * @returns {string}
 */
export function spriteOf(unit, card) {
  const { cards, units } = artLoaded();
  const name = artPlainName(unit);
  const layers = units.get(name) ?? cards.get(name)?.[1] ?? artOfCard(card || unit)[1];
  let sprite = artSprites.get(layers);
  if (sprite === undefined) artSprites.set(layers, (sprite = artPainted(layers)));
  return sprite;
}
