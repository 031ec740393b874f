//! What the headings of a table of labels mean.

use crate::files::names::{self, is_among, squashed, words};

/// Whether a column holds the words for squares.
pub(super) fn is_text(heading: &str) -> bool {
    let list = "label text word question prompt clue task term vocabulary vocab wordlist questiontext \
        wort frage mot palabra pregunta parola domanda woord vraag";
    is_among(&squashed(heading), list)
}

pub(super) fn is_answer(heading: &str) -> bool {
    let list = "answer solution result meaning definition translation \
        antwort lösung réponse respuesta risposta antwoord";
    is_among(&squashed(heading), list)
}

/// Like `Square` or `Tile number`.
pub(super) fn is_square(heading: &str) -> bool {
    let is_square =
        |word| names::is_square(word) || is_among(word, "feld case casilla casella vakje");
    words(heading).any(is_square)
        && words(heading).all(|it| is_square(it) || is_among(it, "number no"))
}
