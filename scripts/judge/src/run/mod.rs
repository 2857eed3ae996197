//! Starting programs, and holding them to limits.

pub mod limits;
pub mod program;
pub mod runner;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
pub mod system;
