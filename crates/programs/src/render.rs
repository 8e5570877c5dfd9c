//! A program as JavaScript.

use crate::{Node, Program, grammar::DECLARATIONS};

impl Program {
    /// Labels are numbered in source order, so programs of one shape read the same.
    pub fn source(&self) -> String {
        let mut count = 0;
        let body: String = self.statements.iter().map(|statement| statement.render(&mut count) + "\n").collect();
        let used = DECLARATIONS.iter().filter(|(name, _)| body.contains(name));
        let declarations: String = used.map(|(_, declaration)| format!("{declaration}\n")).collect();
        // Node's first print loads its streams, which takes long enough to make timers due.
        format!("{declarations}console.log('start');\n{body}")
    }
}

impl Node {
    fn render(&self, count: &mut u32) -> String {
        *count += u32::from(self.form.template.contains('#'));
        let label = count.to_string();
        let (lead, holes) = self.form.parts();
        let mut text = lead.replace('#', &label);
        for ((hole, after), filling) in holes.zip(&self.fillings) {
            let nodes: Vec<_> = filling.iter().map(|node| node.render(count)).collect();
            let mut after = after;
            match &nodes[..] {
                [expression] if !hole.is_block() => text += expression,
                [] => after = after.trim_start(),
                statements => {
                    let indented = statements.join("\n").replace('\n', "\n  ");
                    text = format!("{}\n  {indented}\n", text.trim_end());
                    after = after.trim_start();
                }
            }
            text += &after.replace('#', &label);
        }
        text
    }
}
