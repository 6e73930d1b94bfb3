//! Who waits and who runs. Each party has a line of its own, so that a flood delays and refuses only its sender.
//!
//! Turns alone would not do for that: a flood's searches can hold every worker for a whole deadline. So there is one
//! spare thread, for a key that has nothing running.

use std::collections::VecDeque;

use super::search::Search;
use crate::server::auth::Party;

#[derive(Clone, Copy)]
pub struct Capacity {
    pub workers: usize,
    /// For searches that wait.
    pub places: usize,
    /// Of those that run at once.
    pub list_searches: usize,
}

impl Capacity {
    pub fn threads(self) -> usize {
        self.workers + 1
    }
}

pub struct Queue {
    capacity: Capacity,
    /// None is empty. A line goes to the back when a turn of its party ends.
    lines: Vec<Line>,
    turns: Vec<Turn>,
    /// They have their turn, and a thread is about to take them.
    pub started: VecDeque<Search>,
    last_id: u64,
}

struct Line {
    party: Party,
    searches: VecDeque<Search>,
}

struct Turn {
    id: u64,
    party: Party,
    is_for_lists: bool,
    is_spare: bool,
}

impl Queue {
    pub fn new(capacity: Capacity) -> Self {
        Self { capacity, lines: Vec::new(), turns: Vec::new(), started: VecDeque::new(), last_id: 0 }
    }

    pub fn waiting(&self) -> usize {
        self.lines.iter().map(|line| line.searches.len()).sum()
    }

    pub fn running(&self) -> usize {
        self.turns.len()
    }

    pub fn is_crowded(&self) -> bool {
        2 * self.waiting() > self.capacity.places
    }

    pub fn has_room_for(&self, party: Party) -> bool {
        let own = self.line_of(party).map_or(0, |line| self.lines[line].searches.len());
        self.waiting() < self.capacity.places
            || self.has_thread_for(party)
            || self.lines.iter().any(|line| line.searches.len() > own + 1)
    }

    /// Gives the search's id and, if there is now one too many, the latest search of the longest line.
    pub fn add(&mut self, mut search: Search) -> (u64, Option<Search>) {
        self.last_id += 1;
        search.id = self.last_id;
        self.line_up(search);
        if self.waiting() <= self.capacity.places {
            return (self.last_id, None);
        }
        let ends = self.lines.iter().filter_map(|line| Some((line.searches.len(), line.searches.back()?.id)));
        (self.last_id, ends.max().and_then(|(_, id)| self.withdraw(id)))
    }

    /// Takes a search out, unless it has its turn.
    pub fn withdraw(&mut self, id: u64) -> Option<Search> {
        let place_in = |line: &Line| line.searches.iter().rposition(|search| search.id == id);
        let (line, place) = self.lines.iter().enumerate().find_map(|(index, line)| Some((index, place_in(line)?)))?;
        Some(self.take(line, place))
    }

    /// `unfinished` is the search itself, if it wants another turn.
    pub fn end_turn(&mut self, id: u64, unfinished: Option<Search>) {
        let turn = self.turns.swap_remove(self.turns.iter().position(|turn| turn.id == id).expect("it has a turn"));
        if let Some(line) = self.line_of(turn.party) {
            self.lines[line..].rotate_left(1);
        }
        match unfinished {
            Some(search) => self.line_up(search),
            None => self.start_what_fits(),
        }
    }

    fn line_up(&mut self, search: Search) {
        let (id, party) = (search.id, search.party);
        match self.line_of(party) {
            Some(line) => self.lines[line].searches.push_back(search),
            None => self.lines.push(Line { party, searches: [search].into() }),
        }
        self.start_what_fits();
        let last = self.line_of(party).and_then(|line| self.lines[line].searches.back_mut());
        if let Some(search) = last.filter(|search| search.id == id) {
            search.had_to_wait = true;
        }
    }

    fn start_what_fits(&mut self) {
        while let Some((line, place)) = self.next_to_start() {
            let (is_spare, search) = (!self.has_free_worker(), self.take(line, place));
            let is_for_lists = search.needs.is_for_lists;
            self.turns.push(Turn { id: search.id, party: search.party, is_for_lists, is_spare });
            self.started.push_back(search);
        }
    }

    /// The first search that fits in memory, of the party with the fewest running.
    fn next_to_start(&self) -> Option<(usize, usize)> {
        let lists_fit = self.turns.iter().filter(|turn| turn.is_for_lists).count() < self.capacity.list_searches;
        let fits = |search: &Search| lists_fit || !search.needs.is_for_lists;
        let lines = self.lines.iter().enumerate().filter(|(_, line)| self.has_thread_for(line.party));
        let firsts = lines.filter_map(|(index, line)| Some((index, line.searches.iter().position(fits)?)));
        firsts.min_by_key(|&(line, _)| self.running_for(self.lines[line].party))
    }

    fn has_thread_for(&self, party: Party) -> bool {
        let is_spare_free = self.turns.iter().all(|turn| !turn.is_spare);
        self.has_free_worker() || is_spare_free && matches!(party, Party::Key(_)) && self.running_for(party) == 0
    }

    fn has_free_worker(&self) -> bool {
        self.turns.iter().filter(|turn| !turn.is_spare).count() < self.capacity.workers
    }

    fn running_for(&self, party: Party) -> usize {
        self.turns.iter().filter(|turn| turn.party == party).count()
    }

    fn line_of(&self, party: Party) -> Option<usize> {
        self.lines.iter().position(|line| line.party == party)
    }

    fn take(&mut self, line: usize, place: usize) -> Search {
        let search = self.lines[line].searches.remove(place).expect("the place is in the line");
        self.lines.retain(|line| !line.searches.is_empty());
        search
    }
}
