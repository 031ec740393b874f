//! The module `ladders._native`. It turns Python's values into the library's options, and hands
//! reports back as their JSON. The classes that users see are in `python/ladders`.

mod command;
mod diagnostics;
mod exercise;
mod game;
mod keywords;
mod picture;
mod rules;
mod tables;
mod values;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::exercise::{make_track, move_token, play};
    #[pymodule_export]
    use crate::game::{Game, add_simulations};
    #[pymodule_export]
    use crate::picture::Picture;
    #[pymodule_export]
    use crate::rules::rule_help;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
