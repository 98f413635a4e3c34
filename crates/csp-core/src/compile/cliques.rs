//! Groups of variables that must differ, for those that are too many or too wide for masks.

use super::Lists;
use crate::store::bits;
use crate::{ConstraintId, Context, Model, Propagation, Var};

/// A variable's place in a clique.
#[derive(Clone, Copy)]
struct Seat {
    clique: u32,
    constraint: ConstraintId,
    offset: i64,
}

pub(crate) struct Cliques {
    members: Lists<Var>,
    seats_of: Lists<Seat>,
}

impl Cliques {
    pub fn new(model: &Model, constraints: impl Iterator<Item = ConstraintId>) -> Cliques {
        let (mut members, mut seats, mut clique) = (Lists::EMPTY, Vec::new(), 0);
        for constraint in constraints {
            for vars in &model.constraints[constraint.index()].declared.cliques {
                members.push(vars.iter().copied());
                seats.extend(vars.iter().map(|x| {
                    (
                        x.index(),
                        Seat {
                            clique,
                            constraint,
                            offset: x.offset,
                        },
                    )
                }));
                clique += 1;
            }
        }
        Cliques {
            members,
            seats_of: Lists::group(model.domains.len(), seats.iter().copied()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Removes the value of a fixed variable from the others of each of its cliques.
    #[inline(always)]
    pub fn apply(&self, ctx: &mut Context, index: usize) -> Propagation {
        self.seats_of
            .get(index)
            .iter()
            .try_for_each(|seat| self.take_value(ctx, index, seat))
    }

    fn take_value(&self, ctx: &mut Context, index: usize, seat: &Seat) -> Propagation {
        ctx.running = Some(seat.constraint);
        let taken = ctx.min(ctx.model.var_at(index)) + seat.offset;
        let members = self.members.get(seat.clique as usize);
        for members in members.chunks(64) {
            // Whether a member has the value is a coin toss, so find out without branching.
            let has_value = members
                .iter()
                .map(|&other| (other.index() != index) & ctx.contains(other, taken));
            for position in bits::ones(bits::from_flags(has_value)) {
                ctx.remove(members[position], taken)?;
            }
        }
        ctx.clock.spend(members.len() as u64 / 4)
    }
}
