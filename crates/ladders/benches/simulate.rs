//! Measures the simulator against a plain Rust loop for the same game, and checks every answer.
//!
//! Contenders take turns, so that a noisy machine slows them alike, and medians are reported.
//! Words after `--` choose among the games.

use std::hint::black_box;
use std::time::Instant;

use ladders::Overshoot::{Bounce, Stay};
use ladders::shared::Kernel;
use ladders::{Again, Control, Draft, Game, Preset, Quiz, Seating, Unit};
use ladders::{SimulateOptions, Simulation, SolveOptions};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

const ROUNDS: usize = 5;
/// About as many as each contender rolls in a round.
const PLAIN_ROLLS: f64 = 3e7;
const OUR_ROLLS: f64 = 3e8;

/// Plays that many games, and returns their mean length.
type Plain = Box<dyn Fn(u64) -> f64>;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let d6 = |rng: &mut SmallRng| rng.random_range(1..=6);
    let classic = |overshoot, die: &str| {
        let mut draft = Preset::named("classic").unwrap().draft();
        draft.rules.overshoot = Some(overshoot);
        draft.rules.die = Some(die.parse().unwrap());
        draft
    };
    let mut again = classic(Stay, "d6");
    again.rules.again = Some(Again::Highest);
    let mut capture = classic(Stay, "d6");
    capture.rules.capture = Some(true);
    // Every roll from square 81 leads back to it, so a token there waits to be captured.
    let mut trap = capture.clone();
    trap.jumps.retain(|&(from, to)| !(81..=87).contains(&from) && !(81..=87).contains(&to));
    trap.jumps.extend((82..=87).map(|from| (from, 81)));
    let mut finely_loaded = capture.clone();
    finely_loaded.rules.die = "1:100001,2:149999,3:200000,4:250000,5:170000,6:130000".parse().ok();
    let ends = [100_001, 250_000, 450_000, 700_000, 870_000];
    let finely = move |rng: &mut SmallRng| {
        let ticket = rng.random_range(0..1_000_000);
        1 + ends.partition_point(|&end| end <= ticket)
    };
    let seven_dice = move |rng: &mut SmallRng| (0..7).map(|_| d6(rng)).sum();
    let with_capture = |mut draft: Draft| {
        draft.rules.capture = Some(true);
        draft
    };
    let mini = || Preset::named("mini").unwrap().draft();
    let quiz = |success: &str| {
        let mut draft = classic(Stay, "d6");
        draft.rules.quiz = Some(vec![Quiz::Ladders, Quiz::Snakes]);
        draft.rules.success = success.parse().ok();
        Case::new::<1>(draft, d6)
    };
    let loaded = |weights: [usize; 6]| {
        let die: Vec<_> = (1..=6).map(|face| format!("{face}:{}", weights[face - 1])).collect();
        let faces: Vec<_> = (1..=6).flat_map(|face| vec![face; weights[face - 1]]).collect();
        let roll =
            move |rng: &mut SmallRng| faces[rng.random_range(0..faces.len() as u32) as usize];
        Case::new::<1>(classic(Stay, &die.join(",")), roll)
    };
    let cases: [(&str, &dyn Fn() -> Case); _] = [
        ("classic", &|| Case::new::<1>(classic(Stay, "d6"), d6)),
        ("mini", &|| Case::new::<1>(mini(), d6)),
        ("2d6", &|| Case::new::<1>(classic(Bounce, "2d6"), move |rng| d6(rng) + d6(rng))),
        ("loaded, in 100ths", &|| loaded([10, 15, 20, 25, 17, 13])),
        ("loaded, in 1,000ths", &|| loaded([101, 149, 200, 250, 170, 130])),
        ("loaded, in 10,000ths", &|| loaded([1_001, 1_499, 2_000, 2_500, 1_700, 1_300])),
        ("quiz, 3/4", &|| quiz("3/4")),
        ("quiz, 70%", &|| quiz("70%")),
        ("quiz, 67%", &|| quiz("67%")),
        ("255 squares", &|| Case::new::<1>(random_board(255), d6)),
        ("256 squares", &|| Case::new::<1>(random_board(256), d6)),
        ("4 players", &|| Case::new::<4>(classic(Stay, "d6"), d6)),
        ("4 players, 6 rolls again", &|| Case::new::<4>(again.clone(), d6)),
        ("4 players, capture", &|| Case::new::<4>(capture.clone(), d6)),
        ("4, capture and a trap", &|| Case::new::<4>(trap.clone(), d6)),
        ("4, capture, in millionths", &|| Case::new::<4>(finely_loaded.clone(), finely)),
        ("4, capture, 7d6", &|| Case::new::<4>(with_capture(classic(Bounce, "7d6")), seven_dice)),
        ("2, capture, mini", &|| Case::new::<2>(with_capture(mini()), d6)),
        ("2, capture, 10^4 squares", &|| Case::new::<2>(with_capture(random_board(10_000)), d6)),
        ("2, capture, 10^6 squares", &|| Case::new::<2>(with_capture(random_board(1_000_000)), d6)),
        ("10^4 squares", &|| Case::new::<1>(random_board(10_000), d6)),
        ("10^6 squares", &|| Case::new::<1>(random_board(1_000_000), d6)),
    ];
    println!("One cycle takes {:.3} ns.", 1e9 * cycle());
    println!("{:<26}{:<20}million rolls/s  cycles a roll  against plain", "game", "played by");
    for (name, case) in cases {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            case().contest(name);
        }
    }
}

