// A tooltip for whatever has `data-tip`, under the mouse, a finger or the focus.
import { clamp, html } from "./dom.js";

const tip = html("div", { class: "tip", role: "tooltip", hidden: "" });
document.body.append(tip);
let owner = null;

function showTip({ target }) {
  owner = target.closest?.("[data-tip]");
  tip.hidden = !owner;
  if (!owner) return;
  tip.textContent = owner.dataset.tip;
  const [box, own] = [owner.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = clamp(box.left + (box.width - own.width) / 2, 4, document.documentElement.clientWidth - own.width - 4);
  const top = box.top > own.height + 12 ? box.top - own.height - 8 : box.bottom + 8;
  tip.style.translate = `${left}px ${top}px`;
}

for (const type of ["pointerover", "focusin"]) document.addEventListener(type, showTip);
document.addEventListener("scroll", ({ target }) => (tip.hidden ||= target.contains(owner)), true);
