// The page of `view`.
import { Address, page, unpack } from "./data.js";
import { Film } from "./film.js";
import { Viewer } from "./viewer.js";

const address = new Address();
const viewer = new Viewer(new Film(await unpack(page.film)), page.heading, (view) => address.write(view));

document.title = `${page.heading.title} · threecrown`;
document.body.append(viewer.element);
document.addEventListener("keydown", (event) => viewer.onKey(event));
address.follow(({ tick = page.opening, unit }) => viewer.open({ tick, unit }));
