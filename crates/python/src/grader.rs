//! Grades many answers for one small puzzle, without a thread for each.

use pyo3::prelude::*;

use crate::error::{Fallible, refusal};
use crate::host;

#[pyclass(frozen, module = "hanoi_lab._native")]
pub(crate) struct QuickGrader(hanoi_api::QuickGrader);

#[pyfunction]
pub(crate) fn quick_grader(py: Python, request: &str) -> Fallible<Option<QuickGrader>> {
    let grader = host::run(py, None, |host| {
        Ok(hanoi_api::quick_grader(&hanoi_api::read_request(request, host)?, host))
    })?;
    Ok(grader.map(QuickGrader))
}

#[pymethods]
impl QuickGrader {
    /// The grade as JSON, and in words.
    fn grade(&self, py: Python, answer: &str) -> Fallible<Option<(String, String)>> {
        let Some(list) = py.detach(|| self.0.grade(answer))? else { return Ok(None) };
        Ok(Some((serde_json::to_string(&list).map_err(refusal)?, list.lines().join("\n"))))
    }
}
