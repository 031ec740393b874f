use ladders::shared::parse;
use ladders::{Roll, Setting};

#[test]
fn counts_are_read_exactly_or_refused() {
    let count = |text| parse::count(text, Setting::Games).ok();
    for text in ["10000", "10_000", "10,000", "1e4", "1E+4", "0.1e5", "1.00e4", " 10000 "] {
        assert_eq!(count(text), Some(10_000), "{text}");
    }
    assert_eq!(count("9007199254740993"), Some((1 << 53) + 1));
    assert_eq!(count("Ten"), Some(10));
    for text in ["", "-1", "1.5", "1.000", "1,5", "1.25e1", "1e-1", "1e20", "e3", "many", "1e"] {
        assert_eq!(count(text), None, "{text}");
    }
}

#[test]
fn lists_take_commas_spaces_and_brackets() {
    for text in ["3,5,6", "3 5\n6\n", "[3, 5, 6]", "3,5,6,", "\u{feff}3\r\n5\r\n6"] {
        assert_eq!(parse::rolls(text).unwrap(), [3, 5, 6].map(Roll::from), "{text:?}");
    }
    assert_eq!(parse::rolls("[]").unwrap(), []);
    assert_eq!(parse::jumps("2:7, 9→4").unwrap(), [(2, 7), (9, 4)]);
}

#[test]
fn every_bad_item_is_named_by_its_place() {
    let error = parse::rolls("3,,x,4").unwrap_err();
    let messages: Vec<_> = error.diagnostics().iter().map(|fault| &fault.message[..6]).collect();
    assert_eq!(messages, ["item 2", "item 3"]);
}
