//! Drawing the matches of a training: decks, settings and opponents.

use super::Course;
use super::matchups::Matchups;
use crate::agents::AgentKind;
use crate::learned::unit_draw;
use crate::matches::MatchSettings;
use crate::rows::TOP_LEVEL;
use crate::{BySide, CardId, Deck, Dice, Elixir, Engine, Hp, Position, Setup, Side, Standing, Tables};

/// A side's chance of being learnt from grows `e` times for each so many logits by which it is the underdog.
const UNDERDOG_LOGITS: f32 = 0.6;
/// Longer odds than these count as no longer.
const LONGEST_ODDS: f32 = 1.2;

/// One match of a training.
pub struct Fixture {
    pub setup: Setup,
    pub position: Position,
    /// The side that always learns.
    pub pupil: Side,
    pub opponent: Opponent,
    pub decks: BySide<Deck>,
    /// Whether its result says which deck is the better.
    pub is_fair: bool,
    pub dice: Dice,
}

/// Who plays the other side.
pub enum Opponent {
    /// The network in training, which learns from both sides. The decks are drawn with no regard to their odds, so
    /// these matches teach it a true chance of winning.
    Itself,
    /// The same with the favourite of a lopsided pair.
    Twin,
    /// The same as a sparring partner, whose side it does not learn from.
    Partner,
    /// One of its earlier copies.
    Frozen(usize),
    Agent(AgentKind),
}

/// Draws fixtures.
pub struct Draw<'a> {
    pub course: &'a Course,
    pub tables: &'a Tables,
    pub matchups: &'a Matchups,
    /// How many earlier copies there are.
    pub frozen: usize,
}

fn percent(dice: &mut Dice) -> u32 {
    dice.below(100)
}

fn any<'a, T>(items: &'a [T], dice: &mut Dice) -> &'a T {
    &items[dice.below(items.len() as u32) as usize]
}

impl Draw<'_> {
    pub fn fixture(&self, engine: &mut Engine, mut dice: Dice) -> Fixture {
        let dice = &mut dice;
        let (pupil, mut opponent) = (*any(&Side::BOTH, dice), self.opponent(dice));
        let is_general = self.course.decks.is_empty();
        let [own, mut other] = match opponent {
            _ if !is_general => [&self.course.decks, &self.course.field].map(|decks| *any(decks, dice)),
            Opponent::Itself => [(); 2].map(|()| self.any_deck(percent(dice), dice)),
            _ => self.pair(dice),
        };
        match &opponent {
            Opponent::Agent(AgentKind::Script(script)) => other = script.deck().deck,
            Opponent::Twin if percent(dice) < 4 => other = own,
            // The more a side is the favourite, the more often it only spars.
            Opponent::Twin if unit_draw(dice) * self.need(&own, &other) > self.need(&other, &own) => {
                opponent = Opponent::Partner;
            }
            _ => {}
        }
        let (mut decks, mut settings) =
            (BySide::from_fn(|side| if side == pupil { own } else { other }), MatchSettings::default());
        if is_general {
            self.vary_settings(&mut decks, &mut settings, dice);
        }
        let is_fair =
            !matches!(opponent, Opponent::Frozen(_) | Opponent::Agent(_)) && settings == MatchSettings::default();
        let setup =
            settings.setup(decks, dice.below(u32::MAX).into(), self.tables).expect("the course's decks were checked");
        let position = if percent(dice) < 6 { endgame(engine, &setup, dice) } else { Position::default() };
        Fixture { is_fair: is_fair && position.tick == 0, setup, position, pupil, opponent, decks, dice: dice.split() }
    }

    /// How much it has to learn with one deck against another, up to 1.
    fn need(&self, own: &Deck, other: &Deck) -> f32 {
        let odds = self.matchups.odds(own, other, self.tables).clamp(-LONGEST_ODDS, LONGEST_ODDS);
        libm::expf(-(LONGEST_ODDS + odds) / UNDERDOG_LOGITS)
    }

    /// Two decks, the underdog first. Lopsided pairs are the likelier.
    fn pair(&self, dice: &mut Dice) -> [Deck; 2] {
        // The kinds are drawn first, or random decks would take up most of the training.
        let kinds = [(); 2].map(|()| percent(dice));
        loop {
            let [one, other] = kinds.map(|kind| self.any_deck(kind, dice));
            let needs = [self.need(&one, &other), self.need(&other, &one)];
            if unit_draw(dice) < needs[0].max(needs[1]) {
                return if needs[0] < needs[1] { [other, one] } else { [one, other] };
            }
        }
    }

    fn opponent(&self, dice: &mut Dice) -> Opponent {
        let Course { against, decks, from, scripts, .. } = self.course;
        let first_self = from.clone().filter(|_| !decks.is_empty()).map(AgentKind::Learned);
        match (against.clone().or(first_self), percent(dice)) {
            (Some(agent), _) => Opponent::Agent(agent),
            (None, ..3) => Opponent::Agent(AgentKind::Heuristic),
            (None, 3..5) if !scripts.is_empty() => Opponent::Agent(AgentKind::Script(any(scripts, dice).clone())),
            (None, 5..15) if self.frozen > 0 => Opponent::Frozen(dice.below(self.frozen as u32) as usize),
            (None, 15..20) => Opponent::Itself,
            (None, _) => Opponent::Twin,
        }
    }

    /// A deck of the field, a variation of one, or any, by a draw from 0 to 99.
    fn any_deck(&self, kind: u32, dice: &mut Dice) -> Deck {
        let deck = any(&self.course.field, dice);
        let other = match kind {
            ..30 => self.variation(deck, dice),
            30..38 => Deck::random(self.tables, dice).ok().map(|deck| deck.with_random_forms(self.tables, dice)),
            _ => None,
        };
        other.unwrap_or(*deck)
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
