//! The scripts as a user runs them, above all that they fail when they should.

#![cfg(unix)]

mod arguments;
mod bench;
mod cases;
mod causes;
mod debug;
mod examples;
mod export;
mod exported;
mod failures;
mod fairness;
mod has_tool;
mod inputs;
mod install;
mod isolation;
mod judges;
mod layout;
mod limits;
mod load;
mod mistakes;
mod rebuilds;
mod sandbox;
mod saved;
mod scores;
mod several;
mod signals;
mod sources;
mod stress;
mod tools;
mod verdicts;
