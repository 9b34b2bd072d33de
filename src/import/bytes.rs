//! What the readers of binary models add to a [`Cursor`].

use super::unreadable_model;
use crate::cursor::{Cursor, CutOff};
use crate::problem::Problem;

impl Cursor<'_> {
    /// Reads numbers of a model that must be finite.
    pub(super) fn floats<const N: usize>(&mut self) -> Result<[f32; N], Problem> {
        let numbers = self.unchecked_floats()?;
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(unreadable_model(
                "the file is damaged: it holds a number that is not finite",
            ));
        }
        Ok(numbers)
    }
}

impl From<CutOff> for Problem {
    fn from(_: CutOff) -> Problem {
        unreadable_model("the file is cut off or damaged: a part of it ends too early")
    }
}
