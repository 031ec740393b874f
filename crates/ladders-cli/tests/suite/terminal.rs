//! Colour, progress and Ctrl-C, through a pseudo-terminal.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread;

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Ran, ladders, run};

/// The first hundredth of this is soon played, and the rest is never waited for.
const LONG_RUN: &str = "simulate mini -n 3e10 --threads 2";

struct Terminal {
    child: Child,
    screen: File,
    shown: Vec<u8>,
}

impl Terminal {
    /// Standard input and error are the terminal, and so is standard output unless it is `piped`.
    fn open(mut command: Command, piped: bool) -> Self {
        let size = Winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let out = if piped { Stdio::piped() } else { pty.slave.try_clone().unwrap().into() };
        command.stdin(pty.slave.try_clone().unwrap()).stdout(out).stderr(pty.slave);
        let child = command.env("TERM", "xterm").spawn().unwrap();
        Self { child, screen: pty.master.into(), shown: Vec::new() }
    }

    /// All that was shown, up to and with the next `text`.
    fn wait_for(&mut self, text: &str) -> String {
        let before = self.shown.len();
        while !self.shown[before..].ends_with(text.as_bytes()) {
            let mut byte = [0];
            // Linux looks for output and then for a hang-up, so it misses what a command prints
            // and exits on in between. By a second read, all of that has arrived.
            let mut read = || self.screen.read_exact(&mut byte);
            if read().or_else(|_| read()).is_err() {
                let shown = String::from_utf8_lossy(&self.shown);
                panic!("no {text:?} in {shown}\nended with {:?}", self.child.wait());
            }
            self.shown.push(byte[0]);
        }
        String::from_utf8(self.shown.clone()).unwrap()
    }

    /// Waits until the progress bar has left 0%, so that there are games to report.
    fn wait_for_progress(&mut self) {
        while self.wait_for("%").ends_with(" 0%") {}
        self.wait_for("Ctrl-C stops");
    }

    fn press(&mut self, keys: &str) {
        self.screen.write_all(keys.as_bytes()).unwrap();
    }

    fn answer(&mut self, question: &str, answer: &str) {
        self.wait_for(question);
        self.wait_for("> ");
        self.press(&format!("{answer}\n"));
    }

    fn interrupt(&self) {
        kill(Pid::from_raw(self.child.id() as i32), Signal::SIGINT).unwrap();
    }

    /// Waits for the command to end. On macOS it cannot while any of its output is unread.
    fn finish(mut self) -> Ran {
        thread::spawn(move || io::copy(&mut self.screen, &mut io::sink()));
        self.child.wait_with_output().unwrap().into()
    }
}

#[test]
fn colour_appears_on_a_terminal_unless_refused() {
    for refused in [false, true] {
        let mut command = ladders("simulate mini -n 100");
        if refused {
            command.env("NO_COLOR", "1");
        }
        let mut terminal = Terminal::open(command, false);
        assert_eq!(terminal.wait_for("seed").contains('\x1b'), !refused);
        assert_eq!(terminal.finish().status, Some(0));
    }
}

#[test]
fn a_long_run_shows_progress_and_ctrl_c_prints_what_there_is() {
    let mut terminal = Terminal::open(ladders(LONG_RUN), false);
    terminal.wait_for_progress();
    terminal.interrupt();
    terminal.wait_for("these results are partial");
    terminal.wait_for("rolls on average");
    terminal.wait_for("Partial result");
    assert_eq!(terminal.finish().status, Some(130));
}

#[test]
fn an_interrupted_report_is_marked_as_partial() {
    let mut terminal = Terminal::open(ladders(&format!("{LONG_RUN} --json")), true);
    terminal.wait_for_progress();
    terminal.interrupt();
    let ran = terminal.finish();
    let report: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(ran.status, Some(130));
    assert_eq!(report["partial"], true);
    assert!(report["games"].as_u64().unwrap() > 0);
}

