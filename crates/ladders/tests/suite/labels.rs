//! Tables of words for the squares.

use ladders::{Changes, Code, Error, FileType, Label, Source};

use crate::codes;
use crate::files::load;

/// On a board of 9 squares whose free ones are 1, 3 and 6, as `square:text` and then `square=answer`.
pub(crate) fn labelled(table: &[u8]) -> Result<String, Error> {
    let board =
        Source::read("board", &b"size = 9\njumps = [[4, 7], [8, 2]]\nlabels = {5 = 'old'}"[..])?;
    let game =
        ladders::load(&[Source::read("words", table)?.into_labels()?, board], &Changes::default())?;
    let labels = game.board().labels.iter().map(|(square, text)| format!("{square}:{text}"));
    let answers = game.board().answers.iter().map(|(square, text)| format!("{square}={text}"));
    Ok(labels.chain(answers).collect::<Vec<_>>().join(" | "))
}

#[test]
fn squares_with_their_words() {
    for table in [
        "3,Hop, skip\n6,7",
        "Square,Text\n3,Hop, skip\n4,\n6.0,7",
        "My words;\n;\nQuestion;Tile\nHop, skip;3\n7;6",
        ",square,label,note\n0,3,\"Hop, skip\",no\n1,6,7,yes",
        "square,text,square,text\n3,\"Hop, skip\",6,7",
        "3;Hop, skip;;6;7",
        "| No. | Word |\n|---|---|\n| 3 | Hop, skip |\n| 6 | 7 |",
        "| No. | Word |\n|--|--|\n| 3 | Hop, skip |\n| 6 | 7 |",
        "| No. | Word |\n| - | :- |\n| 3 | Hop, skip |\n| 6 | 7 |",
        r#"{"3": "Hop, skip", "6": 7}"#,
        r#"[{"text": "Hop, skip", "square": 3}, {"square": 6, "text": 7}]"#,
        "Feld\tWort\n3\tHop, skip\n6\t7",
        "3: Hop, skip\n6: 7",
    ] {
        assert_eq!(labelled(table.as_bytes()).unwrap(), "3:Hop, skip | 5:old | 6:7", "{table}");
    }
    assert_eq!(labelled("5,café\n1,'=1+1".as_bytes()).unwrap(), "1:=1+1 | 5:café");
}

#[test]
fn words_alone_fill_the_free_squares() {
    assert_eq!(labelled(b"Text\n3:15\n4:30").unwrap(), "1:3:15 | 3:4:30 | 5:old");
    for table in [
        "Hop, skip\n\n3 little pigs\n7",
        "Words\r\n\"Hop, skip\"\r\n3 little pigs\r\n7\r\n",
        ",word\n0,\"Hop, skip\"\n1,3 little pigs\n2,7",
        "word;colour\nHop, skip;a\n3 little pigs;b\n7;c",
        "Points,Question\n5,\"Hop, skip\"\n6,3 little pigs\n3,7",
        "#TYPE System.Object\n\"Word\"\n\"Hop, skip\"\n\"3 little pigs\"\n\"7\"",
        "# Easy ones\nHop, skip\n3 little pigs\n7",
        "Our list for May\n\nWord\nHop, skip\n3 little pigs\n7",
        "Our own spelling words\nHop, skip\n3 little pigs\n7",
        "Week one\n\nHop, skip\n3 little pigs\n7",
        "```json\n// Ours\n[\"Hop, skip\", \"3 little pigs\", 7]\n```\n",
        "```\nHop, skip\n3 little pigs\n7\n```",
        ",0\n0,\"Hop, skip\"\n1,3 little pigs\n2,7",
        r#"{"0": "Hop, skip", "1": "3 little pigs", "2": 7}"#,
        "Easy:\nHop, skip\nHard:\n3 little pigs\n7",
        "- Hop, skip\n- 3 little pigs\n- 7",
        "Word;Word\nHop, skip;7\n3 little pigs",
        "[\n  \"Hop, skip\",\n  \"3 little pigs\",\n  7\n]",
        "words = ['Hop, skip', '3 little pigs', '7'];",
        r#"{"word": {"0": "Hop, skip", "1": "3 little pigs", "2": 7}}"#,
    ] {
        assert_eq!(
            labelled(table.as_bytes()).unwrap(),
            "1:Hop, skip | 3:3 little pigs | 5:old | 6:7",
            "{table}"
        );
    }
}

