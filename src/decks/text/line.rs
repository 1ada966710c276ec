//! One row as phrases, with the roles that labels such as `Tower:` give them.

use super::phrase::{Opens, Phrase, bare, count_listed, phrases};
use super::row::{Cell, Row};
use super::token::Term;
use crate::decks::role::Role;
use crate::{CardId, Catalog, Deck};

/// More cards than this are no deck's name.
pub(super) const MOST_CARDS_IN_A_NAME: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Eight cards or more, or a link.
    Whole,
    Preset,
    /// Fewer cards.
    Part,
    /// A level, a tower troop or a labelled note.
    Detail,
    /// A name, a title or a sentence.
    Text,
}

pub(super) struct Line<'a> {
    pub row: &'a Row,
    pub phrases: Vec<Phrase<'a>>,
    pub kind: Kind,
    /// Whether it is set as a heading: by `#`, in bold, or with a colon at its end.
    pub is_heading: bool,
}

impl<'a> Line<'a> {
    pub fn of(row: &'a Row, catalog: &Catalog) -> Self {
        let mut phrases = phrases_of(&row.cells, catalog);
        let start = row.cells[0].text.as_str();
        let is_short = phrases.iter().flat_map(Phrase::cards).count() <= MOST_CARDS_IN_A_NAME;
        let is_titled = is_short
            && !phrases.iter().any(Phrase::is_link)
            && (start.starts_with("##") || row.is_comment || phrases.last().is_some_and(|last| last.is_label));
        if is_titled || row.is_comment {
            let is_name = |phrase: &&mut Phrase| row.is_comment || phrase.cards().next().is_some();
            phrases.iter_mut().filter(is_name).for_each(|phrase| phrase.is_prose = true);
        }
        let kind = if row.is_comment { Kind::Text } else { kind(&phrases, is_titled) };
        let is_bold = start.starts_with("**") && start.ends_with("**");
        let is_named = phrases.iter().any(|phrase| phrase.role == Some(Role::Name));
        Self { row, phrases, kind, is_heading: is_titled || is_bold || is_named }
    }

    /// The cards that it lists, be it under a heading for a form.
    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.phrases.iter().filter(|phrase| gives_cards(phrase)).flat_map(Phrase::cards)
    }

    /// The name in its column for names.
    pub fn name(&self) -> Option<&'a str> {
        let name = self.phrases.iter().find(|phrase| phrase.role == Some(Role::Name));
        name.map(|phrase| bare(phrase.cell)).filter(|name| !name.is_empty())
    }
}

fn gives_cards(phrase: &Phrase) -> bool {
    !phrase.is_prose && (phrase.may_list() || matches!(phrase.role, Some(Role::InForm(_))))
}

fn kind(phrases: &[Phrase], is_titled: bool) -> Kind {
    let cards = phrases.iter().filter(|phrase| gives_cards(phrase)).flat_map(Phrase::cards).count();
    let is_wording = |phrase: &Phrase| {
        let is_numbering =
            phrase.role.is_none() && phrase.terms().all(|term| matches!(term, Term::Number(_) | Term::Form(_)));
        (phrase.may_list() && (phrase.is_prose || is_numbering))
            || (phrase.role == Some(Role::Name) && !phrase.tokens.is_empty())
    };
    if cards >= Deck::SIZE || phrases.iter().any(Phrase::is_link) {
        Kind::Whole
    } else if !is_titled && phrases.iter().any(|phrase| !phrase.is_label && phrase.preset().is_some()) {
        Kind::Preset
    } else if cards > 0 {
        Kind::Part
    } else if phrases.iter().any(is_wording) {
        Kind::Text
    } else {
        Kind::Detail
    }
}

/// The phrases of a row, none of which is left with the role of `Deck` or `Player`.
pub(super) fn phrases_of<'a>(cells: &'a [Cell], catalog: &Catalog) -> Vec<Phrase<'a>> {
    let mut all: Vec<_> = cells.iter().flat_map(|cell| phrases(&cell.text, cell.role, catalog)).collect();
    apply_labels(&mut all);
    settle_names(&mut all);
    if let Some(first) = all.first_mut() {
        first.opens = Opens::Row;
    }
    all
}

