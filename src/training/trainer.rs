//! The rounds of a training, and its checkpoints.

use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use threecrown_network::{Codebook, FileError, Format, Gradient, Lexicon, Network, Optimizer, Reader, Update};
use xxhash_rust::xxh64::xxh64;

use super::coaxing::Coaxing;
use super::episode::{Cast, Episode, Sample};
use super::fixtures::{Draw, Fixture};
use super::matchups::Matchups;
use super::ppo::{Learner, Objective, Tally};
use super::schedule::Schedule;
use super::strength::mirror_score;
use super::{Course, CourseError, Length, Milestone};
use crate::agents::{AgentKind, Learned};
use crate::learned::{Brain, Vocabulary};
use crate::workers::{WorkerPool, with_engine};
use crate::{Catalog, Dice};

const CHECKPOINT: Format = Format { name: "threecrown checkpoint", version: 3 };
/// A step's samples are cut into as many parts for any number of threads, so that their sum is the same.
const SHARDS: usize = 8;
/// In each round one entry in so many loses its embedding, so that the network learns to know cards by their figures.
const FORGOTTEN: u32 = 25;
const MATCHES_A_ROUND: u64 = 128;
/// A short training has smaller rounds, so as to have this many.
const FEWEST_ROUNDS: u64 = 16;
const MATCHES_A_MILESTONE: u64 = 25_600;
/// The matches of each test at a milestone.
const TEST_MATCHES: u64 = 256;
const MOST_FROZEN: usize = 4;
/// The weights that it gives are an average over about this share of its matches, and at most a milestone's.
const AVERAGED_SHARE: f32 = 0.03;

/// A training in progress.
pub struct Trainer<'a> {
    course: Course,
    catalog: &'a Catalog,
    vocabulary: Arc<Vocabulary>,
    state: State,
    /// Those of [`State::frozen`].
    frozen: Vec<Arc<Brain>>,
    shards: Vec<(Gradient, Learner)>,
}

/// All that a checkpoint holds.
#[derive(Serialize, Deserialize)]
struct State {
    settings: Vec<(String, String)>,
    network: Network,
    /// A moving average of the network, which plays better, since the noise of the last steps cancels out.
    average: Network,
    optimizer: Optimizer,
    matches: u64,
    decisions: u64,
    steps: u64,
    seconds: f64,
    /// Earlier copies, oldest first: the matches that each had learnt from, and its file.
    frozen: Vec<(u64, Vec<u8>)>,
    matchups: Matchups,
    coaxing: Coaxing,
    tally: Tally,
    log: Vec<Milestone>,
}

/// Why a checkpoint cannot be taken up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The bytes are of something else, or are damaged.
    #[error(transparent)]
    File(#[from] FileError),
    /// It is of a course that differs in the setting of this name.
    #[error("it is of a training with another {0}")]
    OtherCourse(String),
}

impl<'a> Trainer<'a> {
    /// A checkpoint is smaller than this many bytes.
    pub const LARGEST_CHECKPOINT: u64 = 64 << 20;

    /// A training that has yet to begin.
    ///
    /// # Errors
    /// If the course has no field or no length, or a deck that cannot be played.
    pub fn new(course: Course, catalog: &'a Catalog) -> Result<Self, CourseError> {
        course.check(catalog)?;
        let vocabulary = Arc::new(Vocabulary::new(catalog.tables()));
        let mut network =
            course.from.as_ref().map_or_else(|| Network::new(course.seed), |model| model.network().clone());
        network.meet(&vocabulary.lexicon);
        let state = State {
            settings: course.describe(catalog),
            average: network.clone(),
            network,
            optimizer: Optimizer::default(),
            matches: 0,
            decisions: 0,
            steps: 0,
            seconds: 0.0,
            frozen: Vec::new(),
            matchups: Matchups::new(catalog.tables()),
            coaxing: Coaxing::new(catalog.tables()),
            tally: Tally::default(),
            log: Vec::new(),
        };
        let shards = (0..SHARDS).map(|_| (Gradient::new(&vocabulary.lexicon), Learner::default())).collect();
        Ok(Self { course, catalog, vocabulary, state, frozen: Vec::new(), shards })
    }

