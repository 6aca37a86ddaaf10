//! Inflecting a word or a phrase of the target language.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::grammar::morphology::{Form, Lexeme};
use crate::grammar::{Features, Language, Phrase, PhraseWord};
use crate::text::Text;

/// The words of a phrase, written out.
pub(super) struct Realised {
    pub words: SmallVec<[Text; 2]>,
    pub features: Features,
    pub weight: f32,
    pub is_stand_in: bool,
}

/// The forms of one word. When there is none, its lemma stands in.
pub(super) fn inflect(target: &Language, lexeme: &Lexeme, wanted: &Features) -> SmallVec<[Realised; 2]> {
    let features = wanted.overlaid(&lexeme.features);
    let must_show = features.present().intersection(target.phrase_final_features);
    let realised = |form: Form| Realised {
        is_stand_in: !must_show.is_empty() && form.features.present().intersection(must_show).is_empty(),
        words: smallvec![form.text],
        features: form.features.overlaid(&features),
        weight: form.weight,
    };
    let mut forms: SmallVec<_> =
        target.morphology.generate(lexeme, wanted).into_iter().map(realised).collect();
    if forms.is_empty() {
        forms.push(Realised {
            words: smallvec![lexeme.lemma.clone()],
            features,
            weight: 0.0,
            is_stand_in: true,
        });
    }
    forms
}

pub(super) fn realise_phrase(
    target: &Language,
    phrase: &Phrase,
    head: Option<&Lexeme>,
    wanted: &Features,
) -> SmallVec<[Realised; 2]> {
    let head_word = phrase.head();
    let with_own = |word: &PhraseWord, features: Features| {
        word.features.as_ref().map_or(features, |own| features.overlaid(own))
    };
    let lexeme_of = |word: &PhraseWord| Some(target.lexeme(&word.lemma, word.pos?, wanted));
    // An attached pronoun goes on the last word, if that can take one.
    let final_features = wanted.only(target.phrase_final_features);
    let takes_them = |lexeme: &Arc<Lexeme>| {
        !target.morphology.inflects_for(lexeme).intersection(final_features.present()).is_empty()
    };
    let last = phrase.words.last().filter(|last| !std::ptr::eq(*last, head_word) || head.is_none());
    let bearer = last.and_then(|last| match lexeme_of(last) {
        Some(lexeme) => Some(lexeme).filter(takes_them),
        None => target
            .lexicon
            .with_lemma(&last.lemma)
            .filter(|lexeme| takes_them(lexeme))
            .min_by_key(|lexeme| lexeme.features.present().len())
            .cloned(),
    });
    let for_head = if bearer.is_some() { wanted.without(target.phrase_final_features) } else { *wanted };
    let mut realised = match head {
        Some(head) => inflect(target, head, &with_own(head_word, for_head)),
        None => smallvec![Realised {
            words: SmallVec::new(),
            features: *wanted,
            weight: 0.0,
            is_stand_in: for_head.only(target.phrase_final_features) != Features::default()
        }],
    };
    if phrase.words.len() == 1 && head.is_some() {
        return realised;
    }
    for whole in &mut realised {
        let head_form = whole.words.pop();
        // What the head's braces fix is for the head alone.
        let fixed = head_word.features.as_ref().map(|own| own.present()).unwrap_or_default();
        whole.features =
            whole.features.without(fixed).overlaid(&wanted.only(fixed.union(target.phrase_final_features)));
        let shared =
            target.morphology.agreement_features(&whole.features).without(target.phrase_final_features);
        for (index, word) in phrase.words.iter().enumerate() {
            let first_form = |lexeme: &Lexeme, features| {
                inflect(target, lexeme, &with_own(word, features)).swap_remove(0).words.swap_remove(0)
            };
            whole.words.push(match (&bearer, &head_form, lexeme_of(word)) {
                (Some(bearer), ..) if index + 1 == phrase.words.len() => first_form(bearer, final_features),
                (_, Some(form), _) if std::ptr::eq(word, head_word) => form.clone(),
                (.., Some(lexeme)) => first_form(&lexeme, shared),
                _ => word.lemma.clone(),
            });
        }
    }
    realised
}
