//! Files, and their bytes as text.

pub mod disk;
pub mod excerpt;
pub mod text;
