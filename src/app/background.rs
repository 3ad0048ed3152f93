//! Work off the UI thread.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use crate::progress::{Progress, catch_bug};

const BUG: &str = "bug in the background";

/// Leaves the message of a panic for the window to show, whatever the work's owner makes of it.
fn report_bug(ctx: &egui::Context, bug: &str) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique(BUG), bug.to_owned()));
    ctx.request_repaint();
}

/// The message of the last panic in any [`Worker`] or [`Task`]. It is returned only once.
pub fn take_bug(ctx: &egui::Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(egui::Id::unique(BUG)))
}

/// A thread that answers requests. A new request cancels the one before it.
pub struct Worker<Request, Answer> {
    requests: mpsc::Sender<(Request, Arc<Progress>)>,
    answers: mpsc::Receiver<(Result<Answer, String>, Arc<Progress>)>,
    pending: Option<(Arc<Progress>, Instant)>,
}

impl<Request: Send + 'static, Answer: Send + 'static> Worker<Request, Answer> {
    pub fn new(
        ctx: &egui::Context,
        mut work: impl FnMut(Request) -> Answer + Send + 'static,
    ) -> Self {
        let (requests, inbox) = mpsc::channel::<(Request, Arc<Progress>)>();
        let (outbox, answers) = mpsc::channel();
        let ctx = ctx.clone();
        thread::spawn(move || {
            for (request, progress) in inbox {
                let answer = || catch_bug(|| work(request)).inspect_err(|it| report_bug(&ctx, it));
                if let Some(answer) = progress.watch(answer)
                    && outbox.send((answer, progress)).is_ok()
                {
                    ctx.request_repaint();
                }
            }
        });
        Self { requests, answers, pending: None }
    }

    pub fn request(&mut self, request: Request) {
        self.cancel();
        let progress = Progress::urgent();
        if self.requests.send((request, progress.clone())).is_ok() {
            self.pending = Some((progress, Instant::now()));
        }
    }

    pub fn cancel(&mut self) {
        if let Some((progress, _)) = self.pending.take() {
            progress.cancel();
        }
    }

    /// The answer to the newest request, or the message of its panic. It is returned only once.
    pub fn receive(&mut self) -> Option<Result<Answer, String>> {
        let is_pending =
            |progress| self.pending.as_ref().is_some_and(|(p, _)| Arc::ptr_eq(p, &progress));
        let answer =
            self.answers.try_iter().find_map(|(a, progress)| is_pending(progress).then_some(a));
        self.pending.take_if(|_| answer.is_some());
        answer
    }

    /// The progress of the unanswered request, and the time when it was made.
    pub fn pending(&self) -> Option<(&Progress, Instant)> {
        self.pending.as_ref().map(|(progress, since)| (&**progress, *since))
    }
}

impl<Request, Answer> Drop for Worker<Request, Answer> {
    fn drop(&mut self) {
        self.pending.iter().for_each(|(progress, _)| progress.cancel());
    }
}

/// One piece of work on a thread of its own. Unlike a [`Worker`]'s, it cannot be cancelled.
pub struct Task<T>(mpsc::Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        thread::spawn(move || {
            match catch_bug(work) {
                Ok(result) => _ = sender.send(result),
                Err(bug) => report_bug(&ctx, &bug),
            }
            drop(sender);
            ctx.request_repaint();
        });
        Self(receiver)
    }

    /// The result of the task in `slot`, if it has finished. The slot is then emptied.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.0.try_recv();
        slot.take_if(|_| !matches!(result, Err(mpsc::TryRecvError::Empty)));
        result.ok()
    }
}

#[test]
fn only_the_newest_request_is_answered_and_the_older_one_is_cancelled() {
    let (started, has_started) = mpsc::channel();
    let mut worker = Worker::new(&egui::Context::default(), move |is_endless: bool| {
        started.send(()).unwrap();
        if is_endless {
            loop {
                crate::progress::checkpoint();
            }
        }
        is_endless
    });
    worker.request(true);
    has_started.recv().unwrap();
    worker.request(false);
    assert_eq!(std::iter::repeat_with(|| worker.receive()).flatten().next(), Some(Ok(false)));
    assert!(worker.pending().is_none());
}

#[test]
fn a_bug_is_told_and_the_next_request_is_answered() {
    let mut worker = Worker::new(&egui::Context::default(), |divisor: u32| 6 / divisor);
    let mut ask = |divisor| {
        worker.request(divisor);
        std::iter::repeat_with(|| worker.receive()).flatten().next().unwrap()
    };
    assert!(ask(0).unwrap_err().ends_with("divide by zero"));
    assert_eq!(ask(2), Ok(3));
}

#[test]
fn a_bug_in_a_task_or_a_worker_is_left_for_the_window() {
    let ctx = egui::Context::default();
    let mut task = Some(Task::spawn(&ctx, || -> u32 { panic!("in a task") }));
    while task.is_some() {
        assert_eq!(Task::finish(&mut task), None);
    }
    assert!(take_bug(&ctx).unwrap().ends_with("in a task") && take_bug(&ctx).is_none());
    let mut worker = Worker::new(&ctx, |()| panic!("in a worker"));
    worker.request(());
    while worker.receive().is_none() {}
    assert!(take_bug(&ctx).unwrap().ends_with("in a worker"));
}
