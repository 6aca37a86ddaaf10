//! Decimal digits in any script.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// The zero of a decimal digit's script. Unicode keeps each script's digits together and in order.
pub fn zero_of(digit: char) -> Option<char> {
    let run = ('\0'..=digit).rev().take_while(|c| c.general_category() == GeneralCategory::DecimalNumber);
    char::from_u32(u32::from(digit) - (run.count() as u32).checked_sub(1)? % 10)
}

/// The text with every decimal digit written in the script of `zero`.
pub fn with_digits(text: &str, zero: char) -> String {
    let rewritten = |c: char| char::from_u32(u32::from(c) - u32::from(zero_of(c)?) + u32::from(zero));
    text.chars().map(|c| rewritten(c).unwrap_or(c)).collect()
}
