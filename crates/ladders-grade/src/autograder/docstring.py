"""Looks for a name and a date in the file's docstring."""

import ast
import re
from itertools import pairwise

from .results import Check, without

MONTHS = "january february march april may june july august september october november december"
MONTH = rf"\b({'|'.join(f'{name[:3]}({name[3:]})?' for name in MONTHS.split())}|sept)"
# A day or a month.
DAY = r"(0?[1-9]|[12]\d|3[01])"
YEAR = r"(19|20)\d\d"
DATE = re.compile(
    "|".join(
        [
            rf"{MONTH}\W*\d\w*",
            rf"\d\w*\W*(of )?{MONTH}\b",
            rf"(?<![\d.]){YEAR}([-/.]{DAY}[-/.]{DAY}|[01]\d[0-3]\d)?(?!\.?\d)",
            rf"(?<![\d.]){DAY}[-/.]{DAY}[-/.]({YEAR}|[2-9]\d)(?!\.?\d)",
            rf"(?<![\d./]){DAY}/{DAY}(?![\d/])",
            # Any language's month, or a day and a month, will do after the word.
            rf"\bdate\W*{DAY}(\W+[^\W\d]{{3}}|[-.]{DAY}\b(?!\.\d))",
        ]
    ),
    re.IGNORECASE,
)
# Numbers that look like dates: a version, and a course's code at the start of a line.
NOT_DATE = re.compile(
    r"(?i:\b(version|ver|v|python)\W*\d{1,2}(\.\d{1,2})+\b(?!\.\d))"
    r"|(?m:(^|(?<=[:,(] ))[A-Z]{2,5} ?-?\d{4}\b(?![-/.]\d))"
)
NAME_LABEL = re.compile(r"(?i)^\W*(your name|(full |student )?name|authors?|(written )?by)\s*[:=]")
LABELS = re.compile(
    r"(?i)\b(your|the|name|authors?|date|version|here|by|todo|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
# Words that a title has, and hardly a name.
TITLE = re.compile(
    r"(?i)\b(snake|chute|ladder|referee|simulat(ion|or)|track|board|game|dice|python|program(ming)?"
    r"|exercise|assignment|homework|coursework|task|lab|project|solution|problem|course|class|week"
    r"|part|term|semester|spring|summer|autumn|fall|winter|computer|science|hw|pa(?=\d)|cs|py"
    r"|and|for|of)s?(?![^\W\d])"
)


def check(tree: ast.Module, starter: str) -> Check:
    text = ast.get_docstring(tree, clean=False)
    if not text or text.isspace():
        return without(
            [(1, "the file must begin with a docstring that has your name and the date.")]
        )
    first = tree.body[0].lineno
    lines = text.split("\n")

    def line_of(placeholder: str) -> int:
        return first + text[: text.index(placeholder)].count("\n")

    faults = []
    if not has_name(lines, starter):
        if "YOUR NAME" in text:
            faults.append((line_of("YOUR NAME"), "put your name in place of YOUR NAME."))
        else:
            faults.append((first, "the docstring has no name. Write yours in it."))
    if not has_date(text):
        if "THE DATE" in text:
            faults.append((line_of("THE DATE"), "put the date in place of THE DATE."))
        else:
            faults.append((first, "the docstring has no date. Write one like 2026-09-30."))
    return without(faults)


def has_date(text: str) -> bool:
    dates = list(DATE.finditer(NOT_DATE.sub(keep_month, text)))
    if "THE DATE" not in text:
        return bool(dates)
    # While the placeholder stands, a mere number elsewhere is not taken for the date.
    beside = re.search(r"THE DATE(:\s*.*|.*)", text)
    is_whole = any(not re.fullmatch(r"\d+(/\d+)?", date[0]) for date in dates)
    return is_whole or bool(beside and DATE.search(beside[0]))


def keep_month(found: re.Match[str]) -> str:
    """`OCT 2026` is no course's code."""
    return found[0] if re.match(rf"{MONTH}\b", found[0], re.IGNORECASE) else ""


def has_name(lines: list[str], starter: str) -> bool:
    """No program can tell a name, but it can tell where there is none."""
    given = {line.strip().removeprefix('"""') for line in starter.splitlines()}
    own = ["" if line.strip() in given else line for line in lines]
    places = []
    for index, line in enumerate(lines):
        label = NAME_LABEL.match(line)
        if label or "YOUR NAME" in line:
            value = line[label.end() :] if label else line[line.index("YOUR NAME") :]
            below = next((other for other in own[index + 1 : index + 3] if other.strip()), "")
            # A name may stand below its label.
            places.append(below if not value.strip() and ":" not in below else value)
    if places:
        return any(has_words(place) for place in places)
    is_year_alone = all(re.fullmatch(YEAR, date[0]) for date in DATE.finditer("\n".join(lines)))
    return any(is_more_than_a_title(line, is_year_alone) for line in own)


def is_more_than_a_title(line: str, is_year_alone: bool) -> bool:
    """Titles often have a year. So beside a mere year, a name must stand apart, or have capitals."""
    rest = TITLE.sub("|", line)
    if not is_year_alone:
        return has_words(rest)
    parts = re.split(r"[,.;:()/]|\s[-–—]\s|\bby\b", rest)
    stands_apart = any(has_words(part) and "|" not in part for part in parts)
    words = LABELS.sub("|", rest).split()
    has_capitals = any(one[0].isupper() and two[0].isupper() for one, two in pairwise(words))
    has_no_case = any(word.isalpha() and word.lower() == word.upper() for word in words)
    return stands_apart or has_capitals or has_no_case


def has_words(text: str) -> bool:
    rest = LABELS.sub("", DATE.sub("", text))
    return any(letter.isalpha() for letter in rest)
