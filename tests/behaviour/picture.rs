use threecrown::Side::{self, Blue, Red};
use threecrown::viewer::Picture;
use threecrown::{Catalog, Setup, Tile};

/// The pixels round the centre of a tile, after a play on it. A tile has 24, and the arena starts 48 from the top.
fn after(side: Side, card: &str, tile: Tile, ticks: u32) -> impl Fn(isize, isize) -> [u8; 3] {
    let cards = Catalog::built_in();
    let mut engine = cards.engine();
    let mut battle = engine.start(&Setup::sandbox()).unwrap();
    engine.advance(&mut battle, 100);
    engine.play(&mut battle, side, cards.card(card).unwrap(), tile).unwrap();
    engine.advance(&mut battle, ticks);
    let picture = Picture::of(&engine, &battle);
    let (x, y) = (isize::from(tile.column) * 24 + 12, 48 + (31 - isize::from(tile.row)) * 24 + 12);
    move |right, down| picture.rgb().as_chunks().0[(y + down) as usize * Picture::WIDTH + (x + right) as usize]
}

#[test]
fn blue_is_round_and_red_is_pointed() {
    // A Giant's radius is 18 pixels.
    let (blue, red) = (after(Blue, "Giant", Tile::new(8, 10), 5), after(Red, "Giant", Tile::new(8, 21), 5));
    let (is_blue, is_red) =
        (|[r, _, b]: [u8; 3]| b > r.saturating_add(50), |[r, _, b]: [u8; 3]| r > b.saturating_add(50));
    assert!(is_blue(blue(0, 13)) && !is_blue(blue(0, 20)));
    assert!(is_red(red(0, 13)) && is_red(red(0, 20)));
}

#[test]
fn a_poison_covers_its_three_and_a_half_tiles() {
    let (during, over) = (after(Blue, "Poison", Tile::new(8, 10), 20), after(Blue, "Poison", Tile::new(8, 10), 200));
    assert_ne!(during(80, 0), over(80, 0));
    assert_eq!(during(88, 0), over(88, 0));
}
