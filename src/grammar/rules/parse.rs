//! Reading rule files.

use rustc_hash::FxHashMap;

use super::{Change, Example, Output, Piece, Rule, TargetWord};
use crate::grammar::features::MAX_FEATURES;
use crate::grammar::notation::{Block, Line, Words, blocks};
use crate::grammar::pattern::{Element, MAX_SET_MEMBERS, Pattern, PatternParser, Vocabulary};
use crate::grammar::{
    Author, Diagnostic, Inventory, Language, Location, Parsed, Phrase, Problem, SourceFile, Value,
};
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Tagger,
    Transfer,
}

pub struct RuleReader<'a> {
    pub source: &'a Language,
    pub target: &'a Language,
    pub inventory: &'a mut Inventory,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub vocabulary: Vocabulary,
}

impl RuleReader<'_> {
    /// The rules of the files in order. A rule of the user's takes the place of a built-in one of its name, or
    /// else runs before them all.
    pub fn read<'f>(&mut self, files: impl Iterator<Item = &'f SourceFile>, kind: RuleKind) -> Vec<Rule> {
        // Each with the author who first used its name.
        let mut rules: Vec<(Author, Rule)> = Vec::new();
        let (mut places, mut spare_members) = (FxHashMap::default(), MAX_SET_MEMBERS);
        let files: Vec<_> = files.collect();
        // The user's sets hold for the built-in rules too. Their faults are reported in their turn.
        let faults = self.diagnostics.len();
        let own = files.iter().filter(|file| file.author == Author::User).flat_map(|file| blocks(file));
        own.filter(|block| block.head.words().keyword("set"))
            .for_each(|set| self.definition(&set, Author::User));
        self.diagnostics.truncate(faults);
        for file in files {
            for block in blocks(file) {
                if !block.head.words().keyword("rule") {
                    self.definition(&block, file.author);
                    continue;
                }
                let Some(rule) = self.rule(&block, kind, file.author, &mut spare_members) else { continue };
                match places.get(&rule.name).map(|&place: &usize| &mut rules[place].1) {
                    Some(known) if known.author != rule.author => *known = rule,
                    Some(known) => {
                        let message = format!("a rule at {} has this name already", known.location);
                        self.diagnostics.push(block.head.diagnostic(Problem::new(
                            &rule.name,
                            message,
                            "rename one",
                        )));
                    }
                    None => {
                        places.insert(rule.name.clone(), rules.len());
                        rules.push((rule.author, rule));
                    }
                }
            }
        }
        rules.sort_by_cached_key(|(first_author, _)| *first_author != Author::User);
        rules.into_iter().map(|(_, rule)| rule).filter(|rule| !rule.is_off).collect()
    }

    /// `set name = lemma …` or `group name = Feature …`, which may run on over indented lines; or a `words` block.
    fn definition(&mut self, block: &Block, author: Author) {
        if block.head.words().keyword("words") {
            block.head.parse(self.diagnostics, |words| words.word(""));
            let replacement = |words: &mut Words| {
                let named = words.word("a word that rules write")?;
                words.expect_sign("=", "write \"their word\" = \"this pair's word\"")?;
                Ok((named.into(), words.word("this pair's word")?.into()))
            };
            return self
                .vocabulary
                .words
                .extend(block.body.iter().filter_map(|line| line.parse(self.diagnostics, replacement)));
        }
        let head = block.head.parse(self.diagnostics, |words| {
            let is_set = words.keyword("set");
            if !is_set && !words.keyword("group") {
                return Err(words.unknown_keyword("rule, set, group or words"));
            }
            let name = words.word("a name")?;
            words.expect_sign("=", "write set name = first second")?;
            Ok((is_set, name, words.list("a member")?))
        });
        let Some((is_set, name, mut members)) = head else { return };
        members.extend(
            block
                .body
                .iter()
                .filter_map(|line| line.parse(self.diagnostics, |words| words.list("a member")))
                .flatten(),
        );
        // A pair's own set stands against that of a grammar which it shares, but not against the user's.
        if is_set && author == Author::BuiltIn && self.vocabulary.sets.contains_key(name) {
            return;
        } else if is_set {
            self.vocabulary
                .sets
                .insert(name.into(), members.iter().map(|lemma| self.source.folding().key(lemma)).collect());
            return;
        } else if members.len() > MAX_FEATURES {
            let problem =
                Problem::new(name, "this group has more features than a pair can", "name each once");
            return self.diagnostics.push(block.head.diagnostic(problem));
        }
        match members.iter().map(|feature| self.inventory.feature(feature)).collect() {
            Ok(features) => drop(self.vocabulary.groups.insert(name.into(), features)),
            Err(problem) => self.diagnostics.push(block.head.diagnostic(problem)),
        }
    }

    /// A rule with a faulty line is left out whole, since half of it would match too much.
    fn rule(
        &mut self,
        block: &Block,
        kind: RuleKind,
        author: Author,
        spare_members: &mut usize,
    ) -> Option<Rule> {
        let faults_before = self.diagnostics.len();
        let name = block
            .head
            .parse(self.diagnostics, |words| words.word("").and_then(|_| words.word("the rule's name")));
        let mut rule = Rule {
            name: name.unwrap_or_default().into(),
            note: String::new(),
            location: block.head.location(),
            author,
            pattern: Pattern::default(),
            weight: 0.0,
            outputs: Vec::new(),
            examples: Vec::new(),
            is_off: false,
        };
        let mut parser = PatternParser::new(&self.vocabulary, self.source.folding(), self.inventory);
        parser.spare_members = *spare_members;
        let (outputs, others): (Vec<&Line>, Vec<&Line>) =
            block.body.iter().partition(|line| line.words().keyword("write"));
        // A test can name a word of a later line.
        others.iter().for_each(|line| parser.foresee(line.words()));
        for line in others {
            line.parse(self.diagnostics, |words| clause(words, &mut rule, &mut parser, line.location()));
        }
        *spare_members = parser.spare_members;
        if self.diagnostics.len() > faults_before {
            return None;
        }
        for line in outputs {
            rule.outputs
                .extend(line.parse(self.diagnostics, |words| output(words, &mut parser, self.target)));
        }
        if self.diagnostics.len() == faults_before
            && !rule.is_off
            && let Err(problem) = check(&rule, &parser, kind)
        {
            self.diagnostics.push(block.head.diagnostic(problem));
        }
        rule.pattern = parser.pattern;
        (self.diagnostics.len() == faults_before).then_some(rule)
    }
}

