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
mod folds;
mod fonts;
mod geometry;
mod guesses;
mod heatmaps;
mod hiding_nothing;
mod hostile;
mod hosts;
mod manual;
mod marks;
mod nothing_lost;
mod other_programs;
mod page_state;
mod panels;
mod pictures;
mod points;
mod posts;
mod quick_paths;
mod readers;
mod reading;
mod served;
mod shading;
#[cfg(unix)]
mod shell;
mod solutions;
mod support;
mod tables;
mod tilings;
mod times;
mod vectors;
mod viewer;
#[cfg(windows)]
mod windows;
