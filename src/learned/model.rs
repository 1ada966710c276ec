//! A trained network, shipped or from a file.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use threecrown_network::{FileError, Network};
use xxhash_rust::xxh64::xxh64;

use super::{Brain, Vocabulary};
use crate::files::read_bytes;
use crate::workers::Recent;
use crate::{Battle, Engine, Side, Tables, View};

const SHIPPED_NAME: &str = "learned";

/// A trained network and its name. A clone shares the weights.
#[derive(Clone)]
pub struct Model {
    name: Arc<str>,
    file: Arc<[u8]>,
    digest: u64,
    network: Arc<Network>,
}

/// Why a file gives no [`Model`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It holds something else, or is damaged.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Model {
    /// How the name of a model's file ends.
    pub const EXTENSION: &str = "weights";

    /// The one that comes with this release, named `learned`.
    #[allow(clippy::missing_panics_doc, reason = "every test of the agent reads these bytes")]
    pub fn shipped() -> Self {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(SHIPPED_NAME, include_bytes!("shipped.weights")).expect("`train` wrote it")
        });
        SHIPPED.clone()
    }

    /// Reads a file that `threecrown train` wrote. The model is named by the path.
    ///
    /// # Errors
    /// If it cannot be read, holds something else, or is damaged.
    pub fn read(path: &Path) -> Result<Self, ModelError> {
        Ok(Self::from_bytes(&path.to_string_lossy(), &read_bytes(path)?)?)
    }

    /// The same for a file's bytes.
    ///
    /// # Errors
    /// If they are of something else, or are damaged.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let network = Arc::new(Network::from_bytes(bytes)?);
        Ok(Self { name: name.into(), file: bytes.into(), digest: xxh64(bytes, 0), network })
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of its file.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// Whether it is the one that comes with this release.
    pub fn is_shipped(&self) -> bool {
        &*self.name == SHIPPED_NAME && *self == Self::shipped()
    }

    /// A hash of its weights.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// The chance that the player whose view it is wins, if [`Learned`](super::Learned) plays on for both sides. A draw
    /// counts as half a win.
    pub fn chance_of_winning(&self, view: &View) -> f64 {
        self.brain(view.tables()).value(view).chance.into()
    }

    /// The same for one who sees both hands, as a review does.
    pub fn chance_by_both_views(&self, engine: &Engine, battle: &Battle, side: Side) -> f64 {
        self.brain(engine.tables()).value_of_both(engine, battle, side).chance.into()
    }

    pub(crate) fn network(&self) -> &Network {
        &self.network
    }

    /// The network, having read these tables. Each thread has it read them only once.
    pub(crate) fn brain(&self, tables: &Tables) -> Arc<Brain> {
        type Known = ([u64; 2], Arc<Brain>);
        thread_local! {
            static BRAINS: RefCell<Recent<Known>> = const { RefCell::new(Recent::new()) };
        }
        let key = [self.digest, tables.digest()];
        BRAINS.with_borrow_mut(|recent| {
            let read = || Arc::new(Brain::new(Arc::clone(&self.network), Arc::new(Vocabulary::new(tables))));
            let brain = recent.take(|known| known.0 == key).map_or_else(read, |known| known.1);
            recent.keep((key, Arc::clone(&brain)));
            brain
        })
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.digest) == (&other.name, other.digest)
    }
}

impl Eq for Model {}

impl Hash for Model {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Model({:?}, {:016x})", self.name, self.digest)
    }
}
