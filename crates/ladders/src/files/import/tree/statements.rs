//! Finds the literals in pasted code, each under the name that it is given.

use super::literal::Scanner;
use crate::files::common::document::{Malformed, offset, trim};
use crate::files::common::numbers;
use crate::files::common::tree::{Member, Node, Value, check_length};
use crate::files::import::reading::names::Name;

/// A file of nothing but literals gives the one, or a list of them. Any other gives a map, in which
/// lone literals and other lines of code have an empty key.
pub(crate) fn read(text: &str) -> Result<Node<'_>, Malformed> {
    let mut scanner = Scanner { text, at: 0 };
    let mut members = Vec::<Member>::new();
    let mut only_literals = true;
    while let Some(next) = scanner.peek() {
        let at = scanner.at;
        if scanner.eat(",") || scanner.eat(";") {
            continue;
        }
        check_length(members.len(), at)?;
        if b"[{(".contains(&next) && only_literals {
            members.push(Member { key: "".into(), at, node: scanner.node(0)? });
            if scanner.peek().is_some_and(|next| b"]})".contains(&next)) {
                return Err(scanner.unexpected("the end of the file"));
            }
            continue;
        }
        only_literals = false;
        if scanner.rest().starts_with("\"\"\"") || scanner.rest().starts_with("'''") {
            scanner.string()?;
        } else if let Some((key, value)) =
            assignment(scanner.rest()).or_else(|| property(scanner.rest()))
        {
            scanner.at = offset(text, value);
            members.push(Member {
                key: key.into(),
                at: offset(text, key),
                node: assigned(&mut scanner, key)?,
            });
        } else if b"[{(".contains(&next) {
            members.push(Member { key: "".into(), at, node: assigned(&mut scanner, "")? });
        } else {
            let line = Value::Other(trim(scanner.take_while(|c| c != '\n')));
            members.push(Member { key: "".into(), at, node: Node { at, value: line } });
        }
    }
    let at = members.first().map_or(0, |first| first.at);
    Ok(match members.len() {
        1 if only_literals => members.swap_remove(0).node,
        _ if only_literals => {
            Node { at, value: Value::List(members.into_iter().map(|member| member.node).collect()) }
        }
        _ => Node { at, value: Value::Map(members.into()) },
    })
}

/// The name and what follows it in `const snakes: Jumps = …`, `int[][] snakes = …` or `self.snakes = …`.
pub(crate) fn assignment(code: &str) -> Option<(&str, &str)> {
    let mut end = code.find(['=', '\n', '(', '{', '"', '\'', '#', ';'])?;
    // A type may have braces of its own, as in `const snakes: {[from: number]: number} = …`.
    if code[..end].contains(": ")
        && ["const ", "let ", "export "].iter().any(|word| code.starts_with(word))
    {
        end = code.find(['=', '\n'])?;
    }
    let (left, rest) = code.split_at(end);
    let left = left.strip_prefix("Input: ").unwrap_or(left);
    let value = rest
        .strip_prefix('=')
        .filter(|value| !value.starts_with(['=', '>']))?
        .trim_start_matches([' ', '\t']);
    let target = if left.contains("::") { left } else { left.split(':').next()? }.trim_end();
    let (named, index) =
        target.split_at(if target.ends_with(']') { target.find('[')? } else { target.len() });
    // `board[34] = 7` sets one square, but `int board[3][2] = {…}` is a whole list.
    let is_element = !index.is_empty() && !value.starts_with('{');
    let name = named.rsplit(|c| !is_in_name(c)).next()?;
    let is_plain =
        target.starts_with(is_in_name) && (!target.contains(',') || target.contains('<'));
    (is_plain && !is_element && name.contains(char::is_alphabetic)).then_some((name, value))
}

/// The same for `snakes: …` or `"snakes": …`, from the inside of an object.
fn property(code: &str) -> Option<(&str, &str)> {
    let code = code.trim_start_matches(['"', '\'']);
    let (name, rest) = code.split_at(code.find(|c| !is_in_name(c))?);
    let value = rest
        .trim_start_matches(['"', '\'', ' '])
        .strip_prefix(':')?
        .trim_start_matches([' ', '\t']);
    (name.starts_with(char::is_alphabetic) && !value.starts_with('\n')).then_some((name, value))
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The literal that is given to `key`, or else the code that is, as it stands.
fn assigned<'a>(scanner: &mut Scanner<'a>, key: &str) -> Result<Node<'a>, Malformed> {
    let at = scanner.at;
    match values(scanner) {
        Ok(node) if ends_statement(scanner.rest()) => return Ok(node),
        Ok(_) => {}
        // What began like a board is more likely to be one with a slip in it than to be code.
        Err(fault) => {
            let enough = if Name::of(key).is_jumps() { 1 } else { 4 };
            if fault.is_certain() || numbers::count(&scanner.text[at..scanner.at]) >= enough {
                return Err(fault);
            }
        }
    }
    scanner.take_while(|c| c != '\n');
    Ok(Node { at, value: Value::Other(trim(&scanner.text[at..scanner.at])) })
}

/// One value, or a tuple without its brackets.
fn values<'a>(scanner: &mut Scanner<'a>) -> Result<Node<'a>, Malformed> {
    let mut items = vec![scanner.node(1)?];
    let goes_on = |rest: &str| {
        rest.strip_prefix(',').is_some_and(|rest| {
            rest.trim_start_matches(' ')
                .starts_with(|c: char| c.is_ascii_digit() || "[{(-".contains(c))
        })
    };
    while goes_on(scanner.rest()) {
        scanner.eat(",");
        items.push(scanner.node(1)?);
        check_length(items.len(), items[0].at)?;
    }
    Ok(if items.len() == 1 {
        items.swap_remove(0)
    } else {
        Node { at: items[0].at, value: Value::List(items.into()) }
    })
}

fn ends_statement(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '\t', '\u{a0}']);
    // In Python, `// 2` divides.
    let is_comment = rest.strip_prefix("//").is_some_and(|after| {
        after.trim_start_matches(' ').starts_with(|c: char| !c.is_ascii_digit() && c != '(')
    });
    rest.is_empty()
        || is_comment
        || ["\n", ";", ",", "#", "/*", ")", "}", "as const"]
            .iter()
            .any(|mark| rest.starts_with(mark))
}
