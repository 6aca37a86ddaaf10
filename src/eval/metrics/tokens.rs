//! The ways in which the metrics cut a line into words. They are fixed by the standard scorers,
//! oddities included, and so share nothing with the translator's tokeniser.

use std::borrow::Cow;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

/// A character, or a word's number in a [`Vocabulary`].
pub type Symbol = u32;

/// Numbers words, so that comparing them is cheap.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary(FxHashMap<CompactString, Symbol>);

impl Vocabulary {
    pub fn add(&mut self, word: &str) -> Symbol {
        self.0.get(word).copied().unwrap_or_else(|| {
            let symbol = self.0.len() as Symbol;
            self.0.insert(word.into(), symbol);
            symbol
        })
    }

    pub fn add_all<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Vec<Symbol> {
        words.into_iter().map(|word| self.add(word)).collect()
    }

    /// Unknown words share one symbol, which no known word has.
    pub fn get(&self, word: &str) -> Symbol {
        self.0.get(word).copied().unwrap_or(Symbol::MAX)
    }
}

/// Python's white space, which adds four control characters to Unicode's.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

pub fn spaced_words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}

/// The words of chrF++: one ASCII punctuation mark comes off the end of each, or else off its start.
pub fn chrf_words(line: &str) -> impl Iterator<Item = &str> {
    let is_mark = |character: char| character.is_ascii_punctuation();
    spaced_words(line)
        .flat_map(move |word| {
            let cut = if word.ends_with(is_mark) { word.len() - 1 } else { word.starts_with(is_mark).into() };
            <[&str; 2]>::from(word.split_at(cut))
        })
        .filter(|word| !word.is_empty())
}

/// A line cleared of the markup that mteval-v13a reads.
pub struct MtevalLine<'a>(Cow<'a, str>);

impl<'a> MtevalLine<'a> {
    pub fn new(line: &'a str) -> Self {
        const MARKUP: [(&str, &str); 6] =
            [("<skipped>", ""), ("-\n", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
        let line = line.trim_end_matches(is_space);
        if memchr::memchr3(b'<', b'&', b'\n', line.as_bytes()).is_none() {
            return Self(line.into());
        }
        Self(MARKUP.iter().fold(line.to_owned(), |line, (markup, text)| line.replace(markup, text)).into())
    }

    /// The `13a` tokens: ASCII punctuation stands alone, but for apostrophes, hyphens that follow
    /// no digit, and the dots and commas within a number.
    pub fn words(&self) -> Vec<&str> {
        let line = &*self.0;
        let mut words = Vec::with_capacity(line.len() / 4);
        let mut start = 0;
        let mut after_digit = false;
        // mteval frees a dot by matching it together with the non-digit before it. Matches cannot
        // overlap, so of several dots in a row only every second one is freed in that way.
        let mut frees_dot = true;
        for (at, character) in line.char_indices() {
            let is_dot = matches!(character, '.' | ',');
            let stands_alone = match character {
                _ if is_dot => frees_dot || !line[at + 1..].starts_with(|next: char| next.is_ascii_digit()),
                '-' => after_digit,
                '\'' => false,
                _ => character.is_ascii_punctuation(),
            };
            if stands_alone || is_space(character) {
                let end = at + character.len_utf8();
                words.extend((start < at).then(|| &line[start..at]));
                words.extend(stands_alone.then(|| &line[at..end]));
                start = end;
            }
            after_digit = character.is_ascii_digit();
            frees_dot = if is_dot { !frees_dot } else { !after_digit };
        }
        words.extend((start < line.len()).then(|| &line[start..]));
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mteval_words_keep_numbers_whole() {
        for (line, words) in [
            ("Pay 1,25,000.50, (it's 3-4 e-mails).", "Pay 1,25,000.50 , ( it's 3 - 4 e-mails ) ."),
            (".5 a..5 a...5 1..5 1...5 5.", ". 5 a . .5 a . . . 5 1 . . 5 1 . . .5 5 ."),
            ("a<skipped>b &amp;lt;c&gt; &quot;", "ab < c > \""),
            ("\u{a0}घर।\u{1f}كتب،\u{200b}x\t", "घर। كتب،\u{200b}x"),
        ] {
            assert_eq!(MtevalLine::new(line).words().join(" "), words);
        }
    }

    #[test]
    fn chrf_words_lose_one_mark() {
        let words: Vec<_> = chrf_words("(hi) \"é . ... a.b").collect();
        assert_eq!(words, ["(hi", ")", "\"", "é", ".", "..", ".", "a.b"]);
    }
}
