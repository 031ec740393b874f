//! Tables of words for the squares.

use ladders::{Changes, Code, Error, Source};

use crate::codes;

/// On a board of 9 squares whose free ones are 1, 3 and 6, as `square:text`.
pub(crate) fn labelled(table: &[u8]) -> Result<String, Error> {
    let board =
        Source::read("board", &b"size = 9\njumps = [[4, 7], [8, 2]]\nlabels = {5 = 'old'}"[..])?;
    let game =
        ladders::load(&[Source::read("words", table)?.into_labels()?, board], &Changes::default())?;
    Ok(game
        .board()
        .labels
        .iter()
        .map(|(square, text)| format!("{square}:{text}"))
        .collect::<Vec<_>>()
        .join(" | "))
}

#[test]
fn squares_with_their_words() {
    for table in [
        "3,Hop, skip\n6,7",
        "Square,Text\n3,Hop, skip\n4,\n6.0,7",
        "My words;\n;\nQuestion;Tile\nHop, skip;3\n7;6",
        ",square,label,answer\n0,3,\"Hop, skip\",no\n1,6,7,yes",
        "Feld\tWort\n3\tHop, skip\n6\t7",
        "3: Hop, skip\n6: 7",
    ] {
        assert_eq!(labelled(table.as_bytes()).unwrap(), "3:Hop, skip | 5:old | 6:7", "{table}");
    }
    assert_eq!(labelled(b"5,caf\xe9\n1,'=1+1").unwrap(), "1:=1+1 | 5:café");
}

#[test]
fn words_alone_fill_the_free_squares() {
    assert_eq!(labelled(b"Text\n3:15\n4:30").unwrap(), "1:3:15 | 3:4:30 | 5:old");
    for table in [
        "Hop, skip\n\n3 little pigs\n7",
        "Words\r\n\"Hop, skip\"\r\n3 little pigs\r\n7\r\n",
        ",word\n0,\"Hop, skip\"\n1,3 little pigs\n2,7",
        "word;meaning\nHop, skip;a\n3 little pigs;b\n7;c",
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
        ("a\nb\nc\nd\ne", Code::OffBoard, Some(4)),
        ("1,a\n10,b", Code::OffBoard, Some(2)),
        ("1,a\n1,b", Code::Conflict, Some(2)),
        ("1,a\n2,b\nthree,c", Code::BadValue, Some(3)),
        ("0,1,a\n1,3,b", Code::BadValue, Some(1)),
        ("square,text\n", Code::Unsupported, None),
    ] {
        let error = labelled(table.as_bytes()).unwrap_err();
        let place = error.diagnostics()[0].place.as_ref();
        assert_eq!((codes(&error)[0], place.map(|place| place.line)), (code, line), "{table}");
    }
}
