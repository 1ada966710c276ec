//! A [`threecrown::play::Session`] for `worker.js`. `tools/site` builds it.
#![cfg(target_arch = "wasm32")]

use threecrown::CardChoice;
use threecrown::play::{self, Host, Line, Transport};
use threecrown::workers::WorkerPool;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
}

/// The page cancels work by ending the worker.
struct Worker;

impl Line for Worker {
    fn send(&self, message: String) {
        post_message(&message);
    }
}

fn host() -> Host {
    Host::new(CardChoice::default()).expect("the built-in cards are sound")
}

/// The site's `index.html`.
#[wasm_bindgen]
pub fn page() -> String {
    host().page(Transport::Worker)
}

/// One page's conversation.
#[wasm_bindgen]
pub struct Session(play::Session);

#[wasm_bindgen]
impl Session {
    /// One with no match.
    pub fn start() -> Self {
        Self(play::Session::new(host().into()))
    }

    /// The reply to a request.
    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request, &WorkerPool::this_thread(), &Worker)
    }
}
