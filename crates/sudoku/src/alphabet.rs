//! The symbols that a puzzle's values are written in.

/// How the values 1, 2, 3, … are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alphabet {
    /// Decimal numbers from `first`.
    Numbers { first: u8 },
    /// The digits from `first` to 9, then the letters from `a`, which is `b'A'` or `b'a'`.
    DigitsThenLetters { first: u8, a: u8 },
    /// The letters from `a`.
    Letters { a: u8 },
}

impl Alphabet {
    pub const FROM_ONE: Alphabet = Alphabet::Numbers { first: 1 };

    /// Appends the symbol of a value, or a dot for 0.
    #[inline]
    pub fn write(self, value: u8, text: &mut String) {
        let Some(rank) = value.checked_sub(1) else {
            return text.push('.');
        };
        let last = match self {
            Alphabet::Numbers { first } if first + rank > 9 => {
                text.push(char::from(b'0' + (first + rank) / 10));
                b'0' + (first + rank) % 10
            }
            Alphabet::DigitsThenLetters { first, a } if first + rank > 9 => a + (first + rank - 10),
            Alphabet::Numbers { first } | Alphabet::DigitsThenLetters { first, .. } => {
                b'0' + first + rank
            }
            Alphabet::Letters { a } => a + rank,
        };
        text.push(char::from(last));
    }

    pub fn symbol(self, value: u8) -> String {
        let mut symbol = String::new();
        self.write(value, &mut symbol);
        symbol
    }
}
