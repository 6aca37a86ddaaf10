//! Sound and spelling changes where two morphemes meet.

use crate::text::Text;

/// `left + right -> result`. An empty side stands for anything.
#[derive(Clone, Debug)]
pub(super) struct Join {
    pub left: Text,
    pub right: Text,
    pub result: Text,
}

/// Changes in order of precedence: the first that fits applies.
#[derive(Clone, Debug, Default)]
pub struct Joins(pub(super) Vec<Join>);

impl Joins {
    pub(super) fn find(&self, left: &str, right: &str) -> Option<&Join> {
        let (last, right) = (left.as_bytes().last()?, Some(right).filter(|right| !right.is_empty())?);
        // The last byte rules out most joins without a comparison of strings.
        let fitting = self.0.iter().filter(|join| join.left.as_bytes().last().is_none_or(|own| own == last));
        fitting
            .into_iter()
            .find(|join| right.starts_with(join.right.as_str()) && left.ends_with(join.left.as_str()))
    }

    pub fn join(&self, left: &str, right: &str) -> Text {
        match self.find(left, right) {
            Some(join) => {
                Text::from(&left[..left.len() - join.left.len()]) + &join.result + &right[join.right.len()..]
            }
            None => Text::from(left) + right,
        }
    }
}
