//! Files that other programs also read and write.

pub mod input;
