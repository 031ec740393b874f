//! Times `check` as a whole process on large board files, and on input at and past each limit. It
//! runs under a cap of 2 GiB on memory, which takes a Unix shell.

use std::io::{Cursor, Write};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::{Value, json};

/// The first argument of this program when it runs a second time, to measure one command. A child
/// is charged with its parent's memory, and the first run has much.
const MEASURE: &str = "measure";

const NEARLY_FULL: usize = 63 << 20;

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == MEASURE) {
        return measure(&args[1..]);
    }
    large_files();
    at_the_limits();
    past_the_limits();
}

fn large_files() {
    for jumps in [100_000, 1_000_000] {
        let size = 2 * jumps + 1;
        // Every square from 1 up is the end of one jump, and they come in no order.
        let nth_jump = |n: u64| (1 + 2 * (n * 7_919 % jumps), 2 + 2 * (n * 104_729 % jumps));
        let pairs: Vec<(u64, u64)> = (0..jumps).map(nth_jump).collect();
        let each = |spell: fn(u64, u64) -> String, between| {
            pairs.iter().map(|&(from, to)| spell(from, to)).collect::<Vec<_>>().join(between)
        };
        let rows = each(|from, to| format!("{from},{to}"), "\n");
        let labelled_rows = each(|from, to| format!("jump,{from},{to}"), "\n");
        let arrays = each(|from, to| format!("[{from}, {to}]"), ", ");
        let objects = each(|from, to| format!(r#"{{"from": {from}, "to": {to}}}"#), ", ");
        let files = [
            ("CSV", format!("{size}\n{rows}")),
            ("CSV with a header", format!("size,{size}\nkind,from,to\n{labelled_rows}")),
            ("JSON pairs", format!(r#"{{"size": {size}, "jumps": [{arrays}]}}"#)),
            ("JSON objects", format!(r#"{{"size": {size}, "jumps": [{objects}]}}"#)),
        ];
        let mut sorted = pairs.clone();
        sorted.sort_unstable();
        for (name, text) in files {
            let (board, _) = check(&format!("{jumps} jumps, {name}"), text.as_bytes(), 5);
            let board: Value = serde_json::from_str(&board).unwrap();
            assert!(board["jumps"] == json!(sorted), "the jumps differ");
        }
    }
}

/// The first are the largest that can be saved, and must be read. None may run out of memory.
fn at_the_limits() {
    const SAVED: usize = 6;
    let toml = "format = 1\nsize = 10000000\n";
    let json = r#"{"format":1,"size":10000000,"#;
    let csv = "type,from,to,value\nformat,,,1\nsize,,,10000000\n";
    let marks = format!(r#""miss_turn":[{}1],"#, "1,".repeat(100_000));
    let files = [
        ("jumps in TOML", format!("{toml}snakes = ["), "[N, 0], ", "]"),
        ("labels in TOML", format!("{toml}[labels]\n"), "N = \"\"\n", ""),
        ("jumps in JSON", format!(r#"{json}"jumps":["#), "[N,0],", "[9999999,0]]}"),
        ("labels in JSON", format!(r#"{json}"labels":{{"#), r#""N":"","#, r#""0":""}}"#),
        ("jumps in CSV", csv.into(), "snake,N,0,\n", ""),
        ("labels in CSV", csv.into(), "label,N,,a\n", ""),
        ("objects in TOML", "size = 1e7\njumps = [".into(), "{from = N, to = 0}, ", "]"),
        ("tables in TOML", "size = 30\n".into(), "[[a]]\nb.c.d=1\n", ""),
        ("keys in TOML", "size = 30\n".into(), "aN.b=1\n", ""),
        ("a map in JSON", "{".into(), "N:0,", "}"),
        ("small maps in JSON", "[".into(), "{a:0,b:0,c:0},", "]"),
        ("a map in YAML", "size: 1e7\njumps:\n".into(), " N: 0\n", ""),
        ("keys in YAML", "size: 30\n".into(), "a: b\n", ""),
        ("words in YAML", "size: 30\nx:\n".into(), "- [a,b,c,d,e]\n", ""),
        ("statements", "x = ()\n".into(), "a=1;b=2;", ""),
        ("the same pair", "size 30\n".into(), "1 2\n", ""),
        ("the same label", "size,30\nsquare,text\n".into(), "1,a\n", ""),
        ("the same mark", json.into(), &marks, r#""name":""}"#),
        ("rows of three", "size 30\n".into(), "3 5 7\n", ""),
        ("rows on their side", "size 30\n".into(), "to,1,2\n", ""),
    ];
    for (index, (name, mut text, item, end)) in files.into_iter().enumerate() {
        for number in 1.. {
            if text.len() >= NEARLY_FULL {
                break;
            }
            text += &item.replace('N', &number.to_string());
        }
        let (board, errors) = check(&format!("63 MiB of {name}"), (text + end).as_bytes(), 1);
        let is_refused = index >= SAVED && errors.contains("error: ");
        assert!(!board.is_empty() || is_refused, "{errors}");
    }
}

fn past_the_limits() {
    let filled = |first: &str, rest: &str| {
        (first.to_owned() + &rest.repeat(NEARLY_FULL / rest.len())).into_bytes()
    };
    let mut aliases = String::from("a0: &a0 [1]\n");
    for level in 1..30 {
        let items = format!("*a{}, ", level - 1).repeat(9);
        aliases += &format!("a{level}: &a{level} [{items}]\n");
    }
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    for _ in 0..3_000 {
        bomb.write_all(&[b' '; 1 << 20]).unwrap();
    }
    let many_faces = [filled("size = 9\ndie = '", "1,"), b"999999999'".to_vec()].concat();

    for (name, bytes) in [
        ("a file of 65 MiB", vec![b' '; 65 << 20]),
        ("a zip of 3 GB", bomb.finish().unwrap().into_inner()),
        ("YAML aliases", aliases.into_bytes()),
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
        ("a die of millions of faces", many_faces),
    ] {
        let (board, errors) = check(name, &bytes, 1);
        assert!(board.is_empty(), "{name} was read");
        let cause = if name == "YAML aliases" { "aliases" } else { "limit" };
        assert!(errors.starts_with("error") && errors.contains(cause), "{errors}");
    }
}

/// Prints the median time and the peak memory, and returns what `check` printed and complained of.
fn check(name: &str, bytes: &[u8], runs: usize) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([MEASURE, "check", "--json"]).arg(file.path());
    let run = |_| serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let mut runs: Vec<(f64, f64, String, String)> = (0..runs).map(run).collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (seconds, megabytes, board, errors) = runs.swap_remove(runs.len() / 2);
    println!("{name:<34} {seconds:>7.3} s {megabytes:>6.0} MB");
    (board, errors)
}

fn measure(args: &[String]) {
    let mut command = Command::new("sh");
    let capped = r#"ulimit -v 2097152 && exec "$0" "$@""#;
    command.args(["-c", capped, env!("CARGO_BIN_EXE_ladders")]).args(args);
    let began = Instant::now();
    let output = command.output().unwrap();
    let seconds = began.elapsed().as_secs_f64();
    let board = String::from_utf8(output.stdout).unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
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
