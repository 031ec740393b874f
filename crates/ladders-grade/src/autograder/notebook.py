"""A notebook's code cells, as one file of Python."""

import json
import re

# After one of these lines, the rest of the cell is still Python.
PYTHON_CELLS = re.compile(r"%%(writefile|file|time|timeit|capture)\b")
# A line for IPython or the shell, such as `%matplotlib inline` or `!pip install ruff`.
MAGIC = re.compile(r"(?m)^([ \t]*)(?=%%?[A-Za-z]|![^=])")


def code_of(notebook: bytes) -> bytes | None:
    """`None` if it is no notebook."""
    try:
        cells = json.loads(notebook)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        codes = [without_magics(source).strip("\n") for source in sources if source.strip()]
        return ("\n\n\n".join(codes) + "\n").encode()
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def without_magics(cell: str) -> str:
    if cell.startswith("%%") and not PYTHON_CELLS.match(cell):
        return re.sub(r"(?m)^", "# ", cell)
    # Within a block, something must take the line's place.
    return MAGIC.sub(lambda found: f"{found[1]}pass  # " if found[1] else "# ", cell)