/// A jump for every ten squares, each within 50.
fn random_board(size: i64) -> Draft {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut used = vec![false; size as usize];
    let mut draft = Draft::new(size, []);
    while (draft.jumps.len() as i64) < size / 10 {
        let from = rng.random_range(1..size);
        let to = rng.random_range((from - 50).max(1)..(from + 50).min(size));
        if from != to && !used[from as usize] && !used[to as usize] {
            used[from as usize] = true;
            used[to as usize] = true;
            draft.jumps.push((from, to));
        }
    }
    draft
}

struct Case {
    game: Game,
    seating: Seating,
    plain: Plain,
}

impl Case {
    fn new<const SEATS: usize>(
        draft: Draft,
        roll: impl Fn(&mut SmallRng) -> usize + 'static,
    ) -> Self {
        let game = draft.check().unwrap();
        let mut seating = Seating::default();
        seating.players = Some(SEATS as u64);
        let mut track: Vec<usize> = (0..=game.board().size as usize).collect();
        for jump in &game.board().jumps {
            track[jump.from as usize] = jump.to as usize;
        }
        let rules = game.rules();
        let plain = match (rules.overshoot, rules.again, rules.capture) {
            _ if !rules.quiz.is_empty() => plain_quiz(track, rules.success.fraction(), roll),
            (Bounce, _, true) => plain::<SEATS, true, false, true>(track, roll),
            (Bounce, ..) => plain::<SEATS, true, false, false>(track, roll),
            (_, Again::Highest, _) => plain::<SEATS, false, true, false>(track, roll),
            (.., true) => plain::<SEATS, false, false, true>(track, roll),
            _ => plain::<SEATS, false, false, false>(track, roll),
        };
        Self { game, seating, plain }
    }

    fn simulate(&self, games: u64, kernel: Kernel, threads: u64, unit: Option<Unit>) -> Simulation {
        let mut options = SimulateOptions::default();
        options.seating = self.seating.clone();
        options.seating.count = unit;
        options.games = Some(games);
        options.seed = Some(1);
        options.kernel = Some(kernel);
        options.threads = Some(threads);
        ladders::simulate(&self.game, &options, &Control::new()).unwrap()
    }

    /// The mean and standard deviation. Four tokens that capture take minutes to solve, so there the
    /// plain loop is the judge, with so many games that its own error adds little.
    fn expected(&self) -> (f64, f64) {
        if self.game.rules().capture {
            let games = (4.0 * OUR_ROLLS / (self.plain)(100)) as u64;
            let std_dev = self.simulate(games / 10, Kernel::Scalar, 1, None).std_dev;
            return ((self.plain)(games), std_dev.unwrap());
        }
        let mut options = SolveOptions::default();
        options.seating = self.seating.clone();
        options.brief = true;
        let solution = ladders::solve(&self.game, &options, &Control::new()).unwrap();
        solution.mean.zip(solution.std_dev).unwrap()
    }

