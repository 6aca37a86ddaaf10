//! `tarjuma parse`: tags, lemmas, dependency trees, names, chunks and clauses, as CoNLL-U.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::context::Context;
use super::stream::{Line, answer_lines};
use crate::eval::syntax::Accuracy;
use crate::formats::conllu::{self, Aside, Head, Sentence, Word};
use crate::formats::input::Input;
use crate::grammar::structure::{Chunk, Node, StructureRules};
use crate::pipeline::{Annotator, Parser};
use crate::text::{Text, tokenise};

/// The attributes of the last column that say where a word is in the structure.
const ATTRIBUTES: [&str; 4] = ["Chunk=", "Clause=", "ClauseType=", "Name="];

#[derive(clap::Args)]
pub struct Args {
    /// A language, such as eng
    language: String,
    /// Text, in which a line end ends a sentence [default: standard input]
    file: Option<PathBuf>,
    /// The input is CoNLL-U, whose tokens are kept
    #[arg(long)]
    conllu: bool,
    /// Print only how well the parse matches the input's own
    #[arg(long, requires = "conllu")]
    score: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let inflector = context.inflector(&args.language)?;
    let language = inflector.language();
    let model = context.data().syntax_model(&language.code, context.project_folder())?;
    let parser: &Parser = Box::leak(Parser::new(model, &mut inflector.inventory().clone()).into());
    if !args.conllu {
        return answer_lines(input, &mut io::stdout().lock(), move || {
            let mut annotator = parser.annotator(language);
            move |line: Line, out: &mut String| parse_line(&mut annotator, line, out)
        });
    }
    let mut annotator = parser.annotator(language);
    let (mut out, mut accuracy) = (BufWriter::new(io::stdout().lock()), Accuracy::default());
    for given in conllu::read(input) {
        let given = given?;
        let mut words = annotator.annotate(&given.forms());
        if args.score {
            accuracy.add(&given.words, &words);
        } else {
            words.iter_mut().zip(given.words).for_each(|(word, given)| word.misc = given.misc);
            note_structure(&language.manifest.structure, &mut words)?;
            write!(out, "{}", Sentence { words, asides: given.asides })?;
        }
    }
    if args.score {
        writeln!(out, "{accuracy}")?;
    }
    Ok(out.flush()?)
}

fn parse_line(annotator: &mut Annotator, line: Line, out: &mut String) -> anyhow::Result<()> {
    let (mut all_tokens, mut tokens, mut count) = (tokenise(line.text).peekable(), Vec::new(), 0);
    while annotator.language.manifest.next_sentence(line.text, &mut all_tokens, &mut tokens) {
        // A cell cannot hold a tab, which an inline tag may.
        let forms: Vec<_> =
            tokens.iter().map(|token| token.span.of(line.text).replace(['\t', '\r'], " ")).collect();
        let mut words = annotator.annotate(&forms.iter().map(String::as_str).collect::<Vec<_>>());
        for (word, pair) in words.iter_mut().zip(tokens.windows(2)) {
            if pair[0].span.end_byte == pair[1].span.start_byte {
                word.misc = "SpaceAfter=No".into();
            }
        }
        note_structure(&annotator.language.manifest.structure, &mut words)?;
        count += 1;
        let text = &line.text[tokens[0].span.start_byte..tokens[tokens.len() - 1].span.end_byte];
        let comments = [format!("# sent_id = {}-{count}", line.number), format!("# text = {text}")];
        write!(
            out,
            "{}",
            Sentence { words, asides: comments.map(|line| Aside { before_word: 0, line }).into() }
        )?;
    }
    Ok(())
}

/// Writes each word's chunk, clause and name in its last column, before whatever else is there.
fn note_structure(rules: &StructureRules, words: &mut [Word]) -> std::fmt::Result {
    let nodes = words.iter().map(|Word { form, pos, fine, relation, head, .. }| {
        let head = if let Head::Word(head) = *head { Some(head) } else { None };
        Node { form, pos, fine, relation, head }
    });
    let structure = rules.apply(&nodes.collect::<Vec<_>>());
    let [chunk, clause, clause_type, name] = ATTRIBUTES;
    for (place, word) in words.iter_mut().enumerate() {
        let holds = |chunk: &&Chunk| chunk.tokens.contains(&place);
        let edge = |chunk: &Chunk| if chunk.tokens.start == place { 'B' } else { 'I' };
        let mut misc = Text::default();
        if let Some(found) = structure.chunks.iter().find(holds) {
            write!(misc, "{chunk}{}-{}|", edge(found), found.label)?;
        }
        if let Some(index) = structure.clause_of(place) {
            write!(misc, "{clause}{}|", index + 1)?;
            if structure.clauses[index].head == place {
                write!(misc, "{clause_type}{}|", structure.clauses[index].kind.name())?;
            }
        }
        if let Some(found) = structure.names.iter().find(holds) {
            write!(misc, "{name}{}|", edge(found))?;
        }
        let is_other = |item: &&str| !item.is_empty() && !ATTRIBUTES.iter().any(|own| item.starts_with(own));
        misc.extend(word.misc.split('|').filter(is_other).flat_map(|item| [item, "|"]));
        misc.pop();
        word.misc = misc;
    }
    Ok(())
}
