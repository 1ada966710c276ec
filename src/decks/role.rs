//! What a column's heading, a key in JSON or a label before a colon says of its value.

use super::tidy::tidy;
use crate::Form;
use crate::cards::is_slip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Name,
    /// The name, if there is no other.
    Player,
    /// The cards or the name, whichever the value is.
    Deck,
    Cards,
    /// The level of the whole deck, or of each card in turn.
    Level,
    /// The level of one card: `level 3`, or `card level`.
    CardLevel,
    TowerLevel,
    KingLevel,
    TowerTroop,
    /// The form of each card in turn, or the cards that have one.
    Forms,
    /// The cards that have this form, or a yes or no for each card in turn.
    InForm(Form),
    /// Something that does not bear on a battle.
    Note,
    /// A heading that is none of these.
    Unknown,
}

/// Headings by their letters alone, in lower case and without a final `s`.
const HEADINGS: [(Role, &str); 13] = [
    (Role::Name, "name deckname title label nom nombre nome naam"),
    (Role::Player, "player playername owner author user creator archetype"),
    (Role::Deck, "deck decklist"),
    (Role::Cards, "card c slot cardname cardlist cardid deckcard carte carta karte spell building troop champion"),
    (Role::Level, "level lvl lv l decklevel niveau nivel stufe"),
    (Role::CardLevel, "cardlevel cardlvl clevel clvl"),
    (Role::TowerLevel, "towerlevel towerlvl towerslevel towertrooplevel trooplevel princesstowerlevel supportlevel"),
    (Role::KingLevel, "king kinglevel kinglvl kingtower kingtowerlevel kt"),
    (Role::TowerTroop, "tower towertroop towercard towerunit tt supportcard princesstower"),
    (Role::Forms, "form cardform variant special"),
    (Role::InForm(Form::Evolution), "evo evolution evolved evoslot evocard evolvedcard evolutionslot isevo isevolved"),
    (Role::InForm(Form::Hero), "hero heroe heroslot herocard ishero"),
    (
        Role::Note,
        "note comment description remark elixir avgelixir averageelixir elixircost cost avg average total win losse \
         draw winrate wr userate usage game battle rating rank trophie date id no tag source rarity type count",
    ),
];

impl Role {
    /// The role that a heading names, in any letter case, and perhaps numbered or misspelt.
    pub fn of(heading: &str) -> Option<Self> {
        let words = tidy(heading.split('(').next().unwrap_or(heading));
        let letters = words.chars().filter(|letter| letter.is_alphabetic()).take(30).collect::<String>().to_lowercase();
        let key = letters.strip_suffix('s').unwrap_or(&letters);
        let known = || HEADINGS.iter().flat_map(|&(role, words)| words.split(' ').map(move |word| (role, word)));
        let is_misspelt =
            |word: &str| word.len() > 4 && word.len() < 11 && word.get(..2) == key.get(..2) && is_slip(key, word);
        let bears_on_play = |role| !matches!(role, Self::Name | Self::Player | Self::Cards | Self::Note);
        let (role, word) = known()
            .find(|&(_, word)| word == key)
            .or_else(|| known().find(|&(role, word)| bears_on_play(role) && is_misspelt(word)))?;
        match (role, words.contains(|letter: char| letter.is_ascii_digit())) {
            (Self::Level, true) => Some(Self::CardLevel),
            (_, false) if word.len() == 1 => None,
            _ => Some(role),
        }
    }
}
