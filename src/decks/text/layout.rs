//! Which lines of a text make up each deck.

use std::collections::HashSet;

use super::line::{Kind, Line, MOST_CARDS_IN_A_NAME};
use super::phrase::{Opens, Phrase, cells, count_listed, wording};
use super::row::Row;
use super::token::Term;
use super::{prose, record};
use crate::cards::cut_short;
use crate::decks::draft::Draft;
use crate::decks::role::Role;
use crate::decks::{DeckError, presets};
use crate::{CardId, Catalog, Deck};

const MOST_TITLES: usize = 50;
/// A line with this many words is a sentence, and no name.
const WORDS_IN_A_SENTENCE: usize = 7;

/// Lines that belong together: a deck, or text.
struct Group<'a> {
    lines: Vec<Line<'a>>,
    /// That of the line that made it a deck, if one did.
    kind: Kind,
    cards: Vec<CardId>,
}

/// What the rest of the text tells of a line.
#[derive(Clone, Copy)]
struct Setting {
    /// The cards from there to the next blank line or text.
    ahead: usize,
    /// Whether the whole text has just eight cards.
    is_one_deck: bool,
    /// Whether it may be a name or a note under a deck: it ends a paragraph, in a text without presets.
    is_caption: bool,
}

/// Hands each deck of the rows to `take`, with the line on which it starts.
pub(super) fn read(
    rows: &[Row],
    catalog: &Catalog,
    mut take: impl FnMut(usize, Draft) -> Result<(), DeckError>,
) -> Result<(), DeckError> {
    let mut lines: Vec<_> = rows.iter().map(|row| Line::of(row, catalog)).collect();
    name_by_first_column(&mut lines, catalog);
    let groups = attach_names(group(lines), catalog);
    let is_lone_line = rows.len() == 1;
    // A deck is held back until the next one, as the lines between them are remarked on with it.
    let mut held: Option<(usize, Draft)> = None;
    let mut titles = Vec::new();
    for group in groups.iter().filter(|group| group.is_deck() || !group.is_silent()) {
        let first = group.lines.iter().find(|line| line.kind == group.kind).unwrap_or(&group.lines[0]);
        let number = first.row.number;
        if group.is_deck() || is_lone_line || !group.may_be_skipped(held.is_none(), catalog) {
            held.take().map_or(Ok(()), |(number, draft)| take(number, draft))?;
            let phrases = group.lines.iter().flat_map(|line| line.phrases.clone()).collect();
            let mut draft = record::read(phrases, catalog).map_err(|error| error.at_line(number))?;
            let remark =
                |last| format!("what stands above it, up to line {last}, holds no deck and is taken as a title");
            draft.remarks.extend(std::mem::take(&mut titles).pop().map(remark));
            held = Some((number, draft));
        } else if let Some((_, draft)) = &mut held {
            draft.remarks.push(format!("line {number}, {:?}, is not read", cut_short(&wording(&first.phrases))));
        } else if titles.len() < MOST_TITLES {
            titles.push(number);
        } else {
            let cause = format!("there is no deck yet, and at most {MOST_TITLES} rows are taken as titles");
            return Err(DeckError::malformed(cause).at_line(number));
        }
    }
    held.map_or(Ok(()), |(number, draft)| take(number, draft))
}

/// Where some rows plainly start with a name, one that starts with a near miss of a card is named too: `Robin`.
fn name_by_first_column(lines: &mut [Line], catalog: &Catalog) {
    let starts_with_word = |line: &Line| match line.phrases.as_slice() {
        [first, second, ..] => {
            line.kind == Kind::Whole && first.is_prose && second.opens == Opens::Cell && !first.is_label
        }
        _ => false,
    };
    if lines.iter().any(|line| starts_with_word(line) && catalog.near_miss(line.phrases[0].text()).is_none()) {
        let is_named = |line: &&mut Line| starts_with_word(line) && line.phrases[0].role.is_none();
        let is_near = |line: &&mut Line| catalog.near_miss(line.phrases[0].text()).is_some();
        lines.iter_mut().filter(is_named).filter(is_near).for_each(|line| line.phrases[0].is_label = true);
    }
}

