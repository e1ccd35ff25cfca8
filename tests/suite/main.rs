//! The program and the library from outside. One binary, since linking takes longer than most of these tests.

mod answers;
mod architecture;
mod faults;
mod geometry;
mod heatmaps;
mod hostile;
mod manual;
mod pictures;
mod readers;
mod support;
mod vectors;
