//! The kinds of step, and the grades that they earn a puzzle.

use std::fmt;

/// A kind of step. They are ordered from the easiest, and display as players name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A cell has one candidate.
    NakedSingle,
    /// A digit has one place in a house.
    HiddenSingle,
    /// A digit's places in a box all lie in one other house, and it leaves the rest of that.
    Pointing,
    /// The same, from a line.
    Claiming,
    /// A cage, line, dot or sandwich, or a sum that cages imply, rules digits out on its own.
    VariantRule,
    /// Two cells of a house have two candidates between them.
    NakedPair,
    /// Two digits have two places in a house between them.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// As a naked pair, with four.
    NakedQuad,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// A digit's places in two rows lie in two columns, or the other way round.
    XWing,
    /// As an X-wing, with three.
    Swordfish,
    /// Either candidate of one cell forces the same digit into one of two others.
    XyWing,
    /// A candidate is supposed, and leads to a contradiction.
    Trial,
}

impl Technique {
    /// The grade of a puzzle whose hardest step this is.
    pub fn difficulty(self) -> Difficulty {
        match self {
            _ if self <= Self::HiddenSingle => Difficulty::Easy,
            _ if self <= Self::HiddenPair => Difficulty::Medium,
            _ if self <= Self::XyWing => Difficulty::Hard,
            _ => Difficulty::Expert,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NakedSingle => "naked single",
            Self::HiddenSingle => "hidden single",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::VariantRule => "variant rule",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::NakedTriple => "naked triple",
            Self::HiddenTriple => "hidden triple",
            Self::NakedQuad => "naked quad",
            Self::HiddenQuad => "hidden quad",
            Self::XWing => "X-wing",
            Self::Swordfish => "swordfish",
            Self::XyWing => "XY-wing",
            Self::Trial => "trial",
        })
    }
}

/// A puzzle's grade, by the hardest [`Technique`] that it needs. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles are enough.
    Easy,
    /// It needs pointing, claiming or pairs.
    Medium,
    /// It needs triples, quads, an X-wing, a swordfish or an XY-wing.
    Hard,
    /// It needs a trial.
    Expert,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}
