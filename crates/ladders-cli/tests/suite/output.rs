//! What goes to which stream, and in what shape.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::{Ran, ladders, run};

#[test]
fn the_referees_transcript_is_the_exercises() {
    let rolls = [3, 5, 6, 4, 2, 6, 5, 3, 6, 6, 1, 4];
    let squares = [12, 5, 11, 15, 5, 11, 16, 19, 25, 29, 30, 30];
    let line = |turn: usize| {
        format!("Turn {}: rolled {}, now on square {}\n", turn + 1, rolls[turn], squares[turn])
    };
    let ran = run(&mut ladders("play track30 --rolls 3,5,6,4,2,6,5,3,6,6,1,4"));
    assert_eq!(ran.out, (0..12).map(line).collect::<String>() + "Reached square 30 on turn 11\n");
    assert_eq!((ran.status, ran.errors), (Some(0), String::new()));
}

#[test]
fn a_game_that_is_printed_move_by_move_is_the_librarys_record() {
    let game = ladders::Preset::named("classic").unwrap().draft().check().unwrap();
    let mut options = ladders::PlayOptions::default();
    options.seating.players = Some(3);
    let printed = run(&mut ladders("play classic --players 3 --json")).json();
    options.seed = printed["seed"].as_u64();
    assert_eq!(printed, json!(ladders::play(&game, &options, &ladders::Control::new()).unwrap()));
}

#[test]
fn warnings_go_to_standard_error_and_into_the_json() {
    for command in ["check", "solve", "simulate -n 10", "play --rolls 1", "play"] {
        let ran = run(&mut ladders(&format!("{command} --size 30 --jumps 3:12,12:21 --json")));
        let warning = &ran.json()["warnings"][0];
        assert_eq!(warning["code"], "chain");
        let message = warning["message"].as_str().unwrap();
        assert!(ran.errors.starts_with(&format!("warning: {message}")));
    }
}

#[test]
fn bad_input_prints_no_result() {
    for line in
        ["", "solve", "solve mini --what", "play mini --rolls 7 --json", "simulate mini -n 0"]
    {
        let ran = run(&mut ladders(line));
        assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{line}");
        assert!(!ran.errors.is_empty());
    }
}

#[test]
fn a_file_wins_over_a_preset_but_a_folder_does_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mini"), "size = 5").unwrap();
    fs::create_dir(folder.path().join("classic")).unwrap();
    for (name, size) in [("mini", 5), ("classic", 100)] {
        let board = run(ladders("check --json").arg(name).current_dir(&folder)).json();
        assert_eq!(board["size"], size);
    }
}

#[test]
fn the_presets_are_the_five_known_boards() {
    let boards = run(&mut ladders("boards --json")).json();
    let [mini, track10, track30, classic, other] = &boards["boards"].as_array().unwrap()[..] else {
        panic!()
    };
    assert_eq!(mini["board"]["jumps"], json!([[4, 7], [8, 2]]));
    assert_eq!(track10["board"]["jumps"], json!([[2, 7], [9, 4]]));
    assert_eq!(track30["board"]["jumps"], json!([[3, 12], [17, 5]]));
    let reprinted = run(&mut ladders("check classic --remove 47 --jumps 48:26 --json")).json();
    assert_eq!(other["name"], "classic-48");
    assert_eq!(other["board"]["jumps"], reprinted["jumps"]);
    assert_eq!(classic["board"]["rules"]["overshoot"], "stay");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for format in ["", "--json", "--csv"] {
        let mut command =
            ladders(&format!("simulate mini --rng python --lengths -n 200000 {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!(ran.status, Some(0));
        assert!(!ran.errors.contains("error") && !ran.errors.contains("panic"), "{}", ran.errors);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let ran = run(ladders("boards").stdout(fs::File::create("/dev/full").unwrap()));
    assert_eq!(ran.status, Some(2));
    assert!(ran.errors.starts_with("error: cannot write to standard output"));
}
