//! Banks of questions, as teachers have them.

use ladders::{Card, Changes, Code, Error, Game, Source};

use crate::codes;
use crate::labels::labelled;

fn load(bank: &[u8]) -> Result<Game, Error> {
    ladders::load(&[Source::read("bank", bank)?.into_questions()?], &Changes::new(9, []))
}

/// Each card as `text [choice/choice] = answer`. A bank that is read gets no warning.
pub(crate) fn deck(bank: &[u8]) -> Result<Vec<String>, String> {
    let game = load(bank).map_err(|error| error.to_string())?;
    assert_eq!(game.warnings(), [], "{}", String::from_utf8_lossy(bank));
    let spelt = |Card { text, choices, answer, .. }: &Card| {
        let choices =
            if choices.is_empty() { "".into() } else { format!(" [{}]", choices.join("/")) };
        let answer = answer.as_ref().map_or("".into(), |answer| format!(" = {answer}"));
        format!("{text}{choices}{answer}")
    };
    Ok(game.board().questions.iter().map(spelt).collect())
}

#[track_caller]
fn assert_deck(bank: &str, expected: &[&str]) {
    let expected: Vec<String> = expected.iter().map(|&card| card.into()).collect();
    assert_eq!(deck(bank.as_bytes()), Ok(expected.clone()), "{bank}");
    let as_windows_saves_it = format!("\u{feff}{}\r\n\r\n", bank.replace('\n', "\r\n"));
    assert_eq!(deck(as_windows_saves_it.as_bytes()), Ok(expected), "{bank}");
}

const WITH_CHOICES: [&str; 2] =
    ["Which is a gas? [Iron/Neon/Salt] = Neon", "Up, or down? [Left/Down/Up] = Up"];

#[test]
fn a_table_names_the_right_choice_by_text_letter_or_number() {
    for bank in [
        "Question,A,B,C,Answer\nWhich is a gas?,Iron,Neon,Salt,B\n\"Up, or down?\",Left,Down,Up,c",
        "QUESTION;OPTION 1;OPTION 2;OPTION 3;CORRECT\nWhich is a gas?;Iron;Neon;Salt;2\nUp, or down?;Left;Down;Up;3",
        "Unit 4\n\nNo.\tQuestion\tAnswer\tChoice A\tChoice B\tChoice C\tPoints\n7\tWhich is a gas?\tneon\tIron\tNeon\tSalt\t1\n\n90\tUp, or down?\tUp\tLeft\tDown\tUp\t2",
        "question,options,answer\nWhich is a gas?,Iron|Neon|Salt,Option B\n\"Up, or down?\",Left|Down|Up,Option C",
        "Question,A,B,C,Key\nWhich is a gas?,a) Iron,b) Neon,c) Salt,b) Neon\n\"Up, or down?\",a) Left,b) Down,c) Up,c) Up",
        "Question,C,B,A,Answer\nWhich is a gas?,Salt,Neon,Iron,B\n\"Up, or down?\",Up,Down,Left,C",
        "Question,Option 1,Option 2,Option 3,Option 4,Correct\nWhich is a gas?,Iron,,Neon,Salt,3\n\"Up, or down?\",,Left,Down,Up,4",
        "Which is a gas?\tIron\tNeon\tSalt\tB\nUp, or down?\tLeft\tDown\tUp\tC",
        "| Question | A | B | C | Correct |\n|---|---|---|---|---|\n| Which is a gas? | Iron | Neon | Salt | **B** |\n| Up, or down? | Left | Down | Up | **C** |",
        r#"[{"question": "Which is a gas?", "options": ["Iron", "Neon", "Salt"], "answer": "Neon"},
            {"question": "Up, or down?", "options": ["Left", "Down", "Up"], "answer": "Up"}]"#,
        r#"[{"question": "Which is a gas?", "choices": ["Iron", "Neon", "Salt"], "correctIndex": 1},
            {"question": "Up, or down?", "choices": ["Left", "Down", "Up"], "correctIndex": 2}]"#,
    ] {
        assert_deck(bank, &WITH_CHOICES);
    }
}

