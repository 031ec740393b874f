//! The crate as a WebAssembly module. `web/worker/worker.js` is all the operating system that it has.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "calls to the host cannot be checked by the compiler")]

use serde_json::{Value, json};

use ladders_app::Refusal;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the request to this address.
    fn read_request(bytes: *mut u8);
    fn write_answer(bytes: *const u8, length: usize);
    /// Tells whether the time for this request is up.
    #[cfg(not(feature = "course"))]
    safe fn show_progress(share: f64) -> bool;
}

/// Answers the request that the worker holds, which is `length` bytes long.
// SAFETY: nothing else in the module is exported under this name.
#[unsafe(no_mangle)]
extern "C" fn ask(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the worker writes the `length` bytes that it announced, and keeps no pointer.
    unsafe { read_request(request.as_mut_ptr()) };
    let answer = answer(&request);
    // SAFETY: the worker only reads these bytes, and does so before it returns.
    unsafe { write_answer(answer.as_ptr(), answer.len()) };
}

/// Answers the JSON `[name, fields]`. The answer's `ok` says whether it is one, or a refusal.
fn answer(request: &[u8]) -> String {
    let (mut answer, ok) = match try_to_answer(request) {
        Ok(answer) => (answer, true),
        Err(refusal) => (json!(refusal), false),
    };
    answer["ok"] = ok.into();
    answer.to_string()
}

fn try_to_answer(request: &[u8]) -> Result<Value, Refusal> {
    let unreadable = |cause| Refusal::new(format!("{cause}"), "undo, or open a board afresh");
    let (name, fields): (String, Value) = serde_json::from_slice(request).map_err(unreadable)?;
    answer_to(&name, fields)
}

#[cfg(feature = "course")]
fn answer_to(_name: &str, fields: Value) -> Result<Value, Refusal> {
    ladders_grade::requests::answer(fields).map_err(|fault| Refusal::new(fault.cause, fault.cure))
}

#[cfg(not(feature = "course"))]
fn answer_to(name: &str, fields: Value) -> Result<Value, Refusal> {
    // Only the time limit cancels this control. For Stop, the page ends the worker.
    let control = ladders::Control::with_budget(ladders_app::BUDGET)
        .watched_by(|progress| show_progress(progress.done as f64 / progress.total as f64));
    ladders_app::Request::new(name, fields)?.answer(&control)
}
