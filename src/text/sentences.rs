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
}

impl Default for SentenceRules {
    fn default() -> Self {
        Self { enders: ".!?…".into(), abbreviations: Vec::new() }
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
        let mark = mark.span.of(text);
        let abbreviates = mark == "."
            && previous.filter(|token| token.kind == TokenKind::Word).is_some_and(|token| {
                let word = token.span.of(text);
                word.chars().count() == 1
                    || self.abbreviations.iter().any(|known| known.eq_ignore_ascii_case(word))
            });
        !abbreviates && mark.starts_with(|c| self.enders.contains(c))
    }

    /// The sentences of a text, without the spaces between them.
    pub fn split<'t>(&self, text: &'t str) -> Vec<&'t str> {
        let (mut tokens, mut sentence, mut found) =
            (super::tokenise(text).peekable(), Vec::new(), Vec::new());
        while self.next_sentence(text, &mut tokens, &mut sentence) {
            found.push(&text[sentence[0].span.start_byte..sentence[sentence.len() - 1].span.end_byte]);
        }
        found
    }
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
