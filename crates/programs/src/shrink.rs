//! Making a failing program as small as it can be and still fail.

use crate::{
    Node, Program,
    grammar::{Hole, Scope},
};

impl Program {
    /// Every program that `fails` is asked about is valid wherever this one is.
    pub fn shrink(mut self, mut fails: impl FnMut(&Self) -> bool) -> Self {
        // A success resumes where it was, since the candidates before it have just been tried.
        let mut resume = 0;
        loop {
            let candidates = smaller(&self.statements, Hole::PROGRAM, Scope::Top);
            let mut untried = candidates.into_iter().map(|statements| Self { statements }).enumerate().skip(resume);
            match untried.find(|(_, candidate)| fails(candidate)) {
                Some((index, candidate)) => (resume, self) = (index, candidate),
                None if resume == 0 => return self,
                None => resume = 0,
            }
        }
    }
}

/// Each way to make `filling` one step simpler, the boldest first.
fn smaller(filling: &[Node], hole: Hole, scope: Scope) -> Vec<Vec<Node>> {
    let mut found = Vec::new();
    let mut replace = |index: usize, with: &[Node]| {
        if with.iter().all(|node| hole.takes(node.form) && node.fits(scope)) {
            found.push([&filling[..index], with, &filling[index + 1..]].concat());
        }
    };
    for (index, node) in filling.iter().enumerate() {
        if hole.is_block() {
            replace(index, &[]);
        } else if !std::ptr::eq(node.form, hole.simplest()) {
            replace(index, &[Node::leaf(hole.simplest())]);
        }
    }
    for (index, node) in filling.iter().enumerate() {
        node.for_each_filling(&mut |inner| replace(index, inner));
    }
    for (index, node) in filling.iter().enumerate() {
        for (place, inner) in node.form.holes().enumerate() {
            for simpler in smaller(&node.fillings[place], inner, inner.scope(scope)) {
                let mut changed = filling.to_vec();
                changed[index].fillings[place] = simpler;
                found.push(changed);
            }
        }
    }
    found
}

impl Node {
    /// No `return`, `await` or `yield` of its own is out of place in `scope`.
    fn fits(&self, scope: Scope) -> bool {
        let fit = |(hole, filling): (Hole, &Vec<Self>)| filling.iter().all(|node| node.fits(hole.scope(scope)));
        self.form.scope <= scope && self.form.holes().zip(&self.fillings).all(fit)
    }

    /// Those that are not empty, at any depth.
    fn for_each_filling(&self, visit: &mut impl FnMut(&[Self])) {
        for filling in self.fillings.iter().filter(|filling| !filling.is_empty()) {
            visit(filling);
            filling.iter().for_each(|node| node.for_each_filling(visit));
        }
    }
}
