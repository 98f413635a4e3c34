//! The arguments that say in which ways to search.

use csp_cli::one_of;
use csp_core::{Order, Strategy, Values};
use csp_lab::{Method, Study};
use itertools::Itertools;

#[derive(Clone, Debug, clap::Args)]
pub struct MethodArgs {
    /// How the search prunes, as a list with commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = one_of::<Strategy>(Strategy::ALL.iter().map(|it| it.name())))]
    pub strategy: Vec<Strategy>,

    /// Which variable to decide next, as a list with commas
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        default_value = "input"
    )]
    #[arg(value_parser = one_of::<Order>(Order::ALL.iter().map(|it| it.name())))]
    pub order: Vec<Order>,

    /// Which value to try first
    #[arg(long, value_name = "NAME", default_value = "min")]
    #[arg(value_parser = one_of::<Values>(Values::ALL.iter().map(|it| it.name())))]
    pub values: Values,

    /// Stop each search at its first solution
    #[arg(long)]
    pub first: bool,

    /// Seed random problems and random choices; the same seed gives the same run
    #[arg(
        long,
        value_name = "S",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: u64,
}

impl MethodArgs {
    /// Each strategy with each order, once. `default_strategies` stand in if none was given.
    pub fn methods(&self, default_strategies: &[Strategy]) -> Vec<Method> {
        let strategies = match self.strategy.as_slice() {
            [] => default_strategies,
            given => given,
        };
        let orders = self.order.iter().unique_by(|order| order.name());
        let pairs = strategies.iter().unique().cartesian_product(orders);
        pairs
            .map(|(&strategy, order)| Method::new(strategy).order(order.clone()))
            .map(|method| method.values(self.values.clone()))
            .collect()
    }

    /// Applies `--first` and `--seed`.
    pub fn apply<'m>(&self, study: Study<'m>) -> Study<'m> {
        let study = study.seed(self.seed);
        if self.first {
            study.first_only()
        } else {
            study
        }
    }
}
