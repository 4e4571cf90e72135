//! Watching the passes at work, on standard error: the IR around each, and the time that it takes.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ir_attrs::Result;
use ir_ops::{Module, Pass, PrintOptions};

use crate::driver::BoxedPass;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Watching the passes, on standard error")]
pub(super) struct Watching {
    /// Print the IR before each pass
    #[arg(long)]
    mlir_print_ir_before_all: bool,
    /// Print the IR after each pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,
    /// Report the time spent on reading, on each pass and on printing
    #[arg(long)]
    mlir_timing: bool,
    /// The time of each step so far, without that of the steps inside it.
    #[arg(skip)]
    times: Arc<Mutex<Vec<(&'static str, Duration)>>>,
}

impl Watching {
    /// `pass`, with what these flags ask for around it.
    pub fn around(&self, name: &'static str, pass: BoxedPass, print: &PrintOptions) -> BoxedPass {
        Box::new(Watched { name, pass, watching: self.clone(), print: print.clone() })
    }

    fn times(&self) -> std::sync::MutexGuard<'_, Vec<(&'static str, Duration)>> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn total(&self) -> Duration {
        self.times().iter().map(|step| step.1).sum()
    }

    /// Runs `work`, and adds its time to that of the step `name`.
    pub fn time<T>(&self, name: &'static str, work: impl FnOnce() -> T) -> T {
        if !self.mlir_timing {
            return work();
        }
        let known = self.times().iter().position(|step| step.0 == name);
        let step = known.unwrap_or_else(|| {
            let mut times = self.times();
            times.push((name, Duration::ZERO));
            times.len() - 1
        });
        let (start, before) = (Instant::now(), self.total());
        let outcome = work();
        let own = start.elapsed().saturating_sub(self.total() - before);
        self.times()[step].1 += own;
        outcome
    }

    pub fn report_times(&self) {
        if !self.mlir_timing {
            return;
        }
        let total = self.total();
        let mut report = String::from("  ----Wall Time----  ----Name----\n");
        for &(name, time) in self.times().iter().chain(&[("Total", total)]) {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            report += &format!("{:10.4} ({share:5.1}%)  {name}\n", time.as_secs_f64());
        }
        show(&report);
    }
}

fn show(text: &str) {
    // There is nowhere left to report a failure of standard error.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

struct Watched {
    name: &'static str,
    pass: BoxedPass,
    watching: Watching,
    print: PrintOptions,
}

impl Watched {
    fn dump(&self, when: &str, module: &Module<'_>) -> Result<()> {
        self.watching.time("IR dumps", || {
            let text = module.root().print(&self.print)?;
            show(&format!(
                "// -----// IR Dump {when} {} //----- //\n{}\n\n",
                self.name,
                text.trim_end()
            ));
            Ok(())
        })
    }
}

impl Pass for Watched {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        self.run_on_threads(module, 1)
    }

    fn run_on_threads(&self, module: &mut Module<'_>, threads: usize) -> Result<()> {
        if self.watching.mlir_print_ir_before_all {
            self.dump("Before", module)?;
        }
        self.watching.time(self.name, || self.pass.run_on_threads(module, threads))?;
        if self.watching.mlir_print_ir_after_all {
            self.dump("After", module)?;
        }
        Ok(())
    }
}
