//! Colour, progress and Ctrl-C, through a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command, Stdio};

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Ran, ladders};

struct Terminal {
    child: Child,
    screen: File,
    shown: Vec<u8>,
}

impl Terminal {
    /// Standard error is the terminal, and so is standard output unless it is `piped`.
    fn open(mut command: Command, piped: bool) -> Self {
        let size = Winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let out = if piped { Stdio::piped() } else { pty.slave.try_clone().unwrap().into() };
        let child = command.env("TERM", "xterm").stdout(out).stderr(pty.slave).spawn().unwrap();
        Self { child, screen: pty.master.into(), shown: Vec::new() }
    }

    /// All that was shown, up to and with `text`.
    fn wait_for(&mut self, text: &str) -> String {
        while !self.shown.ends_with(text.as_bytes()) {
            let mut byte = [0];
            let read = self.screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {}", String::from_utf8_lossy(&self.shown));
            self.shown.extend(byte);
        }
        String::from_utf8(self.shown.clone()).unwrap()
    }

    fn interrupt(&self) {
        kill(Pid::from_raw(self.child.id() as i32), Signal::SIGINT).unwrap();
    }
}

#[test]
fn colour_appears_on_a_terminal_unless_refused() {
    for refused in [false, true] {
        let mut command = ladders("simulate mini -n 100");
        command.envs(refused.then_some(("NO_COLOR", "1")));
        let mut terminal = Terminal::open(command, false);
        assert_eq!(terminal.wait_for("seed").contains('\x1b'), !refused);
        assert!(terminal.child.wait().unwrap().success());
    }
}

#[test]
fn a_long_run_shows_progress_and_ctrl_c_prints_what_there_is() {
    let mut terminal = Terminal::open(ladders("simulate mini -n 1e15"), false);
    terminal.wait_for("Ctrl-C stops");
    terminal.interrupt();
    terminal.wait_for("these results are partial");
    terminal.wait_for("rolls on average");
    terminal.wait_for("Partial result");
    assert_eq!(terminal.child.wait().unwrap().code(), Some(130));
}

#[test]
fn an_interrupted_report_is_marked_as_partial() {
    let mut terminal = Terminal::open(ladders("simulate classic -n 1e15 --json"), true);
    terminal.wait_for("Ctrl-C stops");
    terminal.interrupt();
    let ran = Ran::from(terminal.child.wait_with_output().unwrap());
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.status, &report["partial"]), (Some(130), &true.into()));
    assert!(report["games"].as_u64().unwrap() > 0);
}
