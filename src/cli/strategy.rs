//! The options by which a command chooses its strategy.

use crate::grammar::Variants;
use crate::pipeline::{Strategy, Translator};

#[derive(clap::Args)]
pub struct StrategyArgs {
    /// hybrid, rules, direct, statistical, example, factored or two-step
    #[arg(long, value_name = "S", default_value_t)]
    strategy: Strategy,
    /// How two-step is run: none, or any of reorderings,gaps,lattice,classifier [default: as pair.ron says]
    #[arg(long, value_name = "LIST")]
    variants: Option<Variants>,
}

impl StrategyArgs {
    pub fn apply(&self, translator: &Translator) -> anyhow::Result<Translator> {
        let (strategy, mut translator) = (self.strategy, translator.with_strategy(self.strategy));
        if let Some(variants) = self.variants {
            anyhow::ensure!(
                strategy == Strategy::TwoStep,
                "only two-step has variants; add --strategy two-step"
            );
            translator = translator.with_variants(variants);
        }
        if let Some(model) = translator.missing_model() {
            let pair = &translator.pair().name;
            anyhow::bail!(
                "{strategy} needs {model}, which {pair} has not got; docs/strategies.md says how to train it"
            );
        }
        Ok(translator)
    }
}
