// @ts-check
// The parts that portraits are made of, each drawn about the middle of a square from -50 to 50.

/**
 * A path with its colours and its place. `matrix` is as in SVG.
 * @typedef {{ d: string, fill: string, stroke: string, width: number, matrix: number[] }} ArtLayer
 * @typedef {ArtLayer[]} ArtDrawing Back to front.
 */

export const ART_COLOURS = {
  ink: "#2a2035",
  white: "#fffdf6",
  bone: "#f4ead0",
  steel: "#d3dce5",
  iron: "#8591a3",
  coal: "#4d4a61",
  stone: "#aaa49a",
  gold: "#ffc533",
  tan: "#e8c083",
  wood: "#bf7d40",
  bark: "#80492a",
  red: "#e8483d",
  orange: "#ff8a2b",
  yellow: "#ffec5c",
  lime: "#9cd645",
  green: "#3c9e50",
  teal: "#20b5a6",
  ice: "#cdf3ff",
  sky: "#5cc3f5",
  blue: "#3f6fd8",
  violet: "#955ddb",
  plum: "#613a8c",
  pink: "#ffa3c4",
  rose: "#e64bbd",
  fair: "#ffd5b0",
  olive: "#e5a874",
  brown: "#b4764d",
};

/** Shapes, and ways to place them. */
export function artPens() {
  const { ink } = ART_COLOURS;
  /** @type {(d: string, fill: string, stroke: string, width: number) => ArtDrawing} */
  const layer = (d, fill, stroke, width) => [{ d, fill, stroke, width, matrix: [1, 0, 0, 1, 0, 0] }];
  /** @type {(x: number, y: number, rx: number, ry?: number) => string} */
  const oval = (x, y, rx, ry = rx) => `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
  /** @type {(...parts: ArtDrawing[]) => ArtDrawing} */
  const all = (...parts) => /** @type {ArtDrawing} */ ([]).concat(...parts);
  /** With an outline. @type {(colour: string, d: string) => ArtDrawing} */
  const cut = (colour, d) => layer(d, colour, ink, 3);
  /** Without one. @type {typeof cut} */
  const flat = (colour, d) => layer(d, colour, "none", 0);
  /** @type {(d: string, width?: number, colour?: string) => ArtDrawing} */
  const line = (d, width = 2.6, colour = ink) => layer(d, "none", colour, width);
  /** A thick line with an outline. @type {(colour: string, width: number, d: string) => ArtDrawing} */
  const rod = (colour, width, d) => all(line(d, width + 6), line(d, width, colour));
  /** @type {(colour: string, x: number, y: number, rx: number, ry?: number) => ArtDrawing} */
  const disc = (colour, x, y, rx, ry) => cut(colour, oval(x, y, rx, ry));
  /** @type {typeof disc} */
  const dot = (colour, x, y, rx, ry) => flat(colour, oval(x, y, rx, ry));
  const gleam = (d = "") => line(d, 3.5, "#ffffffa0");
  const shade = (d = "") => flat("#2a20352b", d);
  /** A lit sphere. @type {(colour: string, x: number, y: number, r: number) => ArtDrawing} */
  const ball = (colour, x, y, r) =>
    all(
      disc(colour, x, y, r),
      shade(
        `M${x + r * 0.8} ${y - r * 0.6}a${r} ${r} 0 0 1 ${-r * 1.4} ${r * 1.4}q${r * 1.4} 0 ${r * 1.4} ${-r * 1.4}`,
      ),
      gleam(`M${x - r * 0.68} ${y - r * 0.25}q${r * 0.1} ${-r * 0.35} ${r * 0.43} ${-r * 0.43}`),
    );
  /** Moves a part, scales it and turns it clockwise by degrees. A negative size mirrors it. */
  const at = (/** @type {ArtDrawing} */ part, x = 0, y = 0, size = 1, turn = 0) => {
    const tall = Math.abs(size);
    const cos = Math.cos((turn * Math.PI) / 180);
    const sin = Math.sin((turn * Math.PI) / 180);
    return part.map(({ d, fill, stroke, width, matrix }) => {
      const moved = [0, 0, 0, 0, x, y];
      for (let i = 0; i < 6; i += 2) {
        moved[i] += size * cos * matrix[i] - tall * sin * matrix[i + 1];
        moved[i + 1] += size * sin * matrix[i] + tall * cos * matrix[i + 1];
      }
      // Outlines shrink less than what they surround, so that small parts match large ones.
      return { d, fill, stroke, width: fill === "none" ? width : width / tall ** 0.6, matrix: moved };
    });
  };
  /** Parts and their mirror image. @type {typeof all} */
  const both = (...parts) => all(...parts, at(all(...parts), 0, 0, -1));
  /** @type {(count: number, part: ArtDrawing) => ArtDrawing} */
  const around = (count, part) => Array.from({ length: count }, (_, i) => at(part, 0, 0, 1, (360 * i) / count)).flat();
  return { all, cut, flat, line, rod, disc, dot, gleam, shade, ball, at, both, around };
}

/** Faces, hair and hats, all to fit a head of radius 22. */
export function artHeads() {
  const { ink, white, bone, steel, gold, red, yellow, lime, pink, fair, coal } = ART_COLOURS;
  const { all, cut, flat, line, rod, disc, dot, gleam, shade, at, both } = artPens();
  const eyes = both(dot(ink, 8.5, 2, 3, 3.8));
  const frown = both(line("M4-2l10-4", 3.2));
  const moods = {
    glad: all(eyes, both(dot("#f0605055", 14, 9, 4, 3)), line("M-5 11q5 5 10 0")),
    cross: all(eyes, frown, line("M-5 13q5-3 10 0")),
    sly: all(eyes, frown, line("M-5 13q7 2 11-3")),
    calm: all(both(line("M4 2q4 4 9 0")), line("M-4 12q4 3 8 0")),
    wild: all(eyes, frown, cut(white, "M-9 9H9q-1 9-9 9t-9-9z")),
  };
  const face = (skin = fair, mood = moods.glad) =>
    all(disc(skin, 0, 0, 22), shade("M20-9A22 22 0 0 1-9 20Q21 18 20-9"), mood);
  const glare = (colour = yellow) =>
    both(line("M3 1l15-6q1 13-8 13-5 0-7-7z", 3.5), flat(colour, "M3 1l15-6q1 13-8 13-5 0-7-7z"));
  const horns = (colour = bone) => both(cut(colour, "M17-10Q40-12 32-42q-3 17-19 19z"));
  const dome = (colour = steel) => all(cut(colour, "M-23-7C-23-36 23-36 23-7z"), gleam("M-15-15q3-6 9-8"));
  return {
    ...moods,
    eyes,
    face,
    glare,
    horns,
    dome,
    goblin: (mood = moods.wild, skin = lime) =>
      all(both(cut(skin, "M17-7l22-7Q37 9 18 11z"), line("M24 0l7-5", 2)), face(skin, mood), line("M-2 5h4", 2)),
    skull: (colour = bone) =>
      all(
        cut(colour, "M-13 15C-33 5-25-23 0-23S33 5 13 15v8q-13 4-26 0z"),
        both(dot(ink, 9.5, 1, 6, 6.5), dot(white, 8, -1, 1.6), line("M4.5 18v6", 2.2)),
        flat(ink, "M0 7l3 6h-6z"),
      ),
    /** A giant's small brow and great jaw. */
    jowls: (skin = fair) =>
      all(
        both(disc(skin, 24, -1, 6)),
        cut(skin, "M-21-6C-22-31 22-31 21-6 38 32 12 29 0 29S-38 32-21-6z"),
        at(all(eyes, both(line("M4-5l10-1", 4))), 0, -5),
        line("M-4 2c-5 9 13 9 8 0", 2.2),
        line("M-14 16q14 9 28 0"),
      ),
    tusks: both(cut(white, "M7 20l4-11 4 8z")),
    beard: (colour = white, length = 38) =>
      all(
        cut(colour, `M-22 2q8 9 22 5 14 4 22-5Q26 ${length - 14} 0 ${length}-26 ${length - 14}-22 2z`),
        line("M-4 15q4 2 8 0"),
      ),
    moustache: (colour = coal) => both(cut(colour, "M0 8q6-4 12 1 5 2 8-3 0 16-20 7z")),
    fringe: (colour = coal) => cut(colour, "M-23 3C-30-34 30-34 23 3Q12-3 5-13-6-2-23 3z"),
    mane: (colour = coal) => cut(colour, "M-25-6C-25-34 25-34 25-6q0 16 7 30-14 9-32 2-18 7-32-2 7-14 7-30z"),
    spikes: (colour = white) =>
      cut(colour, "M-21 2l-13-8 8-6-9-15 14 1-1-15 14 9 8-15 8 15 14-9-1 15 14-1-9 15 8 6-13 8Q18-13 0-12T-21 2z"),
    braids: (colour = gold) => both(disc(colour, 26, 31, 5, 7), disc(colour, 25, 20, 6, 7), disc(colour, 23, 8, 7, 9)),
    hood: (colour = coal) => cut(colour, "M0-40Q34-22 30 10 26 28 0 28T-30 10Q-34-22 0-40z"),
    band: (colour = red) => cut(colour, "M-21-9l-14 9-3-9 17-6 3-3q18-5 36 0l5 10q-22-5-44-1z"),
    kerchief: (colour = red) => cut(colour, "M-23 7q23 2 46 0Q18 26 0 34-18 26-23 7z"),
    goggles: (colour = yellow) => all(line("M-22 0h44", 5), both(disc(colour, 10, 0, 8), dot(ink, 9, 0, 2.3))),
    crown: (colour = gold) => all(cut(colour, "M-18-13l-6-25 14 10L0-44l10 16 14-10-6 25z"), dot(red, 0, -22, 3.6)),
    cone: (colour = red, trim = gold) =>
      all(
        cut(colour, "M-19-14Q-10-46 6-47l16 8-12 1 9 24z"),
        cut(trim, "M-17-22h33l3 8h-38z"),
        cut(colour, "M-34-8q34-18 68 0-34 5-68 0z"),
      ),
    brim: (colour = coal, trim = red) =>
      all(
        cut(colour, "M-19-14l4-22q15 5 30 0l4 22z"),
        cut(trim, "M-18-21h36l1 8h-38z"),
        cut(colour, "M-36-19q36 9 72 0Q34-6 0-7T-36-19z"),
      ),
    plume: (colour = white) => all(cut(colour, "M0-20Q-4-50-36-43q3 22 36 23z"), line("M-3-22q-8-12-20-15", 2)),
    cap: (colour = red) => all(dome(colour), rod(colour, 3, "M-22-8h54")),
    furHat: (colour = red, fur = white) =>
      all(disc(fur, 0, -37, 7), at(dome(colour), 0, -6), rod(fur, 7, "M-20-12h40")),
    /** A closed helmet. */
    helm: (colour = steel, light = ink) =>
      all(
        cut(colour, "M-22 18V-6C-22-32 22-32 22-6v24L0 26z"),
        shade("M0-25q22 1 22 19v24L0 26z"),
        cut(ink, "M-16-3h32v6H3v13h-6V3h-13z"),
        both(dot(light, 9, 0, 5, 2.6)),
        gleam("M-16-11q2-6 8-8"),
      ),
    wings: (colour = coal) =>
      both(cut(colour, "M10 0Q22-28 46-27q3 20 0 36-8-8-13 5-8-7-17 6z"), line("M45-26L25 2", 2)),
    feathers: (colour = white) => both(cut(colour, "M14 4Q18-22 46-32q3 12-6 18l6 1q-1 10-11 12l5 3Q32 14 14 12z")),
    ears: (colour = pink) => both(cut(colour, "M6-18l19-17q5 15-4 28z")),
  };
}

/** Things to hold, upright, and the marks of spells. */
export function artProps() {
  const { ink, white, bone, steel, iron, coal, gold, tan, wood, bark, red, orange, yellow, stone } = ART_COLOURS;
  const { all, cut, flat, line, rod, disc, dot, gleam, shade, ball, at, both, around } = artPens();
  const pole = (colour = wood) => rod(colour, 4, "M0-30v71");
  const spark = (colour = yellow) => cut(colour, "M0-14Q2-2 14 0 2 2 0 14-2 2-14 0-2-2 0-14z");
  const blade = cut(steel, "M2-32l16-9q11 19 0 38L2-13z");
  const arrow = (colour = red) =>
    all(cut(colour, "M0 20l9 8v14l-9-6-9 6V28z"), rod(tan, 3, "M0-26v60"), cut(steel, "M0-45l10 21H-10z"));
  const flame = (outer = orange, inner = yellow) =>
    all(
      cut(outer, "M0 40C-40 40-40 2-25-20l9 12Q-16-32 6-46q-2 20 11 30l8-11C42 2 40 40 0 40z"),
      flat(inner, "M0 35C-28 35-27 10-20 0l9 6Q-9-10 1-19 4-2 13 3l7-5C28 14 26 35 0 35z"),
    );
  return {
    pole,
    spark,
    arrow,
    flame,
    sword: (colour = steel, hilt = gold) =>
      all(
        rod(bark, 4, "M0 20v19"),
        cut(colour, "M-7 20v-54l7-12 7 12v54z"),
        shade("M0-46l7 12v54H0z"),
        rod(hilt, 4, "M-11 21h22"),
      ),
    dagger: all(rod(bark, 5, "M0 20v16"), cut(steel, "M-7 18Q-12-10 3-28q9 22 4 46z"), rod(gold, 3, "M-9 19H9")),
    spear: all(pole(), cut(steel, "M0-47q17 24 0 31-17-7 0-31z"), rod(red, 3, "M-4-14h8")),
    lance: (colour = red) =>
      all(pole(), cut(white, "M0-47l10 66h-20z"), cut(colour, "M-3-25l7-4 2 12-12 7zM-7 2l14-8 2 12-19 11z")),
    axe: all(pole(), at(blade, -2), cut(iron, "M-7-31H3v17H-7z")),
    greatAxe: all(pole(bark), both(blade)),
    club: all(both(cut(bone, "M8-32l10 1-8 8M8-17l9 3-10 5")), cut(wood, "M-4 41l-8-71c0-19 24-19 24 0L4 41z")),
    mace: all(pole(bark), at(all(around(8, cut(steel, "M-5-10l5-10 5 10z")), ball(iron, 0, 0, 12)), 0, -25, 0.95)),
    pick: all(pole(), cut(steel, "M-24-20Q0-54 24-20 0-32-24-20z")),
    staff: (top = spark()) => all(pole(), at(top, 0, -28)),
    bow: (colour = wood) => all(line("M-8-40v80", 2), rod(colour, 4, "M-8-40C18-26 18 26-8 40")),
    gun: (flare = 4) => all(cut(iron, `M-4 14v-38L${-flare}-44H${flare}L4-24v38z`), cut(wood, "M-5-4H6v26l5 20H-8z")),
    shield: (colour = red, boss = gold) =>
      all(
        cut(colour, "M-18-18q18-6 36 0Q20 12 0 23-20 12-18-18z"),
        shade("M0-21l18 3Q20 12 0 23z"),
        disc(boss, 0, -2, 6),
      ),
    bomb: all(rod(tan, 2, "M8-16q3-10 11-10"), ball(coal, 0, 0, 20), at(spark(orange), 20, -26, 0.75)),
    dynamite: all(
      line("M0-16q0-9 6-12"),
      at(spark(), 7, -30, 0.7),
      rod(red, 7, "M-9-14v30M9-14v30"),
      rod(red, 7, "M0-16v34"),
      rod(tan, 3, "M-13 2h26"),
    ),
    rocket: (colour = white, trim = red) =>
      all(
        cut(yellow, "M-9 24Q-12 40 0 52q12-12 9-28z"),
        both(cut(trim, "M12 0q15 10 14 31L9 23z")),
        cut(colour, "M-11 25Q-26-20 0-50q26 30 11 75z"),
        cut(trim, "M-14-26Q-9-40 0-50q9 10 14 24z"),
        disc(ART_COLOURS.sky, 0, -8, 7),
      ),
    bolt: (colour = yellow) => all(cut(colour, "M-4-44h28L9-12h19L-16 46l11-39h-21z"), gleam("M0-37l-14 36")),
    flake: (colour = white) => {
      const arm = "M0 0v-41M-11-35L0-24l11-11";
      return all(around(6, line(arm, 12)), around(6, line(arm, 6, colour)));
    },
    drop: (colour = red) =>
      all(cut(colour, "M0-44C14-22 33-8 33 12a33 31 0 0 1-66 0C-33-8-14-22 0-44z"), gleam("M-24 6q2-9 9-17")),
    heart: (colour = red) => cut(colour, "M0 17C-34-6-10-26 0-9 10-26 34-6 0 17z"),
    leaf: (colour = ART_COLOURS.lime) => all(cut(colour, "M0 0Q-16-14 0-30 16-14 0 0z"), line("M0 0v-17", 2)),
    cloud: (colour = white) =>
      cut(colour, "M-28 18a15 15 0 0 1-3-30 18 18 0 0 1 32-9 16 16 0 0 1 27 8 15 15 0 0 1 0 31z"),
    burst: (colour = yellow) =>
      cut(
        colour,
        "M0-47l10 19 20-10-2 21 19 6-15 14 11 19-22 1-3 23L1 31l-17 15-5-22-22-1 11-19-15-14 20-7-3-21 20 10z",
      ),
    wheel: all(disc(wood, 0, 0, 15), around(3, line("M0-14v28", 2.2)), disc(gold, 0, 0, 4)),
    /** A gun's barrel, pointing right. */
    bore: (colour = coal) =>
      all(
        cut(colour, "M32-12l-54-6c-25 0-25 36 0 36l54-6z"),
        rod(gold, 3, "M-10-15v30"),
        disc(colour, 33, 0, 8, 16),
        dot(ink, 34, 0, 4, 10),
        gleam("M-2-9l22 2"),
      ),
    barrel: (colour = wood) =>
      all(
        cut(colour, "M-23-28h46q13 28 0 56h-46q-13-28 0-56z"),
        line("M-9-28q-5 28 0 56M9-28q5 28 0 56", 1.8),
        rod(iron, 3, "M-26-16h52M-26 16h52"),
      ),
    log: all(
      cut(wood, "M-32-19h62v38h-62c-15 0-15-38 0-38z"),
      line("M-30-8h24M-18 2H8M-32 10h12", 2.4, bark),
      disc(tan, 30, 0, 13, 19),
      line("M30 0c5 0 3-11-1-10-8 3-7 22 4 19", 2),
    ),
    keep: (colour = stone) =>
      all(
        cut(colour, "M-25 45l4-33-7-5V-8h12v7h10v-7H6v7h10v-7h12V7l-7 5 4 33z"),
        shade("M12 12h9l4 33H14z"),
        cut(ink, "M-6 45V31c0-9 12-9 12 0v14z"),
        line("M-21 12h42", 2),
      ),
    coil: (top = yellow) =>
      all(rod(iron, 7, "M0-14v44"), rod(orange, 4, "M-12-2h24M-16 10h32M-20 22h40"), ball(top, 0, -24, 16)),
    grave: (colour = stone) =>
      all(cut(colour, "M-26 36v-48c0-38 52-38 52 0v48z"), shade("M10-38q16 6 16 26v48H16q4-50-6-74z")),
  };
}
