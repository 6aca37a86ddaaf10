//! Finding where sentences end.

use serde::Deserialize;

use super::{Token, TokenKind};

/// Text with no punctuation is cut here, which bounds the work on one sentence.
pub const MAX_SENTENCE_TOKENS: usize = 250;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SentenceRules {
    /// The marks that end a sentence.
    pub enders: String,
    /// Words whose full stop ends nothing.
    pub abbreviations: Vec<String>,
    /// Words that are abbreviations only before a number.
    pub before_numbers: Vec<String>,
}

impl Default for SentenceRules {
    fn default() -> Self {
        Self { enders: ".!?…".into(), abbreviations: Vec::new(), before_numbers: Vec::new() }
    }
}

impl SentenceRules {
    /// Moves the next sentence's tokens into `sentence`. Returns false when none is left.
    pub fn next_sentence(
        &self,
        text: &str,
        tokens: &mut std::iter::Peekable<impl Iterator<Item = Token>>,
        sentence: &mut Vec<Token>,
    ) -> bool {
        sentence.clear();
        let mut ended = false;
        while let Some(token) = tokens.next() {
            ended = match token.kind {
                TokenKind::Punctuation => ended || self.ends_sentence(text, sentence.last(), token),
                TokenKind::Word | TokenKind::Number => false,
                TokenKind::Symbol | TokenKind::Protected => ended || self.ends_sentence(text, None, token),
            };
            sentence.push(token);
            let gap = tokens.peek().map_or("", |next| &text[token.span.end_byte..next.span.start_byte]);
            let ends_line = gap.contains(['\n', '\r', '\u{2028}', '\u{2029}']);
            if ends_line || (ended && !gap.is_empty()) || sentence.len() == MAX_SENTENCE_TOKENS {
                break;
            }
        }
        !sentence.is_empty()
    }

    fn ends_sentence(&self, text: &str, previous: Option<&Token>, mark: Token) -> bool {
        let (mark, rest) = (mark.span.of(text), &text[mark.span.end_byte..]);
        let abbreviates = mark == "."
            && previous.filter(|token| token.kind == TokenKind::Word).is_some_and(|token| {
                let word = token.span.of(text);
                word.chars().count() == 1
                    || is_among(word, &self.abbreviations)
                    || (is_among(word, &self.before_numbers)
                        && rest.trim_start().starts_with(char::is_numeric))
            });
        !abbreviates && mark.starts_with(|c| self.enders.contains(c))
    }

    /// Whether a word may be an abbreviation.
    pub fn abbreviates(&self, word: &str) -> bool {
        is_among(word, &self.abbreviations) || is_among(word, &self.before_numbers)
    }

    /// The sentences of a text, without the spaces between them.
    pub fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        self.ranges(text).into_iter().map(|bytes| &text[bytes]).collect()
    }

    /// The bytes of each sentence.
    pub fn ranges(&self, text: &str) -> Vec<std::ops::Range<usize>> {
        let (mut tokens, mut sentence, mut found) =
            (super::tokenise(text).peekable(), Vec::new(), Vec::new());
        while self.next_sentence(text, &mut tokens, &mut sentence) {
            found.push(sentence[0].span.start_byte..sentence[sentence.len() - 1].span.end_byte);
        }
        found
    }
}

fn is_among(word: &str, words: &[String]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abbreviations_and_decimals_end_nothing() {
        let rules =
            SentenceRules { abbreviations: ["Dr", "No", "Rs"].map(Into::into).into(), ..Default::default() };
        assert_eq!(
            rules.split("Dr. Rao is in room No. 4. He paid Rs. 3.50."),
            ["Dr. Rao is in room No. 4.", "He paid Rs. 3.50."]
        );
        assert_eq!(rules.split("\"Go!\" She went"), ["\"Go!\"", "She went"]);
    }

    #[test]
    fn a_language_declares_its_own_enders() {
        let rules = SentenceRules { enders: "।|?".into(), ..Default::default() };
        assert_eq!(rules.split("मैं घर जावत हंव। तैं कहाँ जाबे?").len(), 2);
        assert_eq!(rules.split("मैं घर जावत हंव| तैं कहाँ जाबे?").len(), 2);
    }
}
