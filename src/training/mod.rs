//! Training the [`Learned`](crate::agents::Learned) agent by self-play, with proximal policy optimization (PPO).
//!
//! A [`Trainer`] follows a [`Course`] in rounds. In each it plays some matches, and then learns from their decisions.
//! The weights follow from the course, on any number of threads, and wherever it is stopped and taken up again.
//!
//! ```
//! use threecrown::Catalog;
//! use threecrown::agents::Model;
//! use threecrown::training::{Course, Length, Trainer};
//! use threecrown::workers::WorkerPool;
//!
//! let catalog = Catalog::built_in();
//! let course = Course { length: Length::Matches(2), ..Course::specialist(catalog.deck("Hog 2.6")?, &catalog)? };
//! let mut trainer = Trainer::new(course, &catalog)?;
//! while !trainer.is_done() {
//!     trainer.round(&WorkerPool::default());
//! }
//! let model = Model::from_bytes("hog", &trainer.weights())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coaxing;
mod course;
mod episode;
mod fixtures;
mod matchups;
mod ppo;
mod schedule;
mod strength;
mod trainer;

pub use course::{Course, CourseError, Length};
pub use strength::Milestone;
pub use trainer::{ResumeError, Trainer};
