//! Drawing the matches of a training: decks, settings and opponents.

use super::Course;
use super::ratings::{Lottery, Ratings};
use crate::agents::AgentKind;
use crate::learned::unit_draw;
use crate::matches::MatchSettings;
use crate::rows::TOP_LEVEL;
use crate::{BySide, CardId, Deck, Dice, Elixir, Engine, Hp, Position, Setup, Side, Standing, Tables};

/// How a deck's rating bears on its chance of being played by a side that learns.
const PUPILS_FAVOUR: f32 = -1.0;
/// The same for a sparring partner. The decks that win too much are those that it has not learnt to defend against.
const PARTNERS_FAVOUR: f32 = 0.8;

/// One match of a training.
pub struct Fixture {
    pub setup: Setup,
    pub position: Position,
    /// The side that always learns.
    pub pupil: Side,
    pub opponent: Opponent,
    pub decks: BySide<Deck>,
    /// The places in the field of the pupil's deck and the other, if both are there and the match is a fair test of them.
    pub rated: Option<[usize; 2]>,
    pub dice: Dice,
}

/// Who plays the other side.
pub enum Opponent {
    /// The network in training, which learns from both sides.
    Itself,
    /// The same as a sparring partner, whose side it does not learn from.
    Partner,
    /// One of its earlier copies.
    Frozen(usize),
    Agent(AgentKind),
}

/// Draws fixtures.
pub struct Draw<'a> {
    course: &'a Course,
    tables: &'a Tables,
    pupils: Lottery,
    partners: Lottery,
    frozen: usize,
}

fn percent(dice: &mut Dice) -> u32 {
    dice.below(100)
}

fn any<'a, T>(items: &'a [T], dice: &mut Dice) -> &'a T {
    &items[dice.below(items.len() as u32) as usize]
}

impl<'a> Draw<'a> {
    pub fn new(course: &'a Course, tables: &'a Tables, ratings: &Ratings, frozen: usize) -> Self {
        let [pupils, partners] = [PUPILS_FAVOUR, PARTNERS_FAVOUR].map(|favour| ratings.lottery(favour));
        Self { course, tables, pupils, partners, frozen }
    }

    pub fn fixture(&self, engine: &mut Engine, mut dice: Dice) -> Fixture {
        let dice = &mut dice;
        let (pupil, opponent) = (*any(&Side::BOTH, dice), self.opponent(dice));
        let is_general = self.course.decks.is_empty();
        let own = if is_general { self.any_deck(&self.pupils, dice) } else { (*any(&self.course.decks, dice), None) };
        let other = match &opponent {
            Opponent::Agent(AgentKind::Script(script)) => (script.deck().deck, None),
            _ if !is_general => (*any(&self.course.field, dice), None),
            Opponent::Itself if percent(dice) < 15 => (own.0, None),
            Opponent::Itself => self.any_deck(&self.pupils, dice),
            _ => self.any_deck(&self.partners, dice),
        };
        let sides = BySide::from_fn(|side| if side == pupil { own } else { other });
        let (mut decks, mut settings) = (BySide::from_fn(|side| sides[side].0), MatchSettings::default());
        if is_general {
            self.vary_settings(&mut decks, &mut settings, dice);
        }
        let is_fair = matches!(opponent, Opponent::Itself | Opponent::Partner) && settings == MatchSettings::default();
        let setup =
            settings.setup(decks, dice.below(u32::MAX).into(), self.tables).expect("the course's decks were checked");
        let position = if percent(dice) < 6 { endgame(engine, &setup, dice) } else { Position::default() };
        let rated = own.1.zip(other.1).map(Into::into).filter(|_| is_fair && position.tick == 0);
        Fixture { setup, position, pupil, opponent, decks, rated, dice: dice.split() }
    }

    fn opponent(&self, dice: &mut Dice) -> Opponent {
        let Course { against, decks, from, scripts, .. } = self.course;
        let first_self = from.clone().filter(|_| !decks.is_empty()).map(AgentKind::Learned);
        match (against.clone().or(first_self), percent(dice)) {
            (Some(agent), _) => Opponent::Agent(agent),
            (None, ..3) => Opponent::Agent(AgentKind::Heuristic),
            (None, 3..5) if !scripts.is_empty() => Opponent::Agent(AgentKind::Script(any(scripts, dice).clone())),
            (None, 5..15) if self.frozen > 0 => Opponent::Frozen(dice.below(self.frozen as u32) as usize),
            (None, 15..55) => Opponent::Partner,
            (None, _) => Opponent::Itself,
        }
    }