fn group(lines: Vec<Line>) -> Vec<Group> {
    let mut ahead = vec![0; lines.len() + 1];
    for (index, line) in lines.iter().enumerate().rev() {
        let goes_on = lines.get(index + 1).is_some_and(|next| !next.row.follows_blank && next.kind != Kind::Text);
        ahead[index] = line.cards().count() + if goes_on { ahead[index + 1] } else { 0 };
    }
    let is_one_deck = lines.iter().flat_map(Line::cards).count() == Deck::SIZE;
    let has_captions =
        lines.iter().all(|line| line.kind != Kind::Preset) && lines.iter().skip(1).any(|line| line.row.follows_blank);
    let setting = |(index, line): (usize, &Line)| {
        let ends_paragraph = lines.get(index + 1).is_none_or(|next| next.row.follows_blank);
        let is_caption =
            has_captions && ends_paragraph && !line.is_heading && !presets::is_near(&wording(&line.phrases));
        Setting { ahead: ahead[index], is_one_deck, is_caption }
    };
    let settings: Vec<_> = lines.iter().enumerate().map(setting).collect();
    let mut groups: Vec<Group> = Vec::new();
    for (line, setting) in lines.into_iter().zip(settings) {
        // A comment within a deck leaves it open.
        let last =
            groups.iter_mut().rev().take(MOST_TITLES).enumerate().find(|(_, group)| !group.lines[0].row.is_comment);
        match last {
            Some((comments, group)) if (comments == 0 || group.is_open()) && group.takes(&line, setting) => {
                if line.kind == Kind::Whole {
                    group.kind = Kind::Whole;
                }
                group.cards.extend(line.cards());
                group.lines.push(line);
            }
            _ => groups.push(Group { kind: line.kind, cards: line.cards().collect(), lines: vec![line] }),
        }
    }
    groups
}

/// Joins each list of cards that has no name to the line above it, if that is one.
fn attach_names<'a>(groups: Vec<Group<'a>>, catalog: &Catalog) -> Vec<Group<'a>> {
    let above = |index: usize| (0..index).rev().take(3).find(|&other| !groups[other].is_sentence());
    let unnamed: Vec<_> = (0..groups.len()).filter(|&index| groups[index].is_unnamed_list()).collect();
    let may_name = |index: usize| above(index).filter(|&other| groups[other].may_name(&groups[index], catalog));
    let all_have_one = unnamed.iter().all(|&index| may_name(index).is_some());
    let is_custom = all_have_one
        && (unnamed.len() > 1
            || groups.iter().any(|group| group.kind == Kind::Whole && group.lines[0].kind == Kind::Part));

    let mut names = vec![None; groups.len()];
    for &index in &unnamed {
        let Some(other) = above(index) else { continue };
        let (name, list) = (&groups[other], &groups[index]);
        let (line, is_adjacent) = (&name.lines[0], !list.lines[0].row.follows_blank);
        let heads_several =
            groups.get(index + 1).is_some_and(|next| next.is_deck() && !next.lines[0].row.follows_blank);
        let is_sure = is_custom || (line.is_heading && !line.row.is_comment && !heads_several);
        let is_name = match name.kind {
            _ if is_custom => true,
            Kind::Text | Kind::Detail if line.row.is_comment => is_adjacent && list.kind == Kind::Part && all_have_one,
            Kind::Text | Kind::Detail => {
                let is_title = heads_several && list.kind == Kind::Whole && !groups[..other].iter().any(Group::is_deck);
                is_sure || (is_adjacent && !is_title && (list.kind == Kind::Part || !name.nearly_names_preset()))
            }
            Kind::Preset if name.is_bare_preset() => {
                is_sure
                    || (is_adjacent
                        && (list.kind == Kind::Part || name.shared_cards(list, catalog) == Deck::SIZE)
                        && !heads_several)
            }
            _ => false,
        };
        names[index] = is_name.then_some((other, is_sure || name.kind == Kind::Preset));
    }

    let mut groups: Vec<_> = groups.into_iter().map(Some).collect();
    for (index, (other, is_sure)) in names.into_iter().enumerate().filter_map(|(index, name)| Some((index, name?))) {
        let (Some(mut name), Some(list)) = (groups[other].take(), groups[index].as_mut()) else { continue };
        for phrase in &mut name.lines[0].phrases {
            phrase.is_prose |= is_sure && (phrase.cards().next().is_some() || phrase.preset().is_some());
        }
        if let Some(last) = name.lines[0].phrases.iter_mut().rfind(|phrase| phrase.is_prose) {
            last.is_label |= is_sure;
        }
        list.lines.splice(..0, name.lines);
    }
    groups.into_iter().flatten().collect()
}

