// @ts-check
// Buttons, fields, notices and files.
import { capital, html, show, svg } from "../../viewer/assets/dom.js";
import { Cancelled } from "./channel.js";
import { offer } from "./protocol.js";

/** @typedef {Node | string | false | null | undefined} Child */

const NOTICE_MS = 2500;
const GLYPHS = {
  pause: "M8 5v14M16 5v14",
  slow: "M7 4h10M7 20h10M8 4c0 7 8 9 8 16M16 4c0 7-8 9-8 16",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 20h5M12 3a6 6 0 0 0-3 11.2V17h6v-2.8A6 6 0 0 0 12 3z",
  link: "M10 14l4-4M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  blank: "M6 3h8l4 4v14H6zM9 14h6M12 11v6",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  close: "M6 6l12 12M18 6L6 18",
};

const notices = html("div", { class: "notices", role: "status" });
document.body.append(notices);

/** Shows a sentence for a moment. */
export function flash(/** @type {string} */ text) {
  const notice = html("p", { class: "notice brief" }, capital(text));
  notices.querySelector(".brief")?.remove();
  notices.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Shows some sentences in place of any others, until they are dismissed. */
export function warn(/** @type {string[]} */ sentences = []) {
  const text = html("span", {}, sentences.map((sentence) => capital(sentence.replace(/\.?$/, "."))).join("\n"));
  const dismiss = toolButton("close", "Dismiss", () => warn());
  show(notices, sentences.length > 0 && html("p", { class: "notice", role: "alert" }, text, dismiss));
}

/** @type {(error: unknown) => string} */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** Does some work, and tells the user if it fails. */
export async function attempt(
  /** @type {() => unknown} */ work,
  tell = (/** @type {string} */ cause) => warn([cause]),
) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Cancelled)) tell(causeOf(error));
  }
}

/** @type {(label: string, work: () => unknown, kind?: string) => HTMLButtonElement} */
export const textButton = (label, work, kind = "") =>
  html("button", { type: "button", class: `button ${kind}`, onclick: () => attempt(work) }, label);

/** @type {(glyph: keyof GLYPHS, label: string, work: () => unknown, key?: string) => HTMLButtonElement} */
export function toolButton(glyph, label, work, key) {
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: GLYPHS[glyph] }));
  const attributes = { type: "button", class: "tool", "aria-label": label, "aria-keyshortcuts": key, title: label };
  const shortcut = key && html("kbd", {}, key);
  return html("button", { ...attributes, onclick: () => attempt(work) }, picture, html("span", {}, label), shortcut);
}

/** @type {(label: string, control: Child | Child[]) => HTMLElement} */
export const labelled = (label, control) => html("label", { class: "labelled" }, html("span", {}, label), control);

/**
 * Each option is its value, or its value and its text.
 * @type {(options: (string | [string | number, string])[], value: string | number, onChoice?: (value: string) => unknown) => HTMLSelectElement}
 */
export function selectOf(options, value, onChoice) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  const select = html(
    "select",
    { onchange: () => attempt(() => onChoice?.(select.value)) },
    pairs.map(([own, text]) => html("option", { value: own, selected: own === value && "" }, text)),
  );
  return select;
}

/** A modal dialog, which goes when it is closed. */
export function openDialog(/** @type {string} */ title, /** @type {Child[]} */ ...children) {
  const close = toolButton("close", "Close", () => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    html("header", {}, html("h2", {}, title), close),
    children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Has the user choose a file, and hands over its name and its bytes in base 64.
 * @type {(accept: string, use: (name: string, file: string) => unknown) => void}
 */
export function chooseFile(accept, use) {
  /** @param {File} file */
  const read = async (file) => {
    const largest = (offer.largest_request * 3) / 4;
    if (file.size >= largest) throw new Error(`the page takes files of under ${largest / 2 ** 20} MiB`);
    const reader = new FileReader();
    await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
    await use(file.name, String(reader.result).split(",")[1] ?? "");
  };
  const onchange = () => {
    const [file] = input.files;
    attempt(
      () => read(file),
      (cause) => warn([`The file ${file.name}: ${cause}`]),
    );
  };
  const input = html("input", { type: "file", accept, onchange });
  input.click();
}

/** @type {(name: string, text: string) => void} */
export function saveFile(name, text) {
  html("a", { download: name, href: URL.createObjectURL(new Blob([text])) }).click();
}

export async function copyAddress() {
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  flash(copied ? "the address is copied" : "copy the address from the browser's bar");
}
