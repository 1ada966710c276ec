//! One decision: the first rule that is legal, and whose condition holds, acts.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::memory::{EnemyPlay, Memory, Options, Progress, id_of};
use crate::limits::UNITS;
use crate::script::program::{Action, Group, GroupId, LaneChoice, Origin, Play, Program, Rule, Spot, Whose};
use crate::script::{Parts, Script};
use crate::tactics::{Aim, Board, Lane, Piece, Place, free_hand, waiting_cards};
use crate::{CardId, Command, Deck, Ticks, View};

pub struct Turn<'a> {
    pub view: &'a View<'a>,
    pub script: &'a Script,
    pub parts: &'a Parts,
    pub program: &'a Program,
    pub memory: &'a mut Memory,
    is_rollout: bool,
    /// The cards that it could play now, as a bit for each place in the script's deck.
    playable: u8,
    affordable: u64,
    /// How often each listed rule has acted, while it decides.
    counts: Vec<u32>,
    /// It has room for every unit, so that a script's counts are exact.
    pub board: &'a Board<'a, UNITS>,
}

/// A rule or a step, with the card and the threat that it is being tried for.
#[derive(Clone, Default)]
pub struct Attempt<'a> {
    /// Its place among the program's rules.
    pub rule: usize,
    pub play: Option<&'a Play>,
    /// With its place in the deck.
    pub card: Option<(CardId, u8)>,
    pub threat: Option<Threat<'a>>,
    /// `None` is the lane of the enemy's weaker tower.
    pub lane: Option<Lane>,
    pub aim: OnceCell<Option<Aim>>,
    /// The place of a play that is put to a ban.
    pub at: Option<Place>,
}

#[derive(Clone, Copy)]
pub struct Threat<'a> {
    pub play: EnemyPlay,
    pub deepest: &'a Piece<'a>,
    /// The group that the rule answers.
    pub group: GroupId,
}

/// What came of trying a rule.
enum Outcome {
    Acted(usize, Option<Command>),
    SaveUp,
}

impl<'a> Turn<'a> {
    /// Reads the board and calls `work` with the turn, which borrows that board.
    #[inline]
    pub fn with<T>(
        view: &View,
        script: &Script,
        memory: &mut Memory,
        is_rollout: bool,
        work: impl FnOnce(&mut Turn) -> T,
    ) -> T {
        let (parts, program) = (&*script.0, &script.0.program);
        let Options { cards: playable, rules: affordable } = memory.options(view, parts);
        let mut board = Board::empty(view, &parts.almanac);
        board.fill();
        if let Some(cast) = memory.last_cast {
            board.allow_for(cast);
        }
        let (counts, board) = (Vec::new(), &board);
        work(&mut Turn { view, script, parts, program, memory, is_rollout, playable, affordable, counts, board })
    }

    /// Gives the command, if any, with the number of its rule. It counts each rule that acts.
    pub fn decide(&mut self, counts: &mut Vec<u32>) -> Option<(usize, Command)> {
        std::mem::swap(&mut self.counts, counts);
        let act = self.read_rules();
        std::mem::swap(&mut self.counts, counts);
        act
    }

    fn read_rules(&mut self) -> Option<(usize, Command)> {
        self.end_fallen_push();
        let mut affordable = self.affordable;
        while affordable != 0 {
            let place = self.program.first_rule + affordable.trailing_zeros() as usize;
            let rule = &self.program.rules[place];
            affordable &= affordable - 1;
            let outcome = match self.memory.push {
                Some(progress) if usize::from(progress.rule) == place => self.go_on(progress),
                _ if self.has_nothing_to_answer(rule) => None,
                _ => self.try_rule(place, rule),
            };
            match outcome {
                Some(Outcome::Acted(place, command)) => {
                    let number = self.program.rules[place].number;
                    self.counts[number] += 1;
                    if !matches!(rule.action, Action::Mark) {
                        self.memory.is_holding = command.is_none();
                        return Some((number, command?));
                    }
                }
                Some(Outcome::SaveUp) => {
                    self.memory.is_holding = true;
                    break;
                }
                None => {}
            }
        }
        None
    }

    fn end_fallen_push(&mut self) {
        let Some(Progress { push, .. }) = self.memory.push else { return };
        let units = Group { origin: Origin::Push(push), ..Group::of(Whose::Mine) };
        if self.members(&units, &Attempt::default()).next().is_none() {
            self.memory.push = None;
        }
    }

    #[inline]
    fn has_nothing_to_answer(&self, rule: &Rule) -> bool {
        matches!(rule.action, Action::Answer(threats, _) if self.candidates(self.group(threats)).is_empty())
    }

