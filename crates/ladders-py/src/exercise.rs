//! The referee exercise's three functions.

use ladders::Track;
use ladders::shared::move_along;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PySet;

use crate::diagnostics::Raised;
use crate::values::{
    Name, Value, any_integer, integer, is_mapping, is_text, list, squares, wrong_type,
};

/// Return a list of `size + 1` items: `ends[i]` at index `starts[i]`, and the index itself elsewhere.
///
/// >>> make_track(10, [2, 9], [7, 4])
/// [0, 1, 7, 3, 4, 5, 6, 7, 8, 4, 10]
#[pyfunction]
pub(crate) fn make_track(size: Value, starts: Value, ends: Value) -> Result<Vec<u32>, Raised> {
    let size = integer(&size, &"size")?;
    let starts = squares(&starts, &"starts")?;
    let ends = squares(&ends, &"ends")?;
    if starts.len() != ends.len() {
        let lengths = format!("starts has length {}, but ends {}", starts.len(), ends.len());
        return Err(PyValueError::new_err(format!("{lengths}; give an end for each start")).into());
    }
    Ok(Track::new(size, starts.into_iter().zip(ends))?.squares().into())
}

/// Return the square that a token on `position` is on after one turn.
///
/// A token on the finish stays. An overshoot bounces back by the excess, no further than square 0.
/// The square that is reached is looked up once, and no other item of the track is read.
///
/// >>> move(make_track(10, [2, 9], [7, 4]), 6, 5)
/// 4
#[pyfunction(name = "move")]
pub(crate) fn move_token(track: Value, position: Value, roll: Value) -> Result<u32, Raised> {
    let length = length_of(&track)?;
    let position = integer(&position, &"position")?;
    let roll = positive(&roll, &"roll")?;
    move_along(length, position, roll, |square| {
        Ok(integer(&track.get_item(square)?, &format_args!("track[{square}]"))?)
    })
}

/// Return the square after every roll, and the turn of the first arrival at the finish.
///
/// Turns count from 1, and -1 means that the token never arrived. All rolls are used.
///
/// >>> play(make_track(10, [2, 9], [7, 4]), [2, 1, 2, 1, 3])
/// ([7, 8, 10, 10, 10], 3)
#[pyfunction]
pub(crate) fn play(track: Value, rolls: Value) -> Result<(Vec<u32>, i64), Raised> {
    length_of(&track)?;
    let track = Track::from_squares(&squares(&track, &"track")?)?;
    let (squares, arrival) = track.play(&list(&rolls, &"rolls", positive)?);
    Ok((squares, arrival.map_or(-1, |turn| turn as i64)))
}

fn length_of(track: &Value) -> PyResult<usize> {
    let is_other = is_text(track) || is_mapping(track) || track.is_instance_of::<PySet>();
    track.len().ok().filter(|_| !is_other).ok_or_else(|| wrong_type(track, &"track", "a list"))
}

/// On the longest track, all rolls from 2^32 − 1 up bounce back to square 0 alike.
fn positive(roll: &Value, name: Name) -> PyResult<u32> {
    match any_integer(roll, name)? {
        Some(roll @ 1..) => Ok(roll.try_into().unwrap_or(u32::MAX)),
        None if roll.gt(0)? => Ok(u32::MAX),
        _ => Err(PyValueError::new_err(format!("{name} must be 1 or more"))),
    }
}
