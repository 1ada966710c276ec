// The page of `view`. An address that ends in `#tick=900&unit=17` opens at that moment.
import { page, unpack } from "./data.js";
import { Film } from "./film.js";
import { Viewer } from "./viewer.js";

const viewer = new Viewer(new Film(await unpack(page.film)), page.heading.title);

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  viewer.transport.jump(Number(asked.get("tick") ?? page.opening) || 0);
  viewer.select(Number.parseInt(asked.get("unit"), 10));
}

document.title = `${page.heading.title} · threecrown`;
document.body.append(viewer.element);
document.addEventListener("keydown", (event) => viewer.onKey(event));
addEventListener("hashchange", followAddress);
followAddress();
