//! The last statistical pass: endings that the classifier finds far less likely than another are corrected.

use super::classifier::better_ending;
use super::correct::Joined;
use super::generate::Generator;
use super::graph::Graph;
use super::phrases::is_settled;
use super::scores::Component;
use super::trace::{Correction, CorrectionKind};
use crate::text::TokenKind;

pub(super) fn correct_endings(graph: &Graph, path: &[u32], generator: &mut Generator, joined: &mut Joined) {
    let Some((weights, least_odds)) = generator.translator.ending_corrector() else { return };
    let Generator { forms, choices, translator, .. } = generator;
    let mut sentence = Vec::new();
    for position in 0..joined.words.len() {
        let written = &joined.words[position];
        let mut steps = path[written.steps.clone()].iter().map(|&step| &graph.steps[step as usize]);
        let factored = forms.factored(written.form);
        let Some(reading) = &factored.word.reading else { continue };
        let open = translator.pair().target.concord(&reading.lexeme, &reading.features);
        let is_open = !open.is_empty()
            && steps.all(|step| {
                let choice = &choices[step.choice as usize];
                // A word that was generated as something else only looks as if it had such an ending.
                let is_as_read = reading.features.without(open).agrees_with(&choice.features);
                // An agreement that a rule found is surer than the classifier, and its controller may be the user's.
                is_as_read && choice.agrees_in.is_empty() && !graph.edge_of(step).word.is_some_and(is_settled)
            });
        if !is_open {
            continue;
        } else if sentence.is_empty() {
            sentence = joined.words.iter().map(|word| forms.sighted(word.form)).collect();
        }
        let Some((ending, odds)) = better_ending(weights, &sentence, position, least_odds) else { continue };
        let (before, after) = (forms.get(written.form).text.to_string(), ending.spellings[0].to_string());
        joined.words[position].form = forms.literal(&after, TokenKind::Word);
        joined.corrections.push(Correction { before, after, kind: CorrectionKind::Ending });
        joined.revision_scores[Component::Endings] += odds;
    }
}
