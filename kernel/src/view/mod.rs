//! What one player can see of a battle.

mod decoys;
mod effects;
mod legal;
mod redraw;
mod unit;

pub use effects::{AreaView, ShotView};
pub use legal::TileSet;
pub use redraw::RedrawError;
use threecrown_cardgen::rows::{Form, MatchRow, ONE_ELIXIR};
use threecrown_cardgen::{CardId, Point, Tables, Ticks, UnitKind};
pub use unit::{SpeedChange, Unit};

use crate::placement::TapMasks;
use crate::state::{DECK, HAND};
use crate::{Battle, Command, Outcome, Quote, Refusal, Side, plays};

/// An amount of elixir, in units of [`ONE_ELIXIR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Elixir(pub i32);

impl Elixir {
    /// This many whole elixir.
    pub fn whole(amount: u16) -> Self {
        Self(i32::from(amount) * ONE_ELIXIR)
    }

    /// The amount as the game shows it.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / f64::from(ONE_ELIXIR)
    }
}

/// A command that has been handed over, and has not landed yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiting {
    /// The command.
    pub command: Command,
    /// The ticks before the one that runs it.
    pub ticks_left: Ticks,
    /// Its cost in whole elixir, which is nothing in a sandbox.
    pub elixir: u16,
}

/// One of a player's own cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeckCard {
    /// The card.
    pub card: CardId,
    /// See [`View::form`].
    pub form: Form,
    /// See [`View::level`].
    pub level: u8,
    /// See [`View::cycles_left`].
    pub cycles_left: Option<u8>,
}

/// What one player can see of a battle: never the enemy's unplayed cards or waiting commands, or the generator.
///
/// The player is taken to forget nothing, so it knows the cards that the enemy has played, where they are in the
/// cycle, and the enemy's elixir, which follows from the plays and the clock.
#[derive(Clone, Copy)]
pub struct View<'a> {
    battle: &'a Battle,
    tables: &'a Tables,
    taps: &'a TapMasks,
    side: Side,
}

impl<'a> View<'a> {
    pub(crate) fn new(battle: &'a Battle, tables: &'a Tables, taps: &'a TapMasks, side: Side) -> Self {
        Self { battle, tables, taps, side }
    }

