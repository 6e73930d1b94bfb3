//! Programs and sketches as trees, with their weight and their text.

use super::op::Op;

/// The first argument of a higher-order operation is the body of its lambda.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Expr {
    Int(i64),
    /// A position in the task's inputs.
    Input(u8),
    /// A de Bruijn index: 0 is the last variable of the nearest lambda.
    Var(u8),
    /// A sketch's `?`.
    Hole,
    Call(Op, Vec<Expr>),
}

impl Expr {
    pub fn call<const N: usize>(op: Op, args: [Expr; N]) -> Expr {
        Expr::Call(op, args.into())
    }

    /// `[a, b, c]`: single items, joined from the right.
    pub fn list(items: impl DoubleEndedIterator<Item = Expr>) -> Expr {
        let singletons = items.map(|item| Expr::call(Op::Singleton, [item]));
        singletons
            .rev()
            .reduce(|rest, first| Expr::call(Op::Concat, [first, rest]))
            .unwrap_or(Expr::call(Op::Empty, []))
    }

    /// The reverse of [`Self::list`].
    pub fn list_items(&self) -> Option<Vec<&Expr>> {
        match (self.op()?, self.args()) {
            (Op::Empty | Op::Singleton, items) => Some(items.iter().collect()),
            (Op::Concat, [Expr::Call(Op::Singleton, first), rest]) if rest.op() != Some(Op::Empty) => {
                Some(first.iter().chain(rest.list_items()?).collect())
            }
            _ => None,
        }
    }

    pub fn args(&self) -> &[Expr] {
        if let Expr::Call(_, args) = self { args } else { &[] }
    }

    pub fn op(&self) -> Option<Op> {
        if let Expr::Call(op, _) = self { Some(*op) } else { None }
    }

    /// A hole weighs 1, the least that can fill it.
    pub fn weight(&self) -> u32 {
        self.weight_and_vars().0
    }

    /// A bit for each free lambda variable.
    pub fn vars(&self) -> u64 {
        self.weight_and_vars().1
    }

    fn weight_and_vars(&self) -> (u32, u64) {
        match self {
            Expr::Var(index) => (1, 1 << index),
            Expr::Call(op, args) => {
                let (mut total, mut free) = (1, 0);
                for (position, arg) in args.iter().enumerate() {
                    let (weight, vars) = arg.weight_and_vars();
                    total += weight;
                    free |= vars >> op.binds_at(position);
                }
                (total + free.count_ones(), free)
            }
            _ => (1, 0),
        }
    }

