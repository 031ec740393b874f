//! The `ladders` command.

use std::process::{ExitCode, exit};

use ladders::Control;

static CONTROL: Control = Control::new();

fn main() -> ExitCode {
    // Without the handler, Ctrl-C still ends the program, only with no partial results.
    let _ = ctrlc::set_handler(|| {
        // A second Ctrl-C does not wait for results.
        if CONTROL.is_cancelled() {
            exit(ladders_cli::Status::Interrupted as i32);
        }
        CONTROL.cancel();
    });
    ExitCode::from(ladders_cli::run(std::env::args_os(), &CONTROL) as u8)
}
