//! What a script remembers in a match: plain data, which forks with the battle.
//!
//! A unit does not say which play it came from, but ids only rise. So a play is known by its card and by the newest id
//! before it.

use arrayvec::ArrayVec;

use crate::rows::{CardFlags, ONE_ELIXIR};
use crate::script::program::Program;
use crate::script::{Parts, limits};
use crate::tactics::{Cast, Lane, Piece, free_hand, has_just_acted};
use crate::{CardId, Command, Deck, Dice, Id, Ticks, Unit, View};

/// The most ticks between looks at the enemy's cycle. No card can go all the way round it in that time.
const LOOK: i16 = 10;
/// An id above that of every unit.
const FUTURE: Id = Id(u32::MAX);

#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub next_look: Ticks,
    next_decision: Ticks,
    pub last_decision: Ticks,
    /// Whether the last decision was to wait or to save up, which binds the fallback too.
    pub is_holding: bool,
    pub dice: Dice,
    /// When each mark expires.
    pub marks: [Ticks; limits::NAMES],
    /// For each `odds`, the forks in which its test held, and when that figure expires.
    pub odds: [(u16, Ticks); limits::NAMES],
    pub push: Option<Progress>,
    pub last_cast: Option<Cast>,
    /// The newest unit that it has seen.
    newest: Id,
    /// The enemy's last play as its cycle shows it, and the last card that it put down. A Mirror makes them differ.
    last_seen: Option<(CardId, CardId)>,
    enemy_cards: [EnemyCard; Deck::SIZE],
    /// By the place of its card in the deck, the latest play for a push.
    push_units: [Option<PushUnits>; Deck::SIZE],
    /// What it could afford at its last decision, and the hand and elixir that it had then.
    options: Option<(HandAndElixir, Options)>,
}

/// The cards in hand and the whole elixir.
type HandAndElixir = ([Option<CardId>; 4], i32);

/// What a hand and the elixir allow.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// A bit for the place in the script's deck of each card that can be played.
    pub cards: u8,
    /// A bit for each rule that might act.
    pub rules: u64,
}

/// A push that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub push: u8,
    /// The rule that started it, in whose place its steps stand.
    pub rule: u16,
    /// The next step, as a place among the program's rules.
    pub step: u16,
    pub lane: Lane,
}

/// One of the enemy's plays. All of a card's plays but the latest count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyPlay {
    card: CardId,
    is_latest: bool,
}

#[derive(Clone, Copy, Debug)]
struct EnemyCard {
    card: CardId,
    /// Whether it was played since the last decision.
    is_fresh: bool,
    /// When its latest play was noticed.
    played: Ticks,
    /// Its units with higher ids are of its latest play.
    since: Id,
    /// A bit for each rule that has answered its earlier plays, and its latest.
    answers: [u64; 2],
}

#[derive(Clone, Copy, Debug)]
struct PushUnits {
    push: u8,
    card: CardId,
    /// Its units have ids above the first, and up to the second.
    ids: (Id, Id),
}

/// A unit that is yet to land is newer than any other.
pub fn id_of(piece: &Piece) -> Id {
    piece.unit.map_or(FUTURE, Unit::id)
}

impl EnemyCard {
    const UNSEEN: Self =
        Self { card: CardId::NONE, is_fresh: false, played: Ticks::NEVER, since: Id(0), answers: [0; 2] };
}

impl Memory {
    pub fn new(seed: u64) -> Self {
        Self {
            next_look: Ticks::ZERO,
            next_decision: Ticks::ZERO,
            last_decision: Ticks::ZERO,
            is_holding: false,
            dice: Dice::new(seed),
            marks: [Ticks::ZERO; limits::NAMES],
            odds: [(0, Ticks::ZERO); limits::NAMES],
            push: None,
            last_cast: None,
            newest: Id(0),
            last_seen: None,
            enemy_cards: [EnemyCard::UNSEEN; Deck::SIZE],
            push_units: [None; Deck::SIZE],
            options: None,
        }
    }

    /// Notes the enemy's new plays, and tells whether to decide now.
    pub fn look(&mut self, view: &View, program: &Program) -> bool {
        let (now, think) = (view.tick(), program.think);
        self.note_plays(view);
        self.newest = view.units().last().map_or(self.newest, |unit| unit.id().max(self.newest));
        let is_due = now >= self.next_decision;
        if is_due {
            self.next_decision = Ticks((now.0 / think.0 + 1) * think.0);
        }
        self.next_look = self.next_decision.min(now + Ticks(if program.times_plays { 1 } else { LOOK }));
        is_due && !has_just_acted(view)
    }

