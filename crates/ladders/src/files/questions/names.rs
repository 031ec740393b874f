//! What the headings of a table of labels or questions mean.

use super::key::letter;
use crate::files::document::trim;
use crate::files::names::{self, is_among, squashed, words};

/// A heading without the advice that templates add, as in `Question - max 120 characters`.
pub(super) fn short(heading: &str) -> &str {
    let end = ["(", "\n", " - ", " – "].iter().filter_map(|mark| heading.find(mark)).min();
    trim(&heading[..end.unwrap_or(heading.len())])
}

fn is_one_of(heading: &str, names: &str) -> bool {
    is_among(&squashed(short(heading)), names)
}

fn begins_with(heading: &str, names: &str) -> bool {
    words(short(heading)).next().is_some_and(|first| is_among(first, names))
}

pub(super) fn is_question(heading: &str) -> bool {
    is_one_of(heading, "question questiontext frage fragen pregunta pergunta domanda vraag")
}

/// Whether a column holds questions, or words for squares.
pub(super) fn is_text(heading: &str) -> bool {
    let names = "label text word prompt clue task term vocabulary vocab wordlist wort mot palabra parola woord";
    is_question(heading) || is_one_of(heading, names)
}

pub(super) fn is_answer(heading: &str) -> bool {
    let names = "answer ans solution result meaning definition translation \
        antwort lösung réponse respuesta resposta risposta antwoord";
    is_one_of(heading, names)
}

/// Like `Correct answer`, which wins over a plain `Answer`.
pub(super) fn is_key(heading: &str) -> bool {
    let names = "correct right correctanswer correctans correctoption correctchoice correctletter \
        correctnumber correctindex correcttext correctanswerindex correctanswernumber correctoptionindex \
        correctanswertext rightanswer key answerkey answerindex answernumber richtig richtigeantwort \
        respuestacorrecta correcta bonneréponse";
    is_one_of(heading, names)
}

/// Like `B`, `Option 2`, `Answer B` or `Choices`.
pub(super) fn is_choice(heading: &str) -> bool {
    let heading = short(heading);
    let is_letter = |word: &str| word.len() == 1 && "ABCDEFGHabcdefgh".contains(word);
    let is_counted =
        heading.ends_with(char::is_numeric) || words(heading).last().is_some_and(is_letter);
    let is_short = words(heading).count() <= 2;
    is_letter(heading)
        || is_short && begins_with(heading, "option opt choice alternative opción opcion")
        || is_short && is_counted && words(heading).next().is_some_and(is_answer)
}

/// 2 for a heading like `B` or `Option 2`.
pub(super) fn place_of_choice(heading: &str) -> Option<usize> {
    let heading = short(heading);
    let number = &heading[heading.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    number.parse().ok().or_else(|| Some(letter(words(heading).last()?)? + 1))
}

/// Like `Incorrect answer 1`.
pub(super) fn is_wrong_choice(heading: &str) -> bool {
    begins_with(heading, "incorrect wrong distractor falsch falsche")
}

/// What quiz programs keep beside a question, and a card has no use for.
pub(super) fn is_aside(heading: &str) -> bool {
    let names = "time timer point mark score type typing tag category topic subject difficulty level id \
        explanation feedback hint";
    words(short(heading)).any(|word| is_among(word, names)) || is_numbering(heading)
}

/// Like `No.`, `#` or `Question number`.
pub(super) fn is_numbering(heading: &str) -> bool {
    let heading = short(heading);
    heading.ends_with('#')
        || words(heading).last().is_some_and(|last| is_among(last, "number no nr"))
}

/// Like `Square` or `Tile number`.
pub(super) fn is_square(heading: &str) -> bool {
    let is_square =
        |word| names::is_square(word) || is_among(word, "feld case casilla casella vakje");
    words(heading).any(is_square)
        && words(heading).all(|it| is_square(it) || is_among(it, "number no"))
}

/// What heads one side of a flash card: a language, `Front` or `Back`.
pub(super) fn is_side(heading: &str) -> bool {
    let names = "front back english german french spanish italian portuguese dutch polish russian latin \
        greek welsh turkish arabic hindi chinese japanese korean deutsch englisch français anglais \
        español inglés italiano";
    is_one_of(heading, names)
}