#[test]
fn no_label_is_dropped_in_silence() {
    for (table, code, line) in [
        ("a\nb\nc\nd\ne\nf\ng\nh\ni", Code::OffBoard, Some(8)),
        ("1,a\n10,b", Code::OffBoard, Some(2)),
        ("1,a\n1,b", Code::Conflict, Some(2)),
        ("1,a\n2,b\nthree,c", Code::BadValue, Some(3)),
        ("0,1,a\n1,3,b", Code::BadValue, Some(1)),
        ("1,5\n3,25", Code::BadValue, Some(1)),
        ("1,5 kg\n3,25 kg", Code::BadValue, Some(1)),
        ("1, 2, 3, ?\n3, 6, 9, ?", Code::BadValue, Some(1)),
        ("3:15\n6:30", Code::BadValue, Some(1)),
        ("square,text\n1,a,3,c", Code::BadValue, Some(2)),
        ("a\tb\tc\nd\te\tf", Code::BadValue, Some(1)),
        ("Question,Answer\n1+1,2\n,3", Code::BadValue, Some(3)),
        ("[\"a\",\n\"b\" \"c\"]", Code::Syntax, Some(2)),
        ("{\"2+2\": \"4\",\n\"A colour\": [\"red\"]}", Code::Syntax, Some(1)),
        ("{\"cat\": \"chat\",\n\"more\": [[\"a\", \"b\"]]}", Code::Syntax, Some(1)),
        ("{\"1\": {\"text\": \"a\"},\n\"1\": {\"text\": \"b\"}}", Code::Syntax, Some(2)),
        ("square,text\n3,\n6,", Code::Unsupported, None),
        ("square,text\n", Code::Unsupported, None),
    ] {
        let error = labelled(table.as_bytes()).unwrap_err();
        let place = error.diagnostics()[0].place.as_ref();
        assert_eq!((codes(&error)[0], place.map(|place| place.line)), (code, line), "{table}");
    }
}

#[test]
fn answers_go_where_their_questions_do() {
    for table in [
        "Question,Answer\n3+4?,7\nUp, or down?,1",
        "Sums\nanswer;question\n7;3+4?\n1;Up, or down?",
        "Question,Answer,,Question,Answer\n3+4?,7,,\"Up, or down?\",1",
        "Square,Question,Answer\n3,\"Up, or down?\",1\n1,3+4?,7",
        "3+4?\t7\nUp, or down?\t1",
        "Question;3+4?;Up, or down?\nAnswer;7;1",
        "Q1: 3+4?\nA1: 7\n\nQ2: Up, or down?\nA2: 1",
        "#separator:tab\n#html:false\n3+4?\t7\nUp, or down?\t1",
        "Sum,Total\n3+4?,7\n\"Up, or down?\",1",
        "1;3+4?;7\n3;Up, or down?;1",
        r#"{"3+4?": 7, "Up, or down?": 1}"#,
        r#"{"quiz": [{"question": "3+4?", "answer": 7}, {"question": "Up, or down?", "answer": 1}]}"#,
    ] {
        let expected = "1:3+4? | 3:Up, or down? | 5:old | 1=7 | 3=1";
        assert_eq!(
            labelled(table.as_bytes()).map_err(|error| error.to_string()).as_deref(),
            Ok(expected),
            "{table}"
        );
    }
}

#[test]
fn a_question_keeps_its_words_and_gains_none() {
    for (table, expected) in [
        ("Q: Spell \"cat\"\nA: \"c, a, t\"", "1:Spell \"cat\" | 5:old | 1=c, a, t"),
        ("Question,Answer\nName a pet?, cat, dog", "1:Name a pet? | 5:old | 1=cat, dog"),
        (r#"{"title": "Pets", "words": ["cat"]}"#, "1:cat | 5:old"),
    ] {
        assert_eq!(labelled(table.as_bytes()).unwrap(), expected);
    }
}

#[test]
fn what_only_looks_like_a_list_or_a_heading_is_a_label() {
    for words in [
        ["[Read aloud]", "[b]"],
        ["1,000", "2,500"],
        ["1,000 + 500", "3,500 + 300"],
        ["(2,3)", "(4,5)"],
        ["Say three words", "Name a fruit"],
        ["Spell:", "Say:"],
        ["cat", "word"],
        [":-)", ":-|"],
    ] {
        let expected = format!("1:{} | 3:{} | 5:old", words[0], words[1]);
        assert_eq!(labelled(words.join("\n").as_bytes()).unwrap(), expected);
    }
}

#[test]
fn answers_are_saved_and_follow_their_words() {
    let table =
        Source::read("sums", &b"Question,Answer\n3+4,=7"[..]).unwrap().into_labels().unwrap();
    let game =
        ladders::load(&[Source::named("mini").unwrap(), table], &Changes::default()).unwrap();
    for kind in [FileType::Toml, FileType::Json, FileType::Csv] {
        let (text, _) = kind.text(&game);
        assert_eq!(load(&[&text]).unwrap().board(), game.board(), "{text}");
    }
    let reshaped = FileType::Csv.text(&game).0.replace(',', ";");
    assert_eq!(load(&[&reshaped]).unwrap().board(), game.board());

    let mut changes = Changes::default();
    changes.jumps = vec![(1, 6)];
    let moved = game.draft().check_with(&changes).unwrap();
    assert_eq!(moved.board().answers, [(3, "=7".into())].into());
    changes.labels = vec![Label::on(1, "Another question")];
    let saved = load(&[&FileType::Toml.text(&game).0]).unwrap();
    assert_eq!(saved.draft().check_with(&changes).unwrap().board().answers, [].into());
}

#[test]
fn text_is_utf_8_or_marked_as_utf_16() {
    let text = "яблоко\n£10";
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(labelled(bytes).unwrap(), "1:яблоко | 3:£10 | 5:old");
    }
    for (bytes, line) in
        [(&b"\xff\xe1\xeb\xee\xea\xee"[..], 1), (b"cat\n\xa310", 2), (b"\xef\xbb\xbfcaf\xe9", 1)]
    {
        let error = labelled(bytes).unwrap_err();
        assert_eq!(error.diagnostics()[0].place.as_ref().unwrap().line, line);
        assert!(error.to_string().contains("CSV UTF-8"), "{error}");
    }
}
