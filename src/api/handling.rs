//! What is left to do once a request has been checked.

use super::{Context, Result};

/// An endpoint checks its request at once, and keeps only the checked form for what follows.
pub enum Handling<R> {
    /// The reply, made with no wait for a worker. If running programs makes that costly, the endpoint's function is
    /// cut off, and called again on a worker.
    Done(R),
    Queued(Box<dyn Series<Reply = R>>),
}

impl<R: Send + 'static> Handling<R> {
    /// Runs on a worker, in one turn.
    pub fn queued(turn: impl FnOnce(&mut Context) -> Result<R> + Send + 'static) -> Self {
        Self::Queued(Box::new(Single { turn: Some(turn), reply: None }))
    }

    /// Does the rest on this thread, for callers that have no queue.
    pub fn complete(self, context: &mut Context) -> Result<R> {
        match self {
            Self::Done(reply) => Ok(reply),
            Self::Queued(mut series) => {
                while series.advance(context)? == Progress::More {}
                Ok(series.finish())
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    More,
    Done,
}

/// Work in turns. It goes to the back of the queue between them, so that it cannot starve short requests.
pub trait Series: Send {
    type Reply;

    /// Does one turn. It must say `Done` once the budget has stopped.
    fn advance(&mut self, context: &mut Context) -> Result<Progress>;

    /// Called after `Done`, and also after `More` if the deadline passes in the queue.
    fn finish(self: Box<Self>) -> Self::Reply;
}

struct Single<F, R> {
    turn: Option<F>,
    reply: Option<R>,
}

impl<F: FnOnce(&mut Context) -> Result<R> + Send, R: Send> Series for Single<F, R> {
    type Reply = R;

    fn advance(&mut self, context: &mut Context) -> Result<Progress> {
        self.reply = self.turn.take().map(|turn| turn(context)).transpose()?;
        Ok(Progress::Done)
    }

    fn finish(self: Box<Self>) -> R {
        self.reply.expect("`finish` follows a turn that succeeded")
    }
}
