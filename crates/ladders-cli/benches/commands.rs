//! Times whole commands, from start to exit, and checks every answer.

use std::process::{Command, Output};
use std::time::Instant;

use serde_json::Value;

fn main() {
    simulations();
    pictures();
    designs();
}

fn simulations() {
    let solved = |words: &str| report(&format!("solve {words}"), 1).0;
    let cases = [("mini", 1e4, 101), ("classic", 1e9, 1), ("classic --players 100", 2e5, 1)];
    for (words, games, runs) in cases {
        let mean = timed_mean(&format!("simulate {words} -n {games:e} --seed 1"), runs);
        let solution = solved(words);
        let exact = solution["mean"].as_f64().unwrap();
        let std_dev = solution["std_dev"].as_f64().unwrap();
        assert!((mean - exact).abs() < 5.0 * std_dev / f64::sqrt(games), "{mean} is not {exact}");
        #[cfg(target_os = "linux")]
        {
            use nix::sys::resource::{UsageWho, getrusage};
            let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss();
            println!("  the most memory so far: {:.1} MB", kibibytes as f64 * 1024.0 / 1e6);
        }
    }
    let crowd = "classic --players 100";
    assert_eq!(solved(crowd)["mean"], timed_mean(&format!("solve {crowd}"), 101));
    assert_eq!(solved("classic")["mean"], timed_mean("what-if classic", 21));
    // Capture can only send tokens back.
    let with_capture = timed_mean("simulate classic --players 4 --capture -n 1e6 --threads 1", 3);
    assert!(with_capture > solved("classic --players 4")["mean"].as_f64().unwrap());
}

fn designs() {
    let everyday =
        (20..=80).step_by(10).map(|mean| ("--ladders 9 --snakes 10", f64::from(mean), 0.05));
    let puzzles =
        [66.978705, 31.415926, 123.456789].map(|mean| ("--overshoot stay --any 10", mean, 5e-7));
    for (flags, mean, tolerance) in everyday.chain(puzzles) {
        for seed in 1..=3 {
            let line =
                format!("design {flags} --mean {mean} --tolerance {tolerance} --seed {seed}");
            let got = timed_mean(&line, 1);
            assert!((got - mean).abs() <= tolerance, "the mean is {got}");
        }
    }
}

fn pictures() {
    let folder = tempfile::tempdir().unwrap();
    for (name, signature) in
        [("board.svg", &b"<svg"[..]), ("board.png", b"\x89PNG"), ("board.pdf", b"%PDF")]
    {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
        command.args(["draw", "classic", "-o", name]).current_dir(&folder);
        let (_, milliseconds) = time(&mut command, 21);
        println!("draw classic -o {name}: {milliseconds:.1} ms");
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(signature));
    }
}

/// Prints how long a command takes from its start to its exit, and returns the mean that it gives.
fn timed_mean(line: &str, runs: usize) -> f64 {
    let (report, milliseconds) = report(line, runs);
    println!("{line}: {milliseconds:.1} ms");
    report["mean"].as_f64().unwrap()
}

fn report(line: &str, runs: usize) -> (Value, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    let (output, milliseconds) = time(command.args(line.split(' ')).arg("--json"), runs);
    (serde_json::from_slice(&output.stdout).unwrap(), milliseconds)
}

/// The output and the milliseconds of the median run.
fn time(command: &mut Command, runs: usize) -> (Output, f64) {
    let mut results = Vec::new();
    for _ in 0..runs {
        let began = Instant::now();
        let output = command.output().unwrap();
        results.push((output, 1e3 * began.elapsed().as_secs_f64()));
    }
    results.sort_by(|a, b| a.1.total_cmp(&b.1));
    results.swap_remove(runs / 2)
}