fn clause(words: &mut Words, rule: &mut Rule, parser: &mut PatternParser, location: Location) -> Parsed<()> {
    let is_tree = words.keyword("tree");
    if is_tree || words.keyword("match") {
        if !parser.pattern.elements.is_empty() {
            return Err(words.problem("a rule has one match or tree line", "make this a rule of its own"));
        }
        parser.pattern.is_tree = is_tree;
        parser.pattern.elements = parser.elements(words)?;
    } else if words.keyword("note") {
        rule.note = format!("{} {}", rule.note, words.free_text()).trim_start().into();
    } else if words.keyword("off") {
        rule.is_off = true;
    } else if words.keyword("weight") {
        rule.weight = words.number()?;
    } else if words.clone().keyword("example") || words.clone().keyword("offers") {
        let is_alternative = words.word("")?.eq_ignore_ascii_case("offers");
        let text = words.free_text();
        let (source, expected) = text
            .split_once("=>")
            .ok_or_else(|| Problem::new(text, "expected `=>`", "write example SOURCE => TRANSLATION"))?;
        rule.examples.push(Example {
            source: source.trim().into(),
            expected: expected.trim().into(),
            is_alternative,
            location,
        });
    } else if !parser.context(words)? {
        return Err(words.unknown_keyword(
            "note, match, tree, after, before, under, with, not, write, weight, example, offers or off",
        ));
    }
    while parser.context(words)? {}
    Ok(())
}

fn check(rule: &Rule, parser: &PatternParser, kind: RuleKind) -> Parsed<()> {
    let fault = |message: &str, remedy: &str| Err(Problem::new(&rule.name, message, remedy));
    let elements = &parser.pattern.elements;
    let is_single = |element: &Element| matches!(element, Element::Words { least: 1, most: 1, .. });
    if !elements.iter().any(|element| matches!(element, Element::Words { least: 1.., .. })) {
        return fault(
            "this rule need match no word",
            "give it a match line with a word that is not optional",
        );
    } else if elements.iter().any(|element| matches!(element, Element::Edge)) {
        return fault("start and end are contexts", "write `after start` or `before end`");
    } else if parser.pattern.is_tree && !is_single(&elements[0]) {
        return fault("the head of a tree is one word", "take the ?, * or + off it");
    }
    match kind {
        RuleKind::Tagger if elements.len() > 1 || !is_single(&elements[0]) || parser.pattern.is_tree => {
            fault("a tagger rule matches one word", "put the others on after and before lines")
        }
        RuleKind::Tagger if rule.weight == 0.0 || !rule.outputs.is_empty() => {
            fault("a tagger rule has a weight and writes nothing", "give it a line like `weight 1`")
        }
        RuleKind::Transfer if rule.outputs.is_empty() || rule.weight != 0.0 => {
            fault("a transfer rule needs a write line", "add one, with any weight at its end")
        }
        RuleKind::Transfer
            if elements
                .iter()
                .any(|e| matches!(e, Element::Words { index, .. } if parser.name_of(*index).is_empty())) =>
        {
            fault(
                "a matched word with no name would be deleted",
                "name it, or move it to an after or before line",
            )
        }
        _ => Ok(()),
    }
}

