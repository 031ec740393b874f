//! Measures the simulator against a plain Rust loop, in one run, and checks every answer.
//!
//! Contenders take turns, so that a noisy machine slows them alike, and medians are reported.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use ladders::{Control, Game, Kernel, Preset, SimulateOptions, SolveOptions};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const ROUNDS: usize = 7;

fn main() {
    let classic = Preset::named("classic").unwrap().draft().check().unwrap();
    whole_process(&classic);
    kernels(&classic);
}

fn kernels(classic: &Game) {
    let mut track: [usize; 101] = std::array::from_fn(|square| square);
    for jump in &classic.board().jumps {
        track[jump.from as usize] = jump.to as usize;
    }
    let best = *Kernel::available().last().unwrap();
    let runs = Kernel::available().into_iter().map(|kernel| (kernel, 1)).chain([(best, 2)]);

    let mut contenders = vec![Contender::new("plain Rust, 1 thread", 4_000_000, |games| {
        plain_rust(black_box(&track), games)
    })];
    for (kernel, threads) in runs {
        let name = format!("{kernel}, {threads} thread{}", if threads == 1 { "" } else { "s" });
        let play = move |games| simulate(classic, games, kernel, threads);
        contenders.push(Contender::new(&name, 30_000_000 * threads, play));
    }
    for _ in 0..ROUNDS {
        contenders.iter_mut().for_each(|contender| contender.run(classic));
    }

    println!("\nclassic                million games/s  million rolls/s  against plain Rust");
    let rates: Vec<f64> = contenders.iter().map(|contender| median(&contender.rates)).collect();
    let (mean, _) = exact(classic);
    for (Contender { name, .. }, rate) in contenders.iter().zip(&rates) {
        let (games, rolls, ratio) = (rate / 1e6, rate * mean / 1e6, rate / rates[0]);
        println!("{name:<22} {games:>15.1}  {rolls:>15.0}  {ratio:>17.2}×");
    }
    let [.., one, two] = rates[..] else { unreachable!("the best kernel runs twice") };
    println!("two threads against one: {:.2}×", two / one);
}

/// The loop that a Rust programmer would write first.
fn plain_rust(track: &[usize; 101], games: u64) -> f64 {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut rolls = 0u64;
    for _ in 0..games {
        let mut square = 0;
        while square != 100 {
            let target = square + rng.random_range(1..=6);
            if target <= 100 {
                square = track[target];
            }
            rolls += 1;
        }
    }
    rolls as f64 / games as f64
}

fn simulate(game: &Game, games: u64, kernel: Kernel, threads: u64) -> f64 {
    let mut options = SimulateOptions::default();
    (options.games, options.seed) = (Some(games), Some(1));
    (options.kernel, options.threads) = (Some(kernel), Some(threads));
    ladders::simulate(game, &options, &Control::new()).unwrap().mean.unwrap()
}

struct Contender<'a> {
    name: String,
    games: u64,
    /// Plays that many games, and returns their mean length.
    play: Box<dyn Fn(u64) -> f64 + 'a>,
    /// Games a second, in each round so far.
    rates: Vec<f64>,
}

impl<'a> Contender<'a> {
    fn new(name: &str, games: u64, play: impl Fn(u64) -> f64 + 'a) -> Self {
        Self { name: name.into(), games, play: Box::new(play), rates: Vec::new() }
    }

    fn run(&mut self, game: &Game) {
        let (mean, seconds) = timed(|| (self.play)(self.games));
        check_mean(game, self.games, mean);
        self.rates.push(self.games as f64 / seconds);
    }
}

fn whole_process(classic: &Game) {
    let mini = Preset::named("mini").unwrap().draft().check().unwrap();
    let times: Vec<f64> = (0..101).map(|_| command(&mini, "mini", 10_000)).collect();
    println!("simulate mini -n 10000: {:.1} ms", 1e3 * median(&times));

    let seconds = command(classic, "classic", 1_000_000_000);
    println!("simulate classic -n 1e9: {seconds:.1} s");
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss();
        println!("its peak memory: {:.1} MB", kibibytes as f64 * 1024.0 / 1e6);
    }
}

/// The seconds that the command takes, from its start to its exit.
fn command(game: &Game, preset: &str, games: u64) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    command.args(["simulate", preset, "--seed", "1", "--json", "-n", &games.to_string()]);
    let (output, seconds) = timed(|| command.output().unwrap());
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    check_mean(game, games, report["mean"].as_f64().unwrap());
    seconds
}

fn check_mean(game: &Game, games: u64, mean: f64) {
    let (exact, std_dev) = exact(game);
    let errors = (mean - exact).abs() / (std_dev / (games as f64).sqrt());
    assert!(errors < 5.0, "the mean {mean} is {errors:.1} standard errors from {exact}");
}

fn exact(game: &Game) -> (f64, f64) {
    let solution = ladders::solve(game, &SolveOptions::default(), &Control::new()).unwrap();
    (solution.mean.unwrap(), solution.std_dev.unwrap())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
