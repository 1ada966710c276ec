//! One decision: from a view, through the network, to a command.

use std::cell::Cell;
use std::sync::Arc;

use threecrown_network::{Codebook, Network, Pass, Placing, Reader, Rival, Scene, Softmax};

use super::pairing::Move;
use super::sight::Sight;
use super::{Value, Vocabulary};
use crate::tactics::Board;
use crate::{Battle, Command, Dice, Engine, Side, View};

const IDEAS_A_CARD: usize = 3;
/// Plays of a card within this many tiles of each other, across and along, are one idea.
const IDEA_REACH: u8 = 1;

/// A network that has read the cards of some tables.
pub struct Brain {
    pub network: Arc<Network>,
    pub vocabulary: Arc<Vocabulary>,
    pub codebook: Codebook,
}

/// The buffers of a decision. After one, they hold what went into it.
#[derive(Default)]
pub struct Mind {
    pub moves: Vec<Move>,
    pub scene: Scene,
    pub placing: Placing,
    pub choices: Softmax,
    pub tiles: Softmax,
    pass: Pass,
}

/// Below 1, a draw favours the likelier more than the network does.
#[derive(Clone, Copy)]
pub struct Temperature {
    pub choice: f32,
    pub tile: f32,
}

/// What was decided.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// Its place among the moves.
    pub choice: usize,
    /// For a play, its place among the legal tiles.
    pub tile: Option<usize>,
    pub command: Option<Command>,
}

/// A command that is worth trying, or waiting.
#[derive(Clone, Copy, Debug)]
pub struct Idea {
    pub command: Option<Command>,
    /// The network's chance of it, or of something much like it.
    pub chance: f32,
}

/// An even draw from 0 to 1.
pub fn unit_draw(dice: &mut Dice) -> f32 {
    const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
    dice.below(STEPS) as f32 / STEPS as f32
}

impl Brain {
    pub fn new(network: Arc<Network>, vocabulary: Arc<Vocabulary>) -> Self {
        Self { codebook: Codebook::new(&network, &vocabulary.lexicon), network, vocabulary }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::new(&self.network, &self.codebook)
    }

    /// What a view is worth to its player, between two players like this network.
    pub fn value(&self, view: &View) -> Value {
        let judged = |mind: &mut Mind| {
            mind.observe(self, view);
            mind.judge(self, Rival::Itself)
        };
        view.outcome().map_or_else(|| Mind::with(judged), |outcome| Value::at_end(outcome, view.side()))
    }

    /// What a battle is worth to one side, by both sides' opinions. Each knows what the other does not.
    pub fn value_of_both(&self, engine: &Engine, battle: &Battle, side: Side) -> Value {
        let [own, enemy] = [side, !side].map(|side| self.value(&engine.view(battle, side)));
        // The geometric mean of the odds. A mean of the chances would be too cautious.
        let [win, loss] = [own.chance * (1.0 - enemy.chance), (1.0 - own.chance) * enemy.chance].map(f32::sqrt);
        Value { chance: win / (win + loss).max(f32::MIN_POSITIVE), material: (own.material - enemy.material) / 2.0 }
    }

    /// Lends the sight of a view.
    #[inline]
    fn look<T>(&self, view: &View, work: impl FnOnce(&Sight) -> T) -> T {
        let mut board = Board::empty(view, &self.vocabulary.almanac);
        board.fill();
        work(&Sight::new(&board, &self.vocabulary))
    }
}

