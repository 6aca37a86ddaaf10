//! The sections of a trace, as text.

use std::io::{self, Write};
use std::ops::Range;

use crate::eval::coverage::fired_rules;
use crate::grammar::Location;
use crate::pipeline::Trace;
use crate::pipeline::clauses::Slot;
use crate::pipeline::trace::{ReadingTrace, RuleRef, TargetWord};

pub fn write_tokens(out: &mut impl Write, trace: &Trace, shown: usize) -> io::Result<()> {
    writeln!(out, "\nTokens and readings")?;
    for (number, token) in (1..).zip(&trace.tokens) {
        let typed = token.span.of(&trace.source);
        let language = token.language.as_ref().map(|code| format!("  ({code})"));
        let arc = token.syntax.as_ref().map(|syntax| {
            let head = syntax.head.map(|head| format!(" of {}", head + 1));
            format!("  {}  {}{}", syntax.penn, syntax.relation, head.unwrap_or_default())
        });
        writeln!(out, "{number:>3} {typed}{}{}", language.unwrap_or_default(), arc.unwrap_or_default())?;
        for reading in token.readings.iter().take(shown) {
            writeln!(out, "    {:>4.0}%  {}", 100.0 * reading.confidence, describe_reading(reading, typed))?;
        }
        if token.readings.len() > shown {
            writeln!(out, "           and {} more", token.readings.len() - shown)?;
        }
    }
    Ok(())
}

fn describe_reading(reading: &ReadingTrace, typed: &str) -> String {
    let morphs: Vec<_> = reading.morphs.iter().map(|morph| morph.form.as_str()).collect();
    fields([
        &reading.lemma,
        &reading.pos,
        &reading.features,
        &marked("read as ", if reading.spelling == typed { "" } else { &reading.spelling }),
        &if morphs.len() > 1 { morphs.join("+") } else { String::new() },
        &format!("{:?}", reading.origin).to_lowercase(),
        &marked("gloss: ", &reading.gloss),
        &rule_names(&reading.rules),
    ])
}

pub fn write_structure(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    let (structure, best) = (&trace.structure, trace.best());
    for (title, chunks) in [("Names", &structure.names), ("Chunks", &structure.chunks)] {
        let shown = chunks.iter().map(|chunk| format!("[{} {}]", chunk.label, trace.covered(&chunk.tokens)));
        if !chunks.is_empty() {
            writeln!(out, "\n{title}\n    {}", shown.collect::<Vec<_>>().join(" "))?;
        }
    }
    if structure.clauses.len() > trace.sentences.len() {
        writeln!(out, "\nClauses")?;
        for ((number, clause), steps) in (1..).zip(&structure.clauses).zip(trace.clause_steps(best)) {
            let parent = clause.parent.map(|parent| format!(", in {}", parent + 1)).unwrap_or_default();
            writeln!(out, "{number:>3} {}{parent}", clause.kind.name())?;
            let form = |word: usize| best.words[word].form.as_str();
            writeln!(out, "    split       {}", slots(&steps.split, |token| trace.typed(token)))?;
            writeln!(out, "    translated  {}", slots(&steps.translated, form))?;
            if steps.translated.iter().any(|slot| matches!(slot, Slot::Clause(_))) {
                let joined: Vec<_> = steps.joined.into_iter().map(form).collect();
                writeln!(out, "    joined      {}", joined.join(" "))?;
            }
            if !steps.joined_by.is_empty() {
                let names: Vec<_> = steps.joined_by.iter().map(|rule| rule.name.as_str()).collect();
                writeln!(out, "    attached by {}", names.join(", "))?;
            }
        }
    }
    Ok(())
}

fn slots<'w>(slots: &[Slot], word: impl Fn(usize) -> &'w str) -> String {
    slots.iter().map(|slot| slot.write(&word).to_string()).collect::<Vec<_>>().join(" ")
}