    /// The player.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The cards, arena and match rules.
    pub fn tables(&self) -> &'a Tables {
        self.tables
    }

    /// The figures of the battle's mode.
    pub fn rules(&self) -> &'a MatchRow {
        self.battle.rules(self.tables)
    }

    /// The unit that mans a side's Princess Towers.
    pub fn tower_troop(&self, side: Side) -> UnitKind {
        self.battle.tower_troop(side)
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> Ticks {
        self.battle.tick()
    }

    /// How the match ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.battle.outcome()
    }

    /// Whether any card may be played, at no cost. The hand is then empty.
    pub fn is_sandbox(&self) -> bool {
        self.battle.is_sandbox()
    }

    /// The crowns that a side has won.
    pub fn crowns(&self, side: Side) -> u8 {
        self.battle.crowns(side)
    }

    /// The hit points of a side's standing towers together.
    pub fn tower_hp(&self, side: Side) -> i32 {
        self.battle.tower_hp(side)
    }

    /// See [`Battle::overflows`].
    pub fn overflows(&self) -> u32 {
        self.battle.overflows()
    }

    /// The units of both sides.
    pub fn units(&self) -> impl Iterator<Item = Unit<'a>> + use<'a> {
        self.battle.units()
    }

    /// How many units there are, towers included.
    pub fn unit_count(&self) -> usize {
        self.battle.units.alive().len()
    }

    /// The shots and spells in flight. Nothing here tells a spell from its decoy: both have the spell's kind, and the
    /// one on the player's left comes first.
    pub fn shots(&self) -> impl Iterator<Item = ShotView> + use<'a> {
        decoys::disguised(&self.battle.shots, self.tables, self.side).map(|shot| ShotView::of(&shot))
    }

    /// The spell areas and other things with a place but no body.
    pub fn areas(&self) -> impl Iterator<Item = AreaView> + use<'a> {
        self.battle.areas()
    }

    /// The enemy's elixir, as counted.
    pub fn enemy_elixir(&self) -> Elixir {
        Elixir(self.battle.players[!self.side].elixir)
    }

    /// The cards that the enemy has played, in the order in which each was first seen.
    pub fn enemy_cards(&self) -> impl Iterator<Item = CardId> + use<> {
        self.battle.players[!self.side].revealed.into_iter().map_while(CardId::get)
    }

    /// The enemy's cards that are out of its hand, the next first. `None` is one that it has never played.
    pub fn enemy_queue(&self) -> impl Iterator<Item = Option<CardId>> + use<'a> {
        let enemy = &self.battle.players[!self.side];
        enemy.queue.into_iter().map_while(CardId::get).map(|card| enemy.has_revealed(card).then_some(card))
    }

    /// The player's own cards. In a sandbox there are none.
    pub fn deck(&self) -> [Option<CardId>; DECK] {
        self.battle.players[self.side].deck.map(CardId::get)
    }

    /// The same cards with their forms, levels and cycles, which is faster than asking about each.
    #[inline]
    pub fn deck_cards(&self) -> impl Iterator<Item = DeckCard> + use<'a> {
        let (player, tables) = (&self.battle.players[self.side], self.tables);
        (0..DECK).map_while(move |place| {
            Some(DeckCard {
                card: player.deck[place].get()?,
                form: Form::ALL[usize::from(player.forms[place])],
                level: player.levels[place],
                cycles_left: player.cycles_left_at(place, tables),
            })
        })
    }

    /// The level at which the player plays a card.
    pub fn level(&self, card: CardId) -> u8 {
        self.battle.players[self.side].level_of(card)
    }

    /// The form that the player's deck gives a card. [`View::quote`] tells what the next play puts down.
    pub fn form(&self, card: CardId) -> Form {
        self.battle.players[self.side].form_of(card)
    }

    /// How many plays of one of the player's evolved cards come before its next evolution.
    pub fn cycles_left(&self, card: CardId) -> Option<u8> {
        self.battle.players[self.side].cycles_left(card, self.tables)
    }

    /// One of the player's cards, or the evolution or hero of it that is due at its next play.
    pub fn next_form(&self, card: CardId) -> CardId {
        self.battle.players[self.side].next_form(card, self.tables)
    }

    /// The form in which the player has seen an enemy's card.
    pub fn enemy_form(&self, card: CardId) -> Form {
        self.battle.players[!self.side].known_form(card).0
    }

    /// The player's commands that are waiting out the command delay.
    pub fn waiting(&self) -> impl Iterator<Item = Command> + use<'a> {
        let side = self.side;
        self.battle.orders.iter().filter(move |order| order.side() == side).map(|order| order.command())
    }

    /// The same commands, each with when it lands and what it costs, the soonest first.
    pub fn waiting_commands(&self) -> impl Iterator<Item = Waiting> + use<'a> {
        let Self { battle, tables, side, .. } = *self;
        battle.orders.iter().filter(move |order| order.side() == side).map(move |order| Waiting {
            command: order.command(),
            ticks_left: order.due - battle.now,
            elixir: plays::cost(battle, tables, side, order.command()),
        })
    }

    /// The ticks that a command waits before it runs.
    pub fn command_delay(&self) -> Ticks {
        self.battle.command_delay()
    }

    /// The player's elixir less the cost of its waiting commands, which is what the game's elixir bar shows.
    pub fn spendable_elixir(&self) -> Elixir {
        let owed = Elixir::whole(self.waiting_commands().map(|waiting| waiting.elixir).sum());
        Elixir((self.elixir().0 - owed.0).max(0))
    }

    /// The player's elixir. A waiting command is paid for when it lands.
    pub fn elixir(&self) -> Elixir {
        Elixir(self.battle.players[self.side].elixir)
    }

    /// The player's four hand slots.
    pub fn hand(&self) -> [Option<CardId>; HAND] {
        self.battle.players[self.side].hand.map(CardId::get)
    }

    /// The card that enters the hand next.
    pub fn next_card(&self) -> Option<CardId> {
        self.battle.players[self.side].queue[0].get()
    }

    /// The cards whose buttons are on the board with a use left.
    pub fn buttons(&self) -> impl Iterator<Item = CardId> + use<'a> {
        let units = &self.battle.units;
        let own = units.sets.side[self.side];
        let usable = units.buttons.iter().filter(move |(slot, button)| own.has(*slot) && button.uses_left > 0);
        usable.map(|(slot, _)| units.actor(slot).card)
    }

    /// What a card of the hand would put down and cost now, affordable or not.
    pub fn quote(&self, card: CardId) -> Option<Quote> {
        plays::quote(self.battle, self.tables, self.side, card)
    }

    /// Whether the player could play this card now, given a legal point.
    ///
    /// # Errors
    /// Why not.
    pub fn can_play(&self, card: CardId) -> Result<(), Refusal> {
        let anywhere = Command::Play { card, at: Point::ZERO };
        plays::judge_cost(self.battle, self.tables, self.side, anywhere, plays::waiting(self.battle)).map(drop)
    }

    /// Whether the battle would accept this command now.
    ///
    /// # Errors
    /// Why not.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        plays::judge(self.battle, self.tables, self.side, command, plays::waiting(self.battle)).map(drop)
    }
}
