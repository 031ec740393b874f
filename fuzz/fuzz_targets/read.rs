//! Any bytes, as a board or as a table of labels, are read or else refused with a cure. What is
//! read is written as JSON that reads back the same.
//!
//! With [cargo-fuzz](https://github.com/rust-fuzz/cargo-fuzz), from the repository's root:
//!
//! ```sh
//! mkdir -p target/corpus
//! cargo fuzz run --sanitizer none --features run read target/corpus crates/ladders-cli/tests/boards -- -max_len=600
//! ```

#![no_main]

use ladders::{Changes, Source, load};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::read("fuzzed", bytes).unwrap();
    let as_labels = [Source::named("mini").unwrap(), source.clone().into_labels().unwrap()];
    for sources in [&[source][..], &as_labels] {
        match load(sources, &Changes::default()) {
            Ok(game) => {
                let json = serde_json::to_vec(&game).unwrap();
                let again = load(&[Source::read("saved", &json[..]).unwrap()], &Changes::default())
                    .unwrap();
                assert_eq!((again.board(), again.rules()), (game.board(), game.rules()));
            }
            Err(error) => assert!(error.diagnostics().iter().any(|fault| fault.cure.is_some())),
        }
    }
});
