//! Runs seeded cases, and names each one that panics, hangs or takes too much memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::Write;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A case may hold this much more than it began with. A browser gives wasm little more.
const MOST_BYTES: isize = 1 << 30;
/// No measure of speed: a case that is still running after this is taken to run for ever.
const FOR_EVER: Duration = Duration::from_secs(600);

thread_local! {
    /// The bytes that this thread's case holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    let (now, most) = HELD.get();
    HELD.set((now + change, most.max(now + change)));
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// What a case is working on, to be printed if it fails.
#[derive(Clone, Default)]
pub struct Witness(Arc<Mutex<String>>);

impl Witness {
    pub fn note(&self, input: impl ToString) {
        let input = input.to_string();
        // A seed that runs alone leaves its input in a file as it goes, in case it never ends.
        if std::env::var("PLIANT_SEEDS").is_ok_and(|it| !it.contains("..")) {
            std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/latest-input"), &input).unwrap();
        }
        *self.0.lock().unwrap() = input;
    }

    fn tell(&self, name: &str, seed: u64, what: &str) {
        // Past the test runner's capture, since the process may be about to end.
        _ = writeln!(std::io::stderr(), "{name}, seed {seed}, {what}:\n{}\n", self.0.lock().unwrap());
    }
}

/// Those of `PLIANT_SEEDS`, such as `17` or `1000..2000`, or else the usual ones.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("PLIANT_SEEDS") else { return usual };
    let number = |text: &str| text.parse::<u64>().expect("PLIANT_SEEDS is a seed, or FIRST..END");
    text.split_once("..")
        .map_or_else(|| number(&text)..number(&text) + 1, |(first, end)| number(first)..number(end))
}

/// Runs a case for each seed, and returns how many said `true`. Any fault fails the test, once all have run.
pub fn run(name: &'static str, seeds: Range<u64>, mut case: impl FnMut(u64, &Witness) -> bool) -> usize {
    let (witness, (begun, watched)) = (Witness::default(), channel());
    let watching = witness.clone();
    std::thread::spawn(move || {
        let mut latest = 0;
        loop {
            match watched.recv_timeout(FOR_EVER) {
                Ok(seed) => latest = seed,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        watching.tell(name, latest, "does not end");
        std::process::exit(1);
    });
    let (mut failed, mut counted, mut costs, start) = (Vec::new(), 0, Vec::new(), Instant::now());
    for seed in seeds.clone() {
        begun.send(seed).unwrap();
        HELD.set((0, 0));
        let start = Instant::now();
        let outcome = catch_unwind(AssertUnwindSafe(|| case(seed, &witness)));
        let held = HELD.get().1;
        costs.push((start.elapsed(), held, seed));
        counted += usize::from(matches!(outcome, Ok(true)));
        if outcome.is_err() || held > MOST_BYTES {
            witness.tell(
                name,
                seed,
                &if outcome.is_err() { "fails".into() } else { format!("takes {} MiB", held >> 20) },
            );
            failed.push(seed);
        }
    }
    let (_, held, hungriest) = costs.iter().copied().max_by_key(|it| it.1).unwrap_or_default();
    costs.sort_unstable();
    let slowest: Vec<_> =
        costs.iter().rev().take(3).map(|(time, _, seed)| format!("{seed} ({time:.1?})")).collect();
    println!(
        "{name}: seeds {seeds:?} in {:.0?}, {counted} accepted. Slowest: {}. Largest: {hungriest} ({} MiB)",
        start.elapsed(),
        slowest.join(", "),
        held >> 20
    );
    assert!(failed.is_empty(), "{name}: seeds {failed:?} failed; PLIANT_SEEDS runs one again");
    counted
}
