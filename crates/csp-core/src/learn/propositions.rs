//! Finds the number of the proposition `x ≥ v`, or of `x = v`, by its value.

use crate::base::bits;

/// The propositions of one kind about one variable.
pub(super) enum Propositions {
    /// Its values fit a word. Bit `i` of `named`, and place `i` of `numbers`, are for the value `first + i`.
    Dense {
        first: i64,
        named: u64,
        numbers: Vec<u32>,
    },
    /// Each value with its number, in order.
    Sparse(Vec<(i64, u32)>),
}

impl Propositions {
    /// For a variable with these bounds.
    pub fn new((min, max): (i64, i64)) -> Propositions {
        if max - min < 64 {
            Propositions::Dense {
                first: min,
                named: 0,
                numbers: Vec::new(),
            }
        } else {
            Propositions::Sparse(Vec::new())
        }
    }

    #[inline]
    pub fn get(&self, value: i64) -> Option<u32> {
        match self {
            Propositions::Dense {
                first,
                named,
                numbers,
            } => (named & bits::bit(value - first) != 0).then(|| numbers[(value - first) as usize]),
            Propositions::Sparse(list) => {
                let place = list
                    .binary_search_by_key(&value, |&(value, _)| value)
                    .ok()?;
                Some(list[place].1)
            }
        }
    }

    /// Adds a value within the variable's bounds, which has no number yet.
    pub fn insert(&mut self, value: i64, number: u32) {
        match self {
            Propositions::Dense {
                first,
                named,
                numbers,
            } => {
                let place = (value - *first) as usize;
                numbers.resize(numbers.len().max(place + 1), 0);
                numbers[place] = number;
                *named |= 1 << place;
            }
            Propositions::Sparse(list) => {
                list.insert(
                    list.partition_point(|&(other, _)| other < value),
                    (value, number),
                );
            }
        }
    }

    /// Visits the numbers of the values from `low` to `high`, which are within the variable's bounds.
    #[inline(always)]
    pub fn for_between(&self, (low, high): (i64, i64), mut visit: impl FnMut(u32)) {
        match self {
            Propositions::Dense {
                first,
                named,
                numbers,
            } => {
                let between = (!0 << (low - first)) & (!0 >> (63 - (high - first)));
                bits::ones(named & between).for_each(|place| visit(numbers[place]));
            }
            Propositions::Sparse(list) => {
                let rest = &list[list.partition_point(|&(value, _)| value < low)..];
                let between = rest.iter().take_while(|&&(value, _)| value <= high);
                between.for_each(|&(_, number)| visit(number));
            }
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        match self {
            Propositions::Dense { named, numbers, .. } => {
                let kept = bits::ones(*named).filter(|&place| keep(numbers[place]));
                *named = kept.map(|place| 1 << place).sum();
            }
            Propositions::Sparse(list) => list.retain(|&(_, number)| keep(number)),
        }
    }
}