    /// What it can afford. This is cached until the hand or the whole elixir changes, and the kernel still judges each play.
    pub fn options(&mut self, view: &View, parts: &Parts) -> Options {
        let elixir = if view.tick() < view.rules().lockout { -1 } else { view.spendable_elixir().0 / ONE_ELIXIR };
        let (holdings, tables) = ((free_hand(view), elixir), view.tables());
        if let Some((_, options)) = self.options.filter(|(earlier, _)| *earlier == holdings) {
            return options;
        }
        let can_play = |&card: &CardId| {
            let is_priced =
                tables[card].fallback.get().is_none() && !tables[card].flags.contains(CardFlags::REPEATS_LAST);
            if is_priced { i32::from(tables[card].elixir) <= elixir } else { view.can_play(card).is_ok() }
        };
        let cards = parts.mask_of(holdings.0.into_iter().flatten().filter(can_play));
        let options = Options { cards, rules: parts.program.affordable(cards, elixir.max(0)) };
        self.options = Some((holdings, options));
        options
    }

    pub fn end_decision(&mut self, now: Ticks) {
        self.last_decision = now;
        self.enemy_cards.iter_mut().for_each(|known| known.is_fresh = false);
    }

    fn note_plays(&mut self, view: &View) {
        let last = self.last_seen.map(|(card, _)| card);
        if view.enemy_queue().last().is_none_or(|card| card == last) {
            return;
        }
        let queue: ArrayVec<_, { Deck::SIZE }> = view.enemy_queue().collect();
        let known = queue.iter().rposition(|&card| card == last).map_or(0, |place| place + 1);
        for &card in queue[known..].iter().flatten() {
            let repeats = view.tables()[card].flags.contains(CardFlags::REPEATS_LAST);
            let put_down = self.last_seen.filter(|_| repeats).map_or(card, |(_, earlier)| earlier);
            self.last_seen = Some((card, put_down));
            let (played, known) = (view.tick(), self.enemy_card(card));
            (known.is_fresh, known.played) = (true, played);
            let (since, known) = (self.newest, self.enemy_card(put_down));
            *known = EnemyCard { card: put_down, is_fresh: true, played, since, answers: [known.answers[1], 0] };
        }
    }

    fn find(&self, card: CardId) -> Option<&EnemyCard> {
        self.enemy_cards.iter().find(|known| known.card == card)
    }

    fn enemy_card(&mut self, card: CardId) -> &mut EnemyCard {
        let place = self.enemy_cards.iter().position(|known| known.card == card || known.card == CardId::NONE);
        // Only units that were set down outside the rules can bring a ninth card.
        let known = &mut self.enemy_cards[place.unwrap_or(0)];
        if known.card != card {
            *known = EnemyCard { card, ..EnemyCard::UNSEEN };
        }
        known
    }

    /// Whether the enemy has played a card since the last decision.
    pub fn is_fresh(&self, card: CardId) -> bool {
        self.find(card).is_some_and(|known| known.is_fresh)
    }

    /// When the enemy last played a card.
    pub fn played(&self, card: CardId) -> Option<Ticks> {
        self.find(card).map(|known| known.played).filter(|&tick| tick != Ticks::NEVER)
    }

    /// The play that one of the enemy's troops or buildings came from.
    pub fn play_of(&self, piece: &Piece) -> EnemyPlay {
        let card = piece.card.unwrap_or(CardId::NONE);
        EnemyPlay { card, is_latest: self.find(card).is_none_or(|known| id_of(piece) > known.since) }
    }

    /// A bit for each rule that has answered a play.
    pub fn answers(&self, play: EnemyPlay) -> u64 {
        self.find(play.card).map_or(0, |known| known.answers[usize::from(play.is_latest)])
    }

    pub fn note_answer(&mut self, play: EnemyPlay, rule_bit: u64) {
        self.enemy_card(play.card).answers[usize::from(play.is_latest)] |= rule_bit;
    }

    /// Notes one of the player's own commands, and the push that it is for.
    pub fn note_command(&mut self, view: &View, parts: &Parts, command: Command, push: Option<u8>) {
        let Command::Play { card: played, .. } = command else { return };
        self.last_cast = Cast::of(view, &parts.almanac, command).or(self.last_cast);
        // A Mirror's units go by the name of the card that it repeats.
        let card = view.tables().base(view.quote(played).map_or(played, |quote| quote.form));
        for earlier in self.push_units.iter_mut().flatten().filter(|earlier| earlier.card == card) {
            earlier.ids.1 = earlier.ids.1.min(self.newest);
        }
        if let Some((push, place)) = push.zip(parts.deck.deck.place_of(played)) {
            self.push_units[place] = Some(PushUnits { push, card, ids: (self.newest, FUTURE) });
        }
    }

    /// Forgets the units of a push's earlier runs.
    pub fn disband(&mut self, push: u8) {
        self.push_units.iter_mut().for_each(|push_units| _ = push_units.take_if(|push_units| push_units.push == push));
    }

    /// Whether one of the player's units was played for a push.
    pub fn is_of_push(&self, piece: &Piece, push: u8) -> bool {
        let (card, id) = (piece.card, id_of(piece));
        let is_among = |&PushUnits { ids: (after, last), .. }: &PushUnits| after < id && id <= last;
        self.push_units.iter().flatten().any(|those| those.push == push && Some(those.card) == card && is_among(those))
    }
}