    #[inline(never)]
    fn try_rule(&mut self, place: usize, rule: &'a Rule) -> Option<Outcome> {
        let play = match &rule.action {
            _ if rule.has_odds && self.is_rollout => return None,
            Action::Play(play) | Action::Answer(_, play) => Some(play),
            Action::Start(push) => {
                let opening = &self.program.rules[self.program.pushes[usize::from(*push)].start];
                play_of(opening).filter(|_| self.memory.push.is_none() && opening.needs & self.playable != 0)?.into()
            }
            &Action::Press(card) => self.view.check(Command::Press { card }).ok().map(|()| None)?,
            Action::Wait | Action::Mark | Action::NeverPlay(_) | Action::NeverPress(_) => None,
        };
        let attempt = self.attempt(place, play, None);
        if !self.holds(rule.guard, &attempt) {
            return None;
        }
        match (&rule.action, play) {
            (&Action::Answer(threats, _), Some(play)) => self.try_answers(threats, play, &attempt),
            (_, Some(play)) => self.try_cards(play, &attempt),
            (_, None) => self.try_attempt(&attempt),
        }
    }

    /// A step that is due saves up for a card of the hand, and is skipped if it has none there.
    fn go_on(&mut self, mut progress: Progress) -> Option<Outcome> {
        let in_hand = self.parts.mask_of(free_hand(self.view).into_iter().flatten());
        loop {
            let (place, step) = (usize::from(progress.step), &self.program.rules[usize::from(progress.step)]);
            let play = play_of(step)?;
            let attempt = self.attempt(place, Some(play), Some(progress.lane));
            if (step.has_odds && self.is_rollout) || !self.holds(step.guard, &attempt) {
                return None;
            }
            if step.needs & in_hand != 0 {
                let unaffordable = play.cards.iter().filter(|(_, place)| (in_hand & !self.playable) & 1 << place != 0);
                let unaffordable: ArrayVec<_, { Deck::SIZE }> = unaffordable.map(|&card| Some(card)).collect();
                return self.try_cards(play, &attempt).or_else(|| {
                    let is_due = |card| self.holds(step.test, &Attempt { card, ..attempt.clone() });
                    unaffordable.into_iter().any(is_due).then_some(Outcome::SaveUp)
                });
            }
            // A waiting play will draw a card, which may be this step's.
            if waiting_cards(self.view).next().is_some() {
                return None;
            }
            self.memory.push = self.program.advance(progress);
            progress = self.memory.push?;
        }
    }

