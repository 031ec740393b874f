//! The library's diagnostics as Python's exceptions and warnings.

use ladders::{Diagnostic, Setting, Severity};
use pyo3::prelude::*;

const MODULE: &str = "ladders._diagnostics";

/// An exception, which `?` makes of the library's errors too.
pub(crate) struct Raised(PyErr);

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

impl From<ladders::Error> for Raised {
    fn from(error: ladders::Error) -> Self {
        let faults = error.diagnostics().iter().filter(|d| d.severity == Severity::Error);
        let faults: Vec<_> = faults.map(spell).collect();
        let made =
            |py: Python| py.import(MODULE)?.call_method1("error", (faults,)).map(PyErr::from_value);
        Self(Python::attach(made).unwrap_or_else(|failure| failure))
    }
}

/// Issues those of the `warnings` that are not `known`. A filter may turn one into an exception.
pub(crate) fn warn(py: Python, warnings: &[Diagnostic], known: &[Diagnostic]) -> PyResult<()> {
    for warning in warnings.iter().filter(|warning| !known.contains(warning)) {
        py.import(MODULE)?.call_method1("warn", spell(warning))?;
    }
    Ok(())
}

/// Its code, and its words with the keyword that cures it.
fn spell(diagnostic: &Diagnostic) -> (String, String) {
    let code = serde_json::json!(diagnostic.code).as_str().unwrap_or_default().to_owned();
    let mut text = match diagnostic.setting {
        None => diagnostic.to_string(),
        Some(Setting::From) => format!("{diagnostic} (from_=)"),
        Some(setting) => format!("{diagnostic} ({}=)", setting.name()),
    };
    if let Some(offer) = &diagnostic.offer {
        let size = offer.size.map_or("size".into(), |size| size.to_string());
        let jumps = &offer.jumps;
        text += &format!("\nIf its lists are the whole board, that is Game({size}, {jumps:?})");
    }
    (code, text)
}
