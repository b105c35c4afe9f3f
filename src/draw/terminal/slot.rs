//! The characters at one point of a board.

/// By the weights of the arms up, right, down and left, as the digits of a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷╮┑╻┒┓╶─╾╭┬┭┎┰┱╺╼━┍┮┯┏┲┳╵╯┙│┤┥╽┧┪╰┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    #[default]
    None,
    Light,
    Heavy,
    Dashed,
    Double,
    Triple,
}

#[derive(Clone, Default)]
pub struct Slot {
    /// The lines that leave it up, right, down and left.
    pub arms: [Weight; 4],
    /// It hides the place where they meet.
    pub text: String,
    /// What it has in place of spaces.
    pub fill: Option<char>,
    pub alignment: Alignment,
}

#[derive(Clone, Copy, Default)]
pub enum Alignment {
    Left,
    #[default]
    Centre,
    Right,
}

impl Slot {
    pub fn is_bare(&self) -> bool {
        self.text.is_empty() && self.arms == [Weight::None; 4]
    }

    /// Its characters, in so many columns.
    pub fn spelt(&self, columns: usize) -> String {
        let [_, right, _, left] = self.arms;
        let blank = self.fill.unwrap_or(' ');
        let middle = match self.text.as_str() {
            "" if self.is_bare() => String::new(),
            "" => junction(self.arms).to_string(),
            text => text.to_owned(),
        };
        let spare = columns.saturating_sub(width(&middle));
        let before = match self.alignment {
            Alignment::Left => 0,
            Alignment::Centre => spare.div_ceil(2),
            Alignment::Right => spare,
        };
        let run = |weight, count| match weight {
            Weight::None => blank.to_string().repeat(count),
            _ => junction([Weight::None, weight, Weight::None, weight]).to_string().repeat(count),
        };
        run(left, before) + &middle + &run(right, spare - before)
    }
}

fn junction(arms: [Weight; 4]) -> char {
    use Weight::{Dashed, Double, None, Triple};
    match arms {
        [None, Dashed, None, Dashed] => '╍',
        [Dashed, None, Dashed, None] => '╏',
        [None, Double, None, Double] => '═',
        [Double, None, Double, None] => '║',
        [_, Double, _, Double] => '╪',
        [Double, _, Double, _] => '╫',
        [None, Triple, None, Triple] => '≡',
        [Triple, None, Triple, None] => '⦀',
        _ => {
            let place =
                arms.iter().fold(0, |place, &arm| 3 * place + arm.min(Weight::Heavy) as usize);
            JUNCTIONS.chars().nth(place).expect("a character for each junction")
        }
    }
}

/// How many columns a terminal gives to `text`, for the usual accents, East Asian scripts and emoji.
pub fn width(text: &str) -> usize {
    let columns = |character| match u32::from(character) {
        0x300..=0x36f | 0x200b..=0x200f | 0xfe00..=0xfe0f => 0,
        0x1100..=0x115f | 0x2e80..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => 2,
        0xff00..=0xff60 | 0x1f300..=0x1faff | 0x20000..=0x3fffd => 2,
        _ => 1,
    };
    text.chars().map(columns).sum()
}
