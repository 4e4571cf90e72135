//! Answers one request, which `run.mjs` has left in the module's memory.
//!
//! The target has no I/O, and exporting a function is unsafe code. So the host calls `main`, and
//! both sides use a buffer that the host finds by the marker at its start.

use std::hint::black_box;
use std::sync::{Mutex, MutexGuard};

use wasm_probe::{CAPACITY, Job, Verdict};

/// A request is a job's number and its input, and a reply a verdict's number and its bytes.
#[repr(C)]
struct Mailbox {
    marker: [u8; 16],
    len: u32,
    number: u8,
    bytes: [u8; CAPACITY],
}

fn mailbox() -> MutexGuard<'static, Mailbox> {
    static MAILBOX: Mutex<Mailbox> = Mutex::new(Mailbox {
        marker: *b"ashlar's mailbox",
        len: 0,
        number: 0,
        bytes: [0; CAPACITY],
    });
    // The compiler cannot see the host's writes.
    black_box(&MAILBOX).lock().expect("no holder panics")
}

fn reply(verdict: Verdict, bytes: &[u8]) {
    let (mut mailbox, len) = (mailbox(), bytes.len().min(CAPACITY));
    (mailbox.len, mailbox.number) = (len as u32, verdict as u8);
    mailbox.bytes[..len].copy_from_slice(&bytes[..len]);
}

fn main() {
    let (job, input) = {
        let request = mailbox();
        (Job::ALL[usize::from(request.number)], request.bytes[..request.len as usize].to_vec())
    };
    // Running out of memory or stack traps without a word.
    reply(Verdict::Crashed, b"a trap, and no panic");
    std::panic::set_hook(Box::new(|panic| reply(Verdict::Crashed, panic.to_string().as_bytes())));
    let (verdict, bytes) = wasm_probe::answer(job, &input);
    reply(verdict, &bytes);
}
