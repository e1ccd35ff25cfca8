//! The program and the library from outside. One binary, since linking takes longer than most of these tests.

mod addresses;
mod animations;
mod answers;
mod api;
mod architecture;
mod calendar;
mod cases;
mod explaining;
mod faults;
mod findings;
mod flags;
mod fonts;
mod geometry;
mod guesses;
mod heatmaps;
mod hostile;
mod hosts;
mod manual;
mod marks;
mod nothing_lost;
mod other_programs;
mod panels;
mod pictures;
mod posts;
mod quick_paths;
mod readers;
mod served;
#[cfg(unix)]
mod shell;
mod solutions;
mod support;
mod tables;
mod tilings;
mod times;
mod vectors;
mod viewer;
