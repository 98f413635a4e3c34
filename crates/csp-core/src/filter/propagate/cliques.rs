//! Groups of variables that must differ, for those that are too many or too wide for masks.

use crate::compile::Lists;
use crate::store::bits;
use crate::{ConstraintId, Context, Model, Propagation, Var};

/// A variable's place in a clique.
#[derive(Clone, Copy)]
struct Seat {
    clique: u32,
    position: u32,
    constraint: ConstraintId,
    /// The first of the cells with a bit for each member whose value has yet to be taken.
    unsettled: u32,
}

pub(crate) struct Cliques {
    members: Lists<Var>,
    seats_of: Lists<Seat>,
}

impl Cliques {
    /// Appends the cells that it needs to `extra`, which the trail holds from `first_extra` on.
    pub fn new(
        model: &Model,
        constraints: impl Iterator<Item = ConstraintId>,
        first_extra: usize,
        extra: &mut Vec<u64>,
    ) -> Cliques {
        let (mut members, mut seats, mut clique) = (Lists::EMPTY, Vec::new(), 0);
        for constraint in constraints {
            for vars in &model.constraints[constraint.index()].declared.cliques {
                let unsettled = (first_extra + extra.len()) as u32;
                extra.extend(bits::all_below(vars.len()));
                members.push(vars.iter().copied());
                let seat = |position| Seat {
                    clique,
                    position,
                    constraint,
                    unsettled,
                };
                seats.extend(vars.iter().map(|x| x.index()).zip((0..).map(seat)));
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
            .try_for_each(|seat| self.take_value(ctx, seat))
    }

    fn take_value(&self, ctx: &mut Context, seat: &Seat) -> Propagation {
        ctx.running = Some(seat.constraint);
        let (members, position) = (
            self.members.get(seat.clique as usize),
            seat.position as usize,
        );
        let (taken, first_cell) = (ctx.min(members[position]), seat.unsettled as usize);
        let (trail, own_cell) = (&mut ctx.domains.trail, first_cell + position / 64);
        trail.set(own_cell, trail.get(own_cell) & !(1 << (position % 64)));

        // A settled member cannot have the value: its own was removed from this variable.
        for (cell, members) in (first_cell..).zip(members.chunks(64)) {
            // Whether a member has the value is a coin toss, so find out without branching.
            let has_value = |seat: usize| u64::from(ctx.contains(members[seat], taken)) << seat;
            let holders = bits::ones(ctx.trail.get(cell)).map(has_value).sum();
            bits::ones(holders).try_for_each(|seat| ctx.remove(members[seat], taken))?;
        }
        ctx.clock.spend(members.len() as u64 / 4)
    }
}