impl Group<'_> {
    fn phrases(&self) -> impl Iterator<Item = &Phrase<'_>> {
        self.lines.iter().flat_map(|line| &line.phrases)
    }

    fn is_deck(&self) -> bool {
        matches!(self.kind, Kind::Whole | Kind::Preset | Kind::Part)
    }

    /// Whether it mentions no more cards than a name or a note would.
    fn is_short(&self) -> bool {
        self.phrases().flat_map(Phrase::cards).count() <= MOST_CARDS_IN_A_NAME
    }

    fn distinct_cards(&self) -> usize {
        self.cards.iter().collect::<HashSet<_>>().len()
    }

    /// Whether it is a list that lacks cards so far.
    fn is_open(&self) -> bool {
        self.kind == Kind::Part && self.cards.len() < 2 * Deck::SIZE && self.distinct_cards() < Deck::SIZE
    }

    /// Whether the line goes on with it.
    fn takes(&self, line: &Line, Setting { ahead, is_one_deck, is_caption }: Setting) -> bool {
        let (is_adjacent, last) = (!line.row.follows_blank, &self.lines[self.lines.len() - 1]);
        let is_renamed = line.name().is_some_and(|name| self.lines[0].name().is_some_and(|own| own != name));
        let may_be_name = self.is_open() && self.lines.len() == 1 && self.is_short();
        match line.kind {
            _ if is_renamed || line.row.is_comment || self.lines.len() > 4 * Deck::SIZE => false,
            Kind::Whole => may_be_name,
            Kind::Preset => false,
            Kind::Part if self.is_open() => {
                let lacks_one = last.cards().count() == Deck::SIZE - 1
                    && last.row.cells.last().is_some_and(|cell| !cell.text.is_empty());
                is_one_deck || (is_adjacent && !lacks_one) || (may_be_name && ahead >= Deck::SIZE)
            }
            Kind::Part => {
                let only_gives_forms = count_listed(&line.phrases) == 0;
                // A name that is a card makes the list seem whole one card early.
                let is_last = self.kind == Kind::Part
                    && self.cards.len() < Deck::SIZE + self.lines[0].cards().count()
                    && !ahead.is_multiple_of(Deck::SIZE)
                    && line.cards().all(|card| self.lines[0].cards().any(|own| own == card));
                let is_stray = ahead <= 2 && self.kind != Kind::Preset;
                self.is_deck()
                    && is_adjacent
                    && (is_last
                        || is_stray
                        || (only_gives_forms && ahead < Deck::SIZE)
                        || (only_gives_forms && line.cards().all(|card| self.cards.contains(&card))))
            }
            Kind::Detail => {
                (is_adjacent && !self.lines[0].row.is_comment)
                    || (self.is_deck() && ahead == 0)
                    || (self.kind == Kind::Text && last.is_heading && !last.row.is_comment && ahead > 0)
            }
            Kind::Text => {
                let ends_with_troop =
                    ahead == 0 && line.phrases.first().is_some_and(|first| !first.is_prose && first.has_troop());
                is_adjacent && (self.is_open() || (self.is_deck() && (ends_with_troop || is_caption)))
            }
        }
    }

    fn is_unnamed_list(&self) -> bool {
        let is_item = |phrase: &&Phrase| phrase.listed().next().is_some() || phrase.is_link();
        // Where line after line has a label, as in `Win condition: Hog Rider`, the first is no name either.
        let is_sorted = self
            .lines
            .iter()
            .filter(|line| line.phrases.iter().any(|phrase| phrase.is_label && phrase.is_prose))
            .count()
            > 1;
        let is_name = |phrase: &Phrase| {
            phrase.is_prose && phrase.may_list() && !is_sorted && !phrase.text().eq_ignore_ascii_case("deck")
        };
        matches!(self.kind, Kind::Whole | Kind::Part)
            && self.phrases().flat_map(Phrase::listed).count() <= Deck::SIZE
            && self.lines.iter().all(|line| line.name().is_none())
            && !self.phrases().take_while(|phrase| !is_item(phrase)).any(is_name)
    }

    fn is_bare_preset(&self) -> bool {
        self.lines[0]
            .phrases
            .iter()
            .filter(|phrase| phrase.is_prose && phrase.preset().is_none())
            .all(|phrase| phrase.is_bracketed)
    }

    /// How many of its preset's cards the list has too.
    fn shared_cards(&self, list: &Self, catalog: &Catalog) -> usize {
        let cards = self.phrases().find_map(Phrase::preset).into_iter().flat_map(|preset| &preset.cards);
        cards.filter_map(|name| catalog.find_in_form(name)).filter(|(card, _)| list.cards.contains(card)).count()
    }

    fn may_name(&self, list: &Self, catalog: &Catalog) -> bool {
        match self.kind {
            Kind::Text => {
                self.is_short() && !self.is_row() && (list.cards.len() == Deck::SIZE || list.kind == Kind::Whole)
            }
            Kind::Preset => self.is_bare_preset() && self.shared_cards(list, catalog) >= Deck::SIZE / 2,
            _ => false,
        }
    }

    /// Whether it has too many cells for a name.
    fn is_row(&self) -> bool {
        cells(&self.lines[0].phrases).count() > MOST_CARDS_IN_A_NAME
    }

    fn is_sentence(&self) -> bool {
        let text = wording(&self.lines[0].phrases);
        let words = text.split_whitespace().count();
        self.kind == Kind::Text
            && !self.lines[0].is_heading
            && (words >= WORDS_IN_A_SENTENCE || (words > 2 && text.ends_with(['.', '!', '?'])) || self.is_row())
    }

    fn nearly_names_preset(&self) -> bool {
        self.phrases().any(|phrase| !phrase.is_label && presets::is_near(phrase.text()))
    }

    /// Whether it is a comment, or a note under a label that says so.
    fn is_silent(&self) -> bool {
        self.lines[0].row.is_comment
            || self.phrases().all(|phrase| phrase.role == Some(Role::Note) || phrase.tokens.is_empty())
    }

    /// Whether nothing is lost with this text: it neither names a deck or a part of one, nor nearly does.
    fn may_be_skipped(&self, is_at_top: bool, catalog: &Catalog) -> bool {
        let line = &self.lines[0];
        let is_telling = |phrase: &Phrase| {
            let has_term = phrase.terms().any(|term| matches!(term, Term::Troop(_) | Term::Level(_)));
            let has_value =
                !matches!(phrase.role, None | Some(Role::Note | Role::Unknown)) && !phrase.tokens.is_empty();
            (has_term && !phrase.is_prose)
                || (has_value && !phrase.is_bracketed)
                || prose::is_address(phrase) && phrase.text().contains("clashroyale")
                || (phrase.is_label && matches!(Role::of(phrase.text()), Some(Role::InForm(_))))
        };
        let is_slip = |phrase: &Phrase| !phrase.is_label && catalog.near_miss(phrase.would_be_card(catalog)).is_some();
        let is_total = line.phrases.first().is_some_and(|first| Role::of(first.text()) == Some(Role::Note));
        let is_harmless = || {
            self.is_short()
                && !self.phrases().any(is_telling)
                && (line.is_heading || !(self.nearly_names_preset() || self.phrases().any(is_slip)))
        };
        is_total || ((is_at_top || line.is_heading || (self.is_sentence() && !self.is_row())) && is_harmless())
    }
}
