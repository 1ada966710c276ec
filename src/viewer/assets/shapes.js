// The shapes of sides and forms, on the arena and in text.
import { outlines } from "./data.js";
import { html, svg } from "./dom.js";

export const FORM_WORDS = { evolution: "Evo", hero: "Hero" };

export function outline(corners, size, attributes) {
  return svg("polygon", {
    points: corners.map(([x, y]) => `${(x * size).toFixed(2)},${(y * size).toFixed(2)}`).join(" "),
    ...attributes,
  });
}

export function bodyOf(side, look) {
  return outlines[side][look.body === "troop" ? "troop" : "building"];
}

function icon(corners, name) {
  return svg("svg", { class: `icon ${name}`, viewBox: "-14 -14 28 28", "aria-hidden": "true" }, outline(corners, 10));
}

export const sideIcon = (side) => icon(outlines[side].troop, side);

export function formTag(form) {
  return form && html("span", { class: `form ${form}` }, icon(outlines[form], form), FORM_WORDS[form]);
}

/** A unit's or card's name, with its form unless the name has it. */
export function nameOf({ name, form, is_copy: isCopy }) {
  const word = form in FORM_WORDS && !name.includes(FORM_WORDS[form]) ? `${FORM_WORDS[form]} ` : "";
  return word + name + (isCopy ? " copy" : "");
}

export const CROWN = "M-10 7h20l2-13-7 5-5-8-5 8-7-5z";
