//! Amending the open segment's parse, which is saved, and trials, which are not.

use super::Session;
use crate::pipeline::steering::{Amendment, Pin, Steering, WordRef};
use crate::project::{Segment, SegmentId};
use crate::text::Text;

#[derive(Clone, Default)]
pub(super) struct Trial {
    /// Each holds in its own segment.
    pins: Vec<(SegmentId, Pin)>,
    /// These hold in whichever segment is open.
    rules_off: Vec<Text>,
}

impl Trial {
    pub fn steering(&self, segment: &Segment) -> Steering {
        let pins = self.pins.iter().filter(|(id, _)| *id == segment.id()).map(|(_, pin)| pin.clone());
        Steering {
            amendments: segment.parse.clone(),
            pins: pins.collect(),
            rules_off: self.rules_off.clone(),
        }
    }
}

impl Session {
    pub fn steering(&self) -> Steering {
        self.engine.trial.steering(self.segment())
    }

    pub fn amend(&mut self, amendment: Amendment) {
        self.change_open("a change of parse", |segment| amendment.add_to(&mut segment.parse));
    }

    /// Leaves a word to the parser again.
    pub fn unamend(&mut self, word: &WordRef) {
        self.change_open("a change of parse", |segment| segment.parse.retain(|it| it.word != *word));
    }

    pub fn pin(&mut self, pin: Pin) {
        self.unpin(&pin.word);
        let segment = self.segment().id();
        self.engine.trial.pins.push((segment, pin));
    }

    pub fn unpin(&mut self, word: &WordRef) {
        let segment = self.segment().id();
        self.engine.trial.pins.retain(|(id, pin)| (*id, &pin.word) != (segment, word));
    }

    pub fn switch_rule(&mut self, name: &str, is_on: bool) {
        let off = &mut self.engine.trial.rules_off;
        off.retain(|known| known != name);
        off.extend((!is_on).then(|| name.into()));
    }

    pub fn end_trial(&mut self) {
        self.engine.trial = Trial::default();
    }
}