    /// Every node, in pre-order.
    pub fn nodes(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.args().iter().rev());
            Some(node)
        })
    }

    pub fn operations(&self) -> impl Iterator<Item = Op> {
        self.nodes().filter_map(Expr::op)
    }

    pub fn constants(&self) -> impl Iterator<Item = i64> {
        self.nodes().filter_map(|node| if let Expr::Int(value) = node { Some(*value) } else { None })
    }

    pub fn has_hole(&self) -> bool {
        self.nodes().any(|node| *node == Expr::Hole)
    }

    /// A bit for each input that it reads.
    pub fn inputs(&self) -> u8 {
        self.nodes().fold(0, |used, node| if let Expr::Input(index) = node { used | 1 << index } else { used })
    }

    /// Replaces leaves. `replace` also gets the number of variables bound between the root and the leaf.
    pub fn map_leaves(&self, replace: &mut impl FnMut(&Expr, u8) -> Expr) -> Expr {
        fn visit(expr: &Expr, bound: u8, replace: &mut impl FnMut(&Expr, u8) -> Expr) -> Expr {
            let Expr::Call(op, args) = expr else { return replace(expr, bound) };
            let args =
                args.iter().enumerate().map(|(position, arg)| visit(arg, bound + op.binds_at(position), replace));
            Expr::Call(*op, args.collect())
        }
        visit(self, 0, replace)
    }

    /// The same expression, for use under `count` more variables.
    pub fn shifted(&self, count: u8) -> Expr {
        self.map_leaves(&mut |leaf, bound| match *leaf {
            Expr::Var(index) if index >= bound => Expr::Var(index + count),
            _ => leaf.clone(),
        })
    }

    /// Every program made by putting one of `options(node, variables in scope)` in the place of one node.
    pub fn edits(&self, options: &impl Fn(&Expr, u8) -> Vec<Expr>) -> Vec<Expr> {
        fn visit(expr: &Expr, bound: u8, options: &impl Fn(&Expr, u8) -> Vec<Expr>) -> Vec<Expr> {
            let mut edits = options(expr, bound);
            let Expr::Call(op, args) = expr else { return edits };
            for (position, arg) in args.iter().enumerate() {
                edits.extend(visit(arg, bound + op.binds_at(position), options).into_iter().map(|edited| {
                    let mut args = args.clone();
                    args[position] = edited;
                    Expr::Call(*op, args)
                }));
            }
            edits
        }
        visit(self, 0, options)
    }

    /// Puts arguments in the order that people write them, as in `Greater(u1, 0)`. Meaning and weight stay.
    pub fn tidied(&self) -> Expr {
        let Expr::Call(op, args) = self else { return self.clone() };
        let mut op = *op;
        let mut args: Vec<Expr> = args.iter().map(Expr::tidied).collect();
        let prominence = |arg: &Expr| (arg.vars(), arg.inputs() != 0);
        if let Some(mirrored) = op.mirrored().filter(|_| prominence(&args[0]) < prominence(&args[1])) {
            args.swap(0, 1);
            op = mirrored;
        }
        Expr::Call(op, args)
    }

    /// The program as the language writes it, given the names of the inputs.
    pub fn text(&self, inputs: &[String]) -> String {
        self.text_in(&mut Names::new(inputs.to_vec()))
    }

    fn text_in(&self, names: &mut Names) -> String {
        let Expr::Call(op, args) = self else { return names.leaf(self) };
        if let Some(items) = self.list_items() {
            return format!("[{}]", items.iter().map(|item| item.text_in(names)).collect::<Vec<_>>().join(", "));
        }
        let wanted = [["u1", "u2"], ["v1", "v2"], ["w1", "w2"]][names.depth % 3];
        let args = args.iter().enumerate().map(|(position, arg)| match usize::from(op.binds_at(position)) {
            count if count == 0 || *arg == Expr::Hole => arg.text_in(names),
            count => {
                names.binding(&wanted[..count], |names, params| format!("lambda {params}: {}", arg.text_in(names)))
            }
        });
        format!("{}({})", op.name(), args.collect::<Vec<_>>().join(", "))
    }
}

/// The names in scope while a program is printed.
pub(super) struct Names {
    inputs: Vec<String>,
    vars: Vec<String>,
    /// How many lambdas are open.
    pub depth: usize,
}

impl Names {
    pub fn new(inputs: Vec<String>) -> Self {
        Self { inputs, vars: Vec::new(), depth: 0 }
    }

    pub fn leaf(&self, leaf: &Expr) -> String {
        match *leaf {
            Expr::Int(value) => value.to_string(),
            Expr::Input(index) => self.inputs[usize::from(index)].clone(),
            Expr::Var(index) => self.vars[self.vars.len() - 1 - usize::from(index)].clone(),
            Expr::Hole | Expr::Call(..) => "?".into(),
        }
    }

    /// Runs `print` with new variables in scope, named much as `wanted`, and hands it their parameter list.
    pub fn binding<T>(&mut self, wanted: &[&str], print: impl FnOnce(&mut Self, &str) -> T) -> T {
        let outer = self.vars.len();
        for name in wanted {
            let mut name = name.to_string();
            while self.inputs.contains(&name) || self.vars.contains(&name) {
                name.push('_');
            }
            self.vars.push(name);
        }
        let params = self.vars[outer..].join(", ");
        self.depth += 1;
        let printed = print(self, &params);
        self.depth -= 1;
        self.vars.truncate(outer);
        printed
    }
}