pub fn write_middle(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    if !trace.best().middle.is_empty() {
        writeln!(out, "\nMiddle language")?;
    }
    let mut words = trace.best().middle.iter();
    words.try_for_each(|word| writeln!(out, "    {}", fields([&word.lemma, &word.pos, &word.features])))
}

pub fn write_links(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    writeln!(out, "\nLinks\n    {}", trace.written_links(trace.best()))?;
    for word in &trace.best().words {
        let source = if word.reading.is_some() || word.learned.is_some() {
            source_of(trace, &word.tokens)
        } else {
            "  + inserted".into()
        };
        writeln!(out, "{source} => {}", describe_word(word))?;
    }
    for deletion in &trace.best().deletions {
        let (source, rule) = (source_of(trace, &deletion.tokens), &deletion.rule.name);
        writeln!(out, "{source} => deleted  {}  rules: {rule}", deletion.lemma)?;
    }
    for correction in &trace.best().corrections {
        writeln!(
            out,
            "    corrected {} => {}  ({})",
            correction.before,
            correction.after,
            correction.kind.name()
        )?;
    }
    Ok(())
}

fn source_of(trace: &Trace, tokens: &Range<usize>) -> String {
    let covered = trace.tokens.get(tokens.clone()).unwrap_or_default();
    let typed: Vec<_> = covered.iter().map(|token| token.span.of(&trace.source)).collect();
    format!("{:>3} {}", tokens.start + 1, typed.join(" "))
}

fn describe_word(word: &TargetWord) -> String {
    let origin = match &word.entry {
        Some(entry) => short(&entry.location),
        None => format!("{:?}", word.origin).to_lowercase(),
    };
    fields([
        &word.form,
        &marked("of ", if word.lemma == word.form { "" } else { &word.lemma }),
        &word.pos,
        &word.features,
        &origin,
        &rule_names(&word.rules),
        if word.is_stand_in { "(a stand-in: the form could not be generated)" } else { "" },
    ])
}

pub fn write_rules(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    let mut rules: Vec<&RuleRef> = Vec::new();
    for rule in fired_rules(trace) {
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    writeln!(out, "\nRules fired{}", if rules.is_empty() { ": none" } else { "" })?;
    rules.iter().try_for_each(|rule| {
        writeln!(out, "    {}", fields([&rule.name, &rule.location.to_string(), &rule.note]))
    })
}

pub fn write_candidates(out: &mut impl Write, trace: &Trace) -> io::Result<()> {
    writeln!(out, "\nCandidates (total, LM)")?;
    for (rank, candidate) in (1..).zip(&trace.candidates) {
        writeln!(out, "{rank:>3} {:>7.2} {:>7.2}  {}", candidate.total, candidate.lm, candidate.text)?;
        let features = candidate.features.iter().filter(|feature| feature.value != 0.0);
        let terms: Vec<_> = features.map(|f| format!("{} {:.2}", f.name, f.value * f.weight)).collect();
        writeln!(out, "{:21}= {}", "", terms.join(", "))?;
    }
    let words = trace.best().lm_words.iter().map(|word| {
        let text = if word.text.is_empty() { "</s>" } else { &word.text };
        format!("{text} {:.2} ({})", word.log10, word.ngram_length)
    });
    writeln!(out, "\nLanguage model (log10, n-gram length)\n    {}", words.collect::<Vec<_>>().join("  "))
}

fn fields<const N: usize>(fields: [&str; N]) -> String {
    fields.into_iter().filter(|field| !field.is_empty()).collect::<Vec<_>>().join("  ")
}

fn marked(label: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{label}{text}") }
}

fn rule_names(rules: &[RuleRef]) -> String {
    marked("rules: ", &rules.iter().map(|rule| rule.name.as_str()).collect::<Vec<_>>().join(", "))
}

pub fn short(location: &Location) -> String {
    format!("{}:{}", location.file.rsplit(['/', '\\']).next().unwrap_or_default(), location.line)
}
