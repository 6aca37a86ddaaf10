//! `tarjuma trace`: every stage of one translation.

mod sections;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use self::sections::{
    short, write_candidates, write_links, write_middle, write_rules, write_structure, write_tokens,
};
use super::context::Context;
use super::strategy::StrategyArgs;
use crate::eval::why_not::{Diagnosis, diagnose};
use crate::memory::Basis;
use crate::pipeline::Trace;
use crate::pipeline::near_misses::NearMiss;
use crate::pipeline::steering::Steering;

const SHOWN_READINGS: usize = 4;
const SHOWN_MISSES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A pair, such as ary-arb
    pair: String,
    /// The source text
    #[arg(required = true)]
    text: Vec<String>,
    /// Print the whole trace as one JSON object
    #[arg(long)]
    json: bool,
    /// The text is typed in this legacy font, such as krutidev
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    #[command(flatten)]
    strategy: StrategyArgs,
    /// How many candidates to show
    #[arg(long, value_name = "K", default_value = "5")]
    nbest: NonZeroUsize,
    /// Show every reading of a token and every near miss, and not just the likeliest few
    #[arg(long)]
    all: bool,
    /// Say only where this translation was lost, and what would bring it back
    #[arg(long, value_name = "TRANSLATION")]
    why_not: Option<String>,
    /// Say only which transfer rules nearly matched, and which condition failed
    #[arg(long, conflicts_with = "why_not")]
    near_misses: bool,
    /// Switch a rule off; may be repeated
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let (translator, mut text) = (context.taught_translator(&args.pair)?, args.text.join(" "));
    if let Some(font) = context.font(args.from.as_deref(), &translator.pair().source)? {
        text = font.convert(&text);
    }
    let (translator, mut steering) = (args.strategy.apply(&translator)?, Steering::default());
    for name in &args.without {
        let is_known =
            translator.pair().tagger.iter().chain(&translator.pair().transfer).any(|rule| rule.name == name);
        anyhow::ensure!(is_known, "{} has no rule `{name}`; a plain trace names those that fire", args.pair);
        steering.rules_off.push(name.into());
    }
    let mut worker = translator.worker();
    let trace = worker.steered(steering.clone(), |worker| worker.trace(&text, args.nbest.get()));
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(wanted) = &args.why_not {
        write_diagnosis(&mut out, &diagnose(&translator, &steering, &text, wanted)?, args.json)?;
    } else if args.near_misses {
        write_misses(&mut out, &trace, &worker.steered(steering, |worker| worker.near_misses(&text)), &args)?;
    } else if args.json {
        writeln!(out, "{}", serde_json::to_string(&trace)?)?;
    } else {
        writeln!(out, "Source       {}\nTranslation  {}", trace.source, trace.best().text)?;
        let (memory, mut recalled) = (context.memory(translator.pair())?, String::new());
        match memory.translate_into(&text, &mut translator.worker(), &mut recalled) {
            Basis::Confirmed => writeln!(out, "Confirmed    {recalled}")?,
            Basis::Exact => writeln!(out, "Memory       {recalled}")?,
            Basis::Adapted { percent } => {
                writeln!(out, "Adapted      {recalled}  (from a {percent}% match)")?
            }
            Basis::Engine => {}
        }
        write_tokens(&mut out, &trace, if args.all { usize::MAX } else { SHOWN_READINGS })?;
        write_structure(&mut out, &trace)?;
        write_middle(&mut out, &trace)?;
        write_links(&mut out, &trace)?;
        write_rules(&mut out, &trace)?;
        write_candidates(&mut out, &trace)?;
    }
    Ok(out.flush()?)
}

fn quoted(text: &str) -> String {
    format!("`{text}`")
}

fn write_diagnosis(out: &mut impl Write, diagnosis: &Diagnosis, as_json: bool) -> io::Result<()> {
    if as_json {
        return writeln!(out, "{}", serde_json::to_string(diagnosis)?);
    }
    writeln!(out, "Translation  {}\nNearest      {}", diagnosis.translation, diagnosis.nearest)?;
    if diagnosis.losses.is_empty() {
        writeln!(out, "\nThe translation has these words already.")?;
    }
    for loss in &diagnosis.losses {
        writeln!(out, "\n{}\n    {}", loss.cause.title(), loss.describe(quoted))?;
        loss.fixes.iter().try_for_each(|fix| writeln!(out, "    fix: {}", fix.describe(quoted)))?;
    }
    Ok(())
}

fn write_misses(out: &mut impl Write, trace: &Trace, misses: &[NearMiss], args: &Args) -> io::Result<()> {
    if args.json {
        return writeln!(out, "{}", serde_json::to_string(misses)?);
    }
    let (shown, rest) = misses.split_at(misses.len().min(if args.all { usize::MAX } else { SHOWN_MISSES }));
    writeln!(out, "Near misses{}", if misses.is_empty() { ": none" } else { "" })?;
    for NearMiss { rule, tokens, obstacle, .. } in shown {
        let words = tokens.iter().map(|tokens| trace.covered(tokens)).collect::<Vec<_>>().join(" ");
        writeln!(
            out,
            "    {}  {}  at {} {}",
            rule.name,
            short(&rule.location),
            quoted(&words),
            obstacle.describe(quoted)
        )?;
    }
    if rest.is_empty() { Ok(()) } else { writeln!(out, "    and {} more, which --all shows", rest.len()) }
}
