//! Other programs' names for the parts of speech.

use crate::grammar::UNIVERSAL_TAGS;
use crate::text::Text;

/// Each of our tags, Apertium's symbol, the name in LIFT, and other names without their spaces and stops.
const NAMES: [(&str, &str, &str, &[&str]); 15] = [
    ("NOUN", "n", "Noun", &["nn", "commonnoun", "pluralnoun"]),
    ("PROPN", "np", "Proper Noun", &["nprop", "name", "propername"]),
    (
        "VERB",
        "vblex",
        "Verb",
        &["v", "vb", "vt", "vi", "vtr", "trans", "intrans", "transitiveverb", "intransitiveverb"],
    ),
    ("AUX", "vaux", "Auxiliary", &["vbser", "vbhaver", "vbmod", "vbdo", "auxiliaryverb"]),
    ("ADJ", "adj", "Adjective", &["adjpred"]),
    ("ADV", "adv", "Adverb", &["preadv"]),
    ("ADP", "pr", "Adposition", &["post", "postp", "prep", "preposition", "postposition"]),
    ("PRON", "prn", "Pronoun", &["pro", "rel", "personalpronoun", "demonstrativepronoun"]),
    ("DET", "det", "Determiner", &["predet", "art", "article", "dem", "demonstrative"]),
    ("NUM", "num", "Numeral", &["number"]),
    ("CCONJ", "cnjcoo", "Coordinating connective", &["conj", "conjunction"]),
    ("SCONJ", "cnjsub", "Subordinating connective", &["cnjadv"]),
    ("PART", "part", "Particle", &["prt"]),
    ("INTJ", "ij", "Interjection", &["interj"]),
    ("PUNCT", "sent", "Punctuation", &["cm", "lpar", "rpar", "guio"]),
];

/// Our tag for another program's name. A name that we do not know is kept as it is.
pub fn universal(name: &str) -> Text {
    let bare: Text = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let is_name = |known: &str| known.replace(' ', "").eq_ignore_ascii_case(&bare);
    let known = NAMES.iter().find(|(ours, symbol, full, others)| {
        [ours, symbol].into_iter().chain(*others).any(|known| known.eq_ignore_ascii_case(&bare))
            || full.len() >= bare.len() && is_name(full)
    });
    match known {
        Some((ours, ..)) => (*ours).into(),
        None if bare.is_empty() || is_name("unknown") || is_name("other") => Text::default(),
        None => name.trim().into(),
    }
}

pub fn is_universal(tag: &str) -> bool {
    UNIVERSAL_TAGS.contains(&tag)
}

pub fn symbol(tag: &str) -> Option<&'static str> {
    NAMES.iter().find(|names| names.0.eq_ignore_ascii_case(tag)).map(|names| names.1)
}

pub fn full_name(tag: &str) -> Option<&'static str> {
    NAMES.iter().find(|names| names.0.eq_ignore_ascii_case(tag)).map(|names| names.2)
}

/// The source's and the target's tag in `ADJ>VERB`, or in `NOUN`.
pub fn both(pos: &str) -> [&str; 2] {
    pos.split_once('>').map_or([pos; 2], |(from, to)| [from.trim(), to.trim()])
}
