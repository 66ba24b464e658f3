//! Prints each decoder's throughput on the `.spv` files below a path, and then the ratios.

mod decoders;
mod spirv_decoder {
    include!(concat!(env!("DECODER_DIRECTORY"), "/spirv_decoder.rs"));
}

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use decoders::{Visitor, run_c_decoder, run_floor, run_rspirv2, run_rust_decoder, run_spirv_tools};

/// Modules are timed in batches of about this many words. A batch is shorter than a time slice of the scheduler, so
/// its fastest repetition is rarely disturbed by other processes.
const BATCH_WORD_COUNT: usize = 1 << 15;

fn read_modules(path: &str) -> Result<Vec<Vec<u32>>, Box<dyn Error>> {
    let mut modules = Vec::new();
    for entry in walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "spv") {
            modules.push(fs::read(entry.path())?.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect());
        }
    }
    Ok(modules)
}

/// Returns the MB/s of each visitor, on the modules that the first one accepts. The visitors take turns, and each
/// passes over all modules before it sees one again.
fn measure_throughputs<const N: usize>(
    modules: &[Vec<u32>],
    scratch: &mut [u32],
    round_count: usize,
    visitors: [(&str, Visitor); N],
) -> [f64; N] {
    let (peer_name, peer) = visitors[0];
    let accepted: Vec<_> = modules.iter().filter(|words| peer(words, scratch).is_some()).collect();
    let word_count: usize = accepted.iter().map(|words| words.len()).sum();
    let batch_size = (accepted.len() * BATCH_WORD_COUNT / word_count.max(1)).max(1);
    let mut minima = visitors.map(|_| vec![Duration::MAX; accepted.len().div_ceil(batch_size)]);
    for _ in 0..round_count {
        for ((_, visit), minima) in visitors.iter().zip(&mut minima) {
            for (batch, minimum) in accepted.chunks(batch_size).zip(minima) {
                let start = Instant::now();
                for words in batch {
                    black_box(visit(black_box(words), scratch));
                }
                *minimum = start.elapsed().min(*minimum);
            }
        }
    }

    let megabytes = word_count as f64 * 4e-6;
    let throughputs = minima.map(|minima| megabytes / minima.iter().sum::<Duration>().as_secs_f64());
    println!("{peer_name} accepts {} of {} modules, {megabytes:.2} MB", accepted.len(), modules.len());
    for ((name, _), throughput) in visitors.iter().zip(throughputs) {
        println!("  {name:<16}{throughput:>6.0} MB/s");
    }
    throughputs
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: decoder-bench PATH")?;
    let round_count = env::var("ROUNDS").map_or(Ok(41), |text| text.parse())?;
    let modules = read_modules(&path)?;
    let scratch_word_count = modules.iter().map(|words| spirv_decoder::get_scratch_word_count(words)).max();
    let scratch = &mut vec![0; scratch_word_count.ok_or_else(|| format!("{path} contains no .spv file"))?];

    let mut mismatch_count = 0;
    for words in &modules {
        let Some(expected) = run_spirv_tools(words, scratch) else { continue };
        let sums = [run_c_decoder(words, scratch), run_rust_decoder(words, scratch)];
        mismatch_count += usize::from(sums != [Some(expected); 2]);
    }
    println!("The sum of ids differs from spvBinaryParse's in {mismatch_count} modules");

    let [spirv_tools, c, rust, _] = measure_throughputs(
        &modules,
        scratch,
        round_count,
        [("spvBinaryParse", run_spirv_tools), ("c", run_c_decoder), ("rust", run_rust_decoder), ("floor", run_floor)],
    );
    let [rspirv2, rust_on_same_modules] =
        measure_throughputs(&modules, scratch, round_count, [("rspirv2", run_rspirv2), ("rust", run_rust_decoder)]);
    println!("c/spvBinaryParse {:.2}", c / spirv_tools);
    println!("rust/spvBinaryParse {:.2}", rust / spirv_tools);
    println!("rust/rspirv2 {:.2}", rust_on_same_modules / rspirv2);
    Ok(())
}
