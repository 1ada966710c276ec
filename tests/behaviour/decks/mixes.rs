//! Random decks, written in random mixes of spellings, read back as themselves or as an error.

use threecrown::decks::{Forms, read_decks, tower_troop_name};
use threecrown::{CardId, Catalog, Deck, Dice, Form};

const FILES: u64 = 500;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Typo,
    NinthCard,
    MisspeltNinth,
}

struct Writer {
    catalog: Catalog,
    dice: Dice,
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.below(choices.len() as u32) as usize]
    }

    fn deck(&mut self) -> Deck {
        let mut deck = Deck::random(self.catalog.tables(), &mut self.dice).unwrap();
        if self.pick(&[true, false]) {
            deck = deck.with_random_forms(self.catalog.tables(), &mut self.dice);
        }
        if self.pick(&[true, false]) {
            deck = deck
                .cards()
                .into_iter()
                .fold(deck, |deck, card| deck.with_level(card, 9 + self.dice.below(8)).unwrap());
        }
        self.catalog.deck_of(threecrown::decks::deck_items(&deck, &self.catalog)).unwrap()
    }

    /// The name with two neighbouring letters swapped.
    fn misspelt(&mut self, card: CardId) -> String {
        let mut letters: Vec<_> = self.catalog.name(card).chars().collect();
        let may_swap = |&at: &usize| {
            letters[at..at + 2].iter().all(char::is_ascii_alphabetic)
                && !letters[at].eq_ignore_ascii_case(&letters[at + 1])
        };
        let places: Vec<_> = (0..letters.len() - 1).filter(may_swap).collect();
        let at = if places.is_empty() { 1 } else { self.pick(&places) };
        letters.swap(at, at + 1);
        if places.is_empty() { "Pekak".to_owned() } else { letters.into_iter().collect() }
    }

    fn items(&mut self, deck: &Deck, between: &str, fault: Option<Fault>) -> Vec<String> {
        // Between two cards with only spaces, a form is the second one's.
        let form_style = self.pick(&["F C", "C (F)", "C [F]", if between == " " { "F C" } else { "C F" }]);
        let level_style = self.pick(&["@N", " (N)", " lvl N", " LN", " level N", " [Lv. N]"]);
        let evolution = self.pick(&["evo", "Evo", "Evolved", "evolution"]);
        let spell =
            self.pick(&[str::to_owned, str::to_lowercase, str::to_uppercase, |name: &str| name.replace('.', "")]);
        let mut names = deck.cards().map(|card| spell(self.catalog.name(card)));
        let place = self.dice.below(8) as usize;
        if fault == Some(Fault::Typo) {
            names[place] = self.misspelt(deck.cards()[place]);
        }
        let item = |(card, name): (CardId, String)| {
            let formed = match deck.form(card) {
                Form::Base => name,
                Form::Evolution => form_style.replace('F', evolution).replace('C', &name),
                Form::Hero => form_style.replace('F', "hero").replace('C', &name),
            };
            formed + &deck.level(card).map_or(String::new(), |level| level_style.replace('N', &level.to_string()))
        };
        let mut items: Vec<_> = deck.cards().into_iter().zip(names).map(item).collect();
        let others: Vec<_> = self.catalog.tables().cards().filter(|&card| deck.place_of(card).is_none()).collect();
        let (ninth, place) = (self.pick(&others), self.pick(&[0, place, 8]));
        match fault {
            Some(Fault::NinthCard) => items.insert(place, self.catalog.name(ninth).to_owned()),
            Some(Fault::MisspeltNinth) => items.insert(place.max(1), self.misspelt(ninth)),
            _ => {}
        }
        if deck.tower_troop().is_some() {
            items.insert(self.pick(&[0, 4, items.len()]), tower_troop_name(deck, &self.catalog).to_owned());
        }
        items
    }

    /// A file of three decks, the second of which has the fault.
    fn file(&mut self, fault: Option<Fault>) -> (String, Vec<(Option<String>, Deck)>) {
        let layout = self.pick(&[
            "{name}: {cards}\n",
            "{n}. {name} - {cards}\n",
            "- **{name}:** {cards}\n",
            "{name}\n{cards}\n\n",
            "## {name}\n\n{cards}\n\n",
            "{name}:\n{cards}\n",
            "{name},\"{cards}\",55%\n",
            "{name}\t{cards}\n",
            "{cards} ({name})\n\n",
            "{n}) {cards}\n\n",
        ]);
        let (mut text, mut decks) = (self.pick(&["", "", "# A comment\n\n", "My decks\n\n"]).to_owned(), Vec::new());
        for number in 1..=3 {
            let deck = self.deck();
            let own_card = self.catalog.name(deck.cards()[3]).to_owned();
            let name = self.pick(&["Ladder N", "Sam's N", "C cycle N", "C 2.N", "Équipe N"]);
            let name = name.replace('N', &number.to_string()).replace('C', &own_card);
            let between = self.pick(&[", ", ",", "; ", " / ", " + ", " - ", " | ", " ", "\n", "\n- ", " & "]);
            let mut items = self.items(&deck, between, fault.filter(|_| number == 2));
            let last = items.pop().unwrap();
            let cards = items.join(between) + self.pick(&[between, between, " and "]) + &last;
            text += &layout.replace("{n}", &number.to_string()).replace("{name}", &name).replace("{cards}", &cards);
            decks.push((Some(if layout.contains("{name}") { name } else { format!("Deck {number}") }), deck));
        }
        (text, decks)
    }
}

/// The files that are read as other decks, and those that are refused.
fn misread_and_refused(fault: Option<Fault>) -> (Vec<String>, Vec<String>) {
    let (mut misread, mut refused) = (Vec::new(), Vec::new());
    for seed in 0..FILES {
        let mut writer = Writer { catalog: Catalog::built_in(), dice: Dice::new(seed) };
        let (text, expected) = writer.file(fault);
        match read_decks(&text, Forms::Exact, &writer.catalog) {
            Err(error) => refused.push(format!("{text}=> {error}")),
            Ok(read)
                if fault.is_none() && read.iter().map(|deck| &deck.deck).eq(expected.iter().map(|deck| &deck.1)) =>
            {
                let names: Vec<_> = read.into_iter().map(|deck| deck.name).collect();
                refused.extend(
                    (!names.iter().eq(expected.iter().map(|deck| &deck.0))).then(|| format!("{text}=> {names:?}")),
                );
            }
            Ok(_) => misread.push(text),
        }
    }
    (misread, refused)
}

fn some(files: &[String]) -> String {
    format!("{} of {FILES}, such as\n{}", files.len(), files[..files.len().min(4)].join("\n-----\n"))
}

#[test]
fn nearly_every_clean_mix_is_read_with_its_names_and_none_as_other_decks() {
    let (misread, refused) = misread_and_refused(None);
    println!("refused or misnamed: {}", some(&refused));
    assert!(misread.is_empty(), "{}", some(&misread));
    assert!(refused.len() as u64 * 50 <= FILES);
}

#[test]
fn a_typo_or_a_ninth_card_is_always_an_error() {
    let misread = [Fault::Typo, Fault::NinthCard, Fault::MisspeltNinth].map(|fault| misread_and_refused(Some(fault)).0);
    assert!(misread.iter().all(Vec::is_empty), "{}", misread.map(|files| some(&files)).join("\n=====\n"));
}