    /// A deck of the field with its place there, a variation of one, or any.
    fn any_deck(&self, lottery: &Lottery, dice: &mut Dice) -> (Deck, Option<usize>) {
        let place = lottery.draw(dice);
        let deck = self.course.field[place];
        let other = match percent(dice) {
            ..30 => self.variation(&deck, dice),
            30..42 => Deck::random(self.tables, dice).ok().map(|deck| deck.with_random_forms(self.tables, dice)),
            _ => None,
        };
        other.map_or((deck, Some(place)), |other| (other, None))
    }

    /// With up to three cards changed, for others of the field or of the game, and new forms for the slots left free.
    fn variation(&self, deck: &Deck, dice: &mut Dice) -> Option<Deck> {
        let (mut cards, all): (_, Vec<CardId>) = (deck.cards(), self.tables.cards().collect());
        for _ in 0..=dice.below(3) {
            let card =
                if percent(dice) < 60 { *any(&any(&self.course.field, dice).cards(), dice) } else { *any(&all, dice) };
            if !cards.contains(&card) {
                cards[dice.below(Deck::SIZE as u32) as usize] = card;
            }
        }
        let mut changed = Deck::new(&cards).ok()?;
        for card in cards.into_iter().filter(|&card| deck.place_of(card).is_some() && percent(dice) < 75) {
            changed = changed.with_form(card, deck.form(card)).ok()?;
        }
        let changed = changed.with_random_forms(self.tables, dice);
        let usual_towers = self.tables.tower_troops().first().filter(|_| percent(dice) < 50);
        changed
            .check_slots(self.tables)
            .ok()
            .map(|()| usual_towers.map_or(changed, |troop| changed.with_tower_troop(troop.unit)))
    }

    fn vary_settings(&self, decks: &mut BySide<Deck>, settings: &mut MatchSettings, dice: &mut Dice) {
        match percent(dice) {
            ..5 => settings.mode = *any(&self.tables.modes().collect::<Vec<_>>(), dice),
            5..10 => settings.command_delay = Some(0),
            10..13 => settings.command_delay = Some(dice.below(2 * MatchSettings::GAME_DELAY)),
            13..23 => {
                let level = u32::from(TOP_LEVEL) - dice.below(TOP_LEVEL.into()).min(dice.below(TOP_LEVEL.into()));
                settings.levels = crate::matches::Levels::Fallback(level);
                if percent(dice) < 70 {
                    decks.0 = decks.0.map(|deck| with_levels_near(deck, level, dice).unwrap_or(deck));
                }
            }
            _ => {}
        }
    }
}

fn with_levels_near(deck: Deck, level: u32, dice: &mut Dice) -> Option<Deck> {
    let mut near = |level: u32| (level + dice.below(2) + dice.below(2)).saturating_sub(1).clamp(1, TOP_LEVEL.into());
    let own = near(level);
    let deck = deck.with_tower_level(near(own)).ok()?;
    deck.cards().into_iter().try_fold(deck, |deck, card| deck.with_level(card, near(own)).ok())
}

/// A drill: late in a match, with towers that a spell or one hit might finish. Whole matches seldom come to that.
fn endgame(engine: &mut Engine, setup: &Setup, dice: &mut Dice) -> Position {
    let Ok(fresh) = engine.start(setup) else { return Position::default() };
    let rules = *engine.view(&fresh, Side::Blue).rules();
    let mut standing = |side: Side| {
        let mut towers = [None; 3];
        for (hp, tower) in towers.iter_mut().zip(fresh.units().filter(|unit| unit.side() == side)).skip(1) {
            *hp = Some(Hp(1 + (f32::from(tower.max_hp().0 - 1) * unit_draw(dice) * unit_draw(dice).sqrt()) as i16));
        }
        Standing { elixir: Some(Elixir::whole(3 + dice.below(7) as u16)), towers, ..Standing::default() }
    };
    let sides = BySide([standing(Side::Blue), standing(Side::Red)]);
    let full_time = rules.full_time.0 as u32;
    let position = Position { tick: full_time - 1 - dice.below(full_time.div_ceil(2)), sides, units: Vec::new() };
    // An overlay's rules may not allow it.
    if engine.start_at(setup, &position).is_ok() { position } else { Position::default() }
}