impl Mind {
    /// Lends one of this thread's. `work` may ask for another.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static SPARE: Cell<Option<Box<Mind>>> = const { Cell::new(None) };
        }
        let mut mind = SPARE.take().unwrap_or_default();
        let result = work(&mut mind);
        SPARE.set(Some(mind));
        result
    }

    /// Draws a decision, unless the player can only wait. A command that `allows` refuses rules out its card or button,
    /// and it draws again.
    pub fn decide(
        &mut self,
        brain: &Brain,
        view: &View,
        temperature: Temperature,
        allows: &mut dyn FnMut(Command) -> bool,
        dice: &mut Dice,
    ) -> Option<Decision> {
        Move::list(view, &mut self.moves);
        self.moves.iter().find_map(|option| option.card())?;
        Some(brain.look(view, |sight| {
            loop {
                self.weigh_moves(brain, sight, temperature.choice);
                let choice = self.choices.pick(unit_draw(dice));
                let tile =
                    self.weigh_tiles(brain, sight, choice, temperature.tile).then(|| self.tiles.pick(unit_draw(dice)));
                let command = self.command(sight, choice, tile);
                if command.is_none_or(&mut *allows) {
                    break Decision { choice, tile, command };
                }
                self.moves.remove(choice);
            }
        }))
    }

    /// Takes in a view without deciding.
    pub fn observe(&mut self, brain: &Brain, view: &View) {
        Move::list(view, &mut self.moves);
        brain.look(view, |sight| self.weigh_moves(brain, sight, 1.0));
    }

    /// Waiting, and then the likeliest commands that differ from each other, the likeliest first. Cards and buttons with
    /// less than the `least` chance are left out.
    pub fn ideas(&mut self, brain: &Brain, view: &View, least: f32) -> Vec<Idea> {
        Move::list(view, &mut self.moves);
        let mut ideas = vec![Idea { command: None, chance: 0.0 }];
        brain.look(view, |sight| {
            self.weigh_moves(brain, sight, 1.0);
            for choice in 0..self.moves.len() {
                let chance = self.choices.chances()[choice];
                match self.moves[choice] {
                    Move::ShortWait | Move::LongWait => ideas[0].chance += chance,
                    _ if chance < least => {}
                    Move::Press(_) => ideas.push(Idea { command: self.command(sight, choice, None), chance }),
                    Move::Play(..) => {
                        self.weigh_tiles(brain, sight, choice, 1.0);
                        let idea = |(tile, share)| Idea {
                            command: self.command(sight, choice, Some(tile)),
                            chance: chance * share,
                        };
                        ideas.extend(self.likeliest_spots().into_iter().map(idea));
                    }
                }
            }
        });
        ideas[1..].sort_by(|a, b| b.chance.total_cmp(&a.chance));
        ideas
    }

    /// The likeliest tiles that lie apart, each with the chance of it and its neighbours.
    fn likeliest_spots(&self) -> Vec<(usize, f32)> {
        let mut left: Vec<_> = self.placing.tiles().zip(self.tiles.chances().iter().copied()).enumerate().collect();
        let next = || {
            let &(best, ((column, row), _)) = left.iter().max_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
            let is_near = |(_, (tile, _)): &mut (usize, ((u8, u8), f32))| {
                tile.0.abs_diff(column).max(tile.1.abs_diff(row)) <= IDEA_REACH
            };
            Some((best, left.extract_if(.., is_near).map(|(_, (_, chance))| chance).sum()))
        };
        std::iter::from_fn(next).take(IDEAS_A_CARD).collect()
    }

    /// What the view that it last took in is worth.
    pub fn judge(&mut self, brain: &Brain, rival: Rival) -> Value {
        self.pass.judge(brain.reader(), rival).into()
    }

    fn weigh_moves(&mut self, brain: &Brain, sight: &Sight, temperature: f32) {
        sight.describe(&mut self.scene);
        self.scene.choices.clear();
        self.scene.choices.extend(self.moves.iter().map(|&option| sight.choice(option)));
        self.choices.set(self.pass.choose(brain.reader(), &self.scene), temperature);
    }

    /// Whether the choice is a play that has a tile.
    fn weigh_tiles(&mut self, brain: &Brain, sight: &Sight, choice: usize, temperature: f32) -> bool {
        let Move::Play(card, quote) = self.moves[choice] else { return false };
        sight.placing(card, quote.form, &mut self.scene, &mut self.placing);
        self.tiles.set(self.pass.place(brain.reader(), &self.scene, choice, &self.placing), temperature);
        !self.tiles.chances().is_empty()
    }

    fn command(&self, sight: &Sight, choice: usize, tile: Option<usize>) -> Option<Command> {
        self.moves[choice].command(tile.and_then(|tile| self.placing.tiles().nth(tile)).map(|tile| sight.tap(tile)))
    }
}
