//! A translation in the middle language: target lemmas, with only the features that the source decides.

use super::generate::Generator;
use super::graph::Graph;
use super::trace::{MiddleWord, TargetWord};
use crate::grammar::{Pair, PhraseHead};

/// `words` has one for each step of the path that writes something.
pub(super) fn middle_words(
    words: &[TargetWord],
    graph: &Graph,
    path: &[u32],
    generator: &Generator,
) -> Vec<MiddleWord> {
    let Pair { target, inventory, .. } = generator.translator.pair();
    let steps = path.iter().map(|&step| &graph.steps[step as usize]);
    let steps = steps.filter_map(|step| Some((step, graph.origin_of(step)?.0)));
    let mut middle = Vec::new();
    for (index, (shown, (step, word))) in words.iter().zip(steps).enumerate() {
        let choice = &generator.choices[step.choice as usize];
        let mut add = |lemma: &str, pos: &str, features| {
            let (lemma, pos, features) = (lemma.into(), pos.into(), inventory.describe(&features));
            middle.push(MiddleWord { lemma, pos, features, word: index });
        };
        if word.phrases.is_none() {
            let mut lemmas = shown.lemma.split(' ');
            let head = if target.manifest.phrase_head == PhraseHead::Last {
                lemmas.next_back()
            } else {
                lemmas.next()
            };
            let pos = inventory.find_pos(&shown.pos).unwrap_or_default();
            let lexeme = target.lexeme(head.unwrap_or_default(), pos, &choice.features);
            let features = target.middle_features(&lexeme, &choice.features).without(choice.agrees_in);
            add(&shown.lemma, &shown.pos, features);
            continue;
        }
        for surface in choice.forms.iter().map(|&form| generator.forms.get(form)) {
            match target.factored(&surface.text, surface.kind).reading {
                Some(it) => {
                    let features = target.middle_features(&it.lexeme, &it.features);
                    add(&it.lexeme.lemma, inventory.pos_name(it.lexeme.pos), features);
                }
                None => add(&surface.text, &shown.pos, Default::default()),
            }
        }
    }
    middle
}
