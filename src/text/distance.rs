//! How far apart two sequences are.

/// The fewest insertions, deletions and substitutions that make one the other.
pub fn edit_distance<T: PartialEq>(a: &Vec<T>, b: &Vec<T>) -> usize {
    // Left to inference, the types never settle on macOS, where the window's crates add recursive `IntoIterator` impls.
    strsim::generic_levenshtein::<Vec<T>, Vec<T>, &T, &T>(a, b)
}
