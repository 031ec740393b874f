//! Times whole commands, from start to exit, and checks every answer.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

fn main() {
    simulations();
    pictures();
    designs();
}

fn simulations() {
    let solved = |words: &str| run(&format!("solve {words}")).0;
    for (words, games, runs) in
        [("mini", 1e4, 101), ("classic", 1e9, 1), ("classic --players 100", 2e5, 1)]
    {
        let mean = command(&format!("simulate {words} -n {games:e} --seed 1"), runs);
        let [exact, std_dev] =
            ["mean", "std_dev"].map(|field| solved(words)[field].as_f64().unwrap());
        assert!((mean - exact).abs() < 5.0 * std_dev / f64::sqrt(games), "{mean} is not {exact}");
        #[cfg(target_os = "linux")]
        {
            use nix::sys::resource::{UsageWho, getrusage};
            let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss();
            println!("  the most memory so far: {:.1} MB", kibibytes as f64 * 1024.0 / 1e6);
        }
    }
    assert_eq!(
        solved("classic --players 100")["mean"],
        command("solve classic --players 100", 101)
    );
    assert_eq!(solved("classic")["mean"], command("what-if classic", 21));
    // Capture can only send tokens back.
    let with_capture = command("simulate classic --players 4 --capture -n 1e6 --threads 1", 3);
    assert!(with_capture > solved("classic --players 4")["mean"].as_f64().unwrap());
}

fn designs() {
    let everyday =
        (20..=80).step_by(10).map(|mean| ("--ladders 9 --snakes 10", f64::from(mean), 0.05));
    let puzzles =
        [66.978705, 31.415926, 123.456789].map(|mean| ("--overshoot stay --any 10", mean, 5e-7));
    for (flags, mean, tolerance) in everyday.chain(puzzles) {
        for seed in 1..=3 {
            let got = command(
                &format!("design {flags} --mean {mean} --tolerance {tolerance} --seed {seed}"),
                1,
            );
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
        let seconds = (0..21).map(|_| timed(|| command.output().unwrap()).1).collect();
        println!("draw classic -o {name}: {:.1} ms", 1e3 * median(seconds));
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(signature));
    }
}

/// Prints how long a command takes from its start to its exit, and returns the mean that it gives.
fn command(line: &str, runs: usize) -> f64 {
    let (reports, seconds): (Vec<_>, _) = (0..runs).map(|_| run(line)).unzip();
    println!("{line}: {:.1} ms", 1e3 * median(seconds));
    reports[0]["mean"].as_f64().unwrap()
}

fn run(line: &str) -> (Value, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    let (output, seconds) = timed(|| command.args(line.split(' ')).arg("--json").output().unwrap());
    (serde_json::from_slice(&output.stdout).unwrap(), seconds)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
