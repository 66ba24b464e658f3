//! Renumbers the ids of a module to 1, 2, 3... in their original order. Refuses a module with an unknown operand.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use decoder_example::{AnyResult, get_scratch_word_count, read_module, report_error, set_bound, visit_ids_mut};

fn compact_ids(path: &Path) -> AnyResult<Vec<u8>> {
    let mut words = read_module(path)?;
    let mut scratch = vec![0; get_scratch_word_count(&words)];

    // A sorted list instead of a table indexed by id, because the id bound is untrusted.
    let mut ids = Vec::new();
    visit_ids_mut(&mut words, &mut scratch, |id, _| ids.push(*id))?;
    ids.sort_unstable();
    ids.dedup();

    let bound = u32::try_from(ids.len() + 1)?;
    visit_ids_mut(&mut words, &mut scratch, |id, _| *id = ids.partition_point(|other| *other <= *id) as u32)?;
    set_bound(&mut words, bound)?;
    Ok(words.into_iter().flat_map(u32::to_ne_bytes).collect())
}

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [input_path, output_path] = arguments.as_slice() else {
        eprintln!("usage: compact_ids INPUT OUTPUT");
        return ExitCode::from(2);
    };
    match compact_ids(input_path).map(|bytes| std::fs::write(output_path, bytes)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => report_error(output_path, &error),
        Err(error) => report_error(input_path, &*error),
    }
}
