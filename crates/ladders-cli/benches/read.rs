//! Times `check` as a whole process on large board files, and on input that is past each limit. It
//! runs under a cap of 2 GiB on memory, which takes a Unix shell.

use std::io::{Cursor, Write};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::{Value, json};

/// The first argument of this program when it runs a second time, to measure one command. A child
/// is charged with its parent's memory, and the first run has much.
const MEASURE: &str = "measure";

fn main() {
    let args = Vec::from_iter(env::args().skip(1));
    if args.first().is_some_and(|first| first == MEASURE) {
        return measure(&args[1..]);
    }
    large_files();
    past_the_limits();
}

fn large_files() {
    for jumps in [100_000, 1_000_000] {
        // Every square from 1 up is the end of one jump, and they come in no order.
        let (size, pairs) = (
            2 * jumps + 1,
            Vec::from_iter(
                (0..jumps).map(|n| (1 + 2 * (n * 7_919 % jumps), 2 + 2 * (n * 104_729 % jumps))),
            ),
        );
        let each = |spell: fn(u64, u64) -> String, between| {
            Vec::from_iter(pairs.iter().map(|&(from, to)| spell(from, to))).join(between)
        };
        let files = [
            ("CSV", format!("{size}\n{}", each(|from, to| format!("{from},{to}"), "\n"))),
            (
                "CSV with a header",
                format!(
                    "size,{size}\nkind,from,to\n{}",
                    each(|from, to| format!("jump,{from},{to}"), "\n")
                ),
            ),
            (
                "JSON pairs",
                format!(
                    r#"{{"size": {size}, "jumps": [{}]}}"#,
                    each(|from, to| format!("[{from}, {to}]"), ", ")
                ),
            ),
            (
                "JSON objects",
                format!(
                    r#"{{"size": {size}, "jumps": [{}]}}"#,
                    each(|from, to| format!(r#"{{"from": {from}, "to": {to}}}"#), ", ")
                ),
            ),
        ];
        let mut sorted = pairs.clone();
        sorted.sort_unstable();
        for (name, text) in files {
            let (board, _) = check(&format!("{jumps} jumps, {name}"), text.as_bytes(), 5);
            assert!(
                serde_json::from_str::<Value>(&board).unwrap()["jumps"] == json!(sorted),
                "the jumps differ"
            );
        }
    }
}

fn past_the_limits() {
    const NEARLY_FULL: usize = 63 << 20;
    let filled = |first: &str, rest: &str| {
        (first.to_owned() + &rest.repeat(NEARLY_FULL / rest.len())).into_bytes()
    };
    let aliases = (1..30)
        .map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)));
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    (0..3_000).for_each(|_| bomb.write_all(&[b' '; 1 << 20]).unwrap());

    for (name, bytes) in [
        ("a file of 65 MiB", vec![b' '; 65 << 20]),
        ("a zip of 3 GB", bomb.finish().unwrap().into_inner()),
        ("YAML aliases", format!("a0: &a0 [1]\n{}", String::from_iter(aliases)).into_bytes()),
        ("nesting in JSON", filled("", "[")),
        ("nesting in TOML", filled("jumps = ", "[")),
        ("nesting in YAML", filled("jumps: ", "[")),
        ("a long track in JSON", filled("[", "0,")),
        ("a long track in TOML", filled("track = [", "0,")),
        ("a long track in YAML", filled("track:\n", "- 0\n")),
        ("a long track in a row", filled("", "0,")),
        ("a long track in a column", filled("", "0\n")),
        ("10^18 squares", b"size = 1_000_000_000_000_000_000".to_vec()),
        ("a die of 10^9 sides", b"size = 9\ndie = 'd1000000000'".to_vec()),
        (
            "a die of millions of faces",
            [filled("size = 9\ndie = '", "1,"), b"999999999'".to_vec()].concat(),
        ),
    ] {
        let (board, errors) = check(name, &bytes, 1);
        assert!(
            board.is_empty() && errors.starts_with("error") && errors.contains("limit"),
            "{errors}"
        );
    }
}

/// Prints the median time and the peak memory, and returns what `check` printed and complained of.
fn check(name: &str, bytes: &[u8], runs: usize) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([MEASURE, "check", "--json"]).arg(file.path());
    let mut runs = Vec::from_iter((0..runs).map(|_| {
        serde_json::from_slice::<(f64, f64, String, String)>(&command.output().unwrap().stdout)
            .unwrap()
    }));
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (seconds, megabytes, board, errors) = runs.swap_remove(runs.len() / 2);
    println!("{name:<34} {seconds:>7.3} s {megabytes:>6.0} MB");
    (board, errors)
}

fn measure(args: &[String]) {
    let mut command = Command::new("sh");
    command
        .args(["-c", r#"ulimit -v 2097152 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_ladders")])
        .args(args);
    let began = Instant::now();
    let output = command.output().unwrap();
    let seconds = began.elapsed().as_secs_f64();
    let [board, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    println!("{}", json!([seconds, peak_megabytes(), board, errors]));
}

/// 0 where the system does not tell.
fn peak_megabytes() -> f64 {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * 1024.0 / 1e6
    }
    #[cfg(not(target_os = "linux"))]
    0.0
}
