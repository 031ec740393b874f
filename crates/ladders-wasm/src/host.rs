//! The calls between this module and the worker, which is all the operating system that it has.

#![allow(unsafe_code, reason = "calls to the host cannot be checked by the compiler")]

use ladders::Progress;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Copies the question to this address.
    fn read_question(bytes: *mut u8);
    fn write_answer(bytes: *const u8, length: usize);
    /// Tells whether the time for this question is up.
    safe fn show_progress(share: f64) -> bool;
}

/// Answers the question that the worker holds, which is `length` bytes long.
// SAFETY: nothing else in the module is exported under this name.
#[unsafe(no_mangle)]
extern "C" fn ask(length: usize) {
    let mut question = vec![0; length];
    // SAFETY: the worker writes the `length` bytes that it announced, and keeps no pointer.
    unsafe { read_question(question.as_mut_ptr()) };
    let answer = crate::answer(&question);
    // SAFETY: the worker only reads these bytes, and does so before it returns.
    unsafe { write_answer(answer.as_ptr(), answer.len()) };
}

pub(crate) fn tell_progress(progress: Progress) -> bool {
    show_progress(progress.done as f64 / progress.total as f64)
}
