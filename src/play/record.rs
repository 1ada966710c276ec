//! A scenario as text that fits in an address.

use std::io::{Read, Write};

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};

use super::LARGEST_REQUEST;
use crate::formats::Scenario;
use crate::{CardChoice, Catalog};

const DAMAGED: &str = "the address is damaged or cut short";

/// A scenario's file, compressed with zlib and written in base 64 for URLs. The checksum of zlib finds any damage.
#[derive(Clone, Debug, Serialize, Deserialize, derive_more::Display)]
pub struct Record(String);

impl Record {
    pub fn of(scenario: &Scenario, catalog: &Catalog) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let bytes = encoder.write_all(scenario.to_json(catalog).as_bytes()).and_then(|()| encoder.finish());
        Self(BASE64_URL_SAFE_NO_PAD.encode(bytes.expect("memory takes any write")))
    }

    pub fn open(&self, choice: &CardChoice) -> anyhow::Result<(Scenario, Catalog)> {
        let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(&self.0).ok().context(DAMAGED)?, String::new());
        ZlibDecoder::new(&bytes[..])
            .take(LARGEST_REQUEST as u64 + 1)
            .read_to_string(&mut text)
            .ok()
            .context(DAMAGED)?;
        ensure!(text.len() <= LARGEST_REQUEST, "the scenario is larger than {} MiB", LARGEST_REQUEST >> 20);
        Ok(Scenario::open(&text, choice)?)
    }
}
