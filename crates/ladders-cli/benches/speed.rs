//! Measures the simulator against a plain Rust loop, and whole commands, and checks every answer.
//!
//! Contenders take turns, so that a noisy machine slows them alike, and medians are reported.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use ladders::{Again, Control, Game, Kernel, Preset, Seating, SimulateOptions, SolveOptions, Unit};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const ROUNDS: usize = 7;

fn main() {
    whole_process();
    pictures();
    designs();
    kernels();
    house_rules();
}

/// A preset with its players.
struct Setup {
    game: Game,
    seating: Seating,
}

impl Setup {
    fn new(preset: &str, players: u64, again: Again) -> Self {
        let (mut draft, mut seating) = (Preset::named(preset).unwrap().draft(), Seating::default());
        (draft.rules.again, seating.players) = (Some(again), Some(players));
        Self { game: draft.check().unwrap(), seating }
    }

    /// The mean length of some games.
    fn simulate(&self, games: u64, kernel: Option<Kernel>, threads: u64) -> f64 {
        let mut options = SimulateOptions::default();
        (options.seating, options.games, options.seed) =
            (self.seating.clone(), Some(games), Some(1));
        (options.kernel, options.threads) = (kernel, Some(threads));
        ladders::simulate(&self.game, &options, &Control::new()).unwrap().mean.unwrap()
    }

    /// The solver refuses to count the rolls of some games, so this is an estimate.
    fn rolls_in_a_game(&self) -> f64 {
        let mut by_rolls = Self { game: self.game.clone(), seating: self.seating.clone() };
        by_rolls.seating.count = Some(Unit::Rolls);
        by_rolls.simulate(1_000_000, None, 1)
    }

    fn check_mean(&self, games: u64, mean: f64) {
        let mut options = SolveOptions::default();
        (options.seating, options.brief) = (self.seating.clone(), true);
        let solution = ladders::solve(&self.game, &options, &Control::new()).unwrap();
        let (exact, std_dev) = solution.mean.zip(solution.std_dev).unwrap();
        let errors = (mean - exact).abs() / (std_dev / (games as f64).sqrt());
        assert!(errors < 5.0, "the mean {mean} is {errors:.1} standard errors from {exact}");
    }
}

struct Contender<'a> {
    name: String,
    setup: &'a Setup,
    games: u64,
    /// Plays that many games, and returns their mean length.
    play: Box<dyn Fn(u64) -> f64 + 'a>,
}

/// Prints each contender's speed against the first's, and returns their games a second.
fn contest(title: &str, contenders: &[Contender]) -> Vec<f64> {
    let mut rounds = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for (Contender { setup, games, play, .. }, rates) in contenders.iter().zip(&mut rounds) {
            let (mean, seconds) = timed(|| play(*games));
            setup.check_mean(*games, mean);
            rates.push(*games as f64 / seconds);
        }
    }
    println!("\n{title:<32}  million games/s  million rolls/s  against the first");
    let rates = Vec::from_iter(rounds.into_iter().map(median));
    let rolls = Vec::from_iter(
        contenders.iter().zip(&rates).map(|(c, rate)| rate * c.setup.rolls_in_a_game()),
    );
    for ((Contender { name, .. }, rate), roll_rate) in contenders.iter().zip(&rates).zip(&rolls) {
        println!(
            "{name:<32}  {:>15.1}  {:>15.0}  {:>16.2}×",
            rate / 1e6,
            roll_rate / 1e6,
            roll_rate / rolls[0]
        );
    }
    rates
}

fn kernels() {
    let setup = &Setup::new("classic", 1, Again::None);
    let mut track: [usize; 101] = std::array::from_fn(|square| square);
    for jump in &setup.game.board().jumps {
        track[jump.from as usize] = jump.to as usize;
    }
    let play = Box::new(|games| plain_rust(black_box(&track), games));
    let mut contenders =
        vec![Contender { name: "plain Rust".into(), setup, games: 4_000_000, play }];

    let best = Kernel::available().pop().map(|kernel| (kernel, 2));
    for (kernel, threads) in Kernel::available().into_iter().map(|kernel| (kernel, 1)).chain(best) {
        let play = Box::new(move |games| setup.simulate(games, Some(kernel), threads));
        contenders.push(Contender {
            name: format!("{kernel}, threads: {threads}"),
            setup,
            games: 30_000_000 * threads,
            play,
        });
    }
    let [.., one, two] = contest("classic, by kernel", &contenders)[..] else {
        unreachable!("the best kernel runs twice")
    };
    println!("two threads against one: {:.2}×", two / one);
}

fn house_rules() {
    let setups = [
        ("one player", 30_000_000, Setup::new("classic", 1, Again::None)),
        ("--again highest", 30_000_000, Setup::new("classic", 1, Again::Highest)),
        ("--players 4", 8_000_000, Setup::new("classic", 4, Again::None)),
        ("--players 4 --again highest", 2_000_000, Setup::new("classic", 4, Again::Highest)),
    ];
    let contenders = setups.each_ref().map(|(name, games, setup)| Contender {
        name: name.to_string(),
        setup,
        games: *games,
        play: Box::new(|games| setup.simulate(games, None, 1)),
    });
    contest("classic on one thread, by rules", &contenders);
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

fn whole_process() {
    let mini = Setup::new("mini", 1, Again::None);
    mini.check_mean(10_000, command("simulate mini -n 10000 --seed 1", 101));

    // A billion games leave so little doubt that they check the solver too.
    let classic = Setup::new("classic", 1, Again::None);
    classic.check_mean(1_000_000_000, command("simulate classic -n 1e9 --seed 1", 1));
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        let kibibytes = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss();
        println!("its peak memory: {:.1} MB", kibibytes as f64 * 1024.0 / 1e6);
    }

    let solved = command("solve classic --players 100", 101);
    let simulated = Setup::new("classic", 100, Again::None).simulate(200_000, None, 1);
    assert!((solved / simulated - 1.0).abs() < 0.003, "solved {solved}, but simulated {simulated}");
}

fn designs() {
    Setup::new("classic", 1, Again::None).check_mean(u64::MAX, command("what-if classic", 21));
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
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    command.args(line.split(' ')).arg("--json");
    let (outputs, seconds): (Vec<_>, _) =
        (0..runs).map(|_| timed(|| command.output().unwrap())).unzip();
    println!("{line}: {:.1} ms", 1e3 * median(seconds));
    let report: serde_json::Value = serde_json::from_slice(&outputs[0].stdout).unwrap();
    report["mean"].as_f64().unwrap()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
