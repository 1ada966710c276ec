//! Networks as bytes.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh64::xxh64;

use crate::weights::{NAMES, Network, TENSORS, Weights, matrices};

/// A kind of binary file: a line that names it, its version, a checksum, and a value in postcard's encoding.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What such a file is called.
    pub name: &'static str,
    /// The version that is written, and the only one that is read.
    pub version: u8,
}

/// Why bytes are not of a [`Format`]. Each has the format's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum FileError {
    #[error("it is no {0}")]
    Foreign(&'static str),
    #[error("it is a {0} of version {1}, which this release cannot read")]
    Version(&'static str, u8),
    #[error("this {0} is damaged or cut short")]
    Damaged(&'static str),
}

impl Format {
    /// The file of a value.
    ///
    /// # Panics
    /// If the value cannot be serialized.
    pub fn write(self, value: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_allocvec(value).expect("its sequences have known lengths");
        [self.name.as_bytes(), &[b'\n', self.version], &xxh64(&body, 0).to_le_bytes(), &body].concat()
    }

    /// The value of a file.
    ///
    /// # Errors
    /// If it is of another kind or version, or is damaged.
    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, FileError> {
        let Some([b'\n', version, rest @ ..]) = bytes.strip_prefix(self.name.as_bytes()) else {
            return Err(FileError::Foreign(self.name));
        };
        if *version != self.version {
            return Err(FileError::Version(self.name, *version));
        }
        let sound =
            rest.split_first_chunk().filter(|(checksum, body)| u64::from_le_bytes(**checksum) == xxh64(body, 0));
        sound.and_then(|(_, body)| postcard::from_bytes(body).ok()).ok_or(FileError::Damaged(self.name))
    }
}

const NETWORK: Format = Format { name: "threecrown network", version: 2 };
/// Far above any trained weight, and low enough that no pass overflows.
const LARGEST_STEP: f32 = 1.0;

/// A network with each weight as a whole number of its row's steps.
#[derive(Serialize, Deserialize)]
struct Quantized {
    names: Vec<String>,
    steps: Vec<f32>,
    weights: Vec<i8>,
}

impl Network {
    /// Its file, with each weight rounded to eight bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut steps, mut weights, mut values) = (Vec::new(), Vec::new(), self.weights.values().to_vec());
        for row in matrices(&mut values).flat_map(|(tensor, matrix)| matrix.chunks(tensor.columns)) {
            let step = row.iter().fold(0.0, |most, weight| weight.abs().max(most)) / f32::from(i8::MAX);
            weights.extend(row.iter().map(|weight| (weight / step).round() as i8));
            steps.push(step);
        }
        NETWORK.write(&Quantized { names: self.names.clone(), steps, weights })
    }

    /// Reads what [`Network::to_bytes`] wrote.
    ///
    /// # Errors
    /// If the bytes are of something else, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let Quantized { names, steps, weights: wholes } = NETWORK.read(bytes)?;
        let rows: usize = TENSORS.iter().map(|tensor| tensor.count * tensor.rows).sum();
        let is_sound = names.len() <= NAMES && steps.iter().all(|step| (0.0..=LARGEST_STEP).contains(step));
        if !is_sound || (steps.len(), wholes.len()) != (rows, Self::SIZE) {
            return Err(FileError::Damaged(NETWORK.name));
        }
        let (mut weights, mut first) = (Weights::zeros(), 0);
        let rows = matrices(weights.values_mut()).flat_map(|(tensor, matrix)| matrix.chunks_mut(tensor.columns));
        for (row, step) in rows.zip(steps) {
            row.iter_mut().zip(&wholes[first..]).for_each(|(weight, &whole)| *weight = f32::from(whole) * step);
            first += row.len();
        }
        Ok(Self { weights, names })
    }
}

/// With every bit of its weights, for a checkpoint.
impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.names, self.weights.values()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (names, values): (Vec<String>, Vec<f32>) = Deserialize::deserialize(deserializer)?;
        if names.len() > NAMES || values.len() != Self::SIZE {
            return Err(D::Error::custom("the network has another shape"));
        }
        let mut weights = Weights::zeros();
        weights.values_mut().copy_from_slice(&values);
        Ok(Self { weights, names })
    }
}