    fn contest(&self, name: &str) {
        let (expected, std_dev) = self.expected();
        // The solver cannot count the rolls of every game, so this is an estimate.
        let games = (PLAIN_ROLLS / expected) as u64;
        let rolls = self.simulate(games, Kernel::Scalar, 1, Some(Unit::Rolls)).mean.unwrap();

        let kernels = Kernel::available();
        let cores = std::thread::available_parallelism().unwrap().get() as u64;
        // Each is a kernel and a number of threads, or `None` for the plain loop.
        let mut contenders = vec![None];
        contenders.extend(kernels.iter().map(|&kernel| Some((kernel, 1))));
        if name == "classic" {
            contenders.push(Some((kernels[kernels.len() - 1], cores)));
        }
        let mut times = vec![Vec::new(); contenders.len()];
        for _ in 0..ROUNDS {
            for (contender, times) in contenders.iter().zip(&mut times) {
                let games = (contender.map_or(PLAIN_ROLLS, |_| OUR_ROLLS) / rolls) as u64;
                let began = Instant::now();
                let mean = match *contender {
                    Some((kernel, threads)) => {
                        self.simulate(games, kernel, threads, None).mean.unwrap()
                    }
                    None => (self.plain)(games),
                };
                times.push(began.elapsed().as_secs_f64() / (games as f64 * rolls));
                let errors = (mean - expected).abs() / (std_dev / (games as f64).sqrt());
                assert!(errors < 5.0, "{mean} is {errors:.1} standard errors from {expected}");
            }
        }
        let times: Vec<f64> = times.into_iter().map(median).collect();
        let cycle = cycle();
        for (contender, time) in contenders.iter().zip(&times) {
            let who = contender.map_or("plain Rust".into(), |(k, n)| format!("{k}, threads: {n}"));
            let rate = 1e-6 / time;
            let cycles = time / cycle;
            let ratio = times[0] / time;
            println!("{name:<26}{who:<20}{rate:>15.0}  {cycles:>13.2}  {ratio:>12.1}×");
        }
    }
}

/// The loop that a Rust programmer would write first, with the rules fixed when it is compiled.
fn plain<const SEATS: usize, const BOUNCES: bool, const SIX_AGAIN: bool, const CAPTURE: bool>(
    track: Vec<usize>,
    roll: impl Fn(&mut SmallRng) -> usize + 'static,
) -> Plain {
    Box::new(move |games| {
        let mut rng = SmallRng::seed_from_u64(1);
        let finish = track.len() - 1;
        let mut turns = 0u64;
        for _ in 0..black_box(games) {
            let mut squares = [0; SEATS];
            let mut seat = 0;
            loop {
                let rolled = roll(&mut rng);
                let target = squares[seat] + rolled;
                if target <= finish {
                    squares[seat] = track[target];
                } else if BOUNCES {
                    squares[seat] = track[2 * finish - target];
                }
                if squares[seat] == finish {
                    turns += 1;
                    break;
                }
                for other in (0..SEATS).filter(|&other| CAPTURE && other != seat) {
                    if squares[other] == squares[seat] {
                        squares[other] = 0;
                    }
                }
                if !(SIX_AGAIN && rolled == 6) {
                    turns += 1;
                    seat = (seat + 1) % SEATS;
                }
            }
        }
        turns as f64 / games as f64
    })
}

/// The same for one player who stays put past the finish, and must answer at ladders and snakes.
fn plain_quiz(
    track: Vec<usize>,
    (right, all): (u64, u64),
    roll: impl Fn(&mut SmallRng) -> usize + 'static,
) -> Plain {
    Box::new(move |games| {
        let mut rng = SmallRng::seed_from_u64(1);
        let finish = track.len() - 1;
        let mut rolls = 0u64;
        for _ in 0..black_box(games) {
            let mut square = 0;
            while square != finish {
                rolls += 1;
                let target = square + roll(&mut rng);
                if target > finish {
                    continue;
                }
                square = track[target];
                if square != target {
                    let is_right = rng.random_range(0..all as u32) < right as u32;
                    square = if is_right { square.max(target) } else { square.min(target) };
                }
            }
        }
        rolls as f64 / games as f64
    })
}

/// The seconds in a cycle, since virtual machines hide the CPU's counters. Each step of this chain
/// waits three cycles for a multiplication and one for a rotation, on recent x86-64.
fn cycle() -> f64 {
    const STEPS: u32 = 20_000_000;
    let time = |_| {
        let began = Instant::now();
        let factor = black_box(3u64);
        black_box((0..STEPS).fold(1, |x: u64, _| x.wrapping_mul(factor).rotate_left(7)));
        began.elapsed().as_secs_f64() / f64::from(4 * STEPS)
    };
    median((0..ROUNDS).map(time).collect())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
