//! What ARCHITECTURE.md says of the engine's source.

use std::fs;
use std::path::{Path, PathBuf};

/// Each of these may use only those before it.
const LAYERS: [&str; 15] = [
    "diagnostic",
    "runtime",
    "game",
    "step",
    "chain",
    "referee",
    "solve",
    "simulate",
    "estimate",
    "design",
    "wording",
    "files",
    "draw",
    "explain",
    "exercise",
];

/// Each file's layer and path, and its code without comments and unit tests.
fn sources() -> Vec<(usize, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut unread = vec![root.clone()];
    let mut sources = Vec::new();
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("lib.rs") {
            let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
            let layer = LAYERS.iter().position(|&layer| top.file_stem().unwrap() == layer);
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code: Vec<&str> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            sources.push((layer.expect("every folder is a layer"), path, code.join("\n")));
        }
    }
    for (layer, name) in LAYERS.iter().enumerate() {
        assert!(sources.iter().any(|source| source.0 == layer), "{name} has no file");
    }
    sources
}

#[test]
fn a_folder_uses_only_those_before_it() {
    for (layer, path, code) in sources() {
        assert!(!code.contains("use crate::{"), "{path:?} must name the folder of each import");
        for later in &LAYERS[layer + 1..] {
            assert!(!code.contains(&format!("crate::{later}")), "{path:?} uses {later}");
        }
    }
}

#[test]
fn threads_the_clock_and_entropy_are_only_in_runtime() {
    for (_, path, code) in sources().iter().filter(|source| LAYERS[source.0] != "runtime") {
        for name in ["rayon", "std::thread", "std::time", "RandomState", "process::id"] {
            assert!(!code.contains(name), "{path:?} uses {name}");
        }
    }
}

#[test]
fn no_message_names_a_command() {
    for (_, path, code) in sources() {
        for command in
            ["play", "simulate", "solve", "draw", "what-if", "design", "check", "ladders"]
        {
            assert!(!code.contains(&format!("`{command}")), "{path:?} names {command}");
        }
    }
}