#[test]
fn the_templates_of_quiz_programs_are_read_with_their_notes() {
    let kahoot = ",Quiz template\n,Fill in the rows below.\n,\"Keep it short, please.\"\n\n\
        ,Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,\
        Answer 3 - max 75 characters,Answer 4 - max 75 characters,\"Time limit (sec) – 5, 10, 20\",\
        Correct answer(s) - choose at least one\n\
        1,Which is a gas?,Iron,Neon,Salt,,20,2\n2,\"Up, or down?\",Left,Down,Up,,20,3\n3,,,,,,,\n4,,,,,,,";
    let blooket = "\"Import\nTemplate\",,,,,,,\n\
        Question #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",\"Answer 4\n(Optional)\",\
        \"Time Limit (sec)\n(Max: 300 seconds)\",\"Correct Answer(s)\n(Only include Answer #)\"\n\
        1,Which is a gas?,Iron,Neon,Salt,,20,2\n2,\"Up, or down?\",Left,Down,Up,,20,3\n3,,,,,,,";
    let quizizz = "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Option 5,\
        Correct Answer,Time in seconds,Image Link,Answer explanation\n\
        \"What is asked\n\n(required)\",Its kind,One,Two,Three,Four,Five,A number,Seconds,A link,Why\n\
        Which is a gas?,Multiple Choice,Iron,Neon,Salt,,,2,20,,It glows.\n\
        \"Up, or down?\",Multiple Choice,Left,Down,Up,,,3,20,,";
    for bank in [kahoot, blooket, quizizz] {
        assert_deck(bank, &WITH_CHOICES);
    }
    let gimkit = "Import Template,,,,\n\
        Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional),Incorrect Answer 3 (Optional)\n\
        Which is a gas?,Neon,Iron,Salt,\n1 + 1?,2,1,,";
    assert_deck(gimkit, &["Which is a gas? [Neon/Iron/Salt] = Neon", "1 + 1? [2/1] = 2"]);
}

#[test]
fn choices_may_stand_on_lines_of_their_own() {
    for bank in [
        "Which is a gas?\nA. Iron\nB. Neon\nC. Salt\nANSWER: B\n\nUp, or down?\nA) Left\nB) Down\nC) Up\nANSWER: C",
        "Science test\n\n1. Which is a gas?\na) Iron\nb) Neon\nc) Salt\nAnswer: Neon\n2. Up, or down?\na) Left\nb) Down\nc) Up\nAnswer: Up",
        "# Quiz\n\n**1. Which is a gas?**\n- A) Iron\n- B) Neon\n- C) Salt\n**Answer:** B) Neon\n\n---\n\n**2. Up, or down?**\n- A) Left\n- B) Down\n- C) Up\n**Answer:** C) Up",
        "1. Which is a gas?\n(a) Iron (b) Neon (c) Salt\n2. Up, or down?\n(a) Left (b) Down (c) Up\n\nAnswer key\n1. b\n2. c",
        "1. Which is a gas? a) Iron b) Neon c) Salt\nAnswer: b\n2. Up, or down?\na) Left\nb) Down\nc) Up\nAnswer: c",
        "Question 1\nWhich is a gas?\nA. Iron\n*B. Neon\nC. Salt\nQuestion 2\nUp, or down?\nA. Left\nB. Down\nC. Up ✓",
        "// Ours\n$CATEGORY: science\n\n::Gas:: Which is a gas? {~Iron =Neon #Yes! ~Salt}\n\nUp, or down? {\n~Left\n~%50%Down\n~%100%Up\n}",
    ] {
        assert_deck(bank, &WITH_CHOICES);
    }
}

#[test]
fn two_columns_are_a_question_and_its_answer() {
    for bank in [
        "dog\tel perro\ncat\tel gato",
        "dog,el perro\ncat,el gato",
        "dog - el perro\ncat - el gato",
        "dog – el perro\ncat - el gato",
        "1. dog -> el perro\n2. cat -> el gato",
        "English;Spanish\ndog;el perro\ncat;el gato",
        "#,Term,Definition\n1,dog,el perro\n2,cat,el gato",
        "| Animal | En español |\n|---|---|\n| dog | el perro |\n| cat | el gato |",
        "#separator:tab\n#html:true\n#tags column:3\n<b>dog</b>\tel&nbsp;perro[sound:a.mp3]\tpets\ncat\tel gato\t",
        "dog\nAnswer: el perro\n\ncat\nAnswer: el gato",
        "Q: dog\nA: el perro\nQ: cat\nA: el gato",
        "dog {=el perro =perro}\n\ncat {=el gato}",
        r#"{"dog": "el perro", "cat": "el gato"}"#,
        "const words =\n[\n{english: 'dog', spanish: 'el perro'},\n{english: 'cat', spanish: 'el gato'}\n];",
    ] {
        assert_deck(bank, &["dog = el perro", "cat = el gato"]);
    }
}