    fn attempt(&self, rule: usize, play: Option<&'a Play>, lane: Option<Lane>) -> Attempt<'a> {
        Attempt { rule, play, lane: self.lane_for(play, lane), ..Attempt::default() }
    }

    /// The lane in which a play is made, given the one in which it would be if it named none.
    fn lane_for(&self, play: Option<&Play>, default: Option<Lane>) -> Option<Lane> {
        match play.map(|play| play.spot) {
            Some(Spot::Place(Some(LaneChoice::Left), _)) => Some(Lane::Left),
            Some(Spot::Place(Some(LaneChoice::Right), _)) => Some(Lane::Right),
            Some(Spot::Place(Some(LaneChoice::Other), _)) => Some(!self.lane_or_weak(default)),
            Some(Spot::Place(Some(LaneChoice::Of(units, is_opposite)), _)) => {
                let anywhere = Attempt { lane: default, ..Attempt::default() };
                let dearest = self.members(self.group(units), &anywhere).max_by(|a, b| a.worth.total_cmp(&b.worth));
                dearest.map(|piece| if is_opposite { !piece.at.lane() } else { piece.at.lane() }).or(default)
            }
            _ => default,
        }
    }

    fn playable_cards(&self, play: &'a Play) -> impl Iterator<Item = (CardId, u8)> + use<'a> {
        let playable = self.playable;
        play.cards.iter().copied().filter(move |(_, place)| playable & 1 << place != 0)
    }

    fn try_cards(&mut self, play: &'a Play, attempt: &Attempt<'a>) -> Option<Outcome> {
        self.playable_cards(play).find_map(|card| self.try_attempt(&Attempt { card: Some(card), ..attempt.clone() }))
    }

    /// For each card in turn, tries the enemy's plays that it can hit and the rule has yet to answer, deepest first.
    fn try_answers(&mut self, group: GroupId, play: &'a Play, attempt: &Attempt<'a>) -> Option<Outcome> {
        let mut threats = ArrayVec::<Threat, { 4 * Deck::SIZE }>::new();
        for deepest in self.members(self.group(group), attempt) {
            let play = self.memory.play_of(deepest);
            let is_alike = |other: &&mut Threat| other.play == play && other.deepest.is_flying() == deepest.is_flying();
            match threats.iter_mut().find(is_alike) {
                Some(known) if deepest.at.y < known.deepest.at.y => known.deepest = deepest,
                None if self.memory.answers(play) & self.program.bit_of(attempt.rule) == 0 => {
                    let _overlooked = threats.try_push(Threat { play, deepest, group });
                }
                _ => {}
            }
        }
        if threats.is_empty() {
            return None;
        }
        threats.sort_unstable_by_key(|threat| (threat.deepest.at.y.to_bits(), id_of(threat.deepest)));
        self.playable_cards(play).find_map(|card| {
            let reach = self.parts.almanac.reach(self.view.quote(card.0)?.form);
            let in_reach =
                threats.iter().filter(|threat| if threat.deepest.is_flying() { reach.air } else { reach.ground });
            in_reach.copied().find_map(|threat| {
                let lane = self.lane_for(Some(play), Some(threat.deepest.at.lane()));
                self.try_attempt(&Attempt { card: Some(card), threat: Some(threat), lane, ..attempt.clone() })
            })
        })
    }

    fn try_attempt(&mut self, attempt: &Attempt<'a>) -> Option<Outcome> {
        if !self.holds(self.program.rules[attempt.rule].test, attempt) {
            return None;
        }
        let Order(command) = self.order(attempt)?;
        if let Some(command) = command.filter(|_| !self.program.bans.is_empty()) {
            // A step stands in the place of the rule that started its push.
            let started = self.memory.push.filter(|_| attempt.rule < self.program.first_rule);
            let (rule, mut counts) =
                (started.map_or(attempt.rule, |push| push.rule.into()), std::mem::take(&mut self.counts));
            let is_allowed = self.allows(rule, command, &mut counts);
            self.counts = counts;
            is_allowed.then_some(())?;
        }
        *self.memory = self.memory_after(attempt, command);
        Some(Outcome::Acted(attempt.rule, command))
    }

    /// The order that an attempt gives, if that is legal.
    pub fn order(&self, attempt: &Attempt<'a>) -> Option<Order> {
        Some(Order(match self.program.rules[attempt.rule].action {
            Action::Wait | Action::Mark => None,
            Action::Press(card) => Some(Command::Press { card }),
            _ => Some(self.board.play(attempt.card?.0, self.place(attempt)?)?),
        }))
    }

    /// What it remembers once an attempt has been carried out.
    pub fn memory_after(&self, attempt: &Attempt, command: Option<Command>) -> Memory {
        let (mut memory, rule) = (*self.memory, &self.program.rules[attempt.rule]);
        if let Some((mark, time)) = rule.mark {
            memory.marks[usize::from(mark)] = Ticks(self.view.tick().0.saturating_add(time.0));
        }
        if let Some(threat) = attempt.threat {
            memory.note_answer(threat.play, self.program.bit_of(attempt.rule));
        }
        let Some(play @ Command::Play { at, .. }) = command else { return memory };
        let progress = if let Action::Start(push) = rule.action {
            memory.disband(push);
            let (rule, step) = (attempt.rule as u16, self.program.pushes[usize::from(push)].start as u16);
            Some(Progress { push, rule, step, lane: Place::of(at, self.view.side()).lane() })
        } else {
            memory.push.filter(|_| attempt.rule < self.program.first_rule)
        };
        memory.note_command(self.view, self.parts, play, progress.map(|progress| progress.push));
        if let Some(progress) = progress {
            memory.push = self.program.advance(progress);
        }
        memory
    }
}

/// A command, or none for a rule that waits or marks.
pub struct Order(pub Option<Command>);

fn play_of(step: &Rule) -> Option<&Play> {
    if let Action::Play(play) = &step.action { Some(play) } else { None }
}

impl Program {
    /// The push after its present step, unless that is its last.
    fn advance(&self, progress: Progress) -> Option<Progress> {
        let step = progress.step + 1;
        self.pushes[usize::from(progress.push)].contains(&step.into()).then_some(Progress { step, ..progress })
    }
}

impl Parts {
    /// A bit for each of these cards' places in the script's deck.
    pub fn mask_of(&self, cards: impl Iterator<Item = CardId>) -> u8 {
        cards.filter_map(|card| self.deck.deck.place_of(card)).fold(0, |mask, place| mask | 1 << place)
    }
}
