//! Edit distance, and suggestions for a name that does not exist.

use crate::text::{format_series, quote_text};

const MAX_SUGGESTIONS: usize = 3;
const MIN_SIMILARITY: f64 = 0.6;
/// Suggestions that score this much below the best one are dropped.
const MAX_SIMILARITY_GAP: f64 = 0.15;
/// Edit distance takes quadratic time, so longer names are not compared.
const MAX_COMPARED_BYTES: usize = 128;

/// Returns the edit distance of `a` and `b`, ignoring case, or `None` if their lengths rule out a misspelling.
pub(crate) fn count_edits(a: &str, b: &str) -> Option<usize> {
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    (longer <= MAX_COMPARED_BYTES && shorter * 3 > longer)
        .then(|| strsim::osa_distance(&a.to_ascii_lowercase(), &b.to_ascii_lowercase()))
}

/// Returns the similarity of two names, from 0 to 1, ignoring case.
pub(crate) fn compute_similarity(a: &str, b: &str) -> f64 {
    // A renamed member usually gains or loses a whole component, so insertions count half.
    count_edits(a, b).map_or(0.0, |edit_count| {
        1.0 - (edit_count as f64 - a.len().abs_diff(b.len()) as f64 / 2.0) / a.len().max(b.len()) as f64
    })
}

/// Returns the few `candidates` that are most similar to `name`, best first.
pub(crate) fn find_similar_names<'n>(name: &str, candidates: impl IntoIterator<Item = &'n str>) -> Vec<String> {
    let mut scored: Vec<(f64, &str)> = candidates
        .into_iter()
        .map(|candidate| (compute_similarity(name, candidate), candidate))
        .filter(|(score, _)| *score >= MIN_SIMILARITY)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup();
    let best = scored.iter().take(MAX_SUGGESTIONS).filter(|(score, _)| *score > scored[0].0 - MAX_SIMILARITY_GAP);
    best.map(|(_, name)| (*name).to_owned()).collect()
}

/// Returns "did you mean `A` or `B`?", or `None` if `names` is empty.
pub(crate) fn format_suggestions(names: &[String]) -> Option<String> {
    let quoted = names.iter().map(|name| quote_text(name));
    (!names.is_empty()).then(|| format!("did you mean {}?", format_series(quoted, "or")))
}
