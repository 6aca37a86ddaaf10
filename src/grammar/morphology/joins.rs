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
        if left.is_empty() || right.is_empty() {
            return None;
        }
        self.0
            .iter()
            .find(|join| left.ends_with(join.left.as_str()) && right.starts_with(join.right.as_str()))
    }

    pub fn join(&self, left: &str, right: &str) -> Text {
        let pieces = match self.find(left, right) {
            Some(join) => [&left[..left.len() - join.left.len()], &join.result, &right[join.right.len()..]],
            None => [left, "", right],
        };
        pieces.into_iter().collect()
    }
}
