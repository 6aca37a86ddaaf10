//! A candidate's transfer links, written out.

use super::trace::{Candidate, Origin, Trace};

const NOTHING: &str = "∅";

impl Trace {
    /// Source places against target places, from 1 and in source order: `1:1 ‖ 2-3:3 ‖ 4:2 ‖ 5:∅ ‖ ∅:4`.
    pub fn written_links(&self, candidate: &Candidate) -> String {
        let mut is_linked = vec![false; self.tokens.len()];
        let mut links = Vec::new();
        for (place, word) in (1..).zip(&candidate.words) {
            let (first, last) = (word.tokens.start + 1, word.tokens.end);
            let source = if word.origin == Origin::Inserted {
                NOTHING.into()
            } else {
                is_linked[word.tokens.clone()].fill(true);
                if first < last { format!("{first}-{last}") } else { first.to_string() }
            };
            links.push((first, format!("{source}:{place}")));
        }
        let deleted = (1..).zip(is_linked).filter(|(_, is_linked)| !is_linked);
        links.extend(deleted.map(|(place, _)| (place, format!("{place}:{NOTHING}"))));
        links.sort_by_key(|(source, _)| *source);
        links.into_iter().map(|(_, link)| link).collect::<Vec<_>>().join(" ‖ ")
    }
}

#[cfg(test)]
mod tests {
    use super::super::trace::{TargetWord, TokenTrace};
    use super::*;
    use crate::text::{Span, TokenKind};

    #[test]
    fn moved_merged_deleted_and_inserted_words_are_written_in_source_order() {
        let token = TokenTrace {
            span: Span::default(),
            kind: TokenKind::Word,
            language: None,
            readings: Vec::new(),
            syntax: None,
        };
        let word = |(tokens, origin)| TargetWord {
            form: String::new(),
            span: Span::default(),
            lemma: String::new(),
            pos: String::new(),
            features: String::new(),
            tokens,
            reading: None,
            origin,
            entry: None,
            learned: None,
            rules: Vec::new(),
            is_stand_in: false,
        };
        let words = [
            (0..1, Origin::Dictionary),
            (4..5, Origin::Dictionary),
            (4..5, Origin::Inserted),
            (2..4, Origin::Learned),
        ];
        let candidate = Candidate { words: words.map(word).into(), ..Candidate::default() };
        let trace = Trace { tokens: vec![token; 5], ..Trace::default() };
        assert_eq!(trace.written_links(&candidate), "1:1 ‖ 2:∅ ‖ 3-4:4 ‖ 5:2 ‖ ∅:3");
    }
}
