//! Splitting text into words, numbers, punctuation and protected spans.

use serde::Serialize;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use super::fold::{is_direction_mark, is_joiner};
use super::{Span, WritingSystem, protected};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum TokenKind {
    Word,
    Number,
    Punctuation,
    /// Emoji, currency signs and stray marks.
    Symbol,
    /// An address, hashtag, inline tag or placeholder.
    Protected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

/// Every character of `text` but spaces and direction marks lies in exactly one token.
pub fn tokenise(text: &str) -> impl Iterator<Item = Token> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let rest = text[position..].trim_start_matches(|c: char| c.is_whitespace() || is_direction_mark(c));
        let start = text.len() - rest.len();
        let (kind, length) = next_token(rest)?;
        position = start + length;
        Some(Token { span: (start..position).into(), kind })
    })
}

fn next_token(rest: &str) -> Option<(TokenKind, usize)> {
    let first = rest.chars().next()?;
    if let Some(length) = protected::length(rest) {
        return Some((TokenKind::Protected, length));
    }
    Some(match class(first) {
        Class::Letter(_) => (TokenKind::Word, word_length(rest)),
        Class::Digit => {
            let number = number_length(rest);
            // Digits stand for letters in chat alphabets, as in `3lach`.
            let spells_word = rest[..number].bytes().all(|byte| byte.is_ascii_digit())
                && rest[number..].chars().next().map(class)
                    == Some(Class::Letter(Some(WritingSystem::LATIN)));
            if spells_word { (TokenKind::Word, word_length(rest)) } else { (TokenKind::Number, number) }
        }
        Class::Punctuation => (TokenKind::Punctuation, rest.len() - rest.trim_start_matches(first).len()),
        Class::Mark | Class::Other => (TokenKind::Symbol, rest.graphemes(true).next()?.trim_end().len()),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Letter(Option<WritingSystem>),
    Mark,
    Digit,
    Punctuation,
    Other,
}

#[inline]
fn class(letter: char) -> Class {
    // The category and script tables are binary searches; the alphabetic blocks are looked up once.
    static COMMON: std::sync::LazyLock<Vec<Class>> =
        std::sync::LazyLock::new(|| ('\0'..'\u{c00}').map(search_class).collect());
    COMMON.get(letter as usize).copied().unwrap_or_else(|| search_class(letter))
}

fn search_class(letter: char) -> Class {
    match letter.general_category_group() {
        Group::Letter => Class::Letter(WritingSystem::of_char(letter)),
        Group::Mark => Class::Mark,
        Group::Number => Class::Digit,
        Group::Punctuation => Class::Punctuation,
        _ if is_joiner(letter) => Class::Mark,
        _ => Class::Other,
    }
}

pub(super) fn continues_word(letter: char) -> bool {
    matches!(class(letter), Class::Letter(_) | Class::Mark | Class::Digit)
}

/// A word stays in one script, so that a clitic written onto a number or a foreign name comes apart.
fn word_length(rest: &str) -> usize {
    let mut script = None;
    for (byte, letter) in rest.char_indices() {
        let is_latin = script == Some(WritingSystem::LATIN);
        let continues = match class(letter) {
            Class::Letter(Some(own)) => *script.get_or_insert(own) == own,
            Class::Letter(None) | Class::Mark => true,
            Class::Digit => is_latin || script.is_none(),
            Class::Punctuation if is_latin && matches!(letter, '\'' | '’') => {
                rest[byte + letter.len_utf8()..].starts_with(|next| class(next) == Class::Letter(script))
            }
            Class::Punctuation | Class::Other => false,
        };
        if !continues {
            return byte;
        }
    }
    rest.len()
}

/// Digits with the separators of amounts, dates and times between them.
fn number_length(rest: &str) -> usize {
    let mut end = 0;
    for (byte, letter) in rest.char_indices() {
        if class(letter) == Class::Digit {
            end = byte + letter.len_utf8();
        } else if byte != end || !matches!(letter, '.' | ',' | '/' | ':' | '-' | '–' | '،' | '٫' | '٬') {
            break;
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn check(text: &str, expected: &str) {
        let tokens: Vec<_> = tokenise(text).map(|token| token.span.of(text)).collect();
        assert_eq!(tokens.join(" ¦ "), expected);
    }

    #[test]
    fn addresses_and_numbers_stay_whole() {
        check("See https://example.org/Help?a=1&b=2.", "See ¦ https://example.org/Help?a=1&b=2 ¦ .");
        check("Pay 1,25,000.50 by 03/04/2027.", "Pay ¦ 1,25,000.50 ¦ by ¦ 03/04/2027 ¦ .");
        check(
            "(asha@example.org), #المغرب_اليوم <b>x</b>",
            "( ¦ asha@example.org ¦ ) ¦ , ¦ #المغرب_اليوم ¦ <b> ¦ x ¦ </b>",
        );
    }

    #[test]
    fn marks_and_joiners_stay_in_their_word() {
        check("كَتَبَ كتـــب خوش\u{200c}حال क्\u{200d}षमा", "كَتَبَ ¦ كتـــب ¦ خوش\u{200c}حال ¦ क्\u{200d}षमा");
        check("அவர்கள் வந்தார்கள்.", "அவர்கள் ¦ வந்தார்கள் ¦ .");
        check("هذا \u{670} بيت 👍🏽", "هذا ¦ \u{670} ¦ بيت ¦ 👍🏽");
    }

    #[test]
    fn digits_spell_latin_words_only() {
        check("3o9oba b7al ف2007 لNASA", "3o9oba ¦ b7al ¦ ف ¦ 2007 ¦ ل ¦ NASA");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn tokens_cover_all_that_is_visible(text in "([a-c3 .@#<>{}%&;:/'ب\u{64e}\u{600}\u{200d}\u{200f}👍]|www|://|\\PC){0,30}") {
            let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || is_direction_mark(c), "");
            let joined: String = tokenise(&text).map(|token| token.span.of(&text)).collect();
            prop_assert_eq!(visible(&joined), visible(&text));
        }
    }
}
