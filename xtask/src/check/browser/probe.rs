//! The scripts that run before a game's own. Their source is in `../probe/`; `scripts/bundle` makes the files here.

use std::fmt::Display;

use serde_json::json;

const IN_PAGES: &str = include_str!("../probe/generated/page.min.js");
const IN_WORKERS: &str = include_str!("../probe/generated/worker.min.js");
const IN_DRAWING_WORKERS: &str = include_str!("../probe/generated/drawing-worker.min.js");
const RECORDER: &str = include_str!("../probe/generated/recorder.min.js");
/// The function by which the recorder, and a worker that has taken the clock, speak to the driver.
pub const BINDING: &str = "perennial tell";
/// How a page's probe is reached.
pub const GLOBAL: &str = "this['perennial check']";
pub const RETIRE_SERVICE_WORKERS: &str = "this['perennial check']?.retireServiceWorkers();";
pub const WORKER_IS_WATCHED: &str = "this['perennial check']?.workerIsWatched?.()";
pub const WORKER_IS_IDLE: &str = "this['perennial idle']()";

/// For a document whose clock starts at `date`, in milliseconds since 1970.
pub fn for_pages(date: i64, seed: u32) -> String {
    started(IN_PAGES, json!({"date": date, "seed": seed}))
}

pub fn for_workers(date: i64, seed: u32) -> String {
    let start = json!({"date": date, "seed": seed});
    started(IN_WORKERS, format!("{{...{start}, takeClock() {{ {} }}}}", started(IN_DRAWING_WORKERS, &start)))
}

pub fn recorder() -> String {
    started(RECORDER, json!({}))
}

fn started(bundle: &str, start: impl Display) -> String {
    format!("((START) => {{'use strict';{bundle}}})({start});")
}
