//! Saves pictures.

use std::path::Path;

use ladders::draw::Picture;

use crate::failure::{Failure, Faults};
use crate::output::{diagnose, remark_on_saving};

/// A file that cannot be written is a fault of the command line, found before any long work.
pub(crate) fn check_paths(paths: &[impl AsRef<Path>], faults: &mut Faults) {
    for path in paths {
        faults.keep(Picture::check_path(path));
    }
}

pub(crate) fn save(picture: &Picture, paths: &[impl AsRef<Path>]) -> Result<(), Failure> {
    diagnose(picture.warnings());
    for path in paths {
        picture.save(path)?;
        remark_on_saving(path.as_ref());
    }
    Ok(())
}
