// Building elements. Strings always become text, never markup.

// By the number of decimals.
const FORMATS = [];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) element.setAttribute(name, value);
  }
  return show(element, children);
}

/** Replaces an element's children. Lists are flattened, and null and false are left out. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => (child ?? false) !== false));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A function that runs `draw` only when its argument, compared as JSON, has changed. */
export function onChange(draw) {
  let last;
  return (value) => {
    const key = JSON.stringify(value);
    if (key !== last) draw(value);
    last = key;
  };
}

/** Runs `redraw`. If that takes the focus out of `panel`, it is put back, or else given to what `findHeir` returns. */
export function keepingFocus(panel, redraw, findHeir) {
  const holder = document.activeElement;
  const wasInside = panel.contains(holder);
  redraw();
  if (wasInside) (panel.contains(holder) && !holder.disabled ? holder : findHeir()).focus({ preventScroll: true });
}

export const warningsOf = (sentences) => sentences.map((sentence) => html("p", { class: "warning" }, sentence));

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/**
 * A number as Rust prints it, with commas. Rust rounds the exact binary value, by which 0.15 is less than a half, and
 * takes a true half to the even digit. Given a number and not its digits, `Intl` would take 0.15 for a half.
 */
export function figure(value, digits = 0) {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, roundingMode: "halfEven" };
  return (FORMATS[digits] ??= new Intl.NumberFormat("en-US", options)).format(value.toFixed(100));
}

/** As in "1 win" and "1,200 wins". */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

export function signed(value, digits = 0) {
  const size = figure(Math.abs(value), digits);
  return /[1-9]/.test(size) ? (value < 0 ? "−" : "+") + size : size;
}
