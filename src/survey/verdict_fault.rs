//! What may be wrong with a level that meets all of its project's requirements.

use crate::progression::Verdict;

/// The variants are in order, with the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VerdictFault {
    Unsolvable,
    Strands,
    /// The proof met its bound.
    Unproved,
}

impl VerdictFault {
    pub fn of(verdict: Verdict) -> Option<Self> {
        match (verdict.solvable, verdict.never_stuck) {
            (Some(false), _) => Some(Self::Unsolvable),
            (_, Some(false)) => Some(Self::Strands),
            (None, _) | (_, None) => Some(Self::Unproved),
            _ => None,
        }
    }

    /// The words that follow a number of levels, or a seed.
    pub fn label(self) -> &'static str {
        match self {
            Self::Unsolvable => "not solvable",
            Self::Strands => "can get stuck",
            Self::Unproved => "not proved",
        }
    }
}
