//! Tags following their words through the engine.

use tarjuma::pipeline::engine_text;

use super::*;
use crate::english;

fn translated(typed: &str) -> TaggedText {
    let source = TaggedText::parse(typed);
    let (mut worker, mut tags) = (english::HINDI.worker(), source.tags().to_vec());
    let target = worker.translate_tagged(&source);
    tags.retain(|(_, tag)| target.tags().iter().all(|(_, other)| other != tag));
    assert_eq!((tags, target.tags().len()), (Vec::new(), source.tags().len()), "{target}");
    if engine_text(&source) == source.text() {
        assert_eq!(target.text(), worker.translate(source.text()));
    }
    target
}

#[track_caller]
fn check(typed: &str, pattern: &str) {
    let target = translated(typed).to_string();
    assert!(regex::Regex::new(pattern).unwrap().is_match(&target), "{typed}: {target}");
}

#[test]
fn a_pair_encloses_the_translation_of_its_words() {
    check("Maya reads <1>a book</1>.", "^माया .*<1>(एक )?(किताब|पुस्तक)</1> प");
    check("Maya <1>is sleeping</1> in the <2>garden</2>.", "<2>(बाग|बगीच)[^ ]*</2> में <1>सो रह. है</1>।$");
    check("Maya slept <1>in the <2>garden</2></1>.", "<1><2>(बाग|बगीच)[^ ]*</2> में</1> सो");
    check("He <1>will come</1>.", "^वह <1>आ[^<]+</1>।$");
    check("Maya saw <1>the</1> dog.", "<1>कुत्त[^<]+</1>");
}

#[test]
fn a_lone_tag_is_a_word_an_anchor_or_a_break() {
    check("Maya slept in <1/>.", "^माया <1/> में सो");
    check("Maya slept in the garden<1/>.", "(बाग|बगीच)[^ ]*<1/> में");
    check("Maya slept in the garden<1>12</1>.", "(बाग|बगीच)[^ ]*<1>12</1> में");
    check("Maya slept in the garden<1/>Maya slept", "^माया [^<]*[^ \n]<1/>माया");
    check("Maya has {t1} and <1/>.", r"\{t1\} और <1/>");
}

#[test]
fn tags_in_a_word_or_out_of_order_all_arrive() {
    check("Maya has 10<1>23</1> books.", "10<1>23</1>");
    check("Maya slept on the 1<1>st</1> day.", "<1></1>|<1>st</1>");
    for typed in [
        "<1>M</1>aya saw <2>the</2> dog.",
        "</1>Maya <2>saw<1> a dog",
        "<1></1>",
        "<1/>",
        "<1>a <2>b</1> c</2>",
    ] {
        translated(typed);
    }
}

#[test]
fn tags_are_put_into_a_translation_from_elsewhere() {
    let source = TaggedText::parse("Maya slept in the <1>garden</1>.");
    let tagged = english::HINDI.worker().tag_translation(&source, "बगीचों में ही माया को नींद आई।");
    assert_eq!(tagged.to_string(), "<1>बगीचों</1> में ही माया को नींद आई।");
}