    /// Goes on from a [checkpoint](Self::checkpoint).
    ///
    /// # Errors
    /// If that is damaged, or is of another course.
    pub fn resume(mut self, checkpoint: &[u8]) -> Result<Self, ResumeError> {
        let state: State = CHECKPOINT.read(checkpoint)?;
        if let Some((name, _)) = self.state.settings.iter().find(|setting| !state.settings.contains(setting)) {
            return Err(ResumeError::OtherCourse(name.clone()));
        }
        if !(state.coaxing.fits(self.catalog.tables()) && state.matchups.fits(self.catalog.tables())) {
            return Err(ResumeError::OtherCourse("list of cards".to_owned()));
        }
        if !state.optimizer.fits() {
            return Err(FileError::Damaged(CHECKPOINT.name).into());
        }
        self.frozen = state.frozen.iter().map(|(_, file)| self.brain_of(file)).collect::<Result<_, _>>()?;
        Ok(Self { state, ..self })
    }

    /// The bytes from which it can [resume](Self::resume).
    pub fn checkpoint(&self) -> Vec<u8> {
        CHECKPOINT.write(&self.state)
    }

    /// The file of its network as it stands, which [`Model`](crate::agents::Model) reads.
    pub fn weights(&self) -> Vec<u8> {
        self.state.average.to_bytes()
    }

    /// The matches that it has learnt from.
    pub fn matches(&self) -> u64 {
        self.state.matches
    }

