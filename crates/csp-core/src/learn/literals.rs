//! The atoms that clauses mention, numbered so that testing one is reading a byte.
//!
//! A literal exists only once something names it, so a wide domain costs no more than a narrow one.
//! Its truth is a copy of what the domain says, kept up by [`catch_up`](Literals::catch_up).

use std::collections::BinaryHeap;
use std::ops::Not;

use super::propositions::Propositions;
use crate::base::Atom;
use crate::store::{EntryId, Fact, Implications, ROOT};
use crate::{Domains, Relation};

/// Twice the number of a proposition, plus one for its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lit(pub u32);

impl Lit {
    #[inline]
    pub fn new(proposition: usize, holds: bool) -> Lit {
        Lit(2 * proposition as u32 + u32::from(!holds))
    }

    #[inline]
    pub fn proposition(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    Open,
    True,
    False,
}

/// The propositions about one variable.
enum Table {
    /// It has two values, and one proposition, whose number is its own.
    Boolean,
    /// It has none yet. These are its bounds at the root.
    Unnamed(i64, i64),
    /// Those that say `x ≥ v`, then those that say `x = v`.
    Named(Box<[Propositions; 2]>),
}

#[derive(Default)]
pub(super) struct Literals {
    tables: Vec<Table>,
    /// What each proposition says.
    atoms: Vec<Atom>,
    /// For each literal.
    truth: Vec<Truth>,
    /// For each proposition that is settled, the entry that settled it.
    entries: Vec<EntryId>,
    /// The true literals, in the order that they became so.
    pub trail: Vec<Lit>,
    /// Those that were true already when they were named, latest entry first.
    late: BinaryHeap<(EntryId, Lit)>,
    /// The first entry that has yet to be read.
    unread: EntryId,
    /// Numbers that can be used again.
    free: Vec<u32>,
}

impl Literals {
    pub fn new(domains: &Domains) -> Literals {
        let count = domains.variables.len();
        let mut literals = Literals {
            tables: Vec::with_capacity(count),
            atoms: Vec::with_capacity(count),
            truth: vec![Truth::Open; 2 * count],
            entries: vec![ROOT; count],
            trail: Vec::new(),
            late: BinaryHeap::new(),
            unread: ROOT + 1,
            free: Vec::new(),
        };
        for x in domains.variables.iter() {
            let (min, max) = domains.bounds(x);
            literals.atoms.push(x.at_least(max).into());
            literals.tables.push(if max - min == 1 {
                Table::Boolean
            } else {
                Table::Unnamed(min, max)
            });
        }
        literals
    }

    /// How many propositions have a number.
    #[inline]
    pub fn len(&self) -> usize {
        self.atoms.len()
    }

    /// How many have been named, beside those of booleans.
    pub fn named(&self) -> usize {
        self.atoms.len() - self.tables.len() - self.free.len()
    }

    #[inline]
    pub fn truth(&self, lit: Lit) -> Truth {
        self.truth[lit.index()]
    }

    #[inline]
    pub fn atom(&self, lit: Lit) -> Atom {
        let atom = self.atoms[lit.proposition()];
        if lit.is_positive() { atom } else { !atom }
    }

    /// The entry that made a literal true or false.
    #[inline]
    pub fn entry(&self, lit: Lit) -> EntryId {
        self.entries[lit.proposition()]
    }

    /// The literal for an atom, if it has one.
    #[inline]
    pub fn find(&self, atom: Atom) -> Option<Lit> {
        let var = atom.var as usize;
        match &self.tables[var] {
            Table::Boolean => Some(Lit::new(var, atom.accepts(self.atoms[var].value))),
            Table::Named(lists) => {
                let (kind, positive) = as_proposition(atom);
                Some(Lit::new(
                    lists[kind].get(positive.value)? as usize,
                    positive == atom,
                ))
            }
            Table::Unnamed(..) => None,
        }
    }

    /// The literal for an atom that the root leaves open. A new one starts as open.
    #[inline]
    pub fn name(&mut self, atom: Atom) -> Lit {
        self.find(atom).unwrap_or_else(|| self.insert(atom))
    }

    fn insert(&mut self, atom: Atom) -> Lit {
        let (kind, positive) = as_proposition(atom);
        let number = self
            .free
            .pop()
            .map_or(self.atoms.len(), |number| number as usize);
        if number == self.atoms.len() {
            self.atoms.push(positive);
            self.entries.push(ROOT);
            self.truth.extend([Truth::Open; 2]);
        }
        self.atoms[number] = positive;
        let table = &mut self.tables[atom.var as usize];
        if let Table::Unnamed(min, max) = *table {
            *table = Table::Named(Box::new([(min, max); 2].map(Propositions::new)));
        }
        if let Table::Named(lists) = table {
            lists[kind].insert(positive.value, number as u32);
        }
        let lit = Lit::new(number, positive == atom);
        self.reopen(lit);
        lit
    }

