//! Saves pictures.

use std::path::Path;
use std::sync::Arc;

use ladders::Control;
use ladders::draw::Picture;

use crate::failure::Failure;
use crate::input::wait_for;
use crate::output::{self, diagnose};

/// A file that cannot be written is a fault of the command line, found before any long work.
pub(crate) fn check_paths(paths: &[impl AsRef<Path>]) -> Result<(), Failure> {
    Ok(paths.iter().try_for_each(Picture::check_path)?)
}

pub(crate) fn save(
    picture: Picture,
    paths: &[impl AsRef<Path>],
    control: &Control,
) -> Result<(), Failure> {
    diagnose(picture.warnings());
    if !paths.iter().any(Picture::holds_all_pages) {
        diagnose(picture.lost_on_one_page().as_slice());
    }
    let picture = Arc::new(picture);
    for path in paths.iter().map(AsRef::as_ref) {
        // The thread that Ctrl-C leaves behind writes nothing, and so leaves nothing half written.
        let picture = picture.clone();
        let name = path.to_owned();
        let bytes = wait_for(control, move || picture.file_for(name))??;
        output::save(path, &bytes)?;
    }
    Ok(())
}

/// Like `save`, but if Ctrl-C has only cut the work short, what came of that work is still saved.
pub(crate) fn save_result(
    picture: Picture,
    paths: &[impl AsRef<Path>],
    control: &Control,
) -> Result<(), Failure> {
    let fresh = Control::new();
    save(picture, paths, if control.is_cancelled() { &fresh } else { control })
}