#[test]
fn ctrl_c_stops_a_large_picture_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = ladders("draw --size 2500 --paper a3 -o first.svg -o second.png");
    command.current_dir(folder.path());
    let mut terminal = Terminal::open(command, false);
    terminal.wait_for("first.svg");
    terminal.interrupt();
    assert_eq!(terminal.finish().status, Some(130));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_design_that_was_not_saved_tells_how_to_keep_it() {
    let mut terminal = Terminal::open(uncoloured("design --seed 7 --size 30"), false);
    terminal.wait_for("To keep it: ladders design --size 30 --seed 7 -o board.toml -o board.pdf");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn a_game_is_played_line_by_line() {
    let mut terminal = Terminal::open(uncoloured("play track10 --players 2 --seed 1"), false);
    terminal.answer("Who is playing?", "Ann");
    terminal.answer("1 name for 2 players", "Ann, Bob");
    terminal.answer("Ann, on square 0", "2");
    terminal.wait_for("climbed the ladder from 2 to 7");
    terminal.wait_for("Chances: Ann 57%, Bob 43%");
    terminal.answer("Bob, on square 0", "9");
    terminal.wait_for("cannot show");
    terminal.answer("Bob, on square 0", "");
    terminal.wait_for("Turn 2: Bob rolled ");
    terminal.answer("Ann, on square 7", "3");
    terminal.wait_for("Ann wins!");
    terminal.wait_for(
        "This game took 3 turns. A typical one takes 7. Of 100 games, about 89 take longer.",
    );
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn with_no_flags_it_is_classic_for_as_many_as_are_typed() {
    let mut terminal = Terminal::open(uncoloured("play"), false);
    terminal.wait_for("Classic: 100 squares");
    terminal.answer("Who is playing?", "help");
    terminal.answer("a number like 2", "0");
    terminal.answer("from 1 to 100", "2");
    terminal.wait_for("  0[AB]");
    terminal.answer("Player 1, on square 0", "4");
    terminal.wait_for(" 16↓6    15      14[A]");
    terminal.answer("Player 2, on square 0", "q");
    terminal.wait_for("ladders play classic --players 2 --rolls 4");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn a_player_can_ask_for_help_or_the_board_and_take_a_roll_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("words.csv"), "square,text\n3,Hop on one foot").unwrap();
    let mut command = uncoloured("play --size 150 --labels words.csv");
    command.current_dir(folder.path());
    let mut terminal = Terminal::open(command, false);
    terminal.answer("Who is playing?", "Kim and Lu");
    terminal.answer("Kim, on square 0", "undo");
    terminal.wait_for("There is no roll to take back");
    terminal.answer("Kim, on square 0", "3");
    terminal.wait_for("the square says: Hop on one foot");
    for word in ["help", "?"] {
        terminal.answer("Lu, on square 0", word);
        terminal.wait_for("take back the last roll");
    }
    terminal.answer("Lu, on square 0", "Board");
    terminal.wait_for("3[K]");
    terminal.wait_for("Tokens: [K] Kim on 3, [L] Lu on 0");
    for _ in 0..6 {
        terminal.answer("Lu, on square 0", "");
        terminal.answer("Kim, on square 3", "undo");
    }
    terminal.answer("Lu, on square 0", "q");
    let shown = terminal.wait_for("--names Kim,Lu --rolls 3\r");
    let turns = turns(&shown);
    assert!(turns.len() == 7 && turns[2..].iter().all(|turn| *turn == turns[1]), "{turns:?}");
    assert_eq!(terminal.finish().status, Some(0));
}

#[cfg(target_os = "linux")]
#[test]
fn the_server_can_open_a_browser() {
    let folder = tempfile::tempdir().unwrap();
    let opened = folder.path().join("opened");
    nix::unistd::mkfifo(&opened, nix::sys::stat::Mode::S_IRWXU).unwrap();
    // A script that this process wrote itself could still be held open by another test's child.
    let write = "printf '#!/bin/sh\\necho $1 > opened' > xdg-open && chmod +x xdg-open";
    run(Command::new("sh").args(["-c", write]).current_dir(&folder));
    let mut command = uncoloured("serve --open --port 0");
    command.env("PATH", folder.path()).current_dir(&folder);
    let mut terminal = Terminal::open(command, false);
    let shown = terminal.wait_for("opening in your browser");
    let address = std::fs::read_to_string(opened).unwrap();
    assert!(
        address.starts_with("http://127.0.0.1:") && shown.contains(address.trim()),
        "{address}"
    );
    terminal.interrupt();
    assert_eq!(terminal.finish().status, Some(130));
}

#[test]
fn a_question_is_put_and_its_answer_is_shown_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("quiz.csv"), "Question,Answer\nCapital of Peru?,Lima")
        .unwrap();
    let mut command = uncoloured("play track10 --names Ann --quiz ladders --labels quiz.csv");
    command.current_dir(folder.path());
    let mut terminal = Terminal::open(command, false);
    terminal.answer("Ann, on square 0", "2");
    terminal.answer("Capital of Peru?", "help");
    terminal.answer("The answer comes first", "undo");
    terminal.answer("Took back the 2", "2");
    assert!(!terminal.wait_for("Capital of Peru?").contains("Lima"));
    terminal.answer("Enter to see the answer", "");
    terminal.wait_for("The answer: Lima");
    terminal.answer("Right or wrong?", "n");
    terminal.wait_for("stayed below the ladder");
    terminal.answer("Ann, on square 2", "q");
    terminal.wait_for("--rolls 2n");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn a_card_is_judged_by_its_letter_and_comes_again_after_undo() {
    let folder = tempfile::tempdir().unwrap();
    let bank = "Question,A,B,Answer\nCapital of Cuba?,Havana,Lima,A\nCapital of Peru?,Quito,Lima,B";
    std::fs::write(folder.path().join("bank.csv"), bank).unwrap();
    let line = "play track10 --names Ann,Bob --quiz ladders --questions bank.csv --deck 1:0";
    let mut command = uncoloured(line);
    command.current_dir(folder.path());
    let mut terminal = Terminal::open(command, false);
    terminal.answer("Ann, on square 0", "2");
    terminal.answer("Capital of Peru?", "undo");
    terminal.answer("Ann, on square 0", "2");
    terminal.wait_for("Capital of Peru?");
    terminal.answer("B) Lima", "x");
    terminal.answer("A/B", "a");
    terminal.wait_for("Wrong: B) Lima");
    terminal.answer("Bob, on square 0", "2");
    terminal.answer("Capital of Cuba?", "havana");
    terminal.wait_for("Right: A) Havana");
    terminal.answer("Ann, on square 2", "time");
    terminal.wait_for("Bob wins!");
    terminal.wait_for("add --deck 1:2");
    terminal.wait_for("--rolls 2n,2y --deck 1:0");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn a_board_with_its_own_words_is_played_in_them_and_in_signs() {
    let folder = tempfile::tempdir().unwrap();
    let board = "size = 10\njumps = [[2, 7]]\n[rules]\nquiz = ['ladders']\n\
        [print]\nroll = 'Tira'\nright = 'Bien'\nwrong = 'Mal'\nwins = 'gana'";
    std::fs::write(folder.path().join("oca.toml"), board).unwrap();
    let mut command = uncoloured("play oca.toml --names Ana,Luis");
    command.current_dir(folder.path());
    let mut terminal = Terminal::open(command, false);
    terminal.answer("Ana (0): Tira", "2");
    terminal.answer("y: Bien, n: Mal", "y");
    terminal.wait_for("Ana 🎲 2: 0 → 2 ✓ ↗ 7");
    terminal.answer("Luis (0): Tira", "1");
    terminal.answer("Ana (7): Tira", "3");
    terminal.wait_for("Ana gana");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn quitting_prints_the_command_that_replays_the_game() {
    for (keys, status) in [("q\n", 0), ("\x04", 0), ("", 130)] {
        let line = "play classic --names Ann,Bob --die 2d6 --again doubles --seed 5";
        let mut terminal = Terminal::open(uncoloured(line), false);
        for _ in 0..5 {
            terminal.answer(", on square ", "");
        }
        let shown = terminal.wait_for("> ");
        if keys.is_empty() {
            terminal.interrupt()
        } else {
            terminal.press(keys)
        }
        terminal.wait_for("To replay this game:\r\n  ladders ");
        let all = terminal.wait_for("\r\n");
        assert_eq!(terminal.finish().status, Some(status));

        let replayed = run(&mut ladders(all.rsplit_once("  ladders ").unwrap().1)).out;
        assert_eq!(turns(&replayed).len(), 5);
        assert_eq!(turns(&replayed), turns(&shown));
    }
}

#[test]
fn chances_and_a_usual_length_that_are_simulated_say_so() {
    let line = "play classic --from 0,0,97,50 --names Ann,Bob,Cy,Di --capture";
    let mut terminal = Terminal::open(uncoloured(line), false);
    for roll in ["3", "3", "3"] {
        terminal.answer(", on square ", roll);
    }
    let shown = terminal.wait_for("take longer");
    assert!(shown.contains("sent Ann back to square 0") && shown.contains("Cy wins!"), "{shown}");
    assert!(shown.contains("Chances, simulated to within 0.7%: Ann "), "{shown}");
    assert!(shown.contains("A typical one takes about "), "{shown}");
    assert_eq!(terminal.finish().status, Some(0));
}

#[test]
fn a_game_that_nobody_can_win_is_called_off() {
    let line = "play --size 10 --overshoot stay --die 2d6 --again doubles --names Ann,Bob";
    let mut terminal = Terminal::open(uncoloured(line), false);
    terminal.answer("Ann, on square 0", "9");
    terminal.wait_for("give each die, like 6+3");
    terminal.answer("Ann, on square 0", "4+5");
    terminal.wait_for("nobody ");
    terminal.answer("Bob, on square 0", "6+3");
    terminal.wait_for("Nobody can win");
    terminal.wait_for("--rolls 4+5,6+3");
    assert_eq!(terminal.finish().status, Some(0));
}

fn turns(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with("Turn ")).collect()
}

fn uncoloured(line: &str) -> Command {
    let mut command = ladders(line);
    command.env("NO_COLOR", "1");
    command
}
