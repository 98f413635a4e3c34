//! A mean with its standard error.

use std::fmt;

/// An estimated number with its error bar. It displays as `2.06e9 ± 0.01e9`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    mean: f64,
    error: f64,
}

impl Quantity {
    /// The mean of the samples.
    pub fn mean(self) -> f64 {
        self.mean
    }

    /// The standard error of the mean. On a lopsided tree, too few probes make it look too small.
    pub fn standard_error(self) -> f64 {
        self.error
    }

    /// The product of two independent quantities, with the error to first order.
    pub(super) fn times(self, other: Quantity) -> Quantity {
        Quantity {
            mean: self.mean * other.mean,
            error: (self.error * other.mean).hypot(other.error * self.mean),
        }
    }

    pub(super) fn is_finite(self) -> bool {
        self.mean.is_finite() && self.error.is_finite()
    }
}

/// Both numbers in one unit, to the second digit of the error.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (exponent, unit) = match self.mean.log10().floor() as i32 {
            exponent @ 6.. => (exponent, format!("e{exponent}")),
            _ => (0, String::new()),
        };
        let [mean, error] = [self.mean, self.error].map(|number| number / 10f64.powi(exponent));
        if error == 0.0 {
            return write!(f, "{mean}{unit} ± 0");
        }
        let decimals = (1.0 - error.log10().floor()).clamp(0.0, 9.0) as usize;
        write!(f, "{mean:.decimals$}{unit} ± {error:.decimals$}{unit}")
    }
}

/// Welford's running mean and spread.
#[derive(Default)]
pub(super) struct Samples {
    count: f64,
    mean: f64,
    /// The root of the summed squared deviations: the squares of a large tree's size overflow.
    spread: f64,
}

impl Samples {
    pub fn add(&mut self, sample: f64) {
        let deviation = sample - self.mean;
        self.count += 1.0;
        self.mean += deviation / self.count;
        let share = (1.0 - self.count.recip()).sqrt();
        self.spread = self.spread.hypot(deviation * share);
    }

    /// Needs two samples.
    pub fn quantity(&self) -> Quantity {
        Quantity {
            mean: self.mean,
            error: self.spread / (self.count * (self.count - 1.0)).sqrt(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(numbers: &[f64]) -> String {
        let mut samples = Samples::default();
        numbers.iter().for_each(|&number| samples.add(number));
        samples.quantity().to_string()
    }

    #[test]
    fn the_error_decides_how_many_digits_are_shown() {
        assert_eq!(of(&[1.0, 2.0, 3.0]), "2.00 ± 0.58");
        assert_eq!(of(&[1000.0, 3000.0]), "2000 ± 1000");
        assert_eq!(of(&[2e200, 5e200]), "3.5e200 ± 1.5e200");
        assert_eq!(of(&[0.0, 0.0]), "0 ± 0");
    }
}
