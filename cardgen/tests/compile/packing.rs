use threecrown_cardgen::{Hp, Tables};

use crate::{SQUIRE, compile_files};

#[test]
fn tables_survive_packing_and_unpacking() {
    let compiled = compile_files(&[("squire.json", SQUIRE)]).unwrap();
    let packed = compiled.pack();
    // Rows are borrowed from the bytes, which must be aligned and last for ever.
    let words: &[u64] = bytemuck::pod_collect_to_vec(&packed).leak();
    let tables = Tables::unpack(bytemuck::cast_slice(words));

    assert_eq!((tables.digest(), tables.pack()), (compiled.digest(), packed));
    let card = &tables[tables.cards().next().unwrap()];
    assert_eq!((&tables[card.name], card.elixir), ("Squire", 3));
    assert_eq!(tables[tables[card.members][0].unit].hitpoints, Hp(690));
}

#[test]
fn the_order_of_the_files_changes_nothing() {
    let other = SQUIRE.replace("Squire", "Herald").replace("Footman", "Page").replace("\"id\": 1", "\"id\": 2");
    let (squire, herald) = (("squire.json", SQUIRE), ("herald.json", other.as_str()));
    assert_eq!(compile_files(&[squire, herald]).unwrap().pack(), compile_files(&[herald, squire]).unwrap().pack());
}

#[test]
fn the_digest_follows_every_figure() {
    let digest = |text: &str| compile_files(&[("squire.json", text)]).unwrap().digest();
    assert_ne!(digest(&SQUIRE.replace("690", "691")), digest(SQUIRE));
}