#[test]
fn a_question_keeps_what_only_looks_like_a_mark() {
    assert_deck("12 - 5\n9 - 4", &["12 - 5", "9 - 4"]);
    assert_deck(
        "Who?,Ann,Bob,A\nHow many?,6,8,B",
        &["Who? [Ann/Bob] = Ann", "How many? [6/8] = 8"],
    );
    assert_deck("For the last lesson.\n\n1. Who?\n2. Why?", &["Who?", "Why?"]);
    assert_deck("Is 9 - 3 odd? - No\nWho? - Ann", &["Is 9 - 3 odd? = No", "Who? = Ann"]);
    assert_deck("1. Who?\nAnn\n\n2. How many?\n4", &["Who? = Ann", "How many? = 4"]);
    assert_deck(
        "| Question | Answer |\n|---|---|\n| Is \\|-3\\| **odd**? | Yes |",
        &["Is |-3| odd? = Yes"],
    );
    assert_deck("#html:true\n2<sup>n+1</sup>\t2<sup>n</sup> twice", &["2^(n+1) = 2^n twice"]);
    assert_deck(
        "question,A,B,answer\nWhich?,Running,Typing,B",
        &["Which? [Running/Typing] = Typing"],
    );
    assert_deck(
        "question,A,B,C,D,answer\nWhich?,Iron,,Neon,Tin,C",
        &["Which? [Iron/Neon/Tin] = Neon"],
    );
    assert_deck("question,answer\nWhat is {T}?,A set", &["What is {T}? = A set"]);
    assert_deck(r#"[{"question": "Is {F} a set?", "answer": "Yes"}]"#, &["Is {F} a set? = Yes"]);
    assert_deck(
        "question,answer\nSay it (required),Hi\nName a colour:,\nWho?,Ann",
        &["Say it (required) = Hi", "Name a colour:", "Who? = Ann"],
    );
    assert_deck("question,A,B,C,answer\nWhich?,,Iron,Neon,B", &["Which? [Iron/Neon] = Iron"]);
    assert_deck("// question, answer\nWho? {=Ann}", &["Who? = Ann"]);
    assert_deck("question,answer\n# Us,\nWho?,Ann\nWhy?,So", &["Who? = Ann", "Why? = So"]);
    let above_a_table = load(b"Why? - So\n\nquestion,answer\nWho?,Ann").unwrap();
    assert_eq!(above_a_table.warnings().len(), 1);
    assert_deck("1\tone\n2\ttwo", &["1 = one", "2 = two"]);
    assert_deck(
        "Questions\nName a fruit, please\nHop, skip",
        &["Name a fruit, please", "Hop, skip"],
    );
    assert_deck(
        "Is 1\\=1 \\{always\\}? {T}\n\nThe sky is {~red =blue} by day.\n\nHalf of 7? {#3.5}",
        &[
            "Is 1=1 {always}? [True/False] = True",
            "The sky is _____ by day. [red/blue] = blue",
            "Half of 7? = 3.5",
        ],
    );
}

#[test]
fn where_a_number_may_be_a_place_or_a_choice_the_heading_decides() {
    let bank =
        |heading: &str| format!("Question,Option 1,Option 2,Option 3,{heading}\n1 + 1?,2,3,1,2");
    assert_deck(&bank("Correct number"), &["1 + 1? [2/3/1] = 3"]);
    assert_deck(&bank("Correct index"), &["1 + 1? [2/3/1] = 1"]);
    assert_deck(&bank("Correct text"), &["1 + 1? [2/3/1] = 2"]);
    let asked = deck(bank("Answer").as_bytes()).unwrap_err();
    assert!(asked.contains(r#"may mean "2" or "3""#), "{asked}");
    // Another row may leave only one reading.
    let with_another = bank("Answer") + "\n3 + 4?,6,7,8,7";
    assert_deck(&with_another, &["1 + 1? [2/3/1] = 2", "3 + 4? [6/7/8] = 7"]);
}

#[test]
fn a_letter_that_is_also_another_choice_gets_a_warning() {
    let lines = |answer| format!("Which is in oranges?\na) C\nb) A\nc) D\nAnswer: {answer}");
    let table = |heading| format!("Question,A,B,C,{heading}\nWhich is in oranges?,C,A,D,C");
    for bank in [lines("C"), table("Answer")] {
        let game = load(bank.as_bytes()).unwrap();
        let [warning] = game.warnings() else { panic!("{bank}") };
        assert_eq!(warning.message, r#"the answer "C" was taken as the letter of "D""#);
    }
    assert_deck(&lines("A) C"), &["Which is in oranges? [C/A/D] = C"]);
    assert_deck(&table("Correct text"), &["Which is in oranges? [C/A/D] = C"]);
    assert_deck(&table("Correct letter"), &["Which is in oranges? [C/A/D] = D"]);
}

#[test]
fn a_line_that_does_not_fit_is_refused_by_its_number() {
    for (bank, line) in [
        ("dog\tel perro\ncat el gato\ncow\tla vaca", 2),
        ("dog\tel perro\ncat\tel\tgato\ncow\tla vaca", 2),
        ("dog - el perro\ncow - la vaca\ncat el gato", 3),
        ("Who?,Ann\nOne,or two,Two\nWhy?,Because\nWhen?,Now", 2),
        ("What is 3+4? 7\nCapital of Peru? Lima", 1),
        ("Question,A,B,Answer\nWho?,Ann,Bob,A\nWhy?,So,No,E", 3),
        ("Question,Answer 1,Answer 2,Correct answer(s)\nWho?,Ann,Bob,\"1,2\"", 2),
        ("Question,Answer 1,Answer 2\nWho?,Ann,Bob", 1),
        ("Question,Answer\nWho?,Ann\n,Bob", 3),
        ("Question,Answer,Topic\nWho?,Ann,Us\nIn 1066, who won?,William", 3),
        ("dog - el perro\ncow - la vaca\ncat - el - gato", 3),
        ("Who?\nAnn\nWhy?\nSo\nWhen?", 5),
        ("The Sun is a star. (True)\nThe Moon is too. (False)", 1),
        ("Who?\nA. Ann\nB. Bob\nANSWER: A\n\nWhy?\nA. So\nB. No\nD. Eh\nANSWER: A", 9),
        ("Who?\nAnswer: Ann\nWhy?\nAnser: So\nWhen?\nAnswer: Now", 3),
        ("Who? {=Ann ~Bob}\n\nPair them. {=a -> 1 =b -> 2}", 3),
        ("Who? {=Ann ~Bob}\n\nWhy?", 3),
        ("#separator:tab\n#html:true\nWho?\tAnn\n<img src=\"a.png\">\tBob", 4),
    ] {
        let error = load(bank.as_bytes()).err().unwrap_or_else(|| panic!("{bank}"));
        let place = error.diagnostics()[0].place.as_ref();
        assert_eq!(place.map(|place| place.line), Some(line), "{bank}\n{error}");
    }
}

#[test]
fn a_bank_past_a_limit_is_refused() {
    let many = "Who?\tAnn\n".repeat(10_001);
    let long = format!("{}?\tAnn\nWho?\tBob", "Who ".repeat(1_000));
    for bank in [many, long] {
        assert_eq!(codes(&load(bank.as_bytes()).unwrap_err()), [Code::Limit]);
    }
}

#[test]
fn labels_refuse_choices_and_take_no_numbers_of_questions_for_squares() {
    for bank in [
        "Question,A,B,Answer\n3+4?,8,7,7\n\"Up, or down?\",2,1,1",
        "Question #,Question text,Answer 1,Answer 2,Correct answer\n1,3+4?,8,7,7\n3,Why?,So,No,So",
        "Who?\nA. Ann\nB. Bob\nANSWER: A",
    ] {
        let error = labelled(bank.as_bytes()).unwrap_err();
        assert_eq!(error.diagnostics()[0].setting, Some(ladders::Setting::Questions), "{bank}");
    }
    let numbered = labelled(b"No.,Question,Answer\n1,Who?,Ann\n2,Why?,So");
    assert_eq!(numbered.unwrap(), "1:Who? | 3:Why? | 5:old | 1=Ann | 3=So");
}
