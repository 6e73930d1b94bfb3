//! Monte Carlo tree search over the choices of one solution's rollouts, after Ahmed et al. (2020).

use super::episode::{Episode, Status};
use super::solution::Solution;
use super::stage::{Stage, Starts};
use crate::generate::Random;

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
    path: Vec<usize>,
    visits: u32,
}

impl Tree {
    /// Plays one rollout in `episode`. `fresh` is a start that the tree may take up as a new root.
    pub fn play(
        &mut self,
        fresh: Starts,
        varied: bool,
        episode: &mut Episode,
        solution: &Solution,
        stage: &Stage,
        random: &mut Random,
    ) {
        self.visits += 1;
        let (starts, mut node) = self.choose_root(fresh, varied);
        episode.restart(starts, solution, stage);
        self.path.clear();
        self.path.push(node);
        while matches!(episode.status(), Status::Choosing { .. }) && self.nodes[node].visits > 0 {
            let Node { children, visits, .. } = self.nodes[node];
            let appeal =
                |child: u32| if child == UNTRIED { f32::MAX } else { self.nodes[child as usize].appeal(visits) };
            let finds = appeal(children[1]) >= appeal(children[0]);
            episode.choose(finds, solution, stage);
            if children[usize::from(finds)] == UNTRIED {
                if self.nodes.len() >= MAX_NODES {
                    self.path.push(usize::MAX);
                    break;
                }
                self.nodes[node].children[usize::from(finds)] = self.add_node() as u32;
            }
            node = self.nodes[node].children[usize::from(finds)] as usize;
            self.path.push(node);
        }
        let at_end = self.path.last() == Some(&node) && !matches!(episode.status(), Status::Choosing { .. });
        self.nodes[node].exhausted |= at_end;
        episode.finish_at_random(solution, stage, random);
        // A failure still shows the way by how much of the code it ran.
        let reward = episode.find().map_or(0.2 * episode.progress(solution), |find| find.worth);
        self.back_up(reward);
    }

    pub fn is_exhausted(&self) -> bool {
        self.roots.iter().all(|&(_, root)| self.nodes[root].exhausted)
    }

    /// Starts are too many to try them all, so the tree takes up more as it grows.
    fn choose_root(&mut self, fresh: Starts, varied: bool) -> (Starts, usize) {
        let wants_more = varied && self.visits as usize > 2 * self.roots.len().pow(2);
        if (wants_more || self.is_exhausted()) && self.nodes.len() < MAX_NODES {
            let root = (fresh, self.add_node());
            self.roots.retain(|&(_, root)| !self.nodes[root].exhausted);
            self.roots.push(root);
            return root;
        }
        let appeal = |&(_, root): &(Starts, usize)| self.nodes[root].appeal(self.visits);
        self.roots.iter().copied().max_by(|a, b| appeal(a).total_cmp(&appeal(b))).unwrap_or((fresh, 0))
    }

    fn add_node(&mut self) -> usize {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    fn back_up(&mut self, reward: f32) {
        for &index in self.path.iter().rev() {
            let Some(&Node { children, .. }) = self.nodes.get(index) else { continue };
            let exhausted = children.iter().all(|&child| child != UNTRIED && self.nodes[child as usize].exhausted);
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.total += reward;
            node.best = node.best.max(reward);
            node.exhausted |= exhausted;
        }
    }
}