/// Gives what follows a label such as `Evolutions:` its role, and takes the label out.
fn apply_labels(phrases: &mut Vec<Phrase>) {
    for index in (0..phrases.len()).rev() {
        let label = &phrases[index];
        let Some(role) = (label.is_label && label.role.is_none()).then(|| Role::of(label.text())).flatten() else {
            continue;
        };
        let rest = &phrases[index + 1..];
        let scope = &rest[..rest.iter().take_while(|phrase| phrase.role.is_none() && !phrase.is_label).count()];
        let Some(length) = labelled(label, role, scope) else { continue };
        let opens = phrases.remove(index).opens;
        for phrase in &mut phrases[index..index + length] {
            phrase.role = Some(role);
        }
        if let Some(next) = phrases.get_mut(index) {
            next.opens = opens.max(Opens::Cell);
        }
    }
}

/// How many of the phrases after a label are its value. `None` if the label is rather the deck's name, as in
/// `Hero: ` and eight cards.
fn labelled(label: &Phrase, role: Role, scope: &[Phrase]) -> Option<usize> {
    let count = |belongs: &dyn Fn(&Phrase) -> bool| scope.iter().take_while(|phrase| belongs(phrase)).count();
    let has_cards = |phrase: &Phrase| phrase.listed().next().is_some();
    let is_list = count_listed(scope) >= Deck::SIZE || scope.iter().any(Phrase::is_link);
    let starts_deck = scope
        .first()
        .is_some_and(|first| first.preset().is_some() || (is_list && (has_cards(first) || first.is_link())));
    let is_numbered = label.text().contains(|letter: char| letter.is_ascii_digit());
    let in_cell = scope.len().min(1) + scope.iter().skip(1).take_while(|phrase| phrase.opens == Opens::Nothing).count();
    match role {
        Role::Cards => Some(0),
        Role::TowerTroop if scope.is_empty() => Some(0),
        Role::Name | Role::Deck if !is_list && !is_numbered && !scope.is_empty() => Some(in_cell),
        _ if starts_deck || scope.is_empty() => None,
        Role::Name | Role::Player | Role::Deck => (!is_list && !has_cards(&scope[0])).then_some(in_cell),
        Role::Level | Role::CardLevel => Some(count(&|phrase| phrase.only_qualifies()).max(1)),
        Role::InForm(_) | Role::Forms => Some(count(&has_cards).max(1)),
        Role::Note if !is_list => Some(scope.len()),
        _ => Some(1),
    }
}

/// Decides whether what stands under `Deck` is the cards or the name, and whether the player's name is the deck's.
fn settle_names(phrases: &mut [Phrase]) {
    let has =
        |phrases: &[Phrase], role| phrases.iter().any(|phrase| phrase.role == Some(role) && !phrase.tokens.is_empty());
    let (own, others): (Vec<_>, Vec<_>) = phrases.iter().partition(|phrase| phrase.role == Some(Role::Deck));
    let is_list = own.iter().flat_map(|phrase| phrase.listed()).count() > MOST_CARDS_IN_A_NAME
        || own.iter().any(|phrase| phrase.is_link());
    let is_elsewhere =
        others.iter().any(|phrase| phrase.listed().next().is_some() || phrase.is_link() || phrase.preset().is_some());
    let is_cards =
        is_list || (!is_elsewhere && (has(phrases, Role::Name) || own.iter().any(|phrase| phrase.preset().is_some())));
    let mut recast = |from, to: &dyn Fn(&[Phrase]) -> Role| {
        let to = to(phrases);
        phrases.iter_mut().filter(|phrase| phrase.role == Some(from)).for_each(|phrase| phrase.role = Some(to));
    };
    let name_or_note = |phrases: &[Phrase]| if has(phrases, Role::Name) { Role::Note } else { Role::Name };
    recast(Role::Deck, &|phrases| if is_cards { Role::Unknown } else { name_or_note(phrases) });
    recast(Role::Player, &name_or_note);
}
