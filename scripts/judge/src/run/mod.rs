//! Starting programs, and holding them to limits.

pub mod language;
pub mod limits;
pub mod program;
pub mod runner;
pub mod source;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub mod system;
