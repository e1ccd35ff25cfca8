//! `curvefig._core`: runs a call's words on Python's data. The package around it turns keywords into those words.

mod frame;
mod host;
mod wording;
mod work;

use curvefig::command::{self, FigureCommand, Scope};
use curvefig::{Format, PendingFile, Picture};
use host::{Given, Inputs};
use pyo3::{exceptions::PyValueError, prelude::*};
use std::{collections::HashMap, ffi::OsString, path::PathBuf, sync::Arc};
use work::{Job, Manner, run};

/// The panel, row, column, first index, last index and value of each cell.
type Cells = (
    Vec<usize>,
    Vec<u32>,
    Vec<u32>,
    Vec<String>,
    Vec<String>,
    Vec<f64>,
);

#[pyclass(frozen)]
struct Drawn {
    figure: command::Figure,
    manner: Manner,
    /// The files that it was drawn from. They are absolute, since the current folder may change.
    sources: Vec<PathBuf>,
}

#[pymethods]
impl Drawn {
    /// Standard input has an empty name. `saved` is what a figure that was pickled had read.
    #[new]
    fn new(
        py: Python,
        words: Vec<String>,
        inputs: HashMap<PathBuf, Given>,
        saved: Option<&[u8]>,
    ) -> PyResult<Self> {
        let saved_data = saved.map(postcard::from_bytes).transpose();
        let saved_data = saved_data.map_err(|_| {
            PyValueError::new_err("another release of curvefig pickled this figure")
        })?;
        let lang = command::language_of(&words).unwrap_or_default();
        let command = FigureCommand::of(&words).map_err(|error| work::raised(&error, lang))?;
        let manner = Manner {
            threads: command.common().1.threads(),
            lang,
        };
        let font = command.common().1.font.clone();
        let (figure, _) = run(py, manner, move |job| {
            let host = Inputs {
                given: inputs,
                saved_data,
                job,
            };
            command::Figure::new(
                &*command.into_call(&host, true)?,
                &host,
                &Default::default(),
                &|_| Ok(()),
                usize::MAX,
            )
        })?;
        let names = figure
            .inputs
            .iter()
            .flatten()
            .map(PathBuf::from)
            .chain(font);
        let sources = names.filter_map(|name| name.canonicalize().ok()).collect();
        Ok(Self {
            figure,
            manner,
            sources,
        })
    }

    /// A heatmap's cells or a table's points, for a pickle.
    fn saved(&self) -> PyResult<Option<Vec<u8>>> {
        let Some(saved) = self.figure.scope.saved_data() else {
            return Ok(None);
        };
        let bytes = postcard::to_allocvec(&saved);
        bytes
            .map(Some)
            .map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn answer(&self) -> &str {
        &self.figure.answer
    }

    fn alt(&self) -> &str {
        self.figure.picture.alt()
    }

    /// Each with whether it is a warning.
    fn notes(&self) -> Vec<(String, bool)> {
        self.figure
            .notes
            .iter()
            .map(|note| (wording::text(note, self.manner.lang), note.is_warning()))
            .collect()
    }

    fn probe(&self, x: f64, y: f64) -> String {
        self.figure.probe(x, y)
    }

    fn cells(&self, py: Python) -> PyResult<Option<Cells>> {
        let Scope::Data { panels, .. } = &self.figure.scope else {
            return Ok(None);
        };
        let panels = panels.clone();
        let list = move |job: Arc<Job>| {
            let cells = panels
                .iter()
                .zip(1..)
                .flat_map(|(bins, panel)| bins.cells().map(move |bin| (panel, bin)));
            let cells = cells.take_while(|_| !job.is_cancelled());
            Ok(cells
                .map(|(panel, bin)| {
                    (
                        panel,
                        bin.cell.row,
                        bin.cell.col,
                        bin.first,
                        bin.last,
                        bin.value,
                    )
                })
                .collect())
        };
        Ok(Some(run(py, self.manner, list)?.0))
    }

    /// With the warnings about such a file.
    fn content(&self, py: Python, is_vector: bool) -> PyResult<(Vec<u8>, Vec<String>)> {
        let (_, raster) = command::Figure::raster(&self.figure.picture, false);
        self.written(
            py,
            self.figure.picture.clone(),
            if is_vector { Format::Svg } else { raster },
        )
    }

    /// A PNG for a notebook, and the size to show it at.
    fn sharp(&self, py: Python) -> PyResult<(Vec<u8>, [f64; 2])> {
        let (picture, size) = self.figure.sharp();
        let (picture, format) = command::Figure::raster(&picture, false);
        Ok((self.written(py, picture, format)?.0, size))
    }

    /// Gives the warnings about the files.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<Vec<String>> {
        let picture = self.figure.picture.clone();
        let sources = self.sources.clone();
        let save = move |job: Arc<Job>| {
            let mut files = Vec::new();
            for (path, picture) in command::each_file(&path, &picture)? {
                curvefig::cli::check_is_no_input(&path, &sources)?;
                let mut file = PendingFile::create(&path)?;
                job.write(picture, Format::from_path(&path)?, &mut file)?;
                files.push(file.close()?);
            }
            files.into_iter().try_for_each(|commit| commit())
        };
        Ok(run(py, self.manner, save)?.1)
    }
}

impl Drawn {
    fn written(
        &self,
        py: Python,
        picture: Picture,
        format: Format,
    ) -> PyResult<(Vec<u8>, Vec<String>)> {
        run(py, self.manner, move |job| {
            let mut bytes = Vec::new();
            job.write(picture, format, &mut bytes).map(|()| bytes)
        })
    }
}

/// As JSON.
#[pyfunction]
fn definitions(command: &str) -> String {
    let wording = curvefig::Wording::default().with_syntax(curvefig::Syntax::Keywords);
    command::json(&command::definitions(command, wording))
}

/// Runs the whole program, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| curvefig::cli::run(arguments))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{Drawn, definitions, main, work::Refusal};
}
