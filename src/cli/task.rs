//! What the commands that answer one question share: a seed, threads, a progress display and the forms of a result.

use std::io::Write;
use std::path::PathBuf;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::page::PageFile;
use super::write_json;
use crate::reports::Document;
use crate::viewer::tables_page;
use crate::workers::WorkerPool;

#[derive(clap::Args)]
pub struct TaskOptions {
    /// Seeds every deal and every agent
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub output: Output,
}

#[derive(clap::Args)]
pub struct Output {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the result as a web page
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use. The results are the same for any number [default: one for each core]
    #[arg(long, value_parser = value_parser!(u16).range(1..=WorkerPool::MOST_THREADS as i64))]
    threads: Option<u16>,
}

impl Output {
    /// The file that `--html` names, if it is free. Claim it before any long work.
    pub fn page(&self) -> anyhow::Result<Option<PageFile<'_>>> {
        self.html.as_deref().map(PageFile::claim).transpose()
    }

    pub fn print(
        &self,
        result: &impl Serialize,
        text: &impl std::fmt::Display,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        Ok(if self.json { write_json(out, result) } else { writeln!(out, "{text}") }?)
    }

    /// Prints a result, and then writes its page.
    pub fn give(&self, result: &impl Serialize, document: &Document, out: &mut impl Write) -> anyhow::Result<()> {
        self.print(result, document, out)?;
        self.page()?.map_or(Ok(()), |page| page.write(&tables_page(document)))
    }
}

impl Threads {
    pub fn pool(&self) -> anyhow::Result<WorkerPool<'static>> {
        Ok(WorkerPool::new(self.threads.unwrap_or(0).into())?)
    }

    /// Does some work, and counts its pieces on a terminal meanwhile.
    pub fn counting<T>(&self, pieces: &str, work: impl FnOnce(&WorkerPool) -> T) -> anyhow::Result<T> {
        let style = ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {pieces}, {{elapsed}}"))?;
        let bar = ProgressBar::no_length().with_style(style);
        let result = work(&self.pool()?.watched_by(&|| bar.inc(1)));
        bar.finish_and_clear();
        Ok(result)
    }
}
