//! xlsx workbooks, which the tests write for themselves.

use std::io::{Cursor, Write};

use ladders::{Changes, Code, Error, Game, Source};
use zip::write::SimpleFileOptions;

use crate::codes;
use crate::labels::labelled;

const STYLES: &str = r#"<styleSheet>
    <numFmts><numFmt numFmtId="164" formatCode="&quot;£&quot;0.00"/><numFmt numFmtId="165" formatCode="000"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="9"/><xf numFmtId="12"/><xf numFmtId="164"/>
    <xf numFmtId="165"/><xf numFmtId="20"/><xf numFmtId="14"/><xf numFmtId="7"/></cellXfs></styleSheet>"#;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(contents.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet has a name, and the XML of its rows. It is hidden if its name begins with `Old`.
/// Style 1 shows a date, and the others are in `STYLES`.
fn workbook(sheets: &[(&str, String)]) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |spell: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(at, sheet)| spell(at, sheet.0)).collect::<String>()
    };
    let names = each(&|at, name| {
        let state = if name.starts_with("Old") { "hidden" } else { "visible" };
        format!(r#"<sheet name="{name}" state="{state}" sheetId="{at}" r:id="s{at}"/>"#)
    });
    let links = each(&|at, _| {
        format!(
            r#"<Relationship Id="s{at}" Type="{TYPES}/worksheet" Target="worksheets/{at}.xml"/>"#
        )
    });
    let mut parts = vec![
        (
            "_rels/.rels".into(),
            format!(
                r#"<Relationships><Relationship Id="w" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{names}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), STYLES.into()),
    ];
    for (at, (_, rows)) in sheets.iter().enumerate() {
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zipped(&parts)
}

/// The XML of rows that `|` ends and `,` divides. A cell that begins with `<` is XML already.
fn rows(text: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        _ if cell.starts_with('<') => cell.into(),
        Ok(_) => format!("<c><v>{cell}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    text.split('|')
        .map(|row| format!("<row>{}</row>", row.split(',').map(cell).collect::<String>()))
        .collect()
}

fn load(bytes: &[u8]) -> Result<Game, Error> {
    ladders::load(&[Source::read("book", bytes)?], &Changes::default())
}

#[test]
fn the_board_may_be_on_any_sheets() {
    let board = |sheets: &[(&str, &str)]| {
        let game = load(&workbook(
            &sheets.iter().map(|&(name, text)| (name, rows(text))).collect::<Vec<_>>(),
        ))?;
        assert_eq!((game.board().size, game.board().jumps.len()), (30, 2), "{sheets:?}");
        Ok(game.warnings().iter().map(|warning| warning.code).collect::<Vec<_>>())
    };
    let whole = "My board||,Size,30|,To,From|,12,3|,5,17.0";
    assert_eq!(board(&[("Empty", ""), ("Board", whole)]), Ok(vec![]));
    assert_eq!(
        board(&[("Scores", "Ann,7|Bob,9"), ("Board", whole), ("Notes", "Made on 2024-05-17")]),
        Ok(vec![Code::Ignored; 2])
    );
    assert_eq!(
        board(&[("Ladders", "3,12"), ("Snakes", "17,5"), ("Settings", "size,30")]),
        Ok(vec![])
    );
    assert_eq!(
        board(&[("Ladders", "from,to|3,12"), ("Snakes", "17,5"), ("Settings", "size,30")]),
        Ok(vec![])
    );
    assert_eq!(
        board(&[("Ladders", "top,bottom|12,3"), ("Snakes", "top,bottom|17,5|size,30")]),
        Ok(vec![])
    );
    assert_eq!(board(&[("Old", "from,to|4,7"), ("Board", whole)]), Ok(vec![Code::Ignored]));
    assert!(board(&[("Scores", "4,7|5,9"), ("Board", whole)]).is_err());
    assert!(board(&[("Board", "size,30|3,12"), ("Mehr", "von,nach|17,5")]).is_err());
    assert_eq!(
        board(&[("Places", "tile,x,y|1,1,1|2,2,1"), ("Board", whole)]),
        Ok(vec![Code::Ignored])
    );
    assert!(board(&[("Ladders", "size,30|3,12"), ("Sheet2", "17,5")]).is_err());
    assert!(board(&[("Easy", "size,30|3,12"), ("Hard", "size,30|17,5")]).is_err());
    assert_eq!(
        board(&[("Easy", whole), ("Hard", whole)]).map_err(|error: Error| codes(&error)),
        Err(vec![Code::SeveralBoards])
    );
}

#[test]
fn a_fault_names_its_sheet_and_cell() {
    let text = r#"size,30|from,to,note|3,12,two&#10;lines|<c s="1"><v>45429</v></c>,5|8,<c><f>A1</f><v>0</v></c>|14,41"#;
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>7</v></c></row>"#;
    let error = load(&workbook(&[("Jumps", rows(text) + far)])).unwrap_err();
    let places = error.diagnostics().iter().map(|fault| fault.place.as_ref().unwrap().to_string());
    assert_eq!(
        places.collect::<Vec<_>>(),
        ["C2", "A4", "A6", "XFD1048576"].map(|cell| format!("book, sheet \"Jumps\", cell {cell}"))
    );
    assert!(error.to_string().contains("\"2024/05/17\" is not a square (and 1 more"), "{error}");
}

#[test]
fn labels_may_be_on_a_sheet() {
    let sheets = [("About", rows("Class 3")), ("Words", rows("|,Word|,cat|,7"))];
    assert_eq!(labelled(&workbook(&sheets)).unwrap(), "1:cat | 3:7 | 5:old");
    for other in ["Old words", "Read me"] {
        let sheets = [(other, rows("Word|dog|fox")), ("Sheet2", rows("cat|7"))];
        assert_eq!(labelled(&workbook(&sheets)).unwrap(), "1:cat | 3:7 | 5:old");
    }
}

#[test]
fn a_label_is_what_its_cell_shows() {
    let label = |style, value| {
        let cell = format!(r#"Word|<c s="{style}"><v>{value}</v></c>"#);
        labelled(&workbook(&[("Sums", rows(&cell))]))
    };
    for (style, value, shown) in [
        (0, 0.1 + 0.2, "0.3"),
        (1, 45429.0, "17-May"),
        (2, 0.25, "25%"),
        (3, 1.0 / 3.0, "1/3"),
        (4, 2.5, "£2.50"),
        (5, 7.0, "007"),
        (6, 3.25 / 24.0, "3:15"),
    ] {
        assert_eq!(label(style, value).unwrap(), format!("1:{shown} | 5:old"));
    }
    // These show in the way of the reader's own country.
    for style in [7, 8] {
        assert!(label(style, 45429.0).unwrap_err().to_string().contains("cell A2"));
    }
}

#[test]
fn a_formula_may_come_to_0_if_another_shows_that_they_were_calculated() {
    let bank = |other: u32| {
        let sums = format!("5-5,<c><f>5-5</f><v>0</v></c>|3+4,<c><f>3+4</f><v>{other}</v></c>");
        crate::banks::deck(&workbook(&[("Sums", rows(&sums))]))
    };
    assert_eq!(bank(7).unwrap(), ["5-5 = 0", "3+4 = 7"]);
    assert!(bank(0).unwrap_err().contains("never calculated"));
}

#[test]
fn what_unzips_past_the_limit_is_refused() {
    let wide: String = (1..5_000)
        .map(|row| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#))
        .collect();
    for sheets in [
        vec![("Bomb", " ".repeat(65 << 20))],
        vec![("Wide", wide)],
        vec![("Many", String::new()); 257],
    ] {
        assert_eq!(codes(&load(&workbook(&sheets)).unwrap_err()), [Code::Limit], "{}", sheets[0].0);
    }
}

#[test]
fn other_archives_and_damaged_ones_are_refused() {
    assert_eq!(
        codes(&load(&zipped(&[("content.xml".into(), String::new())])).unwrap_err()),
        [Code::Unsupported]
    );
    let whole = workbook(&[("Board", rows("size,30|3,12"))]);
    assert_eq!(codes(&load(&whole[..whole.len() / 2]).unwrap_err()), [Code::Syntax]);
    for cell in [
        r#"<c t="s"><v>9</v></c>"#,
        r#"<c r="A0"><v>1</v></c>"#,
        r#"<c r="ZZZZZZZZZ99999999999"><v>1</v></c>"#,
        r#"<c><f t="shared" si="3999999999" ref="A1:A2">1</f></c>"#,
    ] {
        assert!(load(&workbook(&[("Board", rows(cell))])).is_err(), "{cell}");
    }
}
