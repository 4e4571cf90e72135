//! Times reading and writing a folder of shaders in one process, beside `rspirv`.
//!
//! It prints how many shaders both read, and then the milliseconds of Ashlar and of `rspirv` to read
//! them all and to write them all. Each is the median of the given number of runs.

use std::hint::black_box;
use std::time::Instant;

use ir_attrs::Context;
use rspirv::binary::Assemble;

fn context() -> Context {
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    ctx
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, folder, runs] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: shaders FOLDER RUNS".into());
    };
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        files.push(std::fs::read(entry?.path())?);
    }
    files.sort();
    let ctx = context();
    files.retain(|it| {
        spirv_binary::deserialize(&ctx, it).is_ok() && rspirv::dr::load_bytes(it).is_ok()
    });
    let ours = files
        .iter()
        .map(|it| spirv_binary::deserialize(&ctx, it))
        .collect::<Result<Vec<_>, _>>()?;
    let theirs = Vec::from_iter(files.iter().flat_map(rspirv::dr::load_bytes));

    let jobs: [&dyn Fn(); 4] = [
        // Each run starts with a new context, so that it finds no type of an earlier run.
        &|| {
            let ctx = context();
            files.iter().for_each(|it| drop(black_box(spirv_binary::deserialize(&ctx, it))));
        },
        &|| files.iter().for_each(|it| drop(black_box(rspirv::dr::load_bytes(it)))),
        &|| ours.iter().for_each(|it| drop(black_box(spirv_binary::serialize_to_words(it)))),
        &|| theirs.iter().for_each(|it| drop(black_box(it.assemble()))),
    ];
    let mut samples = [const { Vec::new() }; 4];
    for _ in 0..runs.parse::<usize>()?.max(1) {
        for (job, samples) in jobs.iter().zip(&mut samples) {
            let start = Instant::now();
            job();
            samples.push(start.elapsed());
        }
    }
    print!("{}", files.len());
    for mut samples in samples {
        samples.sort();
        print!(" {:.3}", samples[samples.len() / 2].as_secs_f64() * 1e3);
    }
    println!();
    Ok(())
}
