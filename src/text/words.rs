//! Cutting tokens into the words of a treebank, as a language's manifest says.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Token, TokenKind};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WordRules {
    /// Endings that are words of their own.
    pub clitics: Vec<String>,
    /// Whole tokens that are two words, each with its second word.
    pub fused: BTreeMap<String, String>,
    /// Whether an abbreviation and its full stops are one word.
    pub dotted_abbreviations: bool,
}

/// The bytes at the end of `word` that spell `ending`, in any letter case and with either apostrophe.
fn ending_bytes(word: &str, ending: &str) -> Option<usize> {
    let (mut letters, mut bytes) = (word.chars().rev(), 0);
    for wanted in ending.chars().rev() {
        let letter = letters.next()?;
        is_alike(letter, wanted).then_some(())?;
        bytes += letter.len_utf8();
    }
    Some(bytes)
}

fn is_alike(letter: char, wanted: char) -> bool {
    match letter {
        '’' => matches!(wanted, '’' | '\''),
        _ if letter.is_ascii() => letter.eq_ignore_ascii_case(&wanted),
        _ => letter.to_lowercase().eq(wanted.to_lowercase()),
    }
}

impl WordRules {
    pub fn cut(&self, text: &str, is_abbreviation: impl Fn(&str) -> bool, tokens: &mut Vec<Token>) {
        if self.clitics.is_empty() && self.fused.is_empty() && !self.dotted_abbreviations {
            return;
        }
        let whole = std::mem::replace(tokens, Vec::with_capacity(tokens.len() + 4));
        for token in whole {
            self.push_parts(text, token, tokens);
        }
        tokens.dedup_by(|next, last| {
            let (word, following) = (last.span.of(text), next.span.of(text));
            let is_letter = |word: &str| word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
            let is_initials = || word.split_terminator('.').all(is_letter);
            let joins = last.span.end_byte == next.span.start_byte
                && match (last.kind, next.kind) {
                    // After a number or a full stop, an apostrophe has come apart from its clitic.
                    (TokenKind::Punctuation, TokenKind::Word) => {
                        let both = &text[last.span.start_byte..next.span.end_byte];
                        text[..last.span.start_byte].ends_with(|c: char| c.is_alphanumeric() || c == '.')
                            && self
                                .clitics
                                .iter()
                                .any(|clitic| ending_bytes(both, clitic) == Some(both.len()))
                    }
                    (TokenKind::Word, _) if self.dotted_abbreviations && word.ends_with('.') => {
                        is_letter(following) && is_initials()
                    }
                    (TokenKind::Word, _) if self.dotted_abbreviations => {
                        following == "." && (is_initials() || is_abbreviation(word))
                    }
                    _ => false,
                };
            if joins {
                *last =
                    Token { span: (last.span.start_byte..next.span.end_byte).into(), kind: TokenKind::Word };
            }
            joins
        });
    }

    fn push_parts(&self, text: &str, token: Token, tokens: &mut Vec<Token>) {
        /// No word carries more clitics.
        const MOST_CLITICS: usize = 3;
        let (first, mut host) = (tokens.len(), token.span);
        while token.kind == TokenKind::Word && tokens.len() < first + MOST_CLITICS {
            let word = host.of(text);
            let fused = self
                .fused
                .iter()
                .filter(|(whole, _)| whole.len() == word.len() && ending_bytes(word, whole).is_some());
            let mut endings = fused.map(|(_, second)| second).chain(&self.clitics);
            let Some(bytes) = endings.find_map(|ending| {
                ending_bytes(word, ending).filter(|bytes| (1..word.len()).contains(bytes))
            }) else {
                break;
            };
            tokens.push(Token { span: (host.end_byte - bytes..host.end_byte).into(), ..token });
            host.end_byte -= bytes;
        }
        tokens.push(Token { span: host, ..token });
        tokens[first..].reverse();
    }
}

/// An abbreviation at the end of a sentence shares its full stop, which is then a token of its own.
pub fn part_final_stop(text: &str, tokens: &mut Vec<Token>) {
    if let Some(last) =
        tokens.last_mut().filter(|last| last.kind == TokenKind::Word && last.span.of(text).ends_with('.'))
    {
        last.span.end_byte -= 1;
        let stop = last.span.end_byte;
        tokens.push(Token { span: (stop..stop + 1).into(), kind: TokenKind::Punctuation });
    }
}
