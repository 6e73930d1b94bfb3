//! Monte Carlo tree search over the answers in one solution's rollouts, after Ahmed et al. (2020).

use super::episode::Find;
use super::policy::{Dice, Policy};
use super::prospect::{Lane, Prospect};
use super::stage::{Stage, Starts};
use crate::generate::Workshop;

const EXPLORATION: f32 = 0.2;
/// Bounds a tree to 5 MB. Past it, rollouts go on from the leaves.
const MAX_NODES: usize = 200_000;
const UNTRIED: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Node {
    children: [u32; 2],
    visits: u32,
    total: f32,
    best: f32,
    /// Every rollout below it has been played.
    exhausted: bool,
}

impl Node {
    /// UCT, with the best reward beside the mean, because only the best puzzle is kept.
    fn appeal(&self, parent_visits: u32) -> f32 {
        if self.exhausted {
            return f32::MIN;
        }
        let visits = self.visits as f32;
        (self.total / visits + self.best) / 2.0 + EXPLORATION * ((parent_visits as f32).ln() / visits).sqrt()
    }
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    roots: Vec<(Starts, usize)>,
    visits: u32,
}

impl Tree {
    /// Starts are too many to try them all, so the tree takes up more as it grows.
    fn choose_root(&mut self, fresh: Starts, starts_vary: bool) -> (Starts, usize) {
        self.visits += 1;
        let wants_more = starts_vary && self.visits as usize > 2 * self.roots.len().pow(2);
        let is_exhausted = self.roots.iter().all(|&(_, root)| self.nodes[root].exhausted);
        if let Some(root) = (wants_more || is_exhausted).then(|| self.add_node()).flatten() {
            self.roots.retain(|&(_, root)| !self.nodes[root].exhausted);
            self.roots.push((fresh.clone(), root));
            return (fresh, root);
        }
        let appeal = |&(_, root): &(Starts, usize)| self.nodes[root].appeal(self.visits);
        self.roots.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b))).cloned().unwrap_or((fresh, 0))
    }

    /// The best answer at a node, and where it leads. `None` at a leaf.
    fn descend(&mut self, node: usize) -> Option<(bool, usize)> {
        let Node { children, visits, .. } = Some(self.nodes[node]).filter(|node| node.visits > 0)?;
        let appeal = |child: u32| if child == UNTRIED { f32::MAX } else { self.nodes[child as usize].appeal(visits) };
        let finds = appeal(children[1]) >= appeal(children[0]);
        if children[usize::from(finds)] == UNTRIED {
            self.nodes[node].children[usize::from(finds)] = self.add_node()? as u32;
        }
        Some((finds, self.nodes[node].children[usize::from(finds)] as usize))
    }

    fn add_node(&mut self) -> Option<usize> {
        let index = Some(self.nodes.len()).filter(|&index| index < MAX_NODES)?;
        self.nodes.push(Node::default());
        Some(index)
    }
}

/// The way down the tree of the rollout in hand.
#[derive(Default)]
pub struct TreeSearch {
    path: Vec<usize>,
    has_left_the_tree: bool,
}

impl Policy for TreeSearch {
    fn begin(&mut self, prospect: &mut Prospect, fresh: Starts, starts_vary: bool) -> Starts {
        let (starts, root) = prospect.tree.choose_root(fresh, starts_vary);
        (self.path, self.has_left_the_tree) = (vec![root], false);
        starts
    }

    fn answer(&mut self, lanes: &mut [Lane], prospects: &mut [Prospect], _: &Stage, shop: &mut Workshop) {
        let prospect = &mut prospects[lanes[0].prospect];
        let next = self.path.last().filter(|_| !self.has_left_the_tree).and_then(|&node| prospect.tree.descend(node));
        self.path.extend(next.map(|(_, child)| child));
        self.has_left_the_tree = next.is_none();
        lanes[0].finds = next.map_or_else(|| Dice::toss(&lanes[0], prospect, &mut shop.random), |(finds, _)| finds);
    }

    fn end(&mut self, Lane { episode, .. }: &Lane, find: Option<&Find>, prospect: &mut Prospect) {
        // A failure still shows the way by how much of the code it ran.
        let reward = find.map_or(0.2 * episode.progress(&prospect.plan), |find| find.worth);
        let (nodes, mut is_last) = (&mut prospect.tree.nodes, !self.has_left_the_tree);
        for &index in self.path.iter().rev() {
            let is_done = |child: u32| child != UNTRIED && nodes[child as usize].exhausted;
            let exhausted = std::mem::take(&mut is_last) || nodes[index].children.into_iter().all(is_done);
            let node = &mut nodes[index];
            (node.visits, node.total, node.best) = (node.visits + 1, node.total + reward, node.best.max(reward));
            node.exhausted |= exhausted;
        }
    }
}
