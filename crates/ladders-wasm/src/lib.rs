//! The questions of `ladders-app` and `ladders-grade`, as a WebAssembly module. `web/worker/worker.js` runs it.

#![cfg(target_family = "wasm")]

mod host;

use ladders::Control;
use ladders_app::{BUDGET, Question, Refusal};
use serde_json::{Value, json};

/// Answers the JSON `[name, fields]`. The answer's `ok` says whether it is one, or a refusal.
fn answer(question: &[u8]) -> String {
    let (mut answer, ok) = match try_to_answer(question) {
        Ok(answer) => (answer, true),
        Err(refusal) => (json!(refusal), false),
    };
    answer["ok"] = ok.into();
    answer.to_string()
}

fn try_to_answer(question: &[u8]) -> Result<Value, Refusal> {
    let unreadable = |cause| Refusal::new(format!("{cause}"), "undo, or open a board afresh");
    let (name, fields): (String, Value) = serde_json::from_slice(question).map_err(unreadable)?;
    if cfg!(feature = "course") {
        return ladders_grade::questions::answer(fields)
            .map_err(|fault| Refusal::new(fault.cause, fault.cure));
    }
    // Only the time limit cancels this control. For Stop, the page ends the worker.
    let control = Control::with_budget(BUDGET).watched_by(host::tell_progress);
    Question::new(&name, fields)?.answer(&control)
}
