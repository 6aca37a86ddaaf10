//! The shipped Chhattisgarhi to Hindi pair, under the default strategy.

use std::sync::LazyLock;

use tarjuma::grammar::Author;
use tarjuma::pipeline::Translator;
use tarjuma::project::Data;

use crate::support::{Toy, check, check_among};

static CHHATTISGARHI: LazyLock<Translator> =
    LazyLock::new(|| Data::Embedded.translator(&Data::Embedded.library().unwrap(), "hne-hin", None).unwrap());

#[test]
fn the_lexicons_have_no_faults() {
    assert_eq!(CHHATTISGARHI.pair().diagnostics, []);
}

#[test]
fn the_subject_marker_goes_and_the_habitual_gains_its_auxiliary() {
    check_among(&CHHATTISGARHI, "वो हा घर जाथे।", "वह घर जाता है", 1);
}

#[test]
fn a_hidden_gender_gives_both_candidates() {
    check_among(&CHHATTISGARHI, "ते हा जा थस का ?", "क्या तुम जा रही हो", 10);
    check_among(&CHHATTISGARHI, "ते हा जा थस का ?", "क्या तुम जा रहे हो", 10);
}

#[test]
fn the_verb_agrees_with_the_head_of_a_phrase() {
    check_among(&CHHATTISGARHI, "मैदान म पाहट खड़े हे।", "मैदान में भैंसों का (समूह|झुंड) खड़ा है", 1);
}

#[test]
fn the_perfect_is_ergative_and_the_classifier_goes() {
    check_among(&CHHATTISGARHI, "मे ह एक ठन आमा खाये हुँ।", "मैंने एक आम खाया है", 1);
}

#[test]
fn a_joiner_neither_splits_nor_hides_a_word() {
    for input in ["क्\u{200d}षमा", "क्\u{200c}षमा"] {
        let trace = CHHATTISGARHI.worker().trace(input, 1);
        assert_eq!(trace.tokens.len(), 1);
        assert_eq!(trace.tokens[0].span.of(&trace.source), input);
        let reading = &trace.tokens[0].readings[0];
        assert!(reading.is_listed && reading.lemma == "क्षमा", "{reading:?}");
    }
}

#[test]
fn a_nukta_letter_matches_as_one_code_point_or_two() {
    let spellings = ["पे\u{95c}", "पे\u{921}\u{93c}"];
    for (written, typed) in spellings.into_iter().flat_map(|written| spellings.map(|typed| (written, typed)))
    {
        let entry = format!("source;target;pos\n{written};तरु;NOUN");
        let rule = format!("rule tree\n  match tree(\"{typed}\")\n  write \"श्री\" tree");
        let edited = Toy(Data::Embedded.library().unwrap())
            .file(Author::User, "pairs/hne-hin/dictionary/mine.tsv", &entry)
            .file(Author::User, "pairs/hne-hin/transfer/mine.rules", &rule);
        check(&CHHATTISGARHI.rebuilt(&edited.0).unwrap(), typed, "श्री तरु");
    }
}

#[test]
fn a_danda_or_a_bar_ends_a_sentence() {
    for first in ["मैं घर जावत हंव।", "मैं घर जावत हंव|", "मैं घर जावत हंव |"]
    {
        let input = format!("{first} तैं कहाँ जाबे?");
        let trace = CHHATTISGARHI.worker().trace(&input, 1);
        let sentences: Vec<_> = trace.sentences.iter().map(|span| span.of(&input)).collect();
        assert_eq!(sentences, [first, "तैं कहाँ जाबे?"]);
    }
}

#[test]
fn numbers_addresses_and_emoji_arrive() {
    let pieces = ["1,25,000.50", "03/04/2027", "१२", "https://example.org/Help?a=1&b=2", "👍"];
    let output = CHHATTISGARHI.worker().translate(&format!("मोर करा {} हे।", pieces.join(" अउ ")));
    assert!(pieces.iter().all(|piece| output.contains(piece)), "{output}");
}
