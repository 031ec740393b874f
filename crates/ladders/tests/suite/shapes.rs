//! The ways in which people write a board, and the ways in which they get it wrong.

use ladders::{Code, Severity};

use crate::codes;
use crate::files::load;

/// Each is 30 squares, with the ladders 3→12 and 8→21 and the snakes 17→5 and 28→9.
#[track_caller]
fn assert_all_read(texts: &[&str]) {
    let wrong = |text: &&str| {
        let got = load(&[text]).map(|game| {
            format!(
                "{} {:?}",
                game.board().size,
                game.board().jumps.iter().map(|jump| (jump.from, jump.to)).collect::<Vec<_>>()
            )
        });
        (got.as_deref() != Ok("30 [(3, 12), (8, 21), (17, 5), (28, 9)]"))
            .then(|| format!("{text}\n=> {}", got.unwrap_or_else(|error| error.to_string())))
    };
    let wrong: Vec<_> = texts.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[track_caller]
fn assert_all_refused(code: Code, texts: &[&str]) {
    let wrong = |text: &&str| match load(&[text]) {
        Err(error)
            if codes(&error).contains(&code)
                && error
                    .diagnostics()
                    .iter()
                    .all(|fault| fault.code != code || fault.cure.is_some()) =>
        {
            None
        }
        Err(error) => Some(format!("{text}\n=> {:?} {error}", codes(&error))),
        Ok(game) => Some(format!("{text}\n=> {:?}", game.board().jumps)),
    };
    let wrong: Vec<_> = texts.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn lines_of_text() {
    assert_all_read(&[
        "30\n3 12\n8 21\n17 5\n28 9",
        "30\n4\n3 12\n8 21\n17 5\n28 9",
        "30\n2\n17 5\n28 9\n2\n3 12\n8 21\n2\nPlayer 1\nAnn Lee",
        "size 30\n2 2\n3 12\n8 21\n17 5\n28 9",
        "30 squares\n3-12, 8–21; 17 => 5 28:9",
        "Board size: 5x6\n3:12\n8:21\n17:5\n28:9",
        "Size: 30\nLadders: 3-12, 8-21\nSnakes: 17-5, 28-9",
        "Size: 30\nLadder: 3 12\nLadder: 8 21\nSnake: 17 5\nSnake: 28 9",
        "Squares: 30\nLadders:\n  3 12\n  8 21\nSnakes:\n  17 5\n  28 9",
        "Squares: 30\nLadders:\n- 3 to 12\n- 8 to 21\nChutes:\n- 17 to 5\n- 28 to 9",
        "Snakes and Ladders 2024\nsize 30\nL 3 12\nL 8 21\nS 17 5\nS 28 9",
        "size 30\n1. 3 -> 12\n2. 8 -> 21\n3. 17 -> 5\n4. 28 -> 9",
        "size 30\nLadder 1: 3 to 12\nLadder 2: 8 to 21\nSnake 1: 17 to 5\nSnake 2: 28 to 9",
        "size 30\n# to from\n12 3\n21 8 # not 20 or 22\n5 17\n9 28\n#4 25",
        "size 30\n   to  from\n0  12     3\n1  21     8\n2   5    17\n3   9    28",
        "size 30\nladder_from ladder_to snake_from snake_to\n3  12  17  5\n8  21  28  9",
        "[board]\nsize = 30\nauthor = Me\n[ladders]\n3 = 12\n8 = 21\n[snakes]\n17 -> 5\n28 -> 9",
        "size = 30\nladders = 3:12, 8:21\nsnakes = 17:5, 28:9",
        "size = 30\nladders.put(3, 12);\nladders.put(8, 21);\nsnakes.add(new Snake(17, 5));\nsnakes[28] = 9",
        "size 30\n3.0e+00 1.2e+01\n8.0e+00 2.1e+01\n1.7e+01 5.0e+00\n2.8e+01 9.0e+00",
        "size 30\nLadder starts: 3, 8\nLadder ends: 12, 21\nSnake heads 28 17\nSnake tails 9 5",
        "size 30\n3     12\n8     21\n17     5\n28     9\ndtype: int64",
        "size 30\nLadder from 3 to 12\nLadder from square 8 up to square 21.\nSnake from 17 to 5\n28 9",
        "Size: 30\nLadders: (3,12) (8,21)\nSnakes: (17, 5), (28, 9)",
        "Week 3, 2024\nYear 4 maths, lesson 2\nsize 30\n3 12\n8 21\n17 5\n28 9",
        "size 30\nOur board, by Ann Lee\n3 12\n8 21\n17 5\n28 9",
        "```\nsize: 30\n3→12\n8→21\n17→5\n28→9\n```",
    ]);
}

#[test]
fn tables() {
    assert_all_read(&[
        "square,goes to\n1,\n2,2\n3,12\n8,21\n17,5\n28,9\nsize,30",
        "size,30\n8,21\nfrom,3,17,28\nto,12,5,9",
        "Our board of 2024\nsize,30\nfrom,to,question\n3,12,What is 9 - 2?\n8,21,\n17,5,\n28,9,\n2-4 players",
        "size 30\n\n| from | 3 | 8 | 17 | 28 |\n|---|---|---|---|---|\n| to | 12 | 21 | 5 | 9 |",
        "size,30\n3,12\n8,21\n17,5\n28,9",
        "size,30\n\"to\",\"from\"\n\"1\",12,3\n\"2\",21,8\n\"3\",5,17\n\"4\",9,28",
        "size,30\n,0\n3,12\n8,21\n17,5\n28,9",
        "size,30,\n3,12,big one\n8,21,\n17,5,\"ouch, twice\"\n28,9,snake",
        "sep=;\nSize;30\nTO;FROM\n\"12\";\"3\"\n21,0;8,0\n5.00;1.7e1\n'9; 28 ",
        "size,30\n,from,to\n0,3,12\n1,8,21\n5,17,5\n9,28,9",
        "size,30\n,0,1\n0,3,12\n1,8,21\n2,17,5\n3,28,9",
        "size,30\nKind,Top,Bottom\nLadder,12,3\nL,21,8\nCHUTE,17,5\nsnake,28,9\n#snake,29,1",
        "size,30\nLadder bottom,Ladder top,,Snake tail,Snake head\n3,12,,5,17\n8,21,,NA,NA\n,,,9,28",
        "size,30\nLadders,,Snakes,\nTop,Bottom,Top,Bottom\n12,3,17,5\n21,8,28,9",
        "size,30\nLadders,,,Snakes,\n3,12,,17,5\n8,21,,28,9",
        "size,30\nLadders,Snakes\n3→12,17→5\n8 to 21,28 to 9",
        "size,30\nfrom,to,from.1,to.1\n3,12,17,5\n8,21,28.0,9.0",
        "size,30\nto,12,21,5,9\nfrom,3,8,17,28",
        "size;30\n;0;1;2;3\ntype;ladder;ladder;snake;snake\ntop;12;21;17;28\nbottom;3;8;5;9;;",
        "size 30\n\n| from | to |\n| -- | -- |\n| 3 | 12 |\n| 8 | 21 |\n| 17 | 5 |\n| 28 | 9 |",
        "size 30\n\n|from|to|\n|-|-:|\n|3|12|\n|8|21|\n|17|5|\n|28|9|",
        "size,30\nLadders\n#,Top,Bottom\n1,12,3\n2,21,8\nSnakes\n#,Head,Tail\n1,17,5\n2,28,9",
        "size 30\nLadders\ntop bottom\n1 12 3\n2 21 8\nSnakes\nhead tail\n1 17 5\n2 28 9",
        "size,30\n3,12,,17,5\n8,21,,28,9",
        "size,30\nLadders,\nbottom,top\n3,12\n8,21\n,\nSnakes,\nhead,tail\n17,5\n28,9",
        "# My board\nSize: 30\n\n| From | To |\n|---|---|\n| 3 | 12 |\n| 8 | 21 |\n| 17 | 5 |\n| 28 | 9 |",
    ]);
}

#[test]
fn trees() {
    assert_all_read(&[
        r#"{"numSquares": 30.0, "snakesAndLadders": {"3": 12, "8": "21", "17": 5, "28": 9}}"#,
        r#"{"board": {"rows": 5, "cols": 6, "chutes": [{"tail": 5, "head": 17}, [28, 9]], "ladders": ["3-12", {"8": 21}]}}"#,
        r#"{"size": 30, "snake_tails": [5, 9], "snake_heads": [17, 28], "ladderBottoms": [3, 8], "ladderTops": [12, 21], "num_snakes": 2}"#,
        r#"{"size": 30, "to": {"0": 12, "1": 21, "2": 5, "3": 9}, "from": {"0": 3, "1": 8, "2": 17, "3": 28}}"#,
        r#"{"size": 30, "jumps": [["to", "from"], [12, 3], [21, 8], [5, 17], [9, 28]]}"#,
        r#"{"size": 30, "data": [{"index": 0, "to": 12, "from": 3}, {"index": 1, "to": 21, "from": 8}, {"index": 2, "to": 5, "from": 17}, {"index": 3, "to": 9, "from": 28}]}"#,
        r#"{"size": 30, "board": {"columns": ["to", "from"], "index": [0, 1, 2, 3], "data": [[12, 3], [21, 8], [5, 17], [9, 28]]}}"#,
        r#"[{"SIZE": 30, "LADDERS": [[3, 12], [8, 21],], /* and */ "SNAKES": [[17, 5], [28, 9]]}] // all"#,
        "[0, 1, 2, 12, 4, 5, 6, 7, 21, 9, 10, 11, 12, 13, 14, 15, 16, 5, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 9, 29, 30]",
        "0 0 0 9 0 0 0 0 13 0 0 0 0 0 0 0 0 -12 0 0 0 0 0 0 0 0 0 0 -19 0 0",
        "-1 -1 -1 9 -1 -1\n-1 -1 -1 -1 -1 -1\n-1 -1 -1 -1 5 -1\n-1 -1 -1 -1 21 -1\n-1 -1 12 -1 -1 -1",
        "size = 30\n[[ladders]]\nfrom = 3\nto = 12\n[[ladders]]\nfrom = 8\nto = 21\n[snakes]\n17 = 5\n28 = 9",
        "---\nname: Échelles\nsize: '30'\nladders: &up\n  - [3, 12]\n  - 8: 21\nsnakes: {17:5, 28:9}\nabout: |\n  Some\n  words\n...",
        "```yaml\njumps:\n- from: 3\n  to: 12\n- [8, 21]\n- [17, 5]\n- [28, 9]\nsize: 30\n```",
        "game:\n  squares: 30\n  moves:\n  - {source: 3, target: 12}\n  - end: 21\n    start: 8\n  - 17 -> 5\n  - 28,9",
    ]);
}

#[test]
fn pasted_code() {
    assert_all_read(&[
        "size = 30\nladders = {3: 12, 8: 21}\nsnakes.append((\n  17,\n  5,\n))\nboard[28] = 9",
        "const size = 30; // The finish\nconst ladders = new Map([[3, 12], [8, 21]]);\nconst snakes = { 17: 5, 28: 9, };",
        "final int SIZE = 30;\nint[][] ladders = {{3, 12}, {8, 21}};\nstd::map<int, int> snakes = {{17, 5}, {28, 9}};",
        "val size = 30\nval ladders = mapOf(3 to 12, 8 to 21)\nval snakes = hashMapOf(17 to 5, 28 to 9)",
        "<?php\n$size = 30;\n$ladders = array(3 => 12, 8 => 21);\n$game->addSnake(17, 5);\n$game->addSnake(28, 9);",
        "size <- 30\nfrom <- c(3, 8, 17, 28)\nto <- c(12, 21, 5, 9)",
        "LAST_CELL = 30\nteddy_bear_jumps = {3: 12, 8: 21, 17: 5, 28: 9}",
    ]);
}

#[test]
fn a_program_is_refused_and_its_literals_are_offered() {
    for text in [
        "\"\"\"Roll 1 to 6.\"\"\"\nimport random\n\nBOARD_SIZE: int = 30\nLADDERS: dict[int, int] = {3: 12, 8: 21}  # up\nSNAKES = dict([(17, 5),\n  (28, 9)])\nboard = {**SNAKES, **LADDERS}\n\ndef roll():\n    return random.randint(1, 6)",
        "class Game:\n    def __init__(self):\n        self.size = 30\n        self.ladders = (3, 12), (8, 21)\n        self.snakes = [Snake(tail=5, head=17), Snake(28, 9)]",
        "size = 30\nboard = list(range(31))\nboard[3] = 12\nboard[8] = 21\nsnakes = {}\nsnakes[17] = 5\nsnakes[28] = 9",
        "size = 30\ngrid = [5, 6]\njumps = {3: 12, 8: 21, 17: 5, 28: 9}\nmoves = 0\ndie = random.randint(1, 6)\nmove(10, 4)",
        "size = 30\ntikkaat = {3: 12, 8: 21}\nkäärmeet = {17: 5, 28: 9}",
    ] {
        let error = load(&[text]).unwrap_err();
        let offer = error.diagnostics().iter().find_map(|fault| fault.offer.clone()).expect(text);
        assert_eq!(offer.size, Some(30), "{text}");
        assert_eq!(offer.jumps, [(3, 12), (8, 21), (17, 5), (28, 9)], "{text}");
    }
}

#[test]
fn what_would_have_to_be_run_is_refused() {
    assert_all_refused(
        Code::Syntax,
        &[
            "'use strict';\nconst size = 30, ladders = new Map([[3, 12], [8, 21]]);\nexport const snakes = Object.freeze({ 17: 5, '28': 9, });",
            "export default {\n  size: 30,\n  ladders: [{ from: 3, to: 12 }, { from: 8, to: 21 }],\n  snakes: { 17: 5, 28: 9 },\n};",
            "size: 30,\nladders: [[3, 12], [8, 21]],\nsnakes: [[17, 5], [28, 9]],",
            "const size = 30;\nconst snakes: {[key: number]: number} = {17: 5, 28: 9};\nexport const ladders: {[key: number]: number} = {3: 12, 8: 21} as const;",
            "class Track\n{\n  const int Size = 30;\n  int[,] hops = new int[4, 2]{{3,12},{8,21},\n    {17,5},{28,9}};\n}",
            "class Garden {\n  int size = 30;\n  Map<Integer, Integer> snakes = new HashMap<>();\n  { snakes.put(17, 5); snakes.put(28, 9);\n    game.addLadder(3, 12);\n    ladders[1] = new Ladder(8, 21);\n  }\n}",
            "var size = 30;\nvar jumps = new Dictionary<int, int>()\n{\n  [3] = 12, [8] = 21, [17] = 5, [28] = 9\n};",
            "const SIZE: u8 = 30;\nlet ladders = vec![(3, 12), (8, 21)];\nlet snakes = HashMap::from([(17, 5), (28, 9)]);",
            "size := 30\nladders := map[int]int{3: 12, 8: 21}\nsnakes := map[int]int{17: 5, 28: 9}",
            "size = 30\njumps = [[ 3 12]\n [ 8 21]\n [17  5]\n [28  9]]",
            "size = 30\njumps = {np.int64(3): np.int64(12), 8: 21, 17: 5, 28: 9}\nplt.figure(figsize=(10, 6))\npos = (10, 20)\na, b = 1, 2\nplay([3, 5, 6])\nsetup = {SIDES: 6, STARTING_POSITION: 1}\nagain = 'y'\nstart = True\nlabels = ['P1']",
            "size = 30\njumps = {[3] = 12, [8] = 21, [17] = 5, [28] = 9}\n--[[\njumps[19] = 2\n]]\n-- jumps[20] = 2",
            "SIZE = 3000\nGOAL = 30\nWIDTH = 800\nHEIGHT = 600\nGREY = (20, 20, 25)\nladders = {3: 12, 8: 21}\nsnakes = {17: 5, 28: 9}\n\
         at = {1: 0, 2: 0}\nbonus = [5, 10, 15, 20, 25, 29]\ndie = 0\nscreen.blit(image, (10, 20))\nwhile True:\n    die = 4\n    print('Ladder: 3 to 12. Choose 1-4')",
            "```python\nsize = 30\njumps = {“3”: 12, 8: 21, 17: 5, 28: 9}\n```",
            "size = 60 // 2\nsnakes = {17: 5}",
            "size = 30\nsnakes = {17: 5, 28: END}",
            "size = 30\nsnakes = dict(zip([17, 28], [5, 9]))",
            "size = 30\nsnakes = {17: 5}\ndel snakes[17]",
            "size = 30\nboard[3] = +9\nboard[17] = -12",
            "size = 30\nladders = {3: 12}\nladders[22] = size",
            "size = 30\nladders = {3: 12}\nif at == 19:\n    at -= 4",
            "size = 5 * 6\nsnakes = {17: 5}",
            "size = 30\nsnakes = {17: 5 28: 9}",
            "size = 30\nsnakes = [[17",
            "size: 30\nsnakes:\n  - [17, 5\n  - [28, 9]",
            "size = 30\nladders = {3: 12}\nif at == 17:\n    print('Oh no')\n    at = 5",
            "size = 30\nladders = {3: 12}\nworm(17, 5)\nworm(28, 9)",
            "int size = 30;\nswitch (at) {\ncase 3: return 12;\n}",
            "size <- 30\nladders <- matrix(c(3, 12,\n  8, 21), ncol = 2)",
            "int size = 30;\nat(3).whizz(12);",
            "size = 30\nladders = {3: 12}\nboard[17].snake = 5",
            "size = 30\nladders = {3: 12}\nif p == 17:\n    player.move_to(5)",
            "size = 30\nladders = {3: 12}\ncobra = Cobra(17, 5)",
            "size = 30\nsnakes = {17: 5}\nsnakes.clear()",
            "size = 30\nsnakes = {17: 5}\nfor at in (20, 28):\n    snakes[at] = 9",
            "size = 30\nsnakes = {17: 5}\nif HARD:\n    snakes[28] = 9",
        ],
    );
}

#[test]
fn what_the_grammar_lacks_is_refused_with_its_place_and_a_cure() {
    for text in [
        "Ladders game\nClass 3, room 12\n==========\nsize=30\nLadders (2)\n3 12\n8 21\n2 snakes\n17 5\n28 9\nHave fun!",
        "size 30\nLadder from square 3 up to square 12.\nA ladder to 21 from 8\nSnake: tail 5, head 17\n28 9 the nasty one",
        "size 30\nLadders (top, bottom)\n12 3\n21 8\nSnakes (top, bottom)\n17 5\n28 9",
        "2-4 players\n10 to 15 minutes\nFor ages 5-9\nsize 30\n3-12\n8-21\n17-5\n28-9\nMade by Ann in 2024",
        "**Size:** 30\nLeitern\n3=12\n8=21\n;9=22\nSchlangen\n17 5\n-- 19 2\n28 9",
        "size 30\n3-12 Kindness\n8-21 Courage\n17-5 Greed\n28-9 Envy",
        "size,30\ncolour,from,to\n#ff0000,3,12\nred,8,21\n# old,4,14\n#2,17,5\n,28,9",
        "size,30\nitem,top,bottom\nladder,12,3\nladder,21,8\nsnake,17,5\nsnake,28,9",
        "Numbers 1 to 30\nsize 30\n3 12\n8 21\nSquare 17 to 5\n28 9",
        "Year,2024\nvalue,to,note,type,from\n30,,all,size,\n,12,,ladder,3\n,21,,ladder,8\n,5,,snake,17\n,9,,snake,28",
        "#,Start square,End square,Length,Size\n#1,3,12,9,30\n#2,8,21,13,30\n3,17,5,12,30\n4,28,9,19,30",
        "size,30\nfrom,to,question,length\n3,12,7-4,9\n8,21,What is 9 - 2?,13\n17,5,,12\n28,9,,19\n2-4 players",
        "size,30\nsquare,ladder,snake\n3,12,\n4,,\n8,21,\n17,,5\n28,,9",
        "size\t30\nsource\tdestination\tnote\n3\t12\t6\" long\n8\t21\t\"open\n17\t5\t\n28\t9\t",
        r#"{"size": 30, "jumps": [{"type": "snake", "top": 17, "bottom": 5, "id": 1}, ["snake", 28, 9], {"to": 12, "from": 3}, [8, 21, "L"]]}"#,
        r#"{"size": 30, "ladders": [{"head": 12, "tail": 3}, {"head": 8, "tail": 21}], "snakes": {"a": [17, 5], "b": {"src": 28, "dst": 9}}}"#,
        r#"{"size": 30, "squares": [{"square": 2}, {"square": 3, "to": 12}, {"square": 8, "to": 21}, {"square": 17, "to": 5}, {"square": 28, "to": 9}]}"#,
        r#"{"size": 30, "width": 800, "height": 600, "theme": {"border": 2, "corner": 8}, "players": [2, 4], "about": "What is 7 - 4?", "jumps": [[3, 12], [8, 21], [17, 5], [28, 9]]}"#,
        r#"{"size": 30, "board": {"name": null, "index": [3, 8, 17, 28], "data": [12, 21, 5, 9]}}"#,
        r#"{"size": 30, "jumps": [{"from": 3, "to": 12, "size": 9}, {"from": 8, "to": 21, "size": "big"}, [17, 5], [28, 9]]}"#,
        "module.exports = {size: 30, ladders: [[3, 12], [8, 21]], snakes: [[17, 5], [28, 9]]}",
        "size 30\n3-12\n5-10 minuti",
        r#"{"size": 30, "jumps": [{"from": 3, "to": 12, "enabled": false}]}"#,
        "size = 30\novershot = 'stay'",
        "size = 30\nexact_finish = true",
        r#"{"size": 30, "dice": 2}"#,
        "size,30\ntop,bottom\n12,3\n21,8",
        "size,30\nfrom,to,x,y\n3,12,1,1\n17,5,2,2",
        "2024\nfrom,to\n3,12",
        "size = (5, 6)",
        "size 30\nLadders\n3 12\nSankes\n17 5",
        "size,30\nsquare,snake,lader\n3,,12\n17,5,",
        "int size = 30;\nsquares[3].setLadder(12);",
        "size 30\nWormhole 17-5\n3 12",
        "12 x 10\n95 5",
        "3\n17 5\n28 9",
        "size,30\nfrom,3,8,17\nto,12,21",
        r#"{"size": 30, "starts": [3, 17], "ends": [12]}"#,
        r#"{"easy": {"ladders": [[3, 12]]}, "hard": {"ladders": [[8, 21]]}}"#,
        r#"{"easy": {"ladders": [[3, 12]]}, "hard": {"snakes": [[17, 5]]}}"#,
        r#"[{"size": 30, "ladders": [[3, 12]]}, {"size": 30, "snakes": [[17, 5]]}]"#,
        "size: 30\n---\nsize: 40",
        "30\n3 12\n2\n8 21\n28 9",
    ] {
        let error = load(&[text]).expect_err(text);
        let mut faults =
            error.diagnostics().iter().filter(|fault| fault.severity == Severity::Error);
        assert!(faults.any(|fault| fault.place.is_some() && fault.cure.is_some()), "{text}");
    }
}

#[test]
fn a_slip_in_a_jump_is_never_passed_over() {
    let rows = [
        "17,",
        ",5",
        "17,S",
        "l7,5",
        "l7,25",
        "17,5.5",
        "17,5-May",
        "17,5 May",
        "17/5",
        "2024-05-17,5",
        "17,5,9",
        "1.000,5",
        "\"1,700\",5",
        "#REF!,5",
        "17",
        "17 <- 5",
        "seventeen,five",
    ];
    for row in rows {
        for header in ["", "from,to\n"] {
            let text = format!("size,30\n{header}3,12\n{row}\n8,21\n28,9");
            assert_all_refused(Code::BadValue, &[&text]);
        }
    }
    assert_all_refused(Code::UnknownKey, &["size,30\nfrom,to,snake head\n3,12,17"]);
    assert_all_refused(
        Code::BadValue,
        &[
            "size,30\n17-May,\n3,12",
            "96,\n3,12\n17,5",
            "size 30\nLadder 3-12, Snake 17-5",
            "size 30\nLadder: 3 -> 12, Snake: 17 -> 5",
            "size 30\n3-12, and 8-21",
            "size\t30\n3\t12\tsnake 17 to 5",
            "size,30\nfrom,to\n3,12,snake 17-5",
            "size 30\nLadder at 3 goes to 12\n17-5",
            "size 30\nLand on 3 and climb to 12\n17-5",
            "size 30\nSquare Back\n17 10",
            "size,30\nLadders,Snakes\n3,17\n8,28",
            "size 30\n17 (12)",
            "Snakes and Ladders 1-100\n95 5",
            "Snakes and Ladders 1-120\n95 5",
            "size,30\nid,from,to\n1,3,12\n2;17;5",
            "size,30\ntype,from,to\nladder,3,12\nsnake 17 5",
            "size,30\n3,+9",
            "size 30\n3 12\nSnake at 17, down 12",
            "size,30\ntype,top,bottom\nsnake,17,5\n,28,9",
            r#"{"size": 30, "offsets": {"3": 9}}"#,
            "type,from,to\nsize,30,\novershoot,,",
            "size 30\n3 12 17 5",
            "size 30\n1 23 5\n3 12",
            "size 30\n3 12\nThe hard board\n17 5",
            "size = 30\nsnakes = [17, 28]",
            "size 30\n2-4 giocatori\n3 12\n17 5",
            "size 30\n3 12\n17 5\n10-15 minuti",
            "size,30\nfrom,3,,8\nto,12,5,21",
            "size = 30\nladder_squares = [3, 8]",
            "size 30\n3 12\n14 miss a turn",
            r#"{"size": 30, "jumps": [{"type": "sanke", "from": 17, "to": 5}]}"#,
            "[1, 2, 12, 4, 5, 6, 7, 8, 9, 10, 11, 12]",
            "[3, 12, 17, 5, 8, 21]",
            "[[-1, -1, 4], [-1, -1, -1, -1], [-1, -1, -1]]",
        ],
    );
    assert_all_refused(Code::Syntax, &["{\"size\": 30, \"name\": \"open}", "[[3, 12]]]"]);
}

#[test]
fn jumps_under_an_unknown_name_are_an_error() {
    assert_all_refused(
        Code::UnknownKey,
        &[
            "SIZE=30\nSNAEK=17,5",
            "size,30\nsquare,move\n3,9",
            "size,30\nNaN,5\n3,12",
            "size,30\nvon,nach\n3,12",
            "size,30\nSquare,Go back\n17,10",
            "size,30\nLand on,Go forward\n4,10",
            "size,30\nStart,Length\n4,10",
            "size,30\nNo,Steps\n4,10",
            "size = 30\nif p == 3:\n    p = p + 9",
            r#"{"size": 30, "jumps": [{"a": 3, "b": 12}]}"#,
            r#"{"size": 30, "jumps": [{"from": 3, "too": 12}]}"#,
            r#"{"size": 30, "jumps": [{"from": 3, "start": 12}]}"#,
            r#"{"size": 30, "starts": [3, 17]}"#,
            r#"{"size": 30, "ladders": [[3, 12]], "snakes": {"17": {"next": 5}}}"#,
            "size,30\nfrom,to,ladders\n17,5,3-12",
            "size: 30\nmean: [[17, 5]]",
            "SIZE=30\nLADDER=3,12\nWORMHOLE=17,5",
            "size: 30\nwormholes:\n  17: 5",
            "size: 30\nextras:\n  more: [{from: 17, to: 5}]",
            "size = 30\nwormholes = ['17-5']",
            "size = 30\nladders = {3: 12}\nextra = [\n  (17, 5)]",
            "size = 30\nladders = {3: 12}\nsnake_head = 17\nsnake_tail = 5",
            "size = 30\neasy = {3: 12, 17: 5}\nhard = {8: 21, 28: 9}",
            "size = 30\nl1_start = 3\nl1_end = 12",
            "size = 30\nbonus = {9: 2, 17: 3}",
            r#"{"size": 30, "ladders": [[3, 12]], "worms": [{"von": 17, "nach": 5}]}"#,
            r#"{"size": 30, "ladders": [[3, 12]], "worm": [17, 5]}"#,
            "size,30\nfrom,to,von,nach\n3,12,17,5",
            "size,30\nfrom,to,sanke head,sanke tail\n3,12,17,5",
        ],
    );
}

#[test]
fn what_disagrees_is_an_error() {
    assert_all_refused(
        Code::Conflict,
        &[
            "30\n3\n17 5\n28 9\n1\n3 12",
            "size 30\n1 2\n3 12\n17 5\n28 9",
            "size 30\n2 1\n3 12\n8 21\n17 5",
            "30\n1\n17 5\n3\nAnn\nBob",
            "size 30\nSnakes: 3\n17 5\n28 9",
            "size: 30\nladder_count: 2\nladders: [[3, 12]]",
            "size 30\nSnakes\n5 17",
            "size = 30\nsnakes = {17: 5, 17: 6}",
            "size 30\nsize 40",
            r#"{"size": 30, "ladders": [{"top": 3, "bottom": 12}]}"#,
        ],
    );
}

#[test]
fn several_boards_are_never_merged() {
    assert_all_refused(
        Code::SeveralBoards,
        &[
            "30\n2\n3 12\n17 5\n2\n8 21\n28 9",
            "size 30\nLadders\n3 12\nSnakes\n17 5\nLadders\n8 21",
            "2-4\nsize 30\nLadders\n3 12",
            "board,from,to\neasy,3,12\nhard,17,5",
            "size = 30\nsnakes = {17: 5}\nsnakes = {28: 9}",
            r#"{"size": 30, "snakes": [[17, 5]], "snakes": [[28, 9]]}"#,
            r#"[{"ladders": [[3, 12]]}, {"ladders": [[8, 21]]}]"#,
        ],
    );
}

#[test]
fn what_is_no_board_is_refused() {
    assert_all_refused(
        Code::Unsupported,
        &[
            "",
            " \n",
            "# nothing",
            "Dear Ann,\nhow are you?",
            "<board size='30'/>",
            "%PDF-1.7",
            "a\0b\0\0\0c",
            "{}",
            r#"{"cells": [{"cell_type": "code", "source": ["snakes = {17: 5}"]}], "nbformat": 4}"#,
        ],
    );
}

#[test]
fn every_assumption_is_announced() {
    for (text, size, expected) in [
        ("3 12\n91 5", 100, &[Code::AssumedSize][..]),
        ("A 10x10 board\n92 5", 100, &[Code::AssumedSize, Code::Ignored]),
        ("rows: 5\ncolumns: 6", 30, &[]),
        ("30", 30, &[]),
        ("WIN_SQUARE = 30\nsnakes = {17: 5}", 30, &[Code::AssumedSize]),
        ("size 30\n2-4 players\n3 12", 30, &[Code::Ignored]),
        ("size 30\n3 12\nPLAYERS=3", 30, &[Code::Ignored]),
        ("[null, null, 4, null, null, null]", 5, &[Code::Assumed]),
        ("size 30\n0 3 12\n1 17 5", 30, &[Code::Assumed]),
        ("size 30\nfrom to\n1 3 12\n2 17 5", 30, &[Code::Assumed]),
        ("size 30\n1 1\n3 12\n17 5", 30, &[Code::Assumed]),
        ("size: 30\ndie: 4", 30, &[Code::Assumed]),
        ("[0, 2, 0, 0, 0]", 4, &[Code::Assumed]),
        ("[[-1, -1], [-1, 3]]", 4, &[Code::Assumed, Code::Assumed]),
    ] {
        let game = load(&[text]).unwrap_or_else(|error| panic!("{text}: {error}"));
        let warnings: Vec<_> = game.warnings().iter().map(|warning| warning.code).collect();
        assert_eq!((game.board().size, &warnings[..]), (size, expected), "{text}");
    }
    assert_all_refused(
        Code::NoSize,
        &[
            "3 12\n90 5",
            "3 12\n101 5",
            "format = 1\njumps = [[97, 5]]",
            "First to 120 wins\n95 5",
            "A 12x12 board\n95 5",
            "Snakes and Ladders (120)\n95 5",
            "Board 12 x 10\n95 5",
            "# Board of 120 squares\n95 5",
            "square,to\n95,5\n100,100\n120,120",
            "[0, 2, 0, 0, 0, 0, -4, 0, 0, 0]",
        ],
    );
    assert_all_refused(
        Code::OffBoard,
        &[
            "format = 1\nsize = 10\njumps = [[97, 5]]",
            "size 10\n3 12\n101 5",
            "size 6\n3 12\n17 5",
            "size 60\n73 12\n97 5",
        ],
    );
}

#[test]
fn one_cause_gives_one_error() {
    let many = |row: fn(i64) -> String| (10..100).map(row).collect::<String>();
    for text in [
        format!("size 200\n{}", many(|at| format!("{at}/5\n"))),
        format!("size 200\n{}", many(|at| format!("{at} 5 7\n"))),
        format!("size = 200\nsnakes = {{{}}}", many(|at| format!("{at}: -5,"))),
        format!(
            "int size = 200;\nswitch (at) {{\n{}}}",
            many(|at| format!("case {at}: return 5;\n"))
        ),
        format!(
            r#"{{"size": 200, "tiles": [{}]}}"#,
            many(|at| format!(r#"{{"id": {at}, "next": 5}},"#))
        ),
    ] {
        assert_eq!(load(&[&text]).unwrap_err().diagnostics().len(), 1, "{text:.60}");
    }
}

#[test]
fn code_may_have_wide_brackets_and_a_rule_in_quotes() {
    assert_all_refused(Code::Syntax, &["size = 30\njumps = {17: 5}\nsnakes（5, at）"]);
    let game = load(&["size = 30\njumps = {17: 5}\nenter = '6'"]).unwrap();
    assert_eq!((game.board().jumps.len(), game.rules().enter.clone()), (1, vec![6]));
}

#[test]
fn a_jump_that_is_worked_out_is_refused() {
    for snakes in [
        "snakes = {SIZE - 1: 4, 17: 5}",
        "snakes = [\n  (SIZE - 1, 4),\n  (17, 5),\n]",
        "snakes[SIZE - 1] = 4",
        "game.addSnake(size - 1, 4)",
        "ladders[5] = 5 + 10",
    ] {
        let read = load(&[&format!("SIZE = 30\nladders = {{3: 12}}\n{snakes}")]);
        assert!(read.is_err(), "{snakes}");
    }
}

#[test]
fn a_key_of_ours_that_holds_something_else_is_refused() {
    let in_code = ["answer = 'y'", "success = 'You win!'"];
    let in_json =
        [r#""quiz": "Maths week""#, r#""print": {"paper": "a4"}"#, r#""answers": {"q": "no"}"#];
    let code = in_code.map(|line| format!("size = 30\njumps = {{17: 5}}\n{line}"));
    let json = in_json.map(|key| format!(r#"{{"size": 30, "jumps": [[17, 5]], {key}}}"#));
    for text in code.iter().chain(&json) {
        assert!(load(&[text]).is_err(), "{text}");
    }
    assert!(load(&[r#"{"size": 30, "jumps": [[17, 5]], "quiz": "laders"}"#]).is_err());
}