fn output(words: &mut Words, parser: &mut PatternParser, target: &Language) -> Parsed<Output> {
    words.keyword("write");
    let mut output = Output { pieces: Vec::new(), weight: 0.0 };
    let is_deletion = words.keyword("nothing");
    while !words.is_empty() {
        if words.keyword("weight") {
            output.weight = words.number()?;
        } else {
            output.pieces.push(piece(words, parser, target)?);
        }
    }
    if output.pieces.is_empty() != is_deletion {
        return Err(words.problem("a write line has words, or `nothing`", "write one or the other"));
    }
    Ok(output)
}

fn piece(words: &mut Words, parser: &mut PatternParser, target: &Language) -> Parsed<Piece> {
    let (mut element, mut lemma, mut pos, mut changes) = (None, None, None, Vec::new());
    if words.starts_with("\"") {
        lemma = Some(words.word("a word")?);
    } else {
        let name = words.word("a name, or a word in quotes")?;
        let is_matched = |index: &usize| {
            parser.pattern.elements.iter().any(|e| matches!(e, Element::Words { index: i, .. } if i == index))
        };
        let remedy = "use a name from the match line, or put a new word in quotes";
        let unmatched = || Problem::new(name, format!("`{name}` is not a matched word"), remedy);
        element = Some(parser.element_named(name).filter(is_matched).ok_or_else(unmatched)?);
    }
    if words.sign("(") {
        while !words.sign(")") {
            let is_quoted = words.starts_with("\"");
            let name = words.word("a feature, or `)`")?;
            if words.sign("=") {
                changes.extend(assignment(name, words.word("a value")?, parser)?);
            } else if is_quoted && lemma.is_none() {
                lemma = Some(name);
            } else if lemma.is_some() {
                pos = Some(parser.known_pos(name)?);
            } else {
                return Err(Problem::new(
                    name,
                    format!("`{name}` has no value"),
                    "write features like Number=Plur",
                ));
            }
        }
    }
    let word = |lemma| {
        Ok(TargetWord {
            key: parser.folding.key(lemma),
            phrase: Phrase::parse(
                parser.vocabulary.words.get(lemma).map_or(lemma, Text::as_str),
                pos,
                target,
                parser.inventory,
            )?,
        })
    };
    Ok(Piece { element, target: lemma.map(word).transpose()?, changes })
}

/// `Feature=Value`, `Feature=none`, `group=name` to agree, `group=name.group` to copy, or `head=name`.
fn assignment(name: &str, value: &str, parser: &mut PatternParser) -> Parsed<Vec<Change>> {
    if name == "head" {
        let unknown =
            || Problem::new(value, format!("`{value}` is not a word of this rule"), "use one of its names");
        return Ok(vec![Change::Attach { element: parser.element_named(value).ok_or_else(unknown)? }]);
    }
    let features = parser.features_named(name)?;
    if let Some(element) = parser.element_named(value) {
        return Ok(vec![Change::Agree { features: features.into_iter().collect(), element }]);
    }
    if let Some((owner, group)) = value.split_once('.') {
        let unknown =
            || Problem::new(owner, format!("`{owner}` is not a word of this rule"), "use one of its names");
        let element = parser.element_named(owner).ok_or_else(unknown)?;
        let copied = parser.features_named(group)?;
        if copied.len() != features.len() {
            return Err(Problem::new(
                value,
                format!("`{name}` and `{group}` differ in size"),
                "copy between groups of one size",
            ));
        }
        let copy =
            |(to, from)| parser.inventory.share_values(from, to).map(|()| Change::Copy { to, element, from });
        return features.into_iter().zip(copied).map(copy).collect();
    }
    if value != "none" && features.len() > 1 {
        return Err(Problem::new(
            value,
            format!("`{value}` is not a word of this rule"),
            "a group takes a name, or none",
        ));
    }
    let set = |feature| {
        let value = if value == "none" { Value::NONE } else { parser.inventory.value(feature, value)? };
        Ok(Change::Set { feature, value })
    };
    features.into_iter().map(set).collect()
}
