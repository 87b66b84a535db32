//! The games of `sower.Batch`.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sower::rules::{self, BatchStep, StepError};

use crate::arrays::array;
use crate::errors::{bad_move, bad_position, bad_value};
use crate::state::GameState;

#[pyclass(module = "sower._native")]
pub struct Batch(rules::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(start: &GameState, size: usize, seed: u64) -> PyResult<Batch> {
        rules::Batch::new(&start.game, size, seed).map(Batch).map_err(bad_position)
    }

    fn reset<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let step = py.detach(|| self.0.reset());
        self.arrays(py, step)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        // A copy, since another thread could write to the array once the GIL is released.
        let actions = actions.as_array().to_vec();
        match py.detach(|| self.0.step(&actions)) {
            Ok(step) => self.arrays(py, step),
            Err(error @ StepError::Count(..)) => Err(bad_value(error)),
            Err(error) => Err(bad_move(error)),
        }
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        array(py, py.detach(|| self.0.random_actions()))
    }

    fn state(&self, index: usize) -> Option<GameState> {
        self.0.game(index).map(GameState::from)
    }
}

impl Batch {
    /// The fields of `sower.Step`.
    fn arrays<'py>(&self, py: Python<'py>, step: BatchStep) -> PyResult<Bound<'py, PyTuple>> {
        let (size, encoding) = (self.0.size(), self.0.encoding());
        let rewards = step.margins.iter().map(|margin| f32::from(margin.signum())).collect();
        (
            array(py, step.observations)?.reshape([size, encoding.features()])?,
            array(py, step.masks)?.reshape([size, encoding.actions()])?,
            array(py, rewards)?,
            array(py, step.dones)?,
            array(py, step.turns)?,
            array(py, step.margins)?,
        )
            .into_pyobject(py)
    }
}
