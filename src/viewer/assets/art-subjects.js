// @ts-check
// What each card and unit looks like.

import { ART_COLOURS, artHeads, artPens, artProps } from "./art-parts.js";

/** @typedef {import("./art-parts.js").ArtDrawing} ArtPicture */

/** Every card with its backdrop, the units that differ from their card, and a figure for any other name. */
export function artSubjects() {
  const { ink, white, bone, steel, iron, coal, stone, gold, tan, wood, bark, red, orange, yellow } = ART_COLOURS;
  const { lime, green, teal, ice, sky, blue, violet, plum, pink, rose, fair, olive, brown } = ART_COLOURS;
  const { all, cut, flat, line, rod, disc, dot, gleam, shade, ball, at, both, around } = artPens();
  const { glad, cross, sly, calm, wild, eyes, face, glare, horns, dome, goblin, skull, jowls, ...dress } = artHeads();
  const { beard, moustache, fringe, mane, spikes, braids, hood, band, kerchief, goggles, crown, cone } = dress;
  const { brim, plume, cap, furHat, tusks, helm, wings, feathers, ears } = dress;
  const { pole, spark, arrow, flame, sword, dagger, spear, lance, axe, greatAxe, club, mace, ...things } = artProps();
  const { pick, staff, bow, gun, shield, bomb, dynamite, rocket, bolt, flake, drop, heart, leaf, cloud } = things;
  const { burst, wheel, bore, barrel, log, keep, coil, grave } = things;

  /** @typedef {(...parts: ArtPicture[]) => ArtPicture} Joiner */
  const torso = (colour = red) =>
    all(cut(colour, "M-29 42q0-25 29-25t29 25q-29 7-58 0z"), shade("M14 19q15 5 15 23l-11 2z"));
  /** A bust with a prop at its side. @type {(cloth: string, prop: ArtPicture, ...head: ArtPicture[]) => ArtPicture} */
  const bust = (cloth, prop, ...head) => all(at(all(torso(cloth), ...head), -10, 1), at(prop, 29, 1, 1, 4));
  /** Shoulders that fill the square. @type {(cloth: string, arms: string, ...head: ArtPicture[]) => ArtPicture} */
  const hulk = (cloth, arms, ...head) =>
    all(
      both(disc(arms, 32, 24, 15, 20)),
      cut(cloth, "M-29 2h58q5 20-2 44h-54q-7-24-2-44z"),
      at(all(...head), 0, -8, 1.04),
    );
  /** @type {Joiner} */
  const large = (...parts) => at(all(...parts), 0, 2, 1.25);
  /** @type {(a: ArtPicture, b?: ArtPicture) => ArtPicture} */
  const pair = (a, b = a) => all(at(b, 18, -12, 0.76, 6), at(a, -16, 18, 0.82, -6));
  /** @type {(a: ArtPicture, b?: ArtPicture, c?: ArtPicture) => ArtPicture} */
  const trio = (a, b = a, c = b) => all(at(c, 0, -20, 0.7), at(b, 23, 23, 0.68, 6), at(a, -23, 23, 0.68, -6));
  /** @type {(one: ArtPicture, size: number) => ArtPicture} */
  const horde = (one, size) =>
    all(
      ...[
        [-17, -27],
        [17, -27],
        [-30, 1],
        [30, 1],
        [0, 0],
        [-17, 29],
        [17, 29],
      ].map(([x, y]) => at(one, x, y, size)),
    );
  /** @type {(colour: string, ...face: ArtPicture[]) => ArtPicture} */
  const rock = (colour, ...marks) =>
    all(
      both(cut(colour, "M20-8l18-3 10 20-3 26-14 8-12-9z"), line("M33 17l13 3", 2)),
      cut(colour, "M-24 10h48l-4 35h-40z"),
      cut(colour, "M-16-36l30-2 13 15 1 28-12 14h-32L-28 5l1-27z"),
      shade("M14-38l13 15 1 28-12 14 3-30z"),
      line("M-10 9l6-3 8 3 6-2M-2 20l4 10-5 7"),
      ...marks,
    );
  /** A dragon's head and neck, facing right. */
  const dragon = (colour = green, horn = bone, eye = disc(white, 2, -14, 7)) =>
    all(
      cut(horn, "M-16-18l-14-24 26 14zM-24 2l-15-9 16-9zM-27 20l-14-6 17-10z"),
      cut(colour, "M-30 42q8-26 6-50C-20-36 12-36 18-17l16 1c14 2 12 26-2 27L4 14q2 16 8 28-20 6-42 0z"),
      shade("M-4 13h8q2 16 8 28l-14 3q-5-14-2-31z"),
      eye,
      dot(ink, 4, -14, 3.4, 4.2),
      dot(ink, 34, -8, 2.2),
      cut(white, "M18 3l4 7 4-7z"),
      line("M4-1q14 6 36 3"),
    );
  const hog = (colour = pink, snout = pink) =>
    all(
      both(cut(colour, "M8-20l24-10q3 14-8 24z")),
      disc(colour, 0, 0, 27, 23),
      at(eyes, 0, -8, 1.2),
      both(cut(white, "M11 17q14 0 12-17-4 8-11 8z")),
      disc(snout, 0, 9, 12, 9),
      both(dot(ink, 4, 9, 2, 3)),
    );
  const imp = all(
    rod(rose, 3, "M0 20q-2 16 16 13"),
    cut(rose, "M14 25l15 7-13 9z"),
    at(wings(gold), 0, -2, 0.92),
    both(cut(white, "M6-21l13-17 2 25z")),
    at(all(face(rose, sly), both(dot(white, 8.5, 2, 6), dot(ink, 8, 2, 3), line("M3-3l11-4", 3.2))), 0, 0, 1.12),
  );
  const spirit = (/** @type {ArtPicture} */ body, mood = glad) =>
    all(both(disc(coal, 14, 42, 9, 5)), body, at(mood, 0, 9, 1.2));
  const jelly = (d = "") =>
    all(cut(rose, d), at(all(both(disc(white, 10, 0, 7), dot(ink, 9, 1, 3)), line("M-5 14q5 4 10 0")), 0, 2));
  const ghost = (colour = white) =>
    all(
      cut(colour, "M-28 0c0-40 56-40 56 0l14 6-12 10 4 28-14-8-10 9-10-9-11 9-10-9-13 8 4-28-12-10z"),
      both(dot(ink, 10, -4, 4.5, 7)),
      dot(ink, 0, 14, 5, 6),
    );
  const bird = (colour = orange, wing = red) =>
    all(
      at(flame(wing, gold), 0, 26, 0.5, 180),
      feathers(wing),
      at(feathers(gold), 0, 5, 0.7),
      disc(colour, 0, 8, 14, 20),
      at(flame(wing, gold), 0, -32, 0.34),
      disc(colour, 0, -14, 14),
      at(eyes, 0, -18, 0.75),
      cut(yellow, "M-6-11H6L0 0z"),
    );

  const archer = all(mane(bark), face(), plume(red), cut(green, "M-27-5L-4-35Q18-30 31-6 0-14-27-5z"));
  const barbarian = all(
    at(ears(iron), 0, -4),
    mane(steel),
    face(fair, eyes),
    beard(wood, 32),
    at(all(dome(steel), both(dot(ink, 10, -19, 2.5), cut(white, "M9-7h8l-4 6z")), dot(ink, 0, -11, 5, 4)), 0, -3),
  );
  const elite = all(horns(), face(olive, cross), beard(orange, 36), dome(coal), rod(gold, 3, "M-22-8h44M0-8V4"));
  const bat = all(
    wings(plum),
    at(all(ears(coal), face(coal, glare()), both(flat(white, "M2 12h7l-3 9z"))), 0, 4, 0.85),
  );
  const musketeer = (hat = red, feather = white) =>
    all(mane(ink), face(olive), at(brim(hat, gold), 0, 0, 1, 8), at(plume(feather), 0, 4));
  const guard = all(
    cut(red, "M-8-22l-6-20q14-9 28 0L8-22z"),
    skull(),
    at(dome(gold), 0, -2),
    both(cut(gold, "M17-9h8v26l-8-4z")),
  );
  const recruit = all(face(brown), dome(), cut(steel, "M-34-5l11-9h46l11 9z"));
  const spearGoblin = all(at(plume(orange), 10, 0), goblin(sly), band(orange));
  const royalHog = all(hog(), at(crown(), 0, -8, 0.75));
  const breaker = all(skull(), at(cap(orange), 0, -3));
  const boneDragon = all(dragon(bone, teal, disc(ink, 2, -14, 8)), line("M-24 22H4M-26 32H7"), dot(teal, 3, -14, 3));
  const zappy = all(
    both(disc(coal, 20, 33, 10)),
    rod(iron, 3, "M0-10v-16"),
    at(spark(), 0, -32, 1.1),
    cut(teal, "M-30 30V0q0-14 14-14h32q14 0 14 14v30z"),
    at(goggles(), 0, 5, 1.25),
  );
  const boy = all(face(fair, sly), cut(white, "M-34-8L0-42 34-8z"), line("M-26-16h52M0-40v24", 2));
  const girl = all(both(disc(ink, 24, -14, 11)), face(brown), fringe(ink), both(dot(yellow, 19, -15, 4)));
  const monster = all(
    rod(steel, 7, "M-30 14h60"),
    cut(teal, "M-23-30h46v46q0 10-10 10h-26q-10 0-10-10z"),
    cut(ink, "M-23-32h46v14l-8-5-7 6-8-6-8 6-7-6-8 5z"),
    at(goggles(white), 0, -3, 0.9),
    line("M-13 15h26M-7 12v6M0 12v6M7 12v6", 2.2),
  );
  const doctor = all(spikes(), goblin(), goggles(ice));
  const ram = all(
    both(disc(gold, 25, -7, 17), line("M25-7c-7 0-4-10 3-8 10 4 5 18-4 17", 2.2)),
    cut(white, "M-18-14c0-16 36-16 36 0Q20 28 0 28T-18-14z"),
    eyes,
    flat(ink, "M-5 15H5l-5 7z"),
  );
  const ramRider = all(braids(bark), face(olive), furHat(teal));
  const empress = all(mane(white), face(ice, calm), fringe(white), at(crown(teal), 0, -2));
  const wisp = at(flame(teal, ice), 0, 0, 0.42);
  const cannon = all(cut(wood, "M-34 42l10-34h30l14 34z"), at(bore(), 0, -10, 1.08, -20), at(wheel, -8, 26, 1.25));
  const lava = (colour = coal) =>
    all(
      both(cut(red, "M14-22q22-6 20 24-14 2-20-24z")),
      disc(colour, 0, 0, 24),
      at(glare(orange), 0, -8),
      cut(orange, "M-6 18v10q6 8 12 0V18z"),
      disc(stone, 0, 11, 14, 10),
      dot(ink, 0, 7, 6, 4),
      line("M0 8v9M-8 16q8 3 16 0", 2),
      line("M-3-22l4 6-3 6", 3, orange),
    );
  const drill = all(
    cut(steel, "M-22 10L0-46l22 56z"),
    line("M-18 1l30-14M-11-17l18-9"),
    shade("M0-46l22 56H8z"),
    rod(gold, 7, "M-22 13h44"),
  );
  const mound = cut(bark, "M-44 45q4-20 20-16 10-10 24-4 14-6 24 4 16-4 20 16z");
  const bush = all(
    at(cloud(green), 0, -12, 0.85),
    at(cloud(green), 0, 20, 1.08),
    at(leaf(), 12, -28, 0.65, 30),
    dot(ink, 0, 6, 25, 11),
    both(dot(white, 11, 6, 8, 6)),
    dot(ink, -7, 6, 3.5),
    dot(ink, 15, 6, 3.5),
    dot(red, -28, 24, 4),
    dot(red, 22, 28, 4),
    dot(red, -15, -18, 4),
  );
  const parachute = (colour = red) =>
    all(
      line("M-38-14L-8 20M38-14L8 20M0-14v34", 2),
      cut(white, "M-40-13c4-44 76-44 80 0q-13-7-26 0-14-7-28 0-13-7-26 0z"),
      cut(colour, "M-14-13Q-14-38 0-46q14 8 14 33-14-7-28 0z"),
    );
  const princess = bust(teal, bow(), braids(ink), face(brown), fringe(ink), at(crown(), 0, -8, 0.75));
  const king = hulk(violet, white, at(all(face(), beard(white, 34), moustache(white), at(crown(), 0, 4, 1.1)), 0, 8));

  /** @type {Record<string, [string, ArtPicture]>} */
  const cards = {
    "Archer Queen": [
      "#d9e",
      bust(
        green,
        all(bow(gold), at(arrow(), -2, 14, 0.45, 80)),
        mane(orange),
        face(fair, sly),
        fringe(orange),
        at(crown(), 0, -2),
      ),
    ],
    Archers: ["#fcb", all(at(bow(), 33, 8, 0.92), at(pair(archer), -6, 0, 0.98))],
    Arrows: [
      "#ade",
      at(all(at(arrow(), -23, -2, 0.85), at(arrow(), 23, -2, 0.85), at(arrow(), 0, 0, 1.15)), 0, 0, 1, 215),
    ],
    "Baby Dragon": [
      "#bea",
      all(
        at(dragon(pink, yellow, disc(white, 2, -14, 10)), 2, -2, 0.95),
        cut(white, "M-38 12l13 10 10-10 11 11 11-10 9 9 10-8C26 58-38 58-38 12z"),
        dot(sky, -18, 33, 4),
        dot(sky, 6, 35, 5),
      ),
    ],
    Balloon: [
      "#9df",
      all(
        line("M-16 14l6 16M16 14l-6 16"),
        cut(orange, "M-12 19C-62-14-30-46 0-46S62-14 12 19z"),
        cut(bone, "M-5 19C-26-14-14-46 0-46S26-14 5 19z"),
        cut(wood, "M-15 29h30l-4 17h-22z"),
        at(bomb, 28, 34, 0.58),
      ),
    ],
    Bandit: ["#ec8", bust(coal, dagger, face(olive, sly), kerchief(), brim(wood, bark))],
    "Barbarian Barrel": [
      "#8cc",
      all(at(barbarian, 0, -18, 0.78), at(barrel(tan), 0, 24, 0.84), line("M-45 8h7M-47 20h8M-44 32h6", 3)),
    ],
    "Barbarian Hut": [
      "#bcf",
      all(
        cut(wood, "M-36 6h72v38h-72z"),
        line("M-36 20h72M-36 32h72", 2),
        at(horns(), 0, -16, 0.7),
        cut(bark, "M-46 14L0-34l46 48z"),
        cut(ink, "M-11 44V26c0-14 22-14 22 0v18z"),
        disc(red, 0, -5, 9),
        disc(gold, 0, -5, 3),
      ),
    ],
    Barbarians: ["#fc6", trio(barbarian)],
    Bats: ["#fda", all(at(bat, -20, -27, 0.56, -12), at(bat, 23, -10, 0.52, 14), at(bat, -8, 26, 0.76, -4))],
    "Battle Healer": [
      "#9db",
      bust(
        white,
        at(staff(heart()), -2),
        rod(yellow, 2, "M-16-38a16 6 0 1 0 32 0a16 6 0 1 0-32 0"),
        mane(bark),
        face(fair, calm),
        fringe(bark),
      ),
    ],
    "Battle Ram": [
      "#e99",
      all(
        at(log, -5, 0, 0.95),
        rod(iron, 4, "M-22-17v34"),
        cut(iron, "M12-22h18Q48-8 47 10q-6 12-35 12z"),
        disc(gold, 17, -12, 15),
        line("M17-12c-7 0-4-9 3-7 9 4 5 15-4 15", 2.2),
        dot(ink, 37, 1, 3),
        at(wheel, -28, 28),
        at(wheel, 12, 30),
      ),
    ],
    Berserker: [
      "#8cd",
      all(
        at(axe, 27, 0, 1, 4),
        at(axe, -27, 0, -1, -4),
        at(all(spikes(red), face(fair, wild), at(spikes(red), 0, -2, 0.9)), 0, 20),
      ),
    ],
    "Bomb Tower": ["#eb9", all(at(bomb, 0, -15, 1), keep())],
    Bomber: ["#fe8", all(at(all(torso(wood), skull(), band(teal)), -12, -2, 0.98), at(bomb, 22, 23, 1.05))],
    "Boss Bandit": [
      "#e89",
      bust(
        plum,
        all(cut(tan, "M-4 2l-8-12h22L4 2C28 20 22 43 0 43S-28 20-4 2z"), disc(gold, 0, 25, 8)),
        mane(bark),
        face(fair, sly),
        line("M-20-7L21 8"),
        dot(ink, 8, 3, 6),
        plume(red),
        cut(coal, "M-36-8Q-22-14-16-32 0-40 16-32 22-14 36-8 0-14-36-8z"),
        disc(gold, 0, -23, 5),
      ),
    ],
    Bowler: [
      "#ad8",
      all(
        at(
          all(torso(white), face(olive), moustache(), at(dome(coal), 0, -5), rod(coal, 3, "M-28-14q28 7 56 0")),
          -15,
          -4,
        ),
        ball(teal, 22, 22, 24),
        dot(ink, 18, 14, 3.5),
        dot(ink, 29, 15, 3.5),
        dot(ink, 23, 26, 4),
      ),
    ],
    Cannon: ["#cd9", cannon],
    "Cannon Cart": [
      "#9be",
      all(
        at(bore(orange), 2, -17, 1, -8),
        cut(wood, "M-42-4h80l-6 30h-68z"),
        line("M-39 10h73", 2),
        at(wheel, -23, 30),
        at(wheel, 21, 30),
      ),
    ],
    Clone: [
      "#a9e",
      all(
        at(all(torso(ice), face(ice, eyes)), 15, -14, 0.95),
        at(all(torso(teal), face(teal)), -15, 2, 0.95),
        at(spark(white), -32, -35, 0.8),
        at(spark(white), 34, 36, 0.7),
      ),
    ],
    "Dark Prince": ["#f9a", bust(plum, mace, helm(coal, rose), at(crown(violet), 0, -3))],
    "Dart Goblin": [
      "#fb7",
      all(
        at(
          all(torso(teal), at(leaf(teal), -8, -16, 1, -25), at(leaf(rose), 4, -17, 1, 15), goblin(eyes), band(yellow)),
          -8,
          0,
        ),
        rod(tan, 7, "M-5 14l32 7"),
        cut(rose, "M30 14l18 11-21 5z"),
      ),
    ],
    Earthquake: [
      "#ec9",
      all(
        cut(wood, "M-46-4l38-10 7 16-11 12 8 12-8 18h-30zM12-18l34 12-4 50H2l9-19-7-11L16 0z"),
        rod(lime, 6, "M-43-6l34-9M14-19l29 10"),
        cut(stone, "M-8-42l11-3 5 10-11 6zM-32-32l9-3 3 8-9 3zM24-38l10 1-2 9-9-2z"),
      ),
    ],
    "Electro Dragon": [
      "#8dd",
      all(dragon(violet, yellow), at(bolt(), 31, 27, 0.48, -25), at(bolt(), 20, -34, 0.3, 25)),
    ],
    "Electro Giant": [
      "#99e",
      hulk(
        coal,
        yellow,
        both(at(bolt(), 34, -17, 0.46, 12)),
        jowls(steel),
        at(goggles(), 0, -6),
        at(bolt(), 0, 41, 0.22),
      ),
    ],
    "Electro Spirit": ["#b9f", spirit(at(burst(), 0, -2, 0.98), at(wild, 0, -7))],
    "Electro Wizard": ["#7bd", bust(yellow, at(bolt(), -2, 0, 0.76), face(brown, wild), cone(yellow, coal))],
    "Elite Barbarians": ["#e87", all(at(sword(), -30, -14, 0.7, -14), at(sword(), 31, 20, 0.6, 25), pair(elite))],
    "Elixir Collector": [
      "#cea",
      all(
        rod(wood, 6, "M-20 26l-8 17M20 26l8 17"),
        rod(gold, 6, "M0-20v-19h34v14"),
        cut(white, "M-9-29H9v12a29 29 0 1 1-18 0z"),
        cut(rose, "M-28 5q14-7 28 0t28 0a28.5 28.5 0 1 1-56 0z"),
        dot(pink, -9, 20, 5),
        dot(pink, 9, 14, 3),
        at(drop(rose), 35, -8, 0.26),
      ),
    ],
    "Elixir Golem": [
      "#9ed",
      all(
        both(ball(rose, 33, 18, 14)),
        at(jelly("M-26 52q-6-20 0-32C-42-42 42-42 26 20q6 12 0 32-8 4-16 0L0 44l-10 8q-8 4-16 0z"), 0, -14, 1.1),
        gleam("M-21-20q2-12 12-16"),
      ),
    ],
    Executioner: [
      "#db9",
      bust(
        coal,
        at(greatAxe, -5, 0, 1.04),
        hood(iron),
        both(disc(white, 10, -2, 7), dot(ink, 9, -1, 3), line("M2-6l16-5", 4)),
        line("M-8 16H8M-4 13v6M4 13v6"),
      ),
    ],
    "Fire Spirit": ["#fd9", spirit(flame(red, gold), sly)],
    Fireball: [
      "#88c",
      all(
        cut(red, "M-34-6Q-16-30 8-40L3-28l42-17-14 39 13-5Q32 20 8 36z"),
        flat(orange, "M-28 0L2-22l-1 7 32-18L18 4l11-3L2 30z"),
        ball(orange, -15, 16, 28),
        dot(yellow, -17, 17, 17),
        dot(white, -20, 19, 8),
      ),
    ],
    Firecracker: [
      "#9ad",
      bust(
        rose,
        all(pole(), at(rocket(gold), 0, -14, 0.62)),
        both(disc(teal, 19, -22, 11)),
        face(),
        fringe(teal),
        at(spark(), 0, -37, 0.7),
      ),
    ],
    Fisherman: [
      "#7cd",
      bust(
        yellow,
        all(
          line("M2-44v26"),
          cut(orange, "M0-20C22-6 16 16 4 26l10 15h-28l10-15C-16 16-22-6 0-20z"),
          dot(ink, 3, -6, 2.6),
          line("M-11 3q11 6 22 0", 2),
          rod(wood, 2, "M2-44q-16 0-26 14"),
        ),
        face(olive),
        beard(steel, 30),
        at(dome(yellow), 0, -4),
        cut(yellow, "M-33 0l10-15h46L33 0Q0-14-33 0z"),
      ),
    ],
    "Flying Machine": [
      "#bef",
      all(
        rod(iron, 3, "M0-30v22"),
        both(disc(white, 22, -34, 22, 6)),
        disc(gold, 0, -34, 5),
        rod(wood, 6, "M-10 12h-28l-5-16"),
        rod(iron, 2, "M-8 30v11M16 30v11M-20 42h48"),
        rod(coal, 10, "M20 16h20"),
        ball(orange, 4, 10, 24),
        cut(ice, "M6-13Q27-10 28 9H6z"),
      ),
    ],
    Freeze: ["#6be", all(flake(), disc(ice, 0, 0, 9))],
    Furnace: [
      "#dca",
      all(
        both(rod(coal, 6, "M20 32l7 11")),
        rod(iron, 12, "M14-14v-18"),
        at(flame(), 14, -36, 0.26),
        cut(coal, "M-26-20h52q22 32 0 56h-52q-22-24 0-56z"),
        at(glare(), 0, -9),
        cut(orange, "M-22 6h44v22h-44z"),
        flat(yellow, "M-18 26l6-13 6 7 6-11 6 11 6-7 6 13z"),
        line("M-8 6v22M8 6v22"),
      ),
    ],
    Giant: [
      "#9c8",
      hulk(tan, fair, jowls(), cut(coal, "M-21-12C-28-38 24-40 21-12l-9-8-8 3-8-4z"), both(line("M17 30v20", 6, bark))),
    ],
    "Giant Skeleton": [
      "#89b",
      all(
        hulk(coal, bone, at(skull(), 0, -4, 1.35)),
        line("M0 28v16M-16 32h32M-13 40h26", 4, bone),
        line("M4-43l-4 8 5 5"),
        at(bomb, 29, 31, 0.72),
      ),
    ],
    "Giant Snowball": [
      "#9cd",
      all(
        line("M-46-22h14M-48-6h10M-44 10h8", 4, white),
        ball(white, 7, 0, 38),
        line("M-6-14q14-12 26 2M-12 14q10 12 24 6", 4, sky),
        disc(white, -33, 33, 8),
        disc(white, -18, 41, 5),
      ),
    ],
    "Goblin Barrel": ["#fa9", at(all(at(goblin(), 0, -22, 0.92), at(barrel(), 0, 19, 0.92)), 0, 0, 1, 16)],
    "Goblin Cage": [
      "#dad",
      all(
        cut(coal, "M-36-30h72v70h-72z"),
        at(goblin(cross), 0, 6, 1.05),
        rod(steel, 2, "M-36-30v70M-17-30v70M17-30v70M36-30v70"),
        rod(iron, 3, "M-9-34c0-14 18-14 18 0"),
        rod(wood, 7, "M-40-30h80M-40 40h80"),
      ),
    ],
    "Goblin Curse": [
      "#b8d",
      all(
        at(cloud(lime), 0, -14, 0.8),
        at(all(both(cut(lime, "M22-6l26-12Q44 6 26 8z")), glare(white)), 0, -18, 0.85),
        both(rod(coal, 5, "M18 36l6 8")),
        cut(coal, "M-30 2C-52 54 52 54 30 2z"),
        rod(iron, 5, "M-34 3h68"),
        at(spark(lime), 0, 24, 0.8),
      ),
    ],
    "Goblin Demolisher": [
      "#fe9",
      bust(coal, at(dynamite, -2, 12, 1.15), goblin(), dome(red), at(goggles(ice), 0, -15, 0.8)),
    ],
    "Goblin Drill": ["#ace", all(cut(green, "M-24 12h48v26h-48z"), drill, mound, at(goblin(), 24, 28, 0.55, 10))],
    "Goblin Gang": [
      "#e9b",
      all(
        at(spear, 0, -2),
        at(spearGoblin, -24, -17, 0.62),
        at(spearGoblin, 24, -17, -0.62),
        at(all(goblin(), brim(coal, white)), 0, 25, 0.98),
      ),
    ],
    "Goblin Giant": [
      "#eb7",
      hulk(bark, green, both(cut(green, "M20-10l25-12Q42 4 22 6z")), jowls(green), tusks, at(goblin(), 0, -29, 0.42)),
    ],
    "Goblin Hut": [
      "#ed9",
      all(
        rod(wood, 3, "M-9-44L6-22M9-44L-6-22"),
        cut(green, "M0-34Q16 10 45 43h-90Q-16 10 0-34z"),
        line("M-15 0l8 6 7-7 7 7 8-6", 4, yellow),
        cut(ink, "M-21 43Q-14 14 0 12q14 2 21 31z"),
        at(goblin(), 0, 31, 0.52),
      ),
    ],
    "Goblin Machine": [
      "#9bc",
      all(
        both(rod(iron, 8, "M16 30v11M26 2l12 8"), cut(orange, "M30 12h17v24l-8-8-9 8z")),
        disc(ice, 0, -18, 27),
        at(goblin(), 0, -17, 0.68),
        cut(orange, "M-29-4h58l-6 37h-46z"),
        disc(yellow, 0, 14, 9),
      ),
    ],
    Goblins: [
      "#fd7",
      all(at(goblin(glad), 0, -23, 0.9), at(goblin(sly), 21, 18, 0.72, 25), at(goblin(), -20, 23, 0.76, -20)),
    ],
    Goblinstein: ["#c9e", all(at(all(torso(coal), monster), -12, -6, 1.08), at(doctor, 24, 28, 0.62))],
    "Golden Knight": [
      "#79d",
      bust(gold, sword(yellow, white), at(feathers(white), 0, -20, 0.62), helm(gold), at(spark(white), -20, 28, 0.6)),
    ],
    Golem: ["#dc8", rock(stone, cut(green, "M-27-22l11-14 30-2 8 9-12 8-9-4-12 8z"), at(glare(gold), 0, -9))],
    Graveyard: [
      "#88b",
      all(
        disc(yellow, 22, -27, 18),
        at(grave(iron), -27, 12, 0.62, -8),
        rod(steel, 8, "M6-22v54M-9-6h30"),
        at(grave(), 32, 20, 0.46, 10),
        cut(plum, "M-46 45q0-18 46-18t46 18z"),
        at(skull(), -10, 32, 0.52, -10),
      ),
    ],
    Guards: ["#8cb", all(pair(guard), at(shield(teal), 27, 28, 0.85), at(spear, -36, -12, 0.72))],
    "Heal Spirit": [
      "#be9",
      spirit(all(at(heart(pink), 0, 3, 2.3), rod(white, 5, "M0-44v14M-7-37H7")), at(calm, 0, -6)),
    ],
    "Hog Rider": [
      "#9d9",
      all(at(all(torso(yellow), face(fair, wild), cap(red)), 0, -25, 0.68), at(hog(wood), 0, 19, 1.18)),
    ],
    Hunter: [
      "#cc9",
      bust(
        green,
        gun(13),
        face(fair, cross),
        moustache(bark),
        both(cut(orange, "M17-8h9v20q-9 2-9-6z")),
        cap(orange),
        line("M-8-26v16M8-26v16M-18-18h36", 2),
      ),
    ],
    "Ice Golem": [
      "#79c",
      all(
        cut(white, "M-18-30l2-16 10 9 7-10 7 10 9-8 1 16z"),
        rock(ice, at(both(dot(blue, 10, 0, 4.5, 6)), 0, -10), gleam("M-21-18l7-11")),
      ),
    ],
    "Ice Spirit": [
      "#eab",
      spirit(
        all(
          cut(ice, "M0-47l13 24 17-9 6 42-16 30h-40l-16-30 6-42 17 9z"),
          flat(white, "M0-42l-11 22L0-6l11-14z"),
          flat(sky, "M29-27l5 37-15 28h-8Q30 14 29-27z"),
        ),
      ),
    ],
    "Ice Wizard": ["#9ae", bust(sky, at(flake(), -1, -2, 0.45), face(fair, calm), beard(ice, 42), cone(white, sky))],
    "Inferno Dragon": ["#fb8", all(dragon(coal, red, disc(yellow, 2, -14, 7)), at(flame(red), 30, 28, 0.44, 160))],
    "Inferno Tower": [
      "#cbe",
      all(at(flame(red), 0, -21, 0.6), keep(coal), flat(orange, "M-5 44V31c0-8 10-8 10 0v13z")),
    ],
    Knight: ["#9bd", bust(tan, sword(), at(plume(red), 2, -1), helm())],
    "Lava Hound": ["#ed9", all(at(wings(orange), 0, -14), both(disc(coal, 22, 36, 13, 9)), at(lava(), 0, 2, 1.25))],
    Lightning: [
      "#89c",
      all(at(bolt(), -27, 16, 0.5), at(bolt(), 29, 16, 0.5), at(bolt(), 0, 13, 0.76), at(cloud(coal), 0, -21, 1.02)),
    ],
    "Little Prince": [
      "#fcd",
      all(
        at(bust(white, at(sword(tan, wood), 4, 10, 0.7), face(olive), fringe(bark)), 6, 10, 0.82),
        at(crown(), -8, 13, 1.3, -10),
      ),
    ],
    Lumberjack: [
      "#ac9",
      bust(red, axe, line("M-18 26v17M18 26v17M-26 36h52", 3), face(), beard(ink, 32), furHat(green, tan)),
    ],
    "Magic Archer": [
      "#d9c",
      bust(
        plum,
        all(bow(sky), at(spark(white), 6, 0, 1.05)),
        hood(violet),
        disc(ink, 0, 2, 19),
        glare(sky),
        at(spark(), 0, -25, 0.5),
      ),
    ],
    "Mega Knight": [
      "#e98",
      hulk(
        iron,
        coal,
        both(cut(steel, "M28 14l12-22 5 26z")),
        at(horns(steel), 0, 5),
        at(helm(iron, orange), 0, 2, 1.15),
        cut(gold, "M0 35l8 7-8 8-8-8z"),
      ),
    ],
    "Mega Minion": [
      "#ec7",
      all(
        rod(rose, 4, "M0 30q0 14 18 11"),
        cut(rose, "M16 33l16 6-14 9z"),
        at(wings(rose), 0, -8),
        at(all(both(cut(gold, "M7-19l13-17 1 24z")), helm(steel, rose)), 0, 0, 1.15),
      ),
    ],
    "Mighty Miner": [
      "#8cc",
      bust(orange, at(drill, -2, 14, 0.8), face(brown, cross), beard(white, 32), cap(red), disc(yellow, 0, -20, 7)),
    ],
    Miner: [
      "#cb9",
      all(
        at(pick, 22, -2, 0.95, 14),
        at(all(face(), moustache(bark), cap(gold), disc(white, 0, -20, 7)), -12, 6, 1.08),
        mound,
      ),
    ],
    "Mini P.E.K.K.A": [
      "#fba",
      bust(
        iron,
        at(sword(steel, red), 0, 6, 0.85),
        rod(iron, 2, "M0-20v-14"),
        disc(red, 0, -37, 6),
        both(disc(gold, 23, 2, 6)),
        ball(white, 0, 0, 23),
        rod(ink, 12, "M-9 2H9"),
        both(dot(lime, 8, 2, 4, 5)),
      ),
    ],
    "Minion Giant": [
      "#bd8",
      all(
        at(wings(gold), 0, -18),
        both(disc(rose, 30, 24, 10, 14)),
        disc(rose, 0, 22, 28, 24),
        dot(pink, 0, 30, 17, 13),
        at(all(horns(), jowls(rose), tusks), 0, -12, 0.8),
      ),
    ],
    "Minion Horde": ["#aae", horde(imp, 0.47)],
    Minions: ["#9dd", trio(at(imp, 0, -2, 0.9))],
    Mirror: [
      "#eac",
      at(
        all(
          rod(gold, 8, "M0 18v29"),
          disc(gold, 0, -14, 30, 34),
          disc(ice, 0, -14, 22, 26),
          line("M-12-14L4-30M-8-2l20-20", 5, white),
          disc(rose, 0, 21, 5),
        ),
        0,
        0,
        1,
        22,
      ),
    ],
    Monk: [
      "#ad9",
      all(
        torso(orange),
        cut(red, "M-22 24l10-6 34 26-22 2z"),
        at(all(both(disc(olive, 22, 3, 5)), face(olive, calm), gleam("M-13-12q3-5 9-6")), 0, -11, 1.25),
        cut(olive, "M0 21l9 23H-9z"),
        line("M0 24v19", 2),
      ),
    ],
    Mortar: [
      "#bca",
      all(
        ball(coal, 30, -35, 11),
        at(
          all(
            cut(iron, "M-22-24h44v30c0 30-44 30-44 0z"),
            rod(gold, 3, "M-21-4h42"),
            disc(iron, 0, -24, 26, 10),
            dot(ink, 0, -24, 19, 5),
          ),
          -6,
          6,
          1.05,
          28,
        ),
        cut(wood, "M-40 45l8-20h48l10 20z"),
        disc(gold, -8, 28, 6),
      ),
    ],
    "Mother Witch": [
      "#cd8",
      bust(green, at(hog(), -2, 24, 0.62), mane(white), face(), goggles(white), cone(green, pink)),
    ],
    Musketeer: ["#ace", bust(white, gun(), musketeer())],
    "Night Witch": [
      "#a9d",
      bust(
        plum,
        staff(cut(yellow, "M6-17A17 17 0 1 0 17 8 14 14 0 0 1 6-17z")),
        mane(white),
        face(ice, sly),
        cone(coal, sky),
      ),
    ],
    "P.E.K.K.A": [
      "#c9c",
      all(
        at(
          hulk(
            iron,
            teal,
            cut(teal, "M-6-22v-18H6v18zM-26-24h52v36L14 26h-28l-12-14z"),
            cut(ink, "M-20-11h40v12h-40z"),
            line("M-14-5h28", 5, orange),
            line("M-8 11v9M0 11v9M8 11v9"),
          ),
          -4,
          2,
          0.92,
        ),
        at(sword(white, orange), 34, 0, 1.02),
      ),
    ],
    Phoenix: ["#8bd", bird()],
    Poison: [
      "#c9b",
      all(
        cut(wood, "M-9-46H9v14H-9z"),
        cut(white, "M-11-35h22v17l27 50q4 13-10 13h-56q-14 0-10-13l27-50z"),
        cut(lime, "M-19-4h38l19 36q4 13-10 13h-56q-14 0-10-13z"),
        at(skull(white), 0, 20, 0.7),
        disc(lime, 28, -24, 7),
        disc(lime, -27, -32, 5),
      ),
    ],
    Prince: [
      "#8ce",
      bust(
        white,
        lance(),
        face(fair, sly),
        fringe(bark),
        at(crown(), 0, -10, 0.85),
        cut(red, "M-22-11C-40-30 36-34 24-12z"),
        rod(gold, 3, "M-21-12h44"),
      ),
    ],
    Princess: [
      "#bde",
      bust(
        pink,
        all(bow(), at(flame(), 4, -4, 0.28)),
        mane(gold),
        face(),
        fringe(gold),
        line("M0-45q-26 0-32 26", 5, white),
        cut(pink, "M-18-16L0-47l18 31q-18-6-36 0z"),
      ),
    ],
    Rage: [
      "#fad",
      all(
        burst(red),
        at(
          all(glare(), cut(white, "M-13 12h26v10h-26z"), line("M-4 12v10M4 12v10", 2), both(line("M2 0l17-8", 4))),
          0,
          -8,
          1.2,
        ),
      ),
    ],
    "Ram Rider": ["#dab", all(at(ramRider, 0, -21, 0.62), at(ram, 0, 17, 1.05))],
    Rascals: ["#ae9", all(at(boy, 0, -8, 0.92), at(girl, -25, 29, 0.64), at(girl, 25, 29, 0.64))],
    Rocket: ["#7ac", at(rocket(), 0, 0, 1.12, 45)],
    Ronin: [
      "#fbb",
      bust(
        coal,
        all(cut(white, "M-4 20Q-6-20 6-46q5 30-1 66z"), rod(red, 5, "M0 22v18"), disc(gold, 0, 20, 9, 3)),
        face(olive, cross),
        cut(tan, "M-37-5L0-34 37-5Q0-10-37-5z"),
        line("M0-34l-14 26M0-34L14-8", 1.8),
        line("M-12 24L6 44M12 24L0 36", 3.5, white),
      ),
    ],
    "Royal Delivery": ["#9ce", all(parachute(violet), cut(wood, "M-21 10h42v36h-42z"), at(crown(), 0, 48, 0.68))],
    "Royal Ghost": ["#8ab", all(at(ghost(), 0, 5, 0.95), at(crown(), 5, -11, 0.8, 12))],
    "Royal Giant": [
      "#eab",
      all(
        hulk(violet, violet, jowls(olive), at(moustache(white), 0, 0, 1.25), at(crown(), 0, -9, 0.7)),
        at(bore(iron), 6, 33, 0.8, -6),
      ),
    ],
    "Royal Hogs": ["#9cf", trio(royalHog)],
    "Royal Recruits": [
      "#dc9",
      all(
        ...[-30, 30, 0].map((x) => at(all(at(spear, 14, -22), recruit, at(shield(violet), 0, 44, 1.3)), x, -3, 0.62)),
      ),
    ],
    "Rune Giant": [
      "#9cb",
      hulk(
        plum,
        stone,
        at(braids(teal), 0, 2, 1.2),
        jowls(stone),
        at(fringe(teal), 0, -12),
        disc(gold, 0, 39, 12),
        line("M-3 32v14M-3 32l7 4-7 4 7 6", 2.4),
      ),
    ],
    "Skeleton Army": ["#b9d", horde(skull(), 0.62)],
    "Skeleton Barrel": [
      "#ade",
      all(at(feathers(bone), 0, -10), at(barrel(bark), 0, 12, 1.1), at(skull(), 0, 11, 0.88)),
    ],
    "Skeleton Dragons": ["#d99", all(at(boneDragon, 18, -16, 0.66), at(boneDragon, -16, 14, 0.72))],
    "Skeleton King": [
      "#7bb",
      bust(plum, sword(iron, bone), rod(white, 8, "M-22 26q22 10 44 0"), at(skull(), 0, 1, 1.08), at(crown(), 0, -2)),
    ],
    Skeletons: ["#9ab", trio(at(skull(), 0, 0, 1.25))],
    Sparky: [
      "#e9a",
      all(
        cut(gold, "M-42 28l6-22h46l12 22z"),
        at(all(rod(steel, 18, "M-24 0h40"), rod(violet, 4, "M-20-14v28M-7-14v28M6-14v28")), -8, -8, 1, -25),
        at(burst(ice), 24, -23, 0.5),
        dot(sky, 24, -23, 9),
        rod(iron, 16, "M-34 35h60"),
        ...[-32, -13, 6, 25].map((x) => dot(ink, x, 35, 5)),
      ),
    ],
    "Spear Goblins": ["#9cd", all(at(spear, -34, -2, 0.98), at(spear, 36, 2, 0.98), at(pair(spearGoblin), 0, 3, 0.92))],
    "Spirit Empress": ["#b9e", bust(teal, all(at(wisp, 0, -20, 0.9), at(wisp, 2, 22)), empress)],
    "Suspicious Bush": ["#eda", bush],
    Tesla: ["#8ca", all(both(at(bolt(), 33, -22, 0.42, 25)), cut(wood, "M-32 45l6-17h52l6 17z"), at(coil(ice), 0, -2))],
    "The Log": ["#9d8", at(all(rod(wood, 8, "M-10-18l-6-12"), at(leaf(), -10, -26, 0.7, 50), log), 0, 4, 1.08, -22)],
    "Three Musketeers": ["#ebd", trio(musketeer(blue), musketeer(green), musketeer(gold, red))],
    Tombstone: [
      "#9ba",
      all(
        at(grave(steel), 0, -4),
        at(skull(white), -1, -12, 0.62),
        line("M-13 11h24M-9 19H7"),
        cut(green, "M-42 45l4-18 8 8 6-9 8 7h30l8-8 6 9 9-8 5 19z"),
      ),
    ],
    Tornado: [
      "#eca",
      all(
        ...[
          [4, 40, 7],
          [-3, 28, 13],
          [-6, 13, 21],
          [0, -4, 30],
          [3, -22, 40],
        ].map(([x, y, r], i) => disc(i % 2 ? iron : steel, x, y, r, 5 + r / 4)),
        dot(coal, 3, -25, 28, 7),
        at(leaf(), 28, 30, 0.6, 40),
        at(leaf(orange), -34, 30, 0.5, -30),
      ),
    ],
    Valkyrie: [
      "#8ad",
      bust(teal, at(greatAxe, -1, 16, 0.74), at(feathers(), 0, -18, 0.78), braids(), face(fair, cross), dome()),
    ],
    Vines: [
      "#dd8",
      all(
        rod(green, 7, "M-14 43C-54 6 10 6-8-26c-10-20-36-6-22 6M12 43C-16 10 50 10 34-26 26-44 6-32 16-22"),
        at(leaf(), -22, 16, 0.85, -65),
        at(leaf(), 12, 28, 1, 80),
        at(leaf(), -8, -22, 0.8, 15),
        at(leaf(), 26, 4, 0.75, -50),
        disc(rose, 36, -10, 6),
      ),
    ],
    Void: [
      "#c8d",
      all(
        around(6, cut(violet, "M-22-18Q-8-50 26-39 4-36 14-22z")),
        disc(ink, 0, 0, 27),
        line("M0 0c6-6 12 4 4 9-14 6-22-12-8-22 10-6 22 0 23 10", 3, rose),
      ),
    ],
    "Wall Breakers": [
      "#eb8",
      all(
        cut(red, "M-44 45V4h20v14h16l8 10 10-12h14V0h20v45z"),
        line("M-44 18h20M-44 32h88M24 16h20M-22 32v13M4 32v13M28 32v13M-32 18v14M18 18v14", 2),
        at(breaker, -23, -16, 0.78, -10),
        at(breaker, 22, -22, 0.74, 10),
        at(bomb, 0, 18, 0.7),
      ),
    ],
    Witch: ["#fb8", bust(plum, staff(at(skull(), 0, 0, 0.62)), mane(red), face(fair, sly), cone(plum, lime))],
    Wizard: ["#9cc", bust(red, at(flame(), -1, 8, 0.5), face(fair, cross), beard(white, 42), cone())],
    "X-Bow": [
      "#dac",
      all(
        cut(coal, "M-26 46l14-24h24l14 24z"),
        at(
          all(
            line("M-42-4L0 22 42-4", 2.4),
            rod(wood, 10, "M0-20v52"),
            rod(teal, 7, "M-42-4Q0-42 42-4"),
            at(arrow(gold), 0, -11, 0.82),
          ),
          0,
          -2,
          1,
          30,
        ),
      ),
    ],
    Zap: ["#6ce", all(at(bolt(), 0, 0, 1.02), at(spark(white), -32, -26, 0.9), at(spark(white), 30, 26, 0.9))],
    Zappies: ["#fd9", all(at(zappy, 0, -19, 0.62), at(zappy, -25, 22, 0.6), at(zappy, 25, 22, 0.6))],
    "Tower Princess": ["#fca", princess],
    Cannoneer: [
      "#acd",
      all(
        at(
          all(
            torso(plum),
            face(fair, sly),
            moustache(orange),
            cut(plum, "M-20-10l-3-28h46l-3 28z"),
            disc(gold, 0, -25, 6),
            rod(coal, 3, "M-22-10h44"),
          ),
          -14,
          -3,
        ),
        at(bore(), 19, 27, 0.66, -25),
      ),
    ],
    "Dagger Duchess": [
      "#d9b",
      bust(
        coal,
        all(at(dagger, -9, 6, 0.85, -16), at(dagger, 6, 12, 0.85, 10)),
        disc(steel, 0, -30, 14),
        disc(white, 0, 22, 26, 9),
        face(olive, sly),
        fringe(steel),
        disc(red, 0, -23, 4),
      ),
    ],
    "Royal Chef": [
      "#fc8",
      bust(
        white,
        all(rod(bark, 4, "M0 0v40"), disc(coal, 0, -12, 16, 18), dot(white, 0, -12, 11), dot(gold, 0, -12, 5)),
        face(brown),
        at(cloud(), 0, -30, 0.66),
        cut(white, "M-19-21h38v11h-38z"),
        moustache(ink),
      ),
    ],
  };

  const knifeGoblin = bust(bark, dagger, goblin());
  /** Keyed by all the names that share a drawing. @type {Record<string, ArtPicture>} */
  const units = {
    "King, King Tower": king,
    "Princess Tower": princess,
    Archer: bust(green, bow(), archer),
    Barbarian: bust(bark, club, barbarian),
    "Elite Barbarian, First Evolved Elite Barbarian": bust(coal, sword(), elite),
    Bat: at(bat, 0, 4),
    Minion: at(imp, 0, 0, 1.1),
    "Skeleton, Bound Skeleton, Skeleton Soldier": at(skull(), 0, 0, 1.65),
    "Spectral Skeleton": at(skull(sky), 0, 0, 1.65),
    "Skeleton General": bust(red, sword(), skull(), at(brim(coal, gold), 0, -3)),
    Skeletrooper: all(parachute(orange), at(skull(), 0, 22, 0.95)),
    "Skeleton Dragon": boneDragon,
    Guard: bust(teal, all(spear, at(shield(teal), -4, 24, 0.9)), guard),
    "Wall Breaker": all(at(breaker, -10, -10, 1.2), at(bomb, 20, 24)),
    "Wall Runner": at(breaker, 0, 4, 1.35),
    "Goblin, Knife Goblin, Barrel Goblin": knifeGoblin,
    "Decoy Goblin": bust(tan, dagger, goblin(glad, tan)),
    "Bush Goblin": large(at(cloud(green), 0, -16, 0.66), goblin(sly)),
    "Spear Goblin, Riding Spear Goblin": bust(orange, spear, spearGoblin),
    "Goblin Brawler": all(hulk(coal, lime, goblin(cross), band()), both(ball(red, 29, 28, 17))),
    "Goblin Digger": all(drill, mound),
    "Goblin Flag": all(cut(green, "M-28-40h72L30-14l14 26h-72z"), at(pole(), -30, -6, 1.2), at(goblin(), 3, -14, 0.62)),
    Monster: hulk(coal, teal, monster),
    Doctor: bust(white, at(bolt(), 0, 8, 0.6), doctor),
    Golemite: all(at(rock(stone, at(both(dot(ink, 10, 0, 4, 5)), 0, -10)), 0, 10, 0.82), at(leaf(), 0, -20, 0.85, 20)),
    "Elixir Golemite": all(
      both(ball(rose, 34, 18, 11)),
      large(jelly("M-24 30C-44-44 44-44 24 30q-12 6-24-3-12 9-24 3z")),
    ),
    "Elixir Blob": all(drop(rose), at(glad, 0, 8, 1.2)),
    "Lava Pup": at(lava(orange), 0, -2, 1.3),
    "Phoenix Egg": all(cut(bone, "M0-44C34-44 54 44 0 44S-34-44 0-44z"), at(flame(), 0, 8, 0.55)),
    "Reborn Phoenix": bird(yellow, orange),
    "Cursed Hog": at(hog(violet, lime), 0, 4, 1.42),
    "Royal Hog": at(royalHog, 0, 11, 1.36),
    "Royal Recruit, Charging Recruit": bust(white, all(spear, at(shield(violet), -4, 24, 0.9)), recruit),
    "Rascal Boy": bust(green, sword(tan, wood), boy),
    "Rascal Girl": bust(
      yellow,
      all(line("M-10-8q10 16 20 0", 3, red), rod(wood, 4, "M0 40V18l-10-12v-14M0 18L10 6V-8")),
      girl,
    ),
    "Elite Musketeer": bust(white, gun(), musketeer(gold, red)),
    "Second Elite Musketeer": bust(white, gun(), musketeer(green)),
    Turret: all(rod(wood, 6, "M-24 42L0 4l24 38"), at(bore(steel), 0, -12)),
    Guardian: hulk(violet, gold, at(all(plume(violet), helm()), 0, 8), at(shield(gold, violet), 0, 38, 0.65)),
    Ram: at(ram, 0, 0, 1.12),
    Rhino: large(
      ears(iron),
      disc(iron, 0, 0, 25),
      disc(stone, 0, 18, 20, 14),
      at(eyes, 0, -8, 1.6),
      cut(bone, "M-8 18Q-6-6 2-22 6 0 8 18z"),
    ),
    "Mounted Spirit Empress": all(at(feathers(ice), 0, 10), at(cloud(teal), 0, 30, 0.8), at(empress, 0, -4, 0.92)),
    "Small Ghost": at(ghost(), 0, -5),
    "Lumberjack Ghost": all(at(ghost(ice), -6, -3, 0.92), at(axe, 27, 0)),
    "Archer Decoy": bust(ice, bow(ice), hood(ice), disc(sky, 0, 2, 19), glare(white)),
    "Ice Cube": all(
      cut(ice, "M-38-22L0-42l38 20v46L0 44l-38-20z"),
      cut(sky, "M0-2l38-20v46L0 44z"),
      line("M-38-22L0-2"),
    ),
    "Tomb Monster": rock(plum, at(skull(), 0, -10, 1.05)),
    "Sleeping Monster": all(at(face(violet, calm), 0, 2, 1.45), mound),
    Zappy: zappy,
  };
  /** Units that are a card's unit in another state. They need naming because a Mirror or a Clone may lead to them. */
  const states = {
    "Siege Bowler, Packed-up Bowler": "Bowler",
    "Stopped Cannon Cart": "Cannon Cart",
    "Dark Prince on Foot": "Dark Prince",
    "Charging Goblin Demolisher": "Goblin Demolisher",
    "Spilling Goblin Giant": "Goblin Giant",
    "Landed Wizard, Flying Wizard": "Wizard",
  };
  for (const [names, card] of Object.entries(states)) units[names] = cards[card][1];

  /** @type {(hash: number) => [string, ArtPicture]} */
  const stranger = (hash) => {
    const cloth = `hsl(${hash % 360} 60% 50%)`;
    const hat = [cap, furHat, brim, dome, band][(hash >>> 9) % 5](cloth);
    const prop = [sword(), spear, club, staff()][(hash >>> 13) % 4];
    return [
      `hsl(${(hash + 150) % 360} 55% 74%)`,
      bust(cloth, prop, face([fair, olive, brown][(hash >>> 17) % 3]), hat),
    ];
  };

  return {
    cards: new Map(Object.entries(cards)),
    units: new Map(
      Object.entries(units).flatMap(([names, picture]) => names.split(", ").map((name) => [name, picture])),
    ),
    stranger,
  };
}
