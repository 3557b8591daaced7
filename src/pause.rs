//! Long work that can stop between pieces, so that a page stays responsive while it runs. No result depends on that.
//!
//! Such work is an `async fn` that awaits nothing but these pauses. So it needs no executor, only to be resumed.

use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Loops over small items pause after so many.
const ITEMS: usize = 1024;

fn pause_if(mut is_due: bool) -> impl Future<Output = ()> {
    std::future::poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
}

pub fn pause() -> impl Future<Output = ()> {
    pause_if(true)
}

/// Pauses at some of a loop's indices.
pub fn now_and_then(index: usize) -> impl Future<Output = ()> {
    pause_if(index % ITEMS == ITEMS - 1)
}

/// Collects the items, with a pause now and then.
pub async fn collect<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut all = Vec::with_capacity(items.size_hint().0);
    for item in items {
        all.push(item);
        now_and_then(all.len()).await;
    }
    all
}

/// Works up to the next pause. Gives the result if there is none left.
pub fn resume<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Works to the end.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = resume(work.as_mut()) {
            return result;
        }
    }
}