    /// The literal for an atom that holds.
    #[inline]
    pub fn name_fact(&mut self, fact: Fact) -> Lit {
        let lit = self.name(fact.atom);
        if self.truth(lit) == Truth::Open {
            self.settle(lit, fact.entry);
            self.late.push((fact.entry, lit));
        }
        lit
    }

    #[inline]
    fn settle(&mut self, lit: Lit, entry: EntryId) {
        self.truth[lit.index()] = Truth::True;
        self.truth[(!lit).index()] = Truth::False;
        self.entries[lit.proposition()] = entry;
    }

    /// Settles the literals that follow from the new entries.
    #[inline]
    pub fn catch_up(&mut self, implications: &Implications) {
        while self.unread < implications.now() {
            let entry = implications.entry(self.unread);
            let var = entry.atom.var as usize;
            match self.tables[var] {
                Table::Boolean => {
                    self.make_true(Lit::new(var, entry.atom.value > entry.before.min))
                }
                Table::Named(_) => {
                    self.read_integer(entry.atom, (entry.before.min, entry.before.max))
                }
                Table::Unnamed(..) => {}
            }
            self.unread += 1;
        }
    }

    /// Settles what follows from an atom, for a variable that had these bounds.
    fn read_integer(&mut self, atom: Atom, (min, max): (i64, i64)) {
        let Table::Named(lists) = &self.tables[atom.var as usize] else {
            return;
        };
        let mut settle = |number: u32, holds| {
            let lit = Lit::new(number as usize, holds);
            if self.truth[lit.index()] == Truth::Open {
                (self.truth[lit.index()], self.truth[(!lit).index()]) = (Truth::True, Truth::False);
                self.entries[lit.proposition()] = self.unread;
                self.trail.push(lit);
            }
        };
        let ([at_least, equal], (low, high)) = (&**lists, atom.bounds());
        if matches!(atom.relation, Relation::Eq | Relation::Ne)
            && let Some(number) = equal.get(atom.value)
        {
            settle(number, atom.relation == Relation::Eq);
        }
        if low > min {
            at_least.for_between((min + 1, low), |number| settle(number, true));
            equal.for_between((min, low - 1), |number| settle(number, false));
        }
        if high < max {
            at_least.for_between((high + 1, max), |number| settle(number, false));
            equal.for_between((high + 1, max), |number| settle(number, false));
        }
    }

    #[inline]
    fn make_true(&mut self, lit: Lit) {
        self.settle(lit, self.unread);
        self.trail.push(lit);
    }

    /// Opens the literals that the entries from `first` on have settled, and shows each to `opened`.
    #[inline]
    pub fn undo(&mut self, first: EntryId, mut opened: impl FnMut(Lit)) {
        while let Some(lit) = self
            .trail
            .pop_if(|lit| self.entries[lit.proposition()] >= first)
        {
            self.reopen(lit);
            opened(lit);
        }
        while let Some(&(entry, lit)) = self.late.peek()
            && entry >= first
        {
            self.late.pop();
            self.reopen(lit);
            opened(lit);
        }
        self.unread = self.unread.min(first);
    }

    /// Makes every settled literal a part of the root, and hands them over.
    pub fn commit(&mut self) -> impl Iterator<Item = Lit> {
        self.unread = ROOT + 1;
        self.trail
            .drain(..)
            .inspect(|lit| self.entries[lit.proposition()] = ROOT)
    }

    #[inline]
    pub fn reopen(&mut self, lit: Lit) {
        self.truth[2 * lit.proposition()..][..2].fill(Truth::Open);
    }

    /// At the root, frees the numbers of the propositions that nothing uses.
    pub fn collect_garbage(&mut self, is_used: &[bool]) {
        for table in &mut self.tables {
            let Table::Named(lists) = table else { continue };
            for list in lists.iter_mut() {
                list.retain(|number| {
                    if !is_used[number as usize] {
                        // Nobody branches on what is settled.
                        self.truth[2 * number as usize..][..2].fill(Truth::False);
                        self.free.push(number);
                    }
                    is_used[number as usize]
                });
            }
        }
    }
}

/// Which list of a [`Table`] an atom belongs to, and what the proposition there says.
#[inline]
fn as_proposition(atom: Atom) -> (usize, Atom) {
    match atom.relation {
        Relation::Ge => (0, atom),
        Relation::Le => (0, !atom),
        Relation::Eq => (1, atom),
        Relation::Ne => (1, !atom),
    }
}
