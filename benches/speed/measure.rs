//! Measures jobs in interleaved rounds, so that changes in machine load affect all of them equally.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A program and its arguments.
pub(crate) type CommandLine = Vec<OsString>;

#[macro_export]
macro_rules! command_line {
    ($($argument:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($argument)),*] };
}

pub(crate) enum Workload {
    /// Processes that run sequentially in the working directory.
    Processes(Vec<CommandLine>),
    /// A function that calls the library. Its argument is the working directory.
    LibraryCall(Box<dyn Fn(&Path)>),
}

pub(crate) struct Job {
    pub(crate) workload: Workload,
    /// Runs in the working directory before `workload`, and is not timed.
    pub(crate) setup_command: Option<CommandLine>,
}

impl From<Workload> for Job {
    fn from(workload: Workload) -> Self {
        Self { workload, setup_command: None }
    }
}

impl From<CommandLine> for Job {
    fn from(command_line: CommandLine) -> Self {
        Workload::Processes(vec![command_line]).into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    /// The median wall-clock time.
    pub(crate) time_ms: f64,
    /// The maximum resident set size of any of the processes, or zero for a library call.
    pub(crate) memory_mb: f64,
}

/// Runs each of `jobs` once per round, always in a new, empty working directory.
pub(crate) fn measure_jobs(jobs: &[Job], round_count: usize) -> Vec<Measurement> {
    let mut times = vec![Vec::new(); jobs.len()];
    for _ in 0..round_count {
        for (job, times) in jobs.iter().zip(&mut times) {
            times.push(measure_time_ms(job));
        }
    }
    let summarize_job = |(job, times): (&Job, Vec<f64>)| Measurement {
        time_ms: compute_median(times),
        memory_mb: compute_median((0..3).map(|_| measure_memory_mb(job)).collect()),
    };
    jobs.iter().zip(times).map(summarize_job).collect()
}

fn compute_median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn create_working_directory(job: &Job) -> tempfile::TempDir {
    let directory = tempfile::tempdir().unwrap();
    if let Some(setup_command) = &job.setup_command {
        run_command(setup_command, directory.path());
    }
    directory
}

fn measure_time_ms(job: &Job) -> f64 {
    let directory = create_working_directory(job);
    let start = Instant::now();
    match &job.workload {
        Workload::Processes(commands) => commands.iter().for_each(|command| run_command(command, directory.path())),
        Workload::LibraryCall(call_library) => call_library(directory.path()),
    }
    start.elapsed().as_secs_f64() * 1000.0
}

/// Runs `job` under GNU time, and returns the maximum resident set size of its processes.
fn measure_memory_mb(job: &Job) -> f64 {
    let Workload::Processes(commands) = &job.workload else { return 0.0 };
    let directory = create_working_directory(job);
    let report_path = directory.path().join("max-rss");
    let measure_process = |command: &CommandLine| {
        let time_command = command_line!["time", "-q", "-f", "%M", "-o", &report_path];
        run_command(&[time_command, command.clone()].concat(), directory.path());
        fs::read_to_string(&report_path).unwrap().trim().parse::<f64>().unwrap() / 1024.0
    };
    commands.iter().map(measure_process).fold(0.0, f64::max)
}

/// Runs `command_line` in `directory` with its output discarded, and asserts that it succeeds.
pub(crate) fn run_command(command_line: &CommandLine, directory: &Path) {
    let mut command = Command::new(&command_line[0]);
    // Cargo sets `LD_LIBRARY_PATH`, which makes the dynamic loader search additional directories for each library.
    command.args(&command_line[1..]).current_dir(directory).env_remove("LD_LIBRARY_PATH");
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.as_ref().is_ok_and(|status| status.success()), "{command_line:?}: {status:?}");
}
