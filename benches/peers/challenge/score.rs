//! Which of two answers is better, after the rules of the MiniZinc Challenge.

/// Quicker runs than this are not told apart.
const LEAST_SECONDS: f64 = 0.05;

/// What a solver knew of an instance when it ended.
#[derive(Clone, Copy, Default)]
pub struct Claim {
    /// The cost of its best solution: less is better, and 0 where there is no objective.
    pub cost: Option<i64>,
    /// Whether no solution is better or, without a cost, whether there is none.
    pub is_proved: bool,
    /// By the wall clock.
    pub seconds: f64,
}

impl Claim {
    /// Whether it has neither a solution nor a proof.
    pub fn is_empty(self) -> bool {
        self.cost.is_none() && !self.is_proved
    }

    /// Its share of the instance's one point. There is no point if neither has an answer.
    pub fn points_against(self, other: Claim) -> Option<f64> {
        if self.is_empty() && other.is_empty() {
            return None;
        }
        Some(if let Some(speedup) = self.speedup_over(other) {
            speedup / (1.0 + speedup)
        } else if self.is_proved != other.is_proved {
            f64::from(self.is_proved)
        } else if self.cost == other.cost {
            0.5
        } else {
            f64::from(self.has_better_solution_than(other))
        })
    }

    /// How many times as fast its proof came as the other's, if both have one.
    pub fn speedup_over(self, other: Claim) -> Option<f64> {
        let [own, others] = [self, other].map(|it| it.seconds.max(LEAST_SECONDS));
        (self.is_proved && other.is_proved).then_some(others / own)
    }

    /// Whether one has a solution that the other has proved not to exist.
    pub fn contradicts(self, other: Claim) -> bool {
        (other.is_proved && self.has_better_solution_than(other))
            || (self.is_proved && other.has_better_solution_than(self))
    }

    fn has_better_solution_than(self, other: Claim) -> bool {
        self.cost
            .is_some_and(|own| other.cost.is_none_or(|others| own < others))
    }
}

#[test]
fn a_proof_counts_first_then_the_cost_then_the_time() {
    let claim = |cost, is_proved, seconds| Claim {
        cost,
        is_proved,
        seconds,
    };
    let found = |cost| claim(Some(cost), false, 10.0);
    let proved = |seconds| claim(Some(5), true, seconds);
    let (nothing, refuted) = (Claim::default(), claim(None, true, 1.0));
    for (one, other, points, contradicts) in [
        (proved(9.0), found(5), 1.0, false),
        (proved(1.0), proved(3.0), 0.75, false),
        (proved(0.001), proved(0.05), 0.5, false),
        (found(5), found(6), 1.0, false),
        (found(5), found(5), 0.5, false),
        (found(5), nothing, 1.0, false),
        (refuted, nothing, 1.0, false),
        (refuted, refuted, 0.5, false),
        (refuted, found(5), 1.0, true),
        (proved(1.0), found(4), 1.0, true),
    ] {
        assert_eq!(one.points_against(other), Some(points));
        assert_eq!(other.points_against(one), Some(1.0 - points));
        assert_eq!(
            [one.contradicts(other), other.contradicts(one)],
            [contradicts; 2]
        );
    }
    assert_eq!(nothing.points_against(nothing), None);
}
