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
    /// A cage, line, dot or sandwich, or a sum that cages imply, rules digits out on its own. A hint
    /// adds what the rule removes with the houses that it lies in.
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
    /// A candidate is in no way to fill the cells of one cage, line or sum, given the houses that they
    /// lie in.
    VariantCombinations,
    /// A digit has two places in each of two parallel lines, and one of each is in a line across them.
    Skyscraper,
    /// A digit has two places in a row and two in a column, and one of each see each other.
    TwoStringKite,
    /// Any other X-chain of two pairs of places.
    TurbotFish,
    /// As an XY-wing, but the middle cell may also hold the forced digit.
    XyzWing,
    /// Two cells have the same two candidates, and each sees one of the two places of one in a house.
    WWing,
    /// Four cells cannot hold only two digits, which could be swapped. It needs a unique solution.
    UniqueRectangle,
    /// An X-wing but for some places in one box, which alone loses candidates.
    FinnedXWing,
    /// As a unique rectangle, with more cells.
    UniqueLoop,
    /// Without one candidate, each would be one of two in its cell and its houses: a *bivalue universal
    /// grave*, which never has just one solution. It needs a unique solution.
    BugPlusOne,
    /// As an X-wing, with four.
    Jellyfish,
    /// As a finned X-wing, with three.
    FinnedSwordfish,
    /// As a finned X-wing, with four.
    FinnedJellyfish,
    /// As an XYZ-wing, with four cells and four digits.
    WxyzWing,
    /// As BUG+1, with several candidates, of which one is true.
    Bug,
    /// An alternating chain on one digit.
    XChain,
    /// An alternating chain through cells that have two candidates.
    XyChain,
    /// Strong and weak links take turns, so one of the two ends is true. Players call it an AIC.
    AlternatingChain,
    /// As an XYZ-wing, with five or six cells: one with two candidates, and an almost locked set.
    AlsXz,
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
            Self::VariantCombinations => "variant combinations",
            Self::Skyscraper => "skyscraper",
            Self::TwoStringKite => "two-string kite",
            Self::TurbotFish => "turbot fish",
            Self::XyzWing => "XYZ-wing",
            Self::WWing => "W-wing",
            Self::UniqueRectangle => "unique rectangle",
            Self::FinnedXWing => "finned X-wing",
            Self::UniqueLoop => "unique loop",
            Self::BugPlusOne => "BUG+1",
            Self::Jellyfish => "jellyfish",
            Self::FinnedSwordfish => "finned swordfish",
            Self::FinnedJellyfish => "finned jellyfish",
            Self::WxyzWing => "WXYZ-wing",
            Self::Bug => "BUG+n",
            Self::XChain => "X-chain",
            Self::XyChain => "XY-chain",
            Self::AlternatingChain => "alternating chain",
            Self::AlsXz => "ALS-XZ",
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
    /// It needs more than that: a chain, a larger wing or fish, uniqueness, or a trial.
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