    /// How much of the course is behind it, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let share = match self.course.length {
            Length::Matches(matches) => self.state.matches as f64 / matches as f64,
            Length::Time(time) => self.state.seconds / time.as_secs_f64(),
        };
        share.min(1.0)
    }

    /// Whether the course is over.
    pub fn is_done(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Its milestones so far. The end is one.
    pub fn log(&self) -> &[Milestone] {
        &self.state.log
    }

    /// Plays some matches and learns from them, unless the course is over. It takes a second or two of one core.
    pub fn round(&mut self, pool: &WorkerPool) {
        if self.is_done() {
            return;
        }
        let (started, first) = (Instant::now(), self.state.matches);
        let mut dice = Dice::new(xxh64(&first.to_le_bytes(), self.course.seed));
        let schedule = Schedule::at(self.progress() as f32, first, self.state.steps, self.course.from.is_some());
        let lexicon = self.forgetful_lexicon(&mut dice);
        let samples = self.play(&lexicon, schedule, &mut dice, pool);
        self.learn(&lexicon, schedule, &samples, &mut dice, pool);
        let span = (AVERAGED_SHARE * self.state.matches as f32).min(MATCHES_A_MILESTONE as f32);
        self.state.average.approach(&self.state.network, ((self.state.matches - first) as f32 / span).min(1.0));
        self.state.seconds += started.elapsed().as_secs_f64();
        if self.is_done() || self.state.matches / MATCHES_A_MILESTONE > first / MATCHES_A_MILESTONE {
            self.pass_milestone(&mut dice, pool);
        }
    }

    fn forgetful_lexicon(&self, dice: &mut Dice) -> Lexicon {
        let mut lexicon = self.vocabulary.lexicon.clone();
        let entries = lexicon.things.iter_mut().chain(&mut lexicon.cards[Vocabulary::WAITS..]);
        entries.filter(|_| dice.below(FORGOTTEN) == 0).for_each(|entry| entry.name.clear());
        lexicon
    }

    fn play(&mut self, lexicon: &Lexicon, schedule: Schedule, dice: &mut Dice, pool: &WorkerPool) -> Vec<Sample> {
        let (state, tables) = (&mut self.state, self.catalog.tables());
        let (network, vocabulary) = (Arc::new(state.network.clone()), Arc::clone(&self.vocabulary));
        let pupil = Arc::new(Brain { codebook: Codebook::new(&network, lexicon), network, vocabulary });
        let cast = Cast { catalog: self.catalog, pupil: &pupil, frozen: &self.frozen };
        let draw = Draw { course: &self.course, tables, matchups: &state.matchups, frozen: self.frozen.len() };
        let count = match self.course.length {
            Length::Matches(all) => (all / FEWEST_ROUNDS).clamp(1, MATCHES_A_ROUND).min(all - state.matches),
            Length::Time(_) => MATCHES_A_ROUND,
        };
        let played: Vec<(Fixture, Vec<Episode>)> = pool.map((0..count).map(|_| dice.split()).collect(), |dice| {
            with_engine(tables, |engine| {
                let fixture = draw.fixture(engine, dice);
                let episodes = cast.play(engine, &fixture);
                (fixture, episodes)
            })
        });

        let mut all = Vec::new();
        for (fixture, episodes) in played {
            state.matches += 1;
            for Episode { side, samples, score } in episodes {
                if fixture.is_fair && side == fixture.pupil {
                    state.matchups.update(&fixture.decks[side], &fixture.decks[!side], score, tables);
                }
                let moves: Vec<_> = samples.iter().filter_map(|sample| Some(sample.action.as_ref()?.chosen)).collect();
                if fixture.position.tick == 0 {
                    state.coaxing.update(&fixture.decks[side], &moves, schedule.most_coaxing, tables);
                }
                state.decisions += moves.len() as u64;
                all.extend(samples);
            }
        }
        all
    }

    fn learn(&mut self, lexicon: &Lexicon, schedule: Schedule, samples: &[Sample], dice: &mut Dice, pool: &WorkerPool) {
        let State { network, optimizer, coaxing, steps, tally, .. } = &mut self.state;
        let objective = Objective::new(schedule, coaxing, samples);
        let batches = (samples.len() / schedule.samples_a_step).max(1);
        let mut order: Vec<_> = (0..samples.len()).collect();
        dice.shuffle(&mut order);
        for batch in order.chunks_mut(samples.len().div_ceil(batches).max(1)) {
            // Samples of one match use much the same weights, which then stay in the cache.
            batch.sort_unstable();
            let codebook = Codebook::new(network, lexicon);
            let reader = Reader::new(network, &codebook);
            let part = |shard: usize| &batch[batch.len() * shard / SHARDS..batch.len() * (shard + 1) / SHARDS];
            let tallies = pool.map(self.shards.iter_mut().enumerate().collect(), |(shard, (gradient, learner))| {
                let mut tally = Tally::default();
                gradient.clear();
                for &sample in part(shard) {
                    tally += learner.learn(&objective, reader, &samples[sample], gradient);
                }
                tally
            });
            for part in tallies {
                *tally += part;
            }

            let ((gradient, _), others) = self.shards.split_first_mut().expect("there are shards");
            for (other, _) in others {
                gradient.add(other);
            }
            gradient.finish(network, lexicon);
            pool.map(optimizer.step(network, gradient, schedule.pace), Update::run);
            *steps += 1;
        }
    }

    fn brain_of(&self, file: &[u8]) -> Result<Arc<Brain>, FileError> {
        Ok(Arc::new(Brain::new(Arc::new(Network::from_bytes(file)?), Arc::clone(&self.vocabulary))))
    }

    /// Tests the network as its file would play, logs that, and keeps a copy to play against.
    fn pass_milestone(&mut self, dice: &mut Dice, pool: &WorkerPool) {
        let (file, tables, course) = (self.weights(), self.catalog.tables(), &self.course);
        let brain = self.brain_of(&file).expect("the weights are sound");
        let (earlier_matches, earlier) = match (&course.from, self.frozen.first()) {
            (Some(model), _) => (0, model.brain(tables)),
            (None, Some(oldest)) => (self.state.frozen[0].0, Arc::clone(oldest)),
            (None, None) => {
                (0, Arc::new(Brain::new(Arc::new(Network::new(course.seed)), Arc::clone(&self.vocabulary))))
            }
        };
        let (decks, count) =
            (if course.decks.is_empty() { &course.field } else { &course.decks }, TEST_MATCHES.min(self.state.matches));
        let heuristic = |seed| AgentKind::Heuristic.agent(seed, self.catalog);
        let against_heuristic = mirror_score((&brain, heuristic), decks, (count as usize, dice.split()), tables, pool);
        let copy = |seed| Learned::with_brain(seed, Arc::clone(&earlier));
        let against_earlier = mirror_score((&brain, copy), decks, (count as usize, dice.split()), tables, pool);

        let State { matches, decisions, seconds, ref matchups, ref coaxing, .. } = self.state;
        let tally = std::mem::take(&mut self.state.tally);
        let mean = |sum: f64| sum / tally.decisions.max(1.0);
        let name = |(card, is_press)| format!("{}{}", self.catalog.name(card), if is_press { "'s button" } else { "" });
        let milestone = Milestone {
            matches,
            decisions,
            seconds,
            against_heuristic,
            against_earlier,
            earlier_matches,
            deck_spread: matchups.spread(&course.field, tables),
            play_share: mean(tally.plays),
            choice_entropy: mean(tally.choice_entropy),
            tile_entropy: tally.tile_entropy / tally.plays.max(1.0),
            divergence: mean(tally.divergence),
            result_error: mean(tally.squared_result_error).sqrt(),
            material_error: mean(tally.squared_material_error).sqrt(),
            coaxed: coaxing.above(0.03, tables).map(name).collect(),
        };
        self.state.log.push(milestone);

        if self.frozen.len() == MOST_FROZEN {
            // Mostly the newest goes, so that the copies lie far apart.
            let dropped = (0..MOST_FROZEN).rev().find(|_| dice.below(3) > 0).unwrap_or(0);
            self.frozen.remove(dropped);
            self.state.frozen.remove(dropped);
        }
        self.frozen.push(brain);
        self.state.frozen.push((matches, file));
    }
}
