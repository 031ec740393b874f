//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use ladders::Control;

use crate::output::errors_are_styled;

/// Work that ends sooner shows no bar, and none flickers.
const FIRST_SHOWN: Duration = Duration::from_millis(400);
const REDRAWN: Duration = Duration::from_millis(100);

/// Does `work`, with a bar on standard error if that is a terminal and the work takes a while.
pub(crate) fn watch<T>(control: &Control, verb: &'static str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut shown = None;
            let mut wait = FIRST_SHOWN;
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                wait = REDRAWN;
                let Some(progress) = control.progress() else { continue };
                let bar = shown.get_or_insert_with(|| bar(verb, progress.done));
                bar.set_length(progress.total);
                bar.set_position(progress.done);
            }
            shown.inspect(ProgressBar::finish_and_clear);
        });
        let _working = working;
        work()
    })
}

fn bar(verb: &'static str, done: u64) -> ProgressBar {
    let colour = if errors_are_styled() { ":.cyan" } else { "" };
    let template =
        format!("{{msg}} {{wide_bar{colour}}} {{percent:>3}}%, {{eta}} left; Ctrl-C stops");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    let bar = ProgressBar::no_length().with_style(style).with_message(verb).with_position(done);
    // What was done before the bar appeared did not take no time.
    bar.reset_eta();
    bar
}
