//! What the network is told of a word: hashes of its spelling, its ends, its shape and its classes.

use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::grammar::UNIVERSAL_TAGS;
use crate::text::Text;

/// The word itself comes first.
pub type Clues = SmallVec<[u64; 16]>;

#[derive(Clone, Copy)]
enum Kind {
    Classes,
    Word,
    Suffix,
    Prefix,
    Shape,
    Cluster,
    Headword,
    Stem,
}

fn hash(kind: Kind, detail: u32, text: &str) -> u64 {
    // Short texts collide under seeds that differ only in their low bits.
    let seed = (u64::from(detail) << 8 | kind as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    xxh3_64_with_seed(text.as_bytes(), seed)
}

/// What plain text and lists of headwords say of a spelling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(pub u32);

impl Classes {
    const CLUSTER_BITS: u32 = 10;
    const USUAL_SHIFT: u32 = Self::CLUSTER_BITS + UNIVERSAL_TAGS.len() as u32;

    pub fn key(normal: &str) -> u64 {
        hash(Kind::Classes, 0, normal)
    }

    /// Clusters count from 1.
    pub fn in_cluster(self, cluster: u16) -> Self {
        Self(self.0 | u32::from(cluster))
    }

    /// `tag` indexes [`UNIVERSAL_TAGS`].
    pub fn listed_as(self, tag: usize) -> Self {
        Self(self.0 | 1 << (Self::CLUSTER_BITS + tag as u32))
    }

    pub fn usually(self, tag: usize) -> Self {
        Self(self.0 | (tag as u32 + 1) << Self::USUAL_SHIFT)
    }

    pub fn is_listed_as(self, tag: usize) -> bool {
        self.listed_as(tag) == self
    }

    fn cluster(self) -> u32 {
        self.0 % (1 << Self::CLUSTER_BITS)
    }

    fn listing(self) -> u32 {
        self.0 >> Self::CLUSTER_BITS
    }
}

/// In small letters, with one digit and one kind of each quotation mark.
pub fn normal(word: &str) -> Text {
    let plain = |letter: char| match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if letter.is_numeric() => '0',
        _ => letter,
    };
    word.chars().flat_map(char::to_lowercase).map(plain).collect()
}

/// How a sentence uses capitals, which decides what one says about a word.
#[derive(Clone, Copy)]
enum Style {
    Plain,
    Small,
    Title,
    Capitals,
}

impl Style {
    fn of(words: &[&str]) -> Self {
        let has = |test: fn(char) -> bool| words.iter().any(|word| word.contains(test));
        let long = |test: fn(char) -> bool| {
            words
                .iter()
                .skip(1)
                .filter(|word| word.starts_with(test) && word.chars().nth(3).is_some())
                .count()
        };
        match (has(char::is_uppercase), has(char::is_lowercase)) {
            (false, _) => Self::Small,
            (true, false) => Self::Capitals,
            _ if long(char::is_uppercase) > 5 * long(char::is_lowercase) => Self::Title,
            _ => Self::Plain,
        }
    }
}

/// The kinds of a word's characters, with runs cut to two.
fn shape(word: &str) -> Text {
    let (mut shape, mut last) = (Text::default(), [' '; 2]);
    for letter in word.chars().take(24) {
        let kind = match letter {
            _ if letter.is_uppercase() => 'X',
            _ if letter.is_alphabetic() => 'x',
            _ if letter.is_numeric() => '0',
            _ => letter,
        };
        if last != [kind; 2] {
            shape.push(kind);
        }
        last = [last[1], kind];
    }
    shape
}

pub fn clues(words: &[&str], classes: impl Fn(u64) -> Classes) -> Vec<Clues> {
    let style = Style::of(words) as u32;
    let of_word = |(position, word): (usize, &&str)| {
        let (normal, shape) = (normal(word), shape(word));
        let own = classes(Classes::key(&normal));
        let opening = &shape[..shape.ceil_char_boundary(1)];
        let mut clues = Clues::from_slice(&[
            hash(Kind::Word, 0, &normal),
            hash(Kind::Shape, 0, &shape),
            hash(Kind::Shape, 1 + 2 * style + u32::from(position == 0), opening),
            hash(Kind::Cluster, own.cluster(), ""),
            hash(Kind::Headword, own.listing(), ""),
        ]);
        let cuts = || normal.char_indices().skip(1).map(|(byte, _)| byte);
        let endings: SmallVec<[usize; 4]> =
            normal.char_indices().rev().map(|(byte, _)| byte).take_while(|&byte| byte > 0).take(4).collect();
        clues.extend(endings.iter().map(|&byte| hash(Kind::Suffix, 0, &normal[byte..])));
        clues.extend(cuts().skip(1).take(2).map(|byte| hash(Kind::Prefix, 0, &normal[..byte])));
        clues.extend(endings.iter().filter(|&&byte| byte > 2).find_map(|&byte| {
            let listing = classes(Classes::key(&normal[..byte])).listing();
            (listing != 0).then(|| hash(Kind::Stem, listing, &normal[byte..]))
        }));
        clues
    };
    words.iter().enumerate().map(of_word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_texts_of_different_kinds_do_not_collide() {
        let texts =
            || ('a'..='z').flat_map(|first| ('a'..='z').map(move |second| format!("{first}{second}")));
        let kinds = [Kind::Classes, Kind::Word, Kind::Suffix, Kind::Prefix];
        let hashes: std::collections::HashSet<_> =
            texts().flat_map(|text| kinds.map(|kind| hash(kind, 0, &text))).collect();
        assert_eq!(hashes.len(), kinds.len() * texts().count());
    }
}
